package detect

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// identifyRepetition judges a stack that is not known to have overflowed.
func (d *Detector) identifyRepetition(stack *parse.Stack, innermost bool) *identification {
	printed := stack.Role() == parse.Bare || dumpsOwnStack(stack)
	thrown := stack.Role() != parse.Thread && !printed
	if thrown && !innermost {
		return nil
	}
	if stack.Len() < 2 || thrown && stack.Len() != split.FrameCap && !slices.ContainsFunc(stack.Gaps(), split.Wide) {
		return nil // a whole stack under another exception is bounded, however it repeats
	}
	if stack.Role() != parse.Bare && !recurs(stack) || stack.Role() == parse.Bare && isList(stack) {
		return nil
	}
	s := &identification{thrown: stack.Type(), stack: d.split(stack)}
	partOfAPaste := stack.Role() == parse.Bare && !s.stack.Rooted
	if partOfAPaste {
		s.stack.CompleteTurn()
	}
	loop := s.stack.Loop
	if loop == nil || stack.Role() != parse.Thread && loop.Irregular() && slices.ContainsFunc(loop.Turn, startsThread) {
		return nil
	}
	switch {
	case thrown:
		if !loop.Open || loop.Turns < 3 || !s.atCap() && loop.Irregular() {
			return nil
		}
		s.kind = Recursion
	case s.atCap() || s.deep():
		s.kind = Runaway
	case stack.Role() == parse.Thread && (loop.Weak || loop.Turns < 3 && loop.Repeated < 3 || loop.Irregular() && loop.Repeated < 16):
		return nil
	case loop.Open || s.pastedForItsLoop(stack):
		s.kind = Recursion
		if partOfAPaste {
			s.stack = d.withoutDecoy(stack, s.stack)
		}
	}
	return s
}

// startsThread reports whether a call is the bottom of a stack. Among frames in no order, it shows that threads printed into each other.
func startsThread(c call.Call) bool { return c.Class == "java.lang.Thread" && c.Method == "run" }

// withoutDecoy finds the loop that frames would give below an overflow's header, unless they show one plainly as they are.
func (d *Detector) withoutDecoy(frames *parse.Stack, found *split.Stack) *split.Stack {
	const plainTurns = 8
	if found.Loop.Turns >= plainTurns {
		return found
	}
	pasted := d.split(frames)
	if pasted.ReadAsPaste(); pasted.Loop == nil {
		return found
	}
	return pasted
}

// pastedForItsLoop reports whether a bounded loop is why someone copied a stack, as against a dump of every thread.
func (s *identification) pastedForItsLoop(stack *parse.Stack) bool {
	const manyTurns = 30
	const plainRepeats, nearTheTop = 6, 8
	loop, bare := s.stack.Loop, stack.Role() == parse.Bare || dumpsOwnStack(stack)
	fromDebugger := bare || stack.Thread().ID == "" && loop.Turn[0].File == ""
	fillsAFragment := bare && !s.stack.Rooted && 2*(s.stack.End-s.stack.Start) > s.stack.Len()
	atTheTop := s.stack.Start <= nearTheTop && loop.Repeated >= plainRepeats
	headsAFragment := bare && atTheTop && (!s.stack.Rooted && loop.Repeated >= 2*plainRepeats || dumpsOwnStack(stack) && loop.Turns >= plainRepeats)
	return !loop.Irregular() && (fillsAFragment || headsAFragment || fromDebugger && loop.Turns >= manyTurns)
}

// dumpsOwnStack reports whether a throwable was made only to print the stack, as someone does who suspects a runaway.
func dumpsOwnStack(stack *parse.Stack) bool {
	return stack.Role() != parse.Thread && stack.Len() > 0 && stack.Message() == "Stack trace" && stack.Frame(0).Method == "dumpStack"
}

// recurs reports whether the parser has seen some frames of a stack more than once.
func recurs(stack *parse.Stack) bool {
	seen := make(map[int]bool)
	for i := range stack.Len() {
		if seen[stack.ID(i)] = true; i+1-len(seen) >= 2 {
			return true
		}
	}
	return false
}

// isList reports whether frames without a header are many short stacks with words between them,
// as a tool lists the places of its warnings. No frame recurs within one of those.
func isList(stack *parse.Stack) bool {
	const fewestGaps = 3
	gaps := stack.Gaps()
	if len(gaps) < fewestGaps || slices.ContainsFunc(gaps, func(gap parse.Gap) bool { return gap.Repeats || gap.Frames > 0 }) {
		return false
	}
	from, seen := 0, make(map[int]bool)
	for _, gap := range append(gaps, parse.Gap{At: stack.Len()}) {
		for clear(seen); from < gap.At; from++ {
			if seen[stack.ID(from)] {
				return false
			}
			seen[stack.ID(from)] = true
		}
	}
	return true
}

func (s *identification) atCap() bool {
	const slack = 16
	return s.stack.Capped && (s.stack.End >= s.stack.Len()-slack || s.deep())
}

// deep reports whether the loop is deeper than healthy code gets. Frameworks
// stack up a few hundred frames of filters and proxies, but never in equal turns.
func (s *identification) deep() bool {
	loop, depth := s.stack.Loop, s.stack.End-s.stack.Start
	if loop.Irregular() {
		return depth >= 500 && depth >= 20*len(loop.Turn)
	}
	return depth >= 200 && loop.Turns >= 12
}
