package pipeline

import (
	"math/bits"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// This file decides which lines of a block are read. It passes over all that would change nothing,
// and recalls the last of them when it comes to one that may look back.

// readBlock reads each line that may move a machine, after those above it that it may look back to.
// It returns the first of the entries at its end that it has left for the next block to decide on.
func (w *worker) readBlock(awaitEmitted func()) (unread int) {
	const mostHeld = 4096 // a block of tiny traces would otherwise take thirty times its size
	end := len(w.block.Index)
	w.tokens, w.base, unread = w.block.Tokens, w.line, 1
	for next := w.pass(unread); next < end; next = w.pass(unread) {
		// A frame may take the line above for its header, whatever its prefix.
		if w.block.Index[next].Marked && w.block.MarkAgain(next-1) {
			next--
		}
		reach := w.reach(next)
		if reach == 0 {
			w.assembler.Forget()
		}
		w.recall(max(unread, next-reach), next)
		w.read(next)
		unread = next + 1
		if len(w.events) >= mostHeld {
			awaitEmitted()
			w.events = w.emit(w.events)
		}
	}
	if unread = max(unread, end-w.reach(end)); w.assembler.Busy() {
		w.recall(unread, end)
		unread = end
	}
	w.line = w.base + end - 1
	return unread
}

// pass goes on from an entry over the lines that move no machine, and returns the next. It takes the frames among them.
// The first lines of an input are all read, since a short paste may be in a layout that the filter does not know.
func (w *worker) pass(from int) int {
	const firstLines = 64
	b := &w.block
	if w.base+from <= firstLines || w.lexer.Busy() || w.tuning.Unfiltered {
		for from < len(b.Index) && b.Index[from].Counted && !b.MarkAgain(from) {
			from++
		}
		return from
	}
	// The next line to read is either close or far, so few are sorted at first.
	for count := 8; from < len(b.Index) && w.assembler.Busy(); count = min(2*count, vector.MostSorted) {
		to := min(from+count, len(b.Index))
		for heeded := w.assembler.Sort(b.Data, b.Index[from-1:to]); heeded != 0; heeded &= heeded - 1 {
			i := from + bits.TrailingZeros64(heeded)
			if b.Index[i].Counted && !b.MarkAgain(i) {
				continue
			}
			if !b.Index[i].Marked || !w.assembler.TakePlain(heeded&-heeded, b.Line(i), w.span(i)) {
				return i
			}
		}
		w.assembler.Advance(w.base + to - 1)
		from = to
	}
	return b.NextMarked(from)
}

// reach returns how many lines above an entry may matter to it, or to a trace that starts soon after it, perhaps in the next block.
// A record that holds a whole trace needs none, and hides them from later ones.
func (w *worker) reach(i int) int {
	b := &w.block
	if i < len(b.Index) && !w.assembler.Busy() && carrier.HoldsTrace(b.Line(i)) {
		return 0
	}
	return w.assembler.Reach(b.Prefixed || i+token.LongestMessage+token.PrefixedContext > len(b.Index))
}

// recall reads the lines that were passed over among some entries. They need no machine, until one that is not bare may have moved any.
func (w *worker) recall(from, to int) {
	for i, bare := from, true; i < to; i++ {
		switch entry, line := w.block.Index[i], w.block.Line(i); {
		case entry.Marked || entry.Counted:
			w.assembler.RecallTaken(entry.Marked)
		case bare && lex.IsBare(line):
			w.assembler.Recall(line, w.span(i))
		default:
			w.read(i)
			bare = false
		}
	}
}
