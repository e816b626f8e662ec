package split

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/cycle"
)

// restoreInlined mends the loop of a crash log, which has no line numbers and leaves out the methods that were
// inlined into compiled frames. The turns at the bottom ran before that, so they show the loop whole.
func (s *Stack) restoreInlined(seq *sequence) {
	const fewestTurns = 8
	if s.Loop.Irregular() || slices.ContainsFunc(s.Loop.Turn, func(c call.Call) bool { return c.Line > 0 }) {
		return
	}
	from := seq.indexOf(s.End)
	found, ok := cycle.Find(cycle.Stack{IDs: seq.IDs[from:], Common: seq.Common})
	if !ok || found.Period <= len(s.Loop.Turn) || found.Start > found.Period || found.Repeated < fewestTurns*found.Period {
		return
	}
	whole := s.turn(seq, from+found.Turn, from+found.Turn+found.Period)
	if !slices.ContainsFunc(s.Loop.Turn, func(c call.Call) bool { return !slices.Contains(whole, c) }) {
		s.End = s.frameIndex(seq, from+found.End)
		s.Loop.Turn, s.Loop.Turns = whole, s.Loop.Turns+found.Len()/found.Period
	}
}
