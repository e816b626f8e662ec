package detect

import "slices"

// Clone returns a copy that can be changed without changing f.
func (f *Finding) Clone() Finding {
	c := *f
	c.Blame, c.Suspects, c.Chain, c.Fields, c.Notes = copied(f.Blame), copied(f.Suspects), copied(f.Chain), copied(f.Fields), copied(f.Notes)
	c.Tests, c.Caught, c.Unwound = copied(f.Tests), cloneFrame(f.Caught), own(f.Unwound)
	for i := range c.Blame {
		c.Blame[i].unshare()
	}
	c.Facts = slices.Clone(f.Facts)
	for i, fact := range c.Facts {
		c.Facts[i] = fact.clone()
	}
	c.Proof = f.Proof.clone()
	c.BrokenClasses, c.Libraries = slices.Clone(f.BrokenClasses), slices.Clone(f.Libraries)
	c.Seen = f.Seen.clone()
	c.cloneSites()
	if c.Cause = own(f.Cause); c.Cause != nil {
		c.Cause.Evidence, c.Cause.Alternative = copied(f.Cause.Evidence), own(f.Cause.Alternative)
		c.Cause.Basis = slices.Clone(f.Cause.Basis)
	}
	if c.Loop = own(f.Loop); c.Loop != nil {
		c.Loop.Members, c.Loop.Period, c.Loop.Frames, c.Loop.Calls = copied(f.Loop.Members), own(f.Loop.Period), copied(f.Loop.Frames), copied(f.Loop.Calls)
		for i := range c.Loop.Frames {
			c.Loop.Frames[i].unshare()
		}
	}
	if c.Stack = own(f.Stack); c.Stack != nil {
		c.Stack.Tip, c.Stack.LeadIn = cloneSteps(f.Stack.Tip), cloneSteps(f.Stack.LeadIn)
	}
	if c.Stall = own(f.Stall); c.Stall != nil {
		c.Stall.Threads = copied(f.Stall.Threads)
		for i, thread := range c.Stall.Threads {
			c.Stall.Threads[i].Frame = cloneFrame(thread.Frame)
		}
	}
	return c
}

func (s Seen) clone() Seen {
	s.First, s.Last, s.ByService = own(s.First), own(s.Last), slices.Clone(s.ByService)
	s.Threads, s.Sources, s.Services, s.Inputs = copied(s.Threads), copied(s.Sources), copied(s.Services), copied(s.Inputs)
	return s
}

func cloneSteps(steps []Step) []Step {
	steps = copied(steps)
	for i, step := range steps {
		steps[i].Frame = cloneFrame(step.Frame)
	}
	return steps
}

func cloneFrame(f *Frame) *Frame {
	if f = own(f); f != nil {
		f.unshare()
	}
	return f
}

func (f *Frame) unshare() { f.File, f.Line, f.Source = own(f.File), own(f.Line), own(f.Source) }

// copied never returns nil, as no list of a finding is.
func copied[T any](items []T) []T { return append([]T{}, items...) }

func own[T any](shared *T) *T {
	if shared == nil {
		return nil
	}
	return new(*shared)
}
