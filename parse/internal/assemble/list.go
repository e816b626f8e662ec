package assemble

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/repair"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// Frames without a header, with a program's other output between them, are one stack that was interrupted, or a list of stacks.
// Only later frames tell which. So they are joined, and cut apart again if they prove to be a list.

// mostInterruptions is enough to tell. A list is ended there, so that it cannot grow for ever.
const mostInterruptions = 64

// interrupt notes that other output stands above the next frame, and reports whether the list so far is to be ended.
func (s *source) interrupt() (isOver bool) {
	count := len(s.interruptions)
	if count > mostInterruptions {
		return false
	}
	if count == mostInterruptions && s.isList(s.Snapshot()) {
		return true
	}
	s.interruptions = append(s.interruptions, s.Len())
	return false
}

// isList goes by where the interruptions fall. In a loop that is chance, and the calls across them are seen elsewhere too.
// In a list those are no calls, and many of the stacks start or end alike.
func (s *source) isList(t *trace.Trace) bool {
	stack := t.Stacks[0]
	cuts := slices.DeleteFunc(slices.Clone(s.interruptions), func(at int) bool { return at == 0 || at >= stack.Len() })
	if len(cuts) == 0 || len(t.Stacks) > 1 || stack.Role != trace.Bare || len(stack.Gaps) > 2*mostInterruptions {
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
	stack, cuts := whole.Stacks[0], slices.Clone(s.interruptions)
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

// isLoggedAlone reports whether a frame with no header and no `at` may be the whole message of a log line, as where a program logs its caller.
// The lines of a stack that it logs mostly follow each other directly.
func (s *source) isLoggedAlone(at *arrival, line int) bool {
	return s.Stack().Role == trace.Bare && at.dialect == dialect.Printed && !at.marked && s.name.key != "" && line > s.lastLine+1
}

func (s *source) hasOutputIn(lines []candidate) bool {
	return s.Stack().Role == trace.Bare && slices.ContainsFunc(lines, isOutput)
}

var wordOfFrame = text.Pattern(`^[\w$./:<>()-]*$`)

// isOutput tells a program's line from a person's words, and from what wrapping has left of a frame.
func isOutput(c candidate) bool {
	body := text.Trim(c.body)
	if _, doubtful := dialect.Locate(body); doubtful || isAside(body) || isProse(c) {
		return prefix.IsLogged(body)
	}
	return !repair.IsPieceOfFrame(body) && !repair.IsRestOfJar(body) && !wordOfFrame().Match(body)
}
