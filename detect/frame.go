package detect

import (
	"strconv"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/observe"
	"github.com/whyloop/whyloop/detect/internal/split"
)

// String returns pkg.Class.method(File.java:12), the form that IDE consoles link.
// Where the input has a line but no file, the file is named after the class.
func (f Frame) String() string {
	location := "Unknown Source"
	switch {
	case f.Native:
		location = "Native Method"
	case f.File != nil:
		location = *f.File
	case f.Line != nil:
		location = names.Outer(call.SimpleName(f.Class)) + ".java"
	}
	if f.Line != nil && !f.Native {
		location += ":" + strconv.Itoa(*f.Line)
	}
	if f.Class == "" {
		return location
	}
	return f.Class + "." + f.Method + "(" + location + ")"
}

func frameOf(c call.Call) Frame {
	f := Frame{Class: c.Class, Method: c.Method, Native: c.Native, Jar: c.Jar, App: c.Owner == call.App && !names.Generated(c)}
	if c.File != "" {
		f.File = new(c.File)
	}
	if c.Line > 0 {
		f.Line = new(c.Line)
	}
	return f
}

// loopOf describes a loop whose turn, with owners and in its final rotation, is turn.
func loopOf(found *split.Loop, turn []call.Call) *Loop {
	if found == nil {
		return nil
	}
	loop := &Loop{Turns: found.Turns, Weak: found.Weak, Members: []string{}, Calls: []Call{}}
	listed := make(map[string]bool)
	for i, c := range turn {
		frame := frameOf(c)
		if !found.Irregular() {
			frame.Note = observe.Remark(turn[(i+1)%len(turn)], c)
		}
		loop.Frames = append(loop.Frames, frame)
		if name := c.Name(); !listed[name] {
			loop.Members, listed[name] = append(loop.Members, name), true
		}
	}
	for _, edge := range found.Edges() {
		loop.Calls = append(loop.Calls, Call(edge))
	}
	if !found.Irregular() {
		loop.Period = new(len(turn))
	}
	return loop
}

func (d *Detector) stackOf(s *split.Stack) *Stack {
	return &Stack{
		Depth: s.Len(), TipDepth: s.Start, LoopDepth: s.End - s.Start, LeadInDepth: s.Len() - s.End,
		Capped: s.Capped, Elided: s.Elided,
		Tip:    d.steps(s, 0, s.Start, 16, 8),
		LeadIn: d.leadInSteps(s),
	}
}

// leadInSteps keeps the application's nearest frame however far down it is, since blame may fall on it.
func (d *Detector) leadInSteps(s *split.Stack) []Step {
	const head, tail = 40, 8
	for i := s.End; i < min(s.Len(), s.End+excerptFrames); i++ {
		if !frameOf(d.owned(s.Call(i))).App {
			continue
		}
		if i-s.End >= head {
			return append(d.steps(s, s.End, i, head-tail, 2), d.steps(s, i, s.Len(), tail-2, tail)...)
		}
		break
	}
	return d.steps(s, s.End, s.Len(), head, tail)
}

// steps lists the frames [from, to) with their gaps. Of a long list it keeps the head and the tail.
func (d *Detector) steps(s *split.Stack, from, to, head, tail int) []Step {
	gaps := make(map[int]int)
	for _, gap := range s.Gaps() {
		gaps[gap.At] += gap.Frames
	}
	steps := []Step{}
	for i := from; i < to; {
		if len(steps) >= head && to-i > tail+1 {
			steps = append(steps, Step{Skipped: to - tail - i})
			i = to - tail
		} else if skipped, missing := gaps[i]; missing {
			steps = append(steps, Step{Skipped: skipped})
		}
		end := i + 1
		for ; end < to && s.ID(end) == s.ID(i); end++ {
			if _, missing := gaps[end]; missing {
				break
			}
		}
		step := Step{Skipped: end - i}
		if c := s.Call(i); c.Class != "" || c.File != "" {
			step = Step{Frame: new(frameOf(d.owned(c)))}
			if end-i > 1 {
				step.Times = end - i
			}
			if i >= s.End && end < to && buildsThrowable(c) && !buildsThrowable(s.Call(end)) {
				step.Frame.Note = "still under construction"
			}
		}
		steps, i = append(steps, step), end
	}
	if skipped, missing := gaps[to]; missing && to > from {
		steps = append(steps, Step{Skipped: skipped})
	}
	return steps
}
