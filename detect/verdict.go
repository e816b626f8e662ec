package detect

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/judge"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/rules"
)

// judge sets the cause and the blame from the facts. It reads only what a stored report holds,
// so the verdict is the same whether the facts came from one trace, from many, or from a merge.
func (f *Finding) judge() judge.Verdict {
	c := judge.Case{Suspects: f.Suspects, Partial: f.onlyUnwound() && f.Unwound.Compiled}
	for _, fact := range f.Facts {
		c.Facts = append(c.Facts, knowledge.Fact{Kind: fact.Kind, Basis: string(fact.Basis), Frames: fact.Frames, Text: fact.Text, Values: fact.Values})
	}
	shown := make(map[call.Call]Frame) // keeps the source lines that a provider has added
	calls := func(frames []Frame) (all []call.Call) {
		for _, frame := range frames {
			all = append(all, frame.call())
			shown[frame.call()] = frame
		}
		return all
	}
	if f.Loop != nil {
		c.Loop, c.Weak = calls(f.Loop.Frames), f.Loop.Weak
		c.Calls = make(map[call.Call]int)
		for _, edge := range f.Loop.Calls {
			c.Calls[c.Loop[edge.Callee]] += edge.Count
		}
	} else if f.Stack != nil {
		c.Tip = calls(framesOf(f.Stack.Tip))
	}
	if f.Stack != nil {
		c.LeadIn = calls(framesOf(f.Stack.LeadIn))
	}
	verdict := judge.Decide(c)
	f.Cause, f.Blame = causeOf(verdict), []Blame{}
	f.Suspects = unique(copied(f.Suspects), verdict.Suspects)
	for _, b := range verdict.Blame {
		frame := shown[b.Call]
		frame.Note = ""
		frame.unshare()
		f.Blame = append(f.Blame, Blame{frame, b.Why})
	}
	return verdict
}

func framesOf(steps []Step) (frames []Frame) {
	for _, step := range steps {
		if step.Frame != nil {
			frames = append(frames, *step.Frame)
		}
	}
	return frames
}

// call is the reverse of frameOf.
func (f Frame) call() call.Call {
	c := call.Call{Class: f.Class, Method: f.Method, Native: f.Native, Owner: call.Library}
	if f.File != nil {
		c.File = *f.File
	}
	if f.Line != nil {
		c.Line = *f.Line
	}
	switch {
	case f.App:
		c.Owner = call.App
	case names.Proxy(c.Class):
	case names.JDK(c.Class) && !names.Extension(c.Class) || rules.Platform(c.Class):
		c.Owner = call.Platform
	}
	return c
}

func causeOf(v judge.Verdict) *Cause {
	c := &Cause{
		ID: v.Cause, Rule: v.Rule, Confidence: Confidence(v.Confidence), Reason: Reason(v.Reason),
		Summary: v.Summary, Why: v.Why, Fix: v.Fix, Evidence: slices.DeleteFunc(copied(v.Evidence), func(line string) bool { return line == "" }),
	}
	for _, basis := range v.Basis {
		c.Basis = append(c.Basis, Basis(basis))
	}
	if v.Alternative != "" {
		c.Alternative = &Alternative{ID: v.Alternative, Check: v.Check}
	}
	return c
}
