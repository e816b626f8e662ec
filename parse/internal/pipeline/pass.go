package pipeline

import (
	"math/bits"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// This file decides which lines of a block are read. It passes over all that would change nothing,
// and recalls the last of them when it comes to one that may look back.

// readBlock reads each line that may move a machine, after those above it that it may look back to.
// It returns the first of the entries at its end that it has left for the next block to decide on.
func (j *job) readBlock(emitEarlier func()) (unread int) {
	const mostHeld = 4096 // a block of tiny traces would otherwise take thirty times its size
	end := len(j.block.Index)
	j.tokens, j.base, unread = j.block.Tokens, j.line, 1
	for next := j.pass(unread); next < end; next = j.pass(unread) {
		// A frame may take the line above for its header, whatever its prefix.
		if j.block.Index[next].Marked && j.block.MarkAgain(next-1) {
			next--
		}
		reach := j.reach(next)
		if reach == 0 {
			j.assembler.Forget()
		}
		j.recall(max(unread, next-reach), next)
		j.read(next)
		unread = next + 1
		if len(j.events) >= mostHeld {
			emitEarlier()
			j.events = j.emit(j.events)
		}
	}
	if unread = max(unread, end-j.reach(end)); j.assembler.Busy() {
		j.recall(unread, end)
		unread = end
	}
	j.line = j.base + end - 1
	return unread
}

// pass goes on from an entry over the lines that move no machine, and returns the next. It takes the frames among them.
// The first lines of an input are all read, since a short paste may be in a layout that the filter does not know.
func (j *job) pass(from int) int {
	const firstLines = 64
	b := &j.block
	if j.base+from <= firstLines || j.lexer.Busy() || j.tuning.Unfiltered {
		for from < len(b.Index) && b.Index[from].Counted && !b.MarkAgain(from) {
			from++
		}
		return from
	}
	// The next line to read is either close or far, so few are sorted at first.
	for count := 8; from < len(b.Index) && j.assembler.Busy(); count = min(2*count, vector.MostSorted) {
		to := min(from+count, len(b.Index))
		index, origin := b.Index[from-1:to], trace.Span{Line: j.base + from - 1, Start: j.offset}
		for heeded := j.assembler.Sort(b.Data, index); heeded != 0; {
			i, before := from+bits.TrailingZeros64(heeded), heeded
			if b.Index[i].Counted && !b.MarkAgain(i) {
				heeded &= heeded - 1
			} else if b.Index[i].Marked {
				heeded = j.assembler.TakePlain(heeded, b.Data, index, origin)
			}
			if heeded == before {
				return i
			}
		}
		j.assembler.Advance(j.base + to - 1)
		from = to
	}
	return b.NextMarked(from)
}

// reach returns how many lines above an entry may matter to it, or to a trace that starts soon after it, perhaps in the next block.
// A record that holds a whole trace needs none, and hides them from later ones.
func (j *job) reach(i int) int {
	b := &j.block
	if i < len(b.Index) && !j.assembler.Busy() && carrier.HoldsTrace(b.Line(i)) {
		return 0
	}
	return j.assembler.Reach(b.Prefixed || i+token.LongestMessage+token.PrefixedContext > len(b.Index))
}

// recall reads the lines that were passed over among some entries. They need no machine, until one that is not bare may have moved any.
func (j *job) recall(from, to int) {
	for i, bare := from, true; i < to; i++ {
		switch entry, line := j.block.Index[i], j.block.Line(i); {
		case entry.Marked || entry.Counted:
			j.assembler.RecallTaken(entry.Marked)
		case bare && lex.IsBare(line):
			j.assembler.Recall(line, j.span(i))
		default:
			j.read(i)
			bare = false
		}
	}
}
