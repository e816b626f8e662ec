package detect

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/fingerprint"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// An identification is the cheap half of a diagnosis: enough to tell whether a trace shows
// a problem, and whether that is one already known.
type identification struct {
	trace       *parse.Trace
	origin      parse.Origin
	kind        Kind // "" for a thread's bounded recursion, which later dumps may show to grow
	thrown      string
	reportedAs  string // the throwable whose message tells of the overflow
	stack       *split.Stack
	properties  []string // of a reference chain
	fingerprint string
	site        Site // without an ID where there is none
	wrappers    bool // servlet request wrappers fill the stack
	secondHand  bool // only a message tells of the overflow
	apart       bool // the error was pasted apart from these frames
}

// identify returns nil for a trace that shows nothing. Most traces are turned away
// by their headers and lengths, before any frame is parsed.
func (d *Detector) identify(trace *parse.Trace) *identification {
	stacks := trace.Stacks()
	s := d.identifyOverflow(stacks)
	if s == nil {
		s = d.identifyAnnounced(trace)
	}
	for i := len(stacks) - 1; i >= 0 && s == nil; i-- {
		s = d.identifyRepetition(stacks[i], i == len(stacks)-1)
	}
	if s == nil {
		return nil
	}
	s.trace, s.origin = trace, originOf(trace)
	s.properties = propertiesOf(trace, s.origin)
	switch loop := s.stack.Loop; {
	case loop == nil:
		s.fingerprint = fingerprint.NoLoop(s.outermost(), s.properties)
	case fingerprint.RequestWrappers(loop.Turn):
		// Which method goes through the wrappers is chance.
		s.wrappers, s.fingerprint = true, fingerprint.Of("request-wrappers", nil)
	default:
		s.fingerprint = fingerprint.Loop(loop.Core(), s.properties)
		s.site = d.siteOf(s.stack)
	}
	return s
}

func (d *Detector) frames(frames split.Frames) split.Frames {
	if d.mapping == nil {
		return frames
	}
	return d.mapping.Retrace(frames)
}

func (d *Detector) split(frames split.Frames) *split.Stack {
	return split.Of(d.frames(frames), frames.Len())
}

// identifyOverflow takes the innermost stack that overflowed. Where that shows no loop,
// the throwables that wrap it may.
func (d *Detector) identifyOverflow(stacks []*parse.Stack) *identification {
	at := lastIndex(stacks, func(s *parse.Stack) bool { return overflowClass(s.Type()) })
	if at < 0 {
		at = lastIndex(stacks, func(s *parse.Stack) bool { return tellsOfOverflow(s.Message()) })
	}
	if at < 0 {
		return nil
	}
	s := &identification{kind: Overflow, thrown: stacks[at].Type(), stack: d.split(stacks[at])}
	outside := s.thrownOutside(stacks[at])
	if outside {
		s.stack.Loop, s.stack.Start, s.stack.End = nil, s.stack.Len(), s.stack.Len()
	}
	if !overflowClass(s.thrown) && !atDepthLimit(stacks[at].Message()) {
		s.reportedAs, s.thrown, s.secondHand = s.thrown, "java.lang.StackOverflowError", s.stack.Loop == nil && !relays(stacks[at])
	}
	if outside {
		return s
	}
	const mostWrappers = 4
	var wrappers []split.Frames
	for i := at - 1; i >= max(0, at-mostWrappers); i-- {
		wrappers = append(wrappers, stacks[i])
	}
	if at > 1 {
		wrappers = append(wrappers, split.Joined(stacks[:at+1]))
	}
	if !s.secondHand {
		s.stack.ReadAsPaste()
	}
	for _, frames := range wrappers {
		if s.stack.Loop != nil && !s.stack.Loop.Weak {
			break
		}
		// A wrapper's frames may be far below the loop, so they must show one plainly.
		other := d.split(frames)
		plain := showsLoopPlainly(other) && (sharesMany(stacks[at]) || !outweighs(s.stack.Loop, other))
		other.ReadAsPaste()
		if plain || s.stack.Loop == nil && other.Loop != nil && other.Loop.Open && (isOverflowToo(frames) || sharesMany(stacks[at])) {
			s.stack, s.secondHand = other, false
		}
	}
	return s
}

// identifyAnnounced takes frames without a header for an overflow if they show a loop, and the words above them name one.
func (d *Detector) identifyAnnounced(trace *parse.Trace) *identification {
	stacks := trace.Stacks()
	if len(stacks) != 1 || stacks[0].Role() != parse.Bare || isList(stacks[0]) || !namesOverflow(trace.Origin().Message) {
		return nil
	}
	stack := d.split(stacks[0])
	if stack.ReadAsPaste(); stack.Loop == nil || !stack.Loop.Open {
		return nil
	}
	return &identification{kind: Overflow, thrown: "java.lang.StackOverflowError", stack: stack}
}

// isOverflowToo reports whether frames above an overflow are no wrapper's: another overflow's, or those at which a paste began.
func isOverflowToo(frames split.Frames) bool {
	stack, ok := frames.(*parse.Stack)
	return ok && (stack.Role() == parse.Bare || overflowClass(stack.Type()))
}

// sharesMany reports whether an overflow ends in so many frames of its wrapper that the wrapper was thrown inside the loop.
func sharesMany(overflow *parse.Stack) bool {
	const many = split.FrameCap / 2
	return slices.ContainsFunc(overflow.Gaps(), func(gap parse.Gap) bool { return gap.Frames >= many })
}

// showsLoopPlainly reports whether a loop reaches the cap, or most frames are its equal turns.
func showsLoopPlainly(s *split.Stack) bool {
	const fewestTurns, fewestRepeats = 3, 6
	if s.Loop == nil || s.Capped {
		return s.Loop != nil
	}
	repeats := s.Loop.Turns >= fewestTurns || s.Loop.Open && (s.Loop.Repeated >= fewestRepeats || s.Loop.Turns > 1 && !s.Loop.Weak)
	return repeats && !s.Loop.Irregular() && 2*(s.End-s.Start) > s.Len()
}

// outweighs reports whether one turn in an overflow's own frames counts for more than the loop in a wrapper.
// A few turns of another loop are the way there, as through nested beans or views.
func outweighs(own *split.Loop, wrapper *split.Stack) bool {
	const manyTurns = 12
	if own == nil || wrapper.Capped || wrapper.Loop.Turns >= manyTurns {
		return false
	}
	return !slices.ContainsFunc(own.Turn, func(c call.Call) bool {
		return slices.ContainsFunc(wrapper.Loop.Turn, func(other call.Call) bool { return !names.JDK(c.Class) && other.Name() == c.Name() })
	})
}

func lastIndex[T any](items []T, is func(T) bool) int {
	for i, item := range slices.Backward(items) {
		if is(item) {
			return i
		}
	}
	return -1
}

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
	if loop == nil {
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

// outermost returns the last few frames, the outermost first.
func (s *identification) outermost() []call.Call {
	const most = 32
	var calls []call.Call
	for i := s.stack.Len() - 1; i >= max(0, s.stack.Len()-most); i-- {
		calls = append(calls, s.stack.Call(i))
	}
	return calls
}
