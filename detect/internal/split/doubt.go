package split

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/cycle"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// convincing tells a loop from the repetition that any stack has.
func (s *Stack) convincing(seq *sequence, found cycle.Loop, open bool) bool {
	const plenty = 64
	whole := s.Capped || s.Rooted && len(seq.Gaps) == 0
	switch {
	case found.Period == 0 && found.Len() >= plenty && mostlyNew(seq, found):
		return false // a long chain of different methods, with a helper between each two
	case found.Repeated >= plenty:
		return true
	case whole && 5*found.Len() < len(seq.IDs):
		return false // too small a part of the stack to have filled it
	}
	ids := seq.IDs[found.Start:found.End]
	all := func(is func(call.Call) bool) bool {
		return !slices.ContainsFunc(ids, func(id int32) bool { return !is(seq.calls[id]) })
	}
	switch {
	case all(loadsClasses):
		return false // loading a class loads its supertypes
	case found.Len() == 2 && seq.at(found.Start).Line == 0 && !open || found.Len() == 2 && seq.at(found.Start).File == "":
		return false // without lines, these may be two overloads
	}
	// That a JDK frame or two recur says little, unless the repetition was going on when the paste stopped.
	return open || found.Repeated >= 6 || recursOwn(seq, ids)
}

// mostlyNew reports whether a third of a loop's frames occur only once.
func mostlyNew(seq *sequence, found cycle.Loop) bool {
	distinct := found.Len() - found.Repeated
	if 3*distinct < found.Len() {
		return false
	}
	counts := make([]int32, len(seq.calls))
	for _, id := range seq.IDs[found.Start:found.End] {
		counts[id]++
	}
	once := 0
	for _, count := range counts {
		if count == 1 {
			once++
		}
	}
	return 3*once >= found.Len() && once >= 40
}

func recursOwn(seq *sequence, ids []int32) bool {
	seen := make([]bool, len(seq.Common))
	for _, id := range ids {
		if seen[id] && !seq.Common[id] {
			return true
		}
		seen[id] = true
	}
	return false
}

func loadsClasses(c call.Call) bool {
	const loaders names.Set = "ClassLoader URLClassLoader SecureClassLoader BuiltinClassLoader ClassLoaders Launcher AccessController"
	return names.JDK(c.Class) && loaders.Has(names.Outer(c.Simple()))
}

// infer marks a loop in a paste that shows one turn: by the poster's word that the frames repeat,
// or by a method that was called again, at another line, through other methods.
func (s *Stack) infer(seq *sequence) {
	if s.Capped || s.Len() > shortStack {
		return
	}
	from, to, ok := s.markedTurn(seq)
	if !ok && (!s.Rooted || len(seq.Gaps) > 0) {
		from, to, ok = recurringMethod(seq)
	}
	if ok {
		s.Start, s.End = int(seq.origin[from]), s.frameIndex(seq, to)
		s.Loop = &Loop{Turn: s.turn(seq, from, to), Turns: 1, Weak: true, Open: to == len(seq.IDs) || slices.Contains(seq.Gaps, to)}
	}
}

func (s *Stack) markedTurn(seq *sequence) (from, to int, ok bool) {
	for _, gap := range s.Gaps() {
		to = seq.indexOf(gap.At)
		if gap.Repeats && to > from {
			if lo, hi, recurs := recurringMethod(seq); recurs && hi == to && lo >= from {
				return lo, hi, true
			}
			// The poster's word makes it safe to take the JDK's methods and overloads for the place where a turn begins again.
			for above := from; above < to-2; above++ {
				if sameMethod(seq.at(above), seq.at(to-1)) {
					return above + 1, to, true
				}
			}
			if to-from > 1 && seq.at(to-2).Name() == seq.at(to-1).Name() && !overloads(seq.at(to-1), seq.at(to-2)) {
				from = to - 1
			}
			// The JDK's frames on top are a tip, unless they could be calling the last frame back.
			for !seq.Common[seq.IDs[to-1]] && !calledBack(seq.at(to-1)) && seq.Common[seq.IDs[from]] {
				from++
			}
			return from, to, true
		}
		from = to
	}
	return 0, 0, false
}

// calledBack reports whether a method is one that the JDK calls in other code.
func calledBack(c call.Call) bool {
	const callbacks names.Set = "toString hashCode equals compare compareTo run call get apply accept test invoke <init> <clinit> " +
		"loadClass findClass read write flush close readObject writeObject publish checkPermission"
	return callbacks.Has(c.Method) || names.Lambda(c.Method) || names.Anonymous(c.Simple())
}

// recurringMethod returns the longest stretch from just below one call of a method to the next.
func recurringMethod(seq *sequence) (from, to int, ok bool) {
	previous := make(map[string]int)
	for i := range seq.IDs {
		c := seq.at(i)
		if seq.Common[seq.IDs[i]] || names.Generated(c) || nests(c) {
			continue
		}
		above, seen := previous[c.Name()]
		if seen && i-above > max(1, to-from) && !slices.ContainsFunc(seq.Gaps, func(gap int) bool { return above < gap && gap <= i }) {
			from, to, ok = above+1, i+1, true
		}
		previous[c.Name()] = i
	}
	return from, to, ok
}
