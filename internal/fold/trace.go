package fold

import (
	"cmp"
	"slices"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

// fewestFolded is the shortest run of frames that is worth a row of its own.
const fewestFolded = 4

// A heldTrace is the part of a trace that can be edited: all of it, unless its writer paused and its start had to pass.
type heldTrace struct {
	held   *held
	stacks []*parse.Stack // in the order of the input
	line   int            // of the first stack's header; 0 where that is not known
}

// newHeldTrace returns nil where no frame can be edited.
func newHeldTrace(h *held, trace *parse.Trace) *heldTrace {
	stacks := slices.DeleteFunc(slices.Clone(trace.Stacks()), func(s *parse.Stack) bool { return printed(s) == 0 })
	slices.SortStableFunc(stacks, func(a, b *parse.Stack) int { return cmp.Compare(a.Span(0).Start, b.Span(0).Start) })
	first := slices.IndexFunc(stacks, func(s *parse.Stack) bool { return s.Span(0).Start >= h.start })
	if first < 0 {
		return nil
	}
	t := &heldTrace{held: h, stacks: stacks[first:]}
	if first == 0 {
		t.line = trace.Origin().Line
	}
	return t
}

// printed returns how many frames of a stack are its own, and not those of `... N more`.
func printed(s *parse.Stack) int { return s.Len() - s.Shared() }

// collapse returns the edits that leave one turn of each loop, under a diagnosis. It returns none where nothing can be left out.
func (t *heldTrace) collapse(diagnosis string, foldsOf func(*parse.Stack) []detect.Fold) []edit {
	var edits []edit
	for _, stack := range t.stacks {
		if printed(stack) <= fewestFolded || slices.ContainsFunc(stack.Gaps(), func(g parse.Gap) bool { return g.Repeats }) {
			continue
		}
		for _, fold := range foldsOf(stack) {
			edits = append(edits, t.leaveOut(stack, fold)...)
		}
	}
	top, ok := t.row(t.stacks[0], 0)
	if len(edits) == 0 || !ok {
		return edits
	}
	return append([]edit{top.insertAbove(diagnosis)}, edits...)
}

// leaveOut folds each run of rows that can be deleted. One that cannot, such as a row that also closes a CSV field, stays.
func (t *heldTrace) leaveOut(stack *parse.Stack, fold detect.Fold) []edit {
	var edits []edit
	end := min(fold.To, printed(stack))
	for from := fold.From; from < end; {
		first, ok := t.row(stack, from)
		if !ok {
			from++
			continue
		}
		deletions, to := t.deleteRows(stack, from+1, end)
		if to-from >= fewestFolded {
			edits = append(append(edits, first.replaceFrame(countRow(to-from, fold.Period))), deletions...)
		}
		from = to + 1
	}
	return edits
}

// deleteRows deletes frames from up to to, and none of the lines that other writers put between them.
// It stops at a frame that cannot be deleted, and returns how far it came.
func (t *heldTrace) deleteRows(stack *parse.Stack, from, to int) (edits []edit, reached int) {
	for i := from; i < to; i++ {
		span := stack.Span(i)
		if len(t.held.slice(span.Start, span.End)) == 0 {
			return edits, i
		}
		if last := len(edits) - 1; last >= 0 && edits[last].end == span.Start {
			edits[last].end = span.End
		} else {
			edits = append(edits, edit{start: span.Start, end: span.End})
		}
	}
	return edits, to
}
