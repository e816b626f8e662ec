package pipeline

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A job takes blocks through the pipeline. A block is any stretch of the input.
type job struct {
	*Pipeline
	block  lex.Block
	tokens []token.Token // the block's, less those that have been read
	base   int           // added to an entry of the index, it gives the number of its line
	due    []event
}

func (j *job) Lex(data []byte) {
	j.block.Wants = j.to.Wants
	j.block.Lex(data, !j.tuning.Unfiltered)
}

func (j *job) Assemble(emitEarlier func()) {
	b, tail := &j.block, 0
	if last := len(b.Index) - 1; last >= 0 {
		j.extendLine(b.Data[:b.Index[0].End-1])
		first := b.NextMarked(1)
		j.endLine(j.offset+int64(b.Index[0].End), first <= j.reach(first))
		unread := j.readBlock(emitEarlier)
		j.events = append(j.events, make([]event, len(b.Ordinary))...)
		j.release()
		tail = int(b.Index[last].End)
		j.unended.start = j.offset + int64(tail)
		j.unended.above = append(j.unended.above[:0], b.Data[b.Index[unread-1].End:tail]...)
	}
	j.extendLine(b.Data[tail:])
	j.offset += int64(len(b.Data))
	b.Data, j.due, j.events = nil, j.events, j.due
}

func (j *job) Emit() { j.due = j.emit(j.due) }

// read hands on the tokens of an entry. It lexes the entry unless the block has, or anew if an unfinished record may go on in it.
func (j *job) read(i int) {
	own, span := j.tokensOf(i), j.span(i)
	if len(own) == 1 && own[0].Kind == token.Run {
		j.base += int(own[0].Count) - 1
	}
	if len(own) == 0 || j.lexer.Busy() {
		j.lexLines(j.block.Data[j.block.Index[i-1].End:j.block.Index[i].End], span, j.block.Index[i].Marked)
		return
	}
	j.assembler.Advance(span.Line)
	for k := range own {
		t := &own[k]
		t.Span = trace.Span{Line: span.Line, Start: j.offset + t.Span.Start, End: j.offset + t.Span.End}
		j.assembler.Take(t)
	}
}

// tokensOf returns the block's tokens of an entry, and drops them with those above.
func (j *job) tokensOf(i int) []token.Token {
	for len(j.tokens) > 0 && j.tokens[0].Span.Line < i {
		j.tokens = j.tokens[1:]
	}
	count := 0
	for count < len(j.tokens) && j.tokens[count].Span.Line == i {
		count++
	}
	own := j.tokens[:count]
	j.tokens = j.tokens[count:]
	return own
}

func (j *job) span(i int) trace.Span {
	index := j.block.Index
	return trace.Span{Line: j.base + i, Start: j.offset + int64(index[i-1].End), End: j.offset + int64(index[i].End)}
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
