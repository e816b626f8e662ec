// Package split divides a stack into tip, loop and lead-in.
package split

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/cycle"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/parse"
)

// FrameCap is the number of frames that HotSpot keeps by default.
const FrameCap = 1024

// A Stack is a list of frames with its loop marked. With no loop, every frame is in the tip.
type Stack struct {
	Frames
	Start, End int  // the loop is the frames [Start, End)
	Capped     bool // the JVM cut the outermost frames
	Elided     bool // frames are missing in between
	Rooted     bool // the outermost frame is a thread's first
	Loop       *Loop
}

// A Loop is what repeats.
type Loop struct {
	Turn     []call.Call // innermost first; where the turns differ, one call for each method
	Turns    int
	Repeated int   // frames that were seen before
	Foreign  int   // frames of another thread among them
	Weak     bool  // inferred from about one turn
	Open     bool  // it runs into a gap or the end of the frames, so its true depth is unknown
	Counts   []int // where the turns differ, how often each call of Turn is made

	irregular *irregular
}

// Irregular reports whether the turns differ.
func (l *Loop) Irregular() bool { return l.irregular != nil }

// Core returns the calls that any other occurrence of the loop would show too.
func (l *Loop) Core() []call.Call {
	if !l.Irregular() {
		return l.Turn
	}
	const rare = 50
	most := slices.Max(l.Counts)
	var core []call.Call
	for i, c := range l.Turn {
		if rare*l.Counts[i] >= most {
			core = append(core, c)
		}
	}
	return core
}

// Call returns frame i.
func (s *Stack) Call(i int) call.Call { return CallOf(s.Frame(i)) }

// Of splits frames. Printed is their number before any retracing.
func Of(frames Frames, printed int) *Stack {
	s := &Stack{Frames: frames, Start: frames.Len(), End: frames.Len()}
	if frames.Len() == 0 {
		return s
	}
	for _, gap := range frames.Gaps() {
		printed += gap.Frames
		s.Elided = true
	}
	s.Capped = printed == FrameCap
	s.Rooted = !s.Capped && threadStart(s.Call(frames.Len()-1))

	seq := s.sequence(byCallSite)
	found := s.search(seq) || s.search(s.sequence(byStableName)) || s.Len() <= shortStack && !s.Rooted && s.search(s.sequence(withHidden))
	if !found {
		s.infer(seq)
	} else {
		s.restoreInlined(seq)
		s.preferAbove(seq, sharedBy(frames))
	}
	if s.Loop != nil && printed-s.Loop.Foreign == FrameCap && s.End == frames.Len() {
		s.Capped = true
	}
	return s
}

func (s *Stack) sequence(same identify) *sequence {
	seq := sequenceOf(s.Frames, same)
	seq.Capped, seq.Unfinished = s.Capped, !s.Rooted
	for _, gap := range s.Gaps() {
		if Wide(gap) {
			seq.Gaps = append(seq.Gaps, seq.indexOf(gap.At))
		}
	}
	for id, c := range seq.calls {
		if c.Method == "run" && c.Class == "java.lang.Thread" && seq.IDs[len(seq.IDs)-1] != int32(id) {
			seq.Mixed = len(s.Gaps()) == 0 && s.Len() > FrameCap
		}
	}
	return seq
}

// Wide reports whether a gap may hide the body of a loop.
func Wide(gap parse.Gap) bool { return gap.Frames == 0 || gap.Frames >= 100 || gap.Repeats }

func threadStart(c call.Call) bool {
	const starts names.Set = "Thread.run VirtualThread.run ForkJoinWorkerThread.run TimerThread.run InnocuousThread.run EventDispatchThread.run HandlerThread.run"
	return c.Method == "main" || starts.Has(c.Short())
}

// search marks the loop that the frames show, if they show one.
func (s *Stack) search(seq *sequence) bool {
	found, ok := cycle.Find(seq.Stack)
	if !ok {
		return false
	}
	open := found.End == len(seq.IDs) && !s.Rooted || slices.ContainsFunc(seq.Gaps, func(gap int) bool {
		return found.Start <= gap && gap <= found.End
	})
	if !s.convincing(seq, found, open) {
		return s.Len() <= shortStack && s.search(seq.below(found.End))
	}
	s.Start, s.End = int(seq.origin[found.Start]), s.frameIndex(seq, found.End)
	s.Loop = &Loop{Repeated: found.Repeated, Foreign: found.Foreign, Open: open || s.Capped}
	if found.Period == 0 {
		s.Loop.graph(seq, found)
		return true
	}
	s.Loop.Turns = 1 + found.Repeated/found.Period
	s.Loop.Weak = found.Repeated < min(3, max(2, found.Period))
	first := found.Turn
	if found.Repeated == found.Len()-found.Period && found.Turn+2*found.Period <= found.End {
		// Start a turn where the lead-in enters it.
		first += (found.End - found.Turn) % found.Period
	}
	s.Loop.Turn = s.turn(seq, first, first+found.Period)
	return true
}

// frameIndex returns the index among the frames of a position in the sequence.
func (s *Stack) frameIndex(seq *sequence, position int) int {
	if position == len(seq.origin) {
		return s.Len()
	}
	return int(seq.origin[position])
}

// turn returns positions [from, to) of the sequence, with the hidden frames that belong to them.
func (s *Stack) turn(seq *sequence, from, to int) []call.Call {
	first, end := int(seq.origin[from]), s.frameIndex(seq, to)
	turn := make([]call.Call, 0, end-first)
	for i, next := first, from; i < end; i++ {
		if next < to && int(seq.origin[next]) == i && seq.at(next).Class != "" {
			turn = append(turn, seq.at(next))
		} else if c := s.Call(i); c.Class != "" || c.File != "" {
			turn = append(turn, c)
		}
		if next < to && int(seq.origin[next]) == i {
			next++
		}
	}
	return turn
}
