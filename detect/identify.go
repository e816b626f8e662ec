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

// outermost returns the last few frames, the outermost first.
func (s *identification) outermost() []call.Call {
	const most = 32
	var calls []call.Call
	for i := s.stack.Len() - 1; i >= max(0, s.stack.Len()-most); i-- {
		calls = append(calls, s.stack.Call(i))
	}
	return calls
}
