package split

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// ReadAsPaste reconsiders a short stack that is known to have overflowed, and so to be only the top of a loop.
func (s *Stack) ReadAsPaste() {
	if s.isThin() && (s.Loop == nil || !s.plainlyOpen()) || s.isPlatformsWork() {
		s.readEnding(s.sequence(byCallSite))
	}
	s.CompleteTurn()
}

// isThin reports whether a stack shows so little of any loop that the search may have been misled.
func (s *Stack) isThin() bool {
	const manyRepeats = 24
	return !s.Capped && s.Len() <= shortStack && (s.Loop == nil || s.Loop.Repeated < manyRepeats)
}

// readEnding looks for the loop where a paste stops, or first skips frames.
// The loop goes on below that place, and posters stop where they see it begin again.
// So one frame that recurs there outweighs a few repeats that end further up.
func (s *Stack) readEnding(seq *sequence) {
	const fewRepeats, fewFrames = 6, 3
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
	// A little repetition that starts and ends inside the paste is work that a turn does: it has returned from its depths.
	// More of it is a loop that the poster thinned out.
	if s.Loop != nil && few && !s.Loop.thinned() && !s.Loop.Open && s.Start > 0 && s.frameIndex(seq, end)-s.End >= fewFrames {
		s.Start, s.End, s.Loop = s.Len(), s.Len(), nil
	}
	period, repeated := lastTurn(seq)
	if period == 0 && (s.Loop == nil || s.isPlatformsWork()) {
		period = lastMethodRecurs(seq)
	}
	varies := s.Loop != nil && s.Loop.Irregular() && s.Loop.Open && 2*repeated < s.Loop.Repeated
	if period == 0 || varies && !belowTip(seq.IDs[seq.indexOf(s.Start):], period, repeated) {
		return
	}
	s.Start, s.End = int(seq.origin[end-period-repeated]), s.frameIndex(seq, end)
	s.Loop = &Loop{Turn: s.turn(seq, end-period, end), Turns: 1 + repeated/period, Repeated: repeated, Weak: repeated < fewRepeats, Open: true}
}

// isPlatformsWork reports whether what repeats is only the JDK's, as a regex is, and ends above other frames.
func (s *Stack) isPlatformsWork() bool {
	return s.Loop != nil && !s.Loop.Open && s.End < s.Len() && s.Len() <= shortStack &&
		!slices.ContainsFunc(s.Loop.Turn, func(c call.Call) bool { return !names.JDK(c.Class) })
}

// belowTip reports whether the equal turns at the end of ids are the loop, and what is above them a tip that passes
// through the same dispatcher. Were the turns to differ, the way round that repeats would have been taken further up too.
func belowTip(ids []int32, period, repeated int) bool {
	const fewestRepeats = 3
	above, turn := ids[:max(0, len(ids)-period-repeated)], ids[max(0, len(ids)-period):]
	unseen := slices.ContainsFunc(turn, func(id int32) bool { return !slices.Contains(above, id) })
	return repeated >= fewestRepeats && unseen && 2*(period+repeated) >= len(above)
}

// thinned reports whether equal turns repeat as often as a poster would leave to show a loop.
func (l *Loop) thinned() bool {
	const enough, longTurn = 4, 3
	return !l.Irregular() && (l.Turns >= enough || l.Turns >= 2 && (l.Repeated >= enough || len(l.Turn) >= longTurn))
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
		loading := !slices.ContainsFunc(turn, func(id int32) bool { return !loadsClasses(seq.calls[id]) })
		// Without lines two frames may be two overloads, which an obfuscator makes of all methods.
		placed := seq.at(end-1).Line > 0 || distance > 1 || len(seq.at(end-1).Method) > 2 && seq.at(end-1).Method != "<init>"
		if matched > repeated && placed && !loading && !seq.onlyNests(ids[end-distance-matched:]) && (seq.hasOwn(turn) || matched >= distance) {
			period, repeated = distance, matched
		}
	}
	return period, repeated
}

// lastMethodRecurs returns how far above the last frame its method is, or 0. The frame above has another line,
// since it is where the stack ran out.
func lastMethodRecurs(seq *sequence) int {
	end, own, adjacent := len(seq.IDs), false, true
	last := seq.at(end - 1)
	for distance := 1; distance < end && !names.Generated(last) && !nests(last); distance++ {
		above := seq.at(end - 1 - distance)
		own, adjacent = own || !seq.Common[seq.IDs[end-distance]], adjacent && above.Name() == last.Name()
		if above.Name() == last.Name() && (own || goesRound(seq, distance)) && (!adjacent || distance == 1 && !overloads(last, above)) {
			return distance
		}
		// Overloads lead one way through their file, so lines that turn back are those of one method.
		if adjacent && own && distance == 2 && 0 < above.Line && above.Line < seq.at(end-2).Line && last.Line < seq.at(end-2).Line {
			return 1
		}
	}
	return 0
}

// goesRound reports whether the last frames, all the JDK's, lead back to their method. Its overloads are many and short,
// so that takes a long way round, or a method that calls itself from the next line.
func goesRound(seq *sequence, distance int) bool {
	const longWay = 4
	last, above := seq.at(len(seq.IDs)-1), seq.at(len(seq.IDs)-1-distance)
	return sameMethod(above, last) && !loadsClasses(last) && (distance >= longWay || distance == 1 && justAbove(above, last))
}

// justAbove reports whether a frame's line is too close above another's to be in a method of its own.
func justAbove(a, b call.Call) bool {
	const shortestMethod = 3
	return a.Line > 0 && a.Line < b.Line && b.Line-a.Line < shortestMethod
}

// overloads reports whether two frames of one name are likelier to be two methods than one that calls itself.
// A turn runs out of stack before it gets to its recursive call, whereas a short overload or a bridge
// tends to stand above the method that it leads to.
func overloads(caller, callee call.Call) bool {
	const oneStatement = 4
	likely := caller.Line == 0 || caller.Method == "<init>" || caller.Method == "run" || callee.Line > caller.Line+oneStatement
	return likely && !justAbove(callee, caller)
}
