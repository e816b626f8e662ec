package pipeline

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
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

func (w *worker) Assemble(awaitEmitted func()) {
	b, tail := &w.block, 0
	if last := len(b.Index) - 1; last >= 0 {
		w.extendLine(b.Data[:b.Index[0].End-1])
		first := b.NextMarked(1)
		w.endLine(w.offset+int64(b.Index[0].End), first <= w.reach(first))
		unread := w.readBlock(awaitEmitted)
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
