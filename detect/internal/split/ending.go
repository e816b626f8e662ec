package split

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// ReadEnding looks for the loop where a short paste of an overflow stops, or first skips frames.
// The loop of such a stack goes on below that place, and posters stop where they see it begin again.
// So one frame that recurs there outweighs a few repeats that end further up.
func (s *Stack) ReadEnding() {
	const fewRepeats, manyRepeats, fewFrames = 6, 24, 3
	if s.Capped || s.Len() > shortStack || s.Loop != nil && (s.Loop.Repeated >= manyRepeats || s.plainlyOpen()) {
		return
	}
	seq := s.sequence(byCallSite)
	if len(seq.Gaps) > 0 {
		seq.IDs = seq.IDs[:seq.Gaps[0]]
	}
	end := len(seq.IDs)
	if end < 2 || s.Rooted && len(seq.Gaps) == 0 || s.Loop != nil && s.End > s.frameIndex(seq, end) {
		return
	}
	few := s.Loop == nil || s.Loop.Repeated < fewRepeats || s.Loop.Irregular() && s.Loop.Open
	if !few && slices.ContainsFunc(s.Loop.Turn, func(c call.Call) bool { return c.Name() == seq.at(end-1).Name() }) {
		return
	}
	// Repetition that starts and ends inside the paste is work that a turn does: it has returned from its depths.
	if s.Loop != nil && few && !s.Loop.Open && s.Start > 0 && s.frameIndex(seq, end)-s.End >= fewFrames {
		s.Start, s.End, s.Loop = s.Len(), s.Len(), nil
	}
	period, repeated := lastTurn(seq)
	if period == 0 && s.Loop == nil {
		period = lastMethodRecurs(seq)
	}
	if period == 0 || s.Loop != nil && s.Loop.Irregular() && s.Loop.Open && 2*repeated < s.Loop.Repeated {
		return
	}
	s.Start, s.End = int(seq.origin[end-period-repeated]), s.frameIndex(seq, end)
	s.Loop = &Loop{Turn: s.turn(seq, end-period, end), Turns: 1 + repeated/period, Repeated: repeated, Weak: repeated < fewRepeats, Open: true}
}

// plainlyOpen reports whether equal turns are seen to go on where the frames stop.
func (s *Stack) plainlyOpen() bool { return s.Loop.Open && !s.Loop.Weak && !s.Loop.Irregular() }

// lastTurn returns the distance at which the most frames of the end recur, and how many do.
// The JDK's frames recur in any stack, so a turn of them alone must repeat in full.
func lastTurn(seq *sequence) (period, repeated int) {
	ids, end := seq.IDs, len(seq.IDs)
	for distance := 1; distance < end; distance++ {
		matched := 0
		for matched+distance < end && ids[end-1-matched] == ids[end-1-matched-distance] {
			matched++
		}
		turn := ids[end-distance:]
		own := slices.ContainsFunc(turn, func(id int32) bool { return !seq.Common[id] })
		loading := !slices.ContainsFunc(turn, func(id int32) bool { return !loadsClasses(seq.calls[id]) })
		placed := seq.at(end-1).Line > 0 || distance > 1 // without lines, two frames may be two overloads
		if matched > repeated && placed && !loading && (own || matched >= distance) {
			period, repeated = distance, matched
		}
	}
	return period, repeated
}

// lastMethodRecurs returns how far above the last frame its method is, or 0. The frame above has another line,
// since it is where the stack ran out. Side by side, constructors and the JDK's methods are likelier to be overloads.
func lastMethodRecurs(seq *sequence) int {
	end, own := len(seq.IDs), false
	for distance := 1; distance < end; distance++ {
		last := seq.at(end - 1)
		own = own || !seq.Common[seq.IDs[end-distance]]
		overloads := distance == 1 && (last.Line == 0 || last.Method == "<init>" || last.Method == "run")
		if seq.at(end-1-distance).Name() == last.Name() && own && !overloads && !names.Generated(last) {
			return distance
		}
	}
	return 0
}
