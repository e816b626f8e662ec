// Package outline boils a finding's stack down to the few rows that a picture has room for.
// The page and the Mermaid diagram both draw it, so they fold the same frames.
package outline

import (
	"github.com/whyloop/whyloop/detect"
)

// The most rows that each part of the stack gets.
const (
	tipRows    = 3
	loopRows   = 10
	sampleRows = 6 // of a loop that is too long to tell
	leadInRows = 6
)

// An Outline holds every frame of a finding, innermost first, folded into rows.
type Outline struct {
	Tip, Loop, LeadIn []Row

	// Calls joins the rows of Loop where the turns differ. Otherwise it is nil:
	// each row calls the one before it, and the first calls the last.
	Calls []detect.Call

	// Members is the loop unfolded, with the indexes of its frames in the finding.
	Members []Entry
}

// An Entry is a frame, or a gap.
type Entry struct {
	detect.Step
	Blame int // the frame's rank in the finding's blame, from 1; 0 for others
}

// New outlines f.
func New(f *detect.Finding) Outline {
	var tip, loop, leadIn []Entry
	if f.Stack != nil {
		tip, leadIn = entries(f.Stack.Tip), entries(f.Stack.LeadIn)
	}
	if f.Loop != nil {
		for i := range f.Loop.Frames {
			loop = append(loop, Entry{Step: detect.Step{Frame: &f.Loop.Frames[i]}})
		}
	}
	for i := range f.Blame {
		mark(&f.Blame[i].Frame, i+1, loop, leadIn, tip)
	}

	o := Outline{Tip: fold(tip, tipRows, tipWeight), LeadIn: fold(leadIn, leadInRows, leadInWeight), Members: loop}
	switch {
	case f.Loop == nil:
		o.Tip = fold(tip, loopRows, turnWeight(tip))
	case f.Loop.Period == nil:
		o.Loop, o.Calls = graph(loop, f.Loop.Calls)
	default:
		o.Loop = fold(loop, turnRows(loop), turnWeight(loop))
	}
	return o
}

// turnRows gives only a sample of a turn whose application frames would be mostly folded anyway.
func turnRows(turn []Entry) int {
	own := 0
	for _, e := range turn {
		if e.App() {
			own++
		}
	}
	if own > 2*loopRows {
		return sampleRows
	}
	return loopRows
}

func entries(steps []detect.Step) []Entry {
	list := make([]Entry, len(steps))
	for i, step := range steps {
		list[i].Step = step
	}
	return list
}

// mark ranks one occurrence of a blamed frame. A call graph has one frame for all the lines
// of a method, so the method alone will do where no line matches.
func mark(blamed *detect.Frame, rank int, parts ...[]Entry) {
	for _, anyLine := range []bool{false, true} {
		for _, part := range parts {
			for i, e := range part {
				if e.Frame == nil || e.Frame.Class != blamed.Class || e.Frame.Method != blamed.Method {
					continue
				}
				if anyLine || line(e.Frame) == line(blamed) {
					if e.Blame == 0 {
						part[i].Blame = rank
					}
					return
				}
			}
		}
	}
}

func line(f *detect.Frame) int {
	if f.Line == nil {
		return 0
	}
	return *f.Line
}
