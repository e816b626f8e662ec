package assemble

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/repair"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// Frames without a header, with other lines between them, are one stack that was interrupted, or a list of stacks.
// Only later frames tell which. So they are joined, and cut apart again if they prove to be a list.

// interruptions are the places in such a stack at which it may have to be cut.
type interruptions struct {
	at       []int // the frames below them
	byOutput int   // how many were a program's output, and no words or blank lines that a poster may put between turns
	latest   int   // the frame below the latest, noted or not
}

const (
	mostInterruptions = 64 // enough to tell; a list is ended there, so that it cannot grow for ever
	mostByHand        = 10
)

// endsListAbove notes the lines above a frame, and reports whether the list so far is to be ended.
func (s *source) endsListAbove(lines []candidate) bool {
	if !s.mayBeList() || !slices.ContainsFunc(lines, isSeparator) {
		return false
	}
	return (s.closesPiece() || slices.ContainsFunc(lines, isMessage)) && s.interrupt(slices.ContainsFunc(lines, isOutput))
}

// endsListBefore does so where only blank lines, or those of other sources, can stand above the frame.
// A frame without `at` may then be the whole message of a log line, as where a program logs its caller.
func (s *source) endsListBefore(at *arrival, line int) bool {
	if s.spaced {
		return s.mayBeList() && s.closesPiece() && s.interrupt(false)
	}
	loggedAlone := at.dialect == dialect.Printed && !at.marked && s.name.key != "" && line > s.lastLine+1
	return loggedAlone && s.mayBeList() && s.interrupt(true)
}

func (s *source) mayBeList() bool {
	return s.Stack().Role == trace.Bare && len(s.interruptions.at) <= mostInterruptions && !strings.Contains(s.Clues.Above, "StackOverflowError")
}

// closesPiece reports whether several frames have come in a row. Many layouts put a time or a source line between all.
func (s *source) closesPiece() bool {
	frames := s.Len() - s.interruptions.latest
	s.interruptions.latest = s.Len()
	return frames > 1
}

func (s *source) interrupt(byOutput bool) (endsList bool) {
	places := &s.interruptions
	if len(places.at) == mostInterruptions && s.isList(s.Snapshot()) {
		s.listGoesOn = true
		return true
	}
	if places.at = append(places.at, s.Len()); byOutput {
		places.byOutput++
	}
	return false
}

// isList goes by where the interruptions fall. In a loop that is chance, and the calls across them are seen elsewhere too.
// In a list those are no calls, and many of the stacks start or end alike.
func (s *source) isList(t *trace.Trace) bool {
	stack := t.Stacks[0]
	cuts := slices.DeleteFunc(slices.Clone(s.interruptions.at), func(at int) bool { return at == 0 || at >= stack.Len() })
	byHand := !s.listGoesOn && len(cuts) <= mostByHand && 2*s.interruptions.byOutput < len(cuts)
	if len(cuts) == 0 || byHand || len(t.Stacks) > 1 || stack.Role != trace.Bare || len(stack.Gaps) > 2*mostInterruptions {
		return false
	}
	firsts, lasts, across := map[int]bool{stack.ID(0): true}, map[int]bool{stack.ID(stack.Len() - 1): true}, map[[2]int]int{}
	for _, at := range cuts {
		firsts[stack.ID(at)], lasts[stack.ID(at-1)] = true, true
		across[[2]int{stack.ID(at - 1), stack.ID(at)}]++
	}
	seenElsewhere := 0
	for i := 1; i < stack.Len(); i++ {
		if call := [2]int{stack.ID(i - 1), stack.ID(i)}; across[call] > 0 && !slices.Contains(cuts, i) {
			seenElsewhere, across[call] = seenElsewhere+across[call], 0
		}
	}
	alike := 4*min(len(firsts), len(lasts)) <= 3*(len(cuts)+1)
	return 2*seenElsewhere < len(cuts) && (alike || len(cuts) >= mostInterruptions)
}

// appendTraces inserts the source's trace among others, or each stack of a list.
func (s *source) appendTraces(traces []*trace.Trace) []*trace.Trace {
	whole := s.Snapshot()
	if !s.isList(whole) {
		return insert(traces, whole)
	}
	stack, cuts := whole.Stacks[0], slices.Clone(s.interruptions.at)
	for _, gap := range stack.Gaps {
		cuts = append(cuts, gap.At)
	}
	for i, clues := 0, whole.Clues; i < stack.Len(); clues.Above = "" {
		b := trace.Builder{Clues: clues}
		b.Clues.Line = stack.Span(i).Line
		for b.Begin(trace.Heading{Role: trace.Bare}, 0); i < stack.Len() && (b.Len() == 0 || !slices.Contains(cuts, i)); i++ {
			b.Given(stack.Frame(i), stack.Span(i))
		}
		traces = insert(traces, b.Snapshot())
	}
	return traces
}

var endOfFrame = text.Pattern(`^[\w$<>/-]*[.:()][\w$<>/.:()-]*$`)

// isSeparator reports whether a line is more than what wrapping has left of a frame.
func isSeparator(c candidate) bool {
	body := text.Trim(c.body)
	_, doubtful := dialect.Locate(body)
	return prefix.IsLogged(body) || !doubtful && !isAside(body) && !repair.IsPieceOfFrame(body) && !repair.IsRestOfJar(body) && !endOfFrame().Match(body)
}

var (
	tagged   = text.Pattern(`\[|: \S| \d`)
	sentence = text.Pattern(`\pL \pL+ \pL`)
)

func isMessage(c candidate) bool { return prefix.IsLogged(c.body) && sentence().Match(c.body) }

// isOutput tells a program's line from a person's words.
func isOutput(c candidate) bool {
	return prefix.IsLogged(c.body) || isSeparator(c) && !isProse(c) && tagged().Match(c.body)
}
