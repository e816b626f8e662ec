package split

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// CompleteTurn looks for the whole turn in a paste of about one, where what repeats may be only a part of it.
func (s *Stack) CompleteTurn() {
	if s.Loop == nil || !s.isThin() {
		return
	}
	if !s.Loop.Irregular() {
		s.widen(s.sequence(byCallSite))
		s.addSibling(s.sequence(byCallSite))
	}
	s.enclose(s.sequence(byCallSite))
}

// widen takes in the frames above a loop that barely repeats, where they lead back to one of its methods.
// In A B A C A, the way through B is as well shown as the way through C, so a turn has both.
// A may be the JDK's, as in a toString, as long as no other frame has recurred.
func (s *Stack) widen(seq *sequence) {
	const fewestRepeats = 4
	start, end := seq.indexOf(s.Start), seq.indexOf(s.End)
	inner := seq.IDs[start:end]
	onlyCommon := !recursOwn(seq, inner) && seq.hasOwn(inner)
	if s.Loop.Repeated >= fewestRepeats && !onlyCommon || len(seq.Gaps) > 0 && seq.Gaps[0] < end {
		return
	}
	for top, id := range seq.IDs[:start] {
		again := end - 1
		for again >= start && !sameMethod(seq.at(top), seq.at(again)) {
			again--
		}
		if again < start || seq.Common[id] && (!onlyCommon || !seq.hasOwn(seq.IDs[top:start])) {
			continue
		}
		turn := seq.IDs[top+1 : again+1]
		if !holdsAll(turn, inner) {
			continue
		}
		first := top
		if id != seq.IDs[again] { // at another line, it is where the stack ran out and no part of a turn
			if holdsAll(inner, turn) {
				return
			}
			first++
		}
		s.Start = int(seq.origin[first])
		s.Loop = &Loop{Turn: s.turn(seq, first, first+again-top), Turns: 1, Repeated: end - again, Weak: true, Open: s.Loop.Open}
		return
	}
}

// addSibling takes in the frame above a loop of which only the JDK's frames recur, if it stands for another class's method
// of the same name. In A.toString valueOf B.toString valueOf, A is as well shown to be in the loop as B.
func (s *Stack) addSibling(seq *sequence) {
	start, end, period := seq.indexOf(s.Start), seq.indexOf(s.End), len(s.Loop.Turn)
	inner := seq.IDs[start:end]
	if start == 0 || start+period > end || s.Loop.Repeated >= period || recursOwn(seq, inner) || seq.Common[seq.IDs[start-1]] {
		return
	}
	if above, below := seq.at(start-1), seq.at(start-1+period); above.Method == below.Method && above.Class != below.Class && !seq.Common[inner[period-1]] {
		s.Start = int(seq.origin[start-1])
		s.Loop = &Loop{Turn: s.turn(seq, start-1, end), Turns: 1, Repeated: s.Loop.Repeated, Weak: true, Open: s.Loop.Open}
	}
}

func holdsAll(ids, some []int32) bool {
	return !slices.ContainsFunc(some, func(id int32) bool { return !slices.Contains(ids, id) })
}

// enclose takes a few repeats for work that one turn does, if the method at which the paste stops recurs, but not among them.
func (s *Stack) enclose(seq *sequence) {
	const mostRepeats = 8
	if len(seq.Gaps) > 0 {
		seq.IDs = seq.IDs[:seq.Gaps[0]]
	}
	start, end, last := seq.indexOf(s.Start), seq.indexOf(s.End), len(seq.IDs)-1
	for last >= 0 && seq.Common[seq.IDs[last]] {
		last--
	}
	if last < start || end > len(seq.IDs) || s.Loop.Repeated > mostRepeats || s.Rooted && len(seq.Gaps) == 0 || names.Generated(seq.at(last)) || nests(seq.at(last)) {
		return
	}
	first := last
	for first > 0 && !sameMethod(seq.at(first-1), seq.at(last)) {
		first--
	}
	around, below := first < start || first == start && last >= end, first >= end && !s.Loop.thinned()
	if first > 0 && first < last && (around || below) {
		s.Start, s.End = int(seq.origin[first]), s.frameIndex(seq, len(seq.IDs))
		s.Loop = &Loop{Turn: s.turn(seq, first, last+1), Turns: 1, Weak: true, Open: true}
	}
}

// sameMethod reports whether two frames have one name, and lines so near that they are hardly overloads.
func sameMethod(a, b call.Call) bool {
	const oneBody = 100
	return a.Class != "" && a.Name() == b.Name() && max(a.Line-b.Line, b.Line-a.Line) <= oneBody
}

func (s *sequence) hasOwn(ids []int32) bool {
	return slices.ContainsFunc(ids, func(id int32) bool { return !s.Common[id] })
}
