package pipeline

import (
	"bytes"
	"math/bits"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// A worker takes blocks through the pipeline. A block is any stretch of the input.
type worker struct {
	*Pipeline
	block  lex.Block
	tokens []token.Token // the block's, less those that have been read
	base   int           // added to an entry of the index, it gives the number of its line
	due    []event
}

func (w *worker) Lex(data []byte) {
	w.block.Wants = w.to.Wants
	w.block.Lex(data, !w.tuning.Unfiltered)
}

func (w *worker) Assemble() {
	b, tail := &w.block, 0
	if last := len(b.Index) - 1; last >= 0 {
		w.extendLine(b.Data[:b.Index[0].End-1])
		w.endLine(w.offset+int64(b.Index[0].End), b.NextMarked(1) <= token.PrefixedContext)
		unread := w.readBlock()
		w.events = append(w.events, make([]event, len(b.Ordinary))...)
		w.release()
		tail = int(b.Index[last].End)
		w.unended.start = w.offset + int64(tail)
		w.unended.above = append(w.unended.above[:0], b.Data[b.Index[unread-1].End:tail]...)
	}
	w.extendLine(b.Data[tail:])
	w.offset += int64(len(b.Data))
	b.Data, w.due, w.events = nil, w.events, w.due
}

func (w *worker) Emit() { w.due = w.emit(w.due) }

// readBlock reads each line that may move a machine, after those above it that it may look back to.
// It returns the first of the entries at its end that it has left for the next block to decide on.
func (w *worker) readBlock() (unread int) {
	end := len(w.block.Index)
	w.tokens, w.base, unread = w.block.Tokens, w.line, 1
	for next := w.pass(unread); next < end; next = w.pass(unread) {
		// A frame may take the line above for its header, whatever its prefix.
		if w.block.Index[next].Marked && w.block.MarkAgain(next-1) {
			next--
		}
		if !w.assembler.Busy() && carrier.HoldsTrace(w.block.Line(next)) {
			w.assembler.Forget()
		} else {
			w.recall(max(unread, next-w.reach(next)), next)
		}
		w.read(next)
		unread = next + 1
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
			if i >= to {
				break
			}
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

// reach returns how many lines may matter to an entry, or to a trace that starts soon after it, perhaps in the next block.
func (w *worker) reach(i int) int {
	return w.assembler.Reach(w.block.Prefixed || i+token.LongestMessage+token.PrefixedContext > len(w.block.Index))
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

// read hands on the tokens of an entry. It lexes the entry unless the block has, or anew if an unfinished record may go on in it.
func (w *worker) read(i int) {
	own, span := w.tokensOf(i), w.span(i)
	if len(own) == 1 && own[0].Kind == token.Run {
		w.base += int(own[0].Count) - 1
	}
	if len(own) == 0 || w.lexer.Busy() {
		w.lexLines(w.block.Data[w.block.Index[i-1].End:w.block.Index[i].End], span, w.block.Index[i].Marked)
		return
	}
	w.assembler.Advance(span.Line)
	for k := range own {
		t := &own[k]
		t.Span = trace.Span{Line: span.Line, Start: w.offset + t.Span.Start, End: w.offset + t.Span.End}
		w.assembler.Take(t)
	}
}

// tokensOf returns the block's tokens of an entry, and drops them with those above.
func (w *worker) tokensOf(i int) []token.Token {
	for len(w.tokens) > 0 && w.tokens[0].Span.Line < i {
		w.tokens = w.tokens[1:]
	}
	count := 0
	for count < len(w.tokens) && w.tokens[count].Span.Line == i {
		count++
	}
	own := w.tokens[:count]
	w.tokens = w.tokens[count:]
	return own
}

func (w *worker) span(i int) trace.Span {
	index := w.block.Index
	return trace.Span{Line: w.base + i, Start: w.offset + int64(index[i-1].End), End: w.offset + int64(index[i].End)}
}

// lexLines reads whole lines from where a span starts.
func (p *Pipeline) lexLines(lines []byte, span trace.Span, marked bool) {
	for line := range bytes.Lines(lines) {
		span.End = span.Start + int64(len(line))
		p.assembler.Advance(span.Line)
		p.lexer.Line(line[:len(line)-1], span, marked)
		span.Line, span.Start = span.Line+1, span.End
	}
}

func (p *Pipeline) nextLine() int {
	p.line++
	p.assembler.Advance(p.line)
	return p.line
}
