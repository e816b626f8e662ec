package pipeline

import (
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A worker takes blocks through the pipeline. A block is any stretch of the input.
type worker struct {
	*Pipeline
	data  []byte
	block lex.Block
	lines token.Lines
	quiet token.Token
	due   []event
}

func (w *worker) Lex(data []byte) {
	w.data, w.block.Wants = data, w.to.Wants
	w.block.Lex(data)
}

func (w *worker) Assemble() {
	tail := 0
	if index := w.block.Index; len(index) > 0 {
		w.extendLine(w.data[:index[0].End-1])
		first := w.block.Marks[0]
		w.endLine(w.offset+int64(index[0].End), first.From <= first.Above)
		skipped := w.readBlock()
		w.events = append(w.events, make([]event, len(w.block.Ordinary))...)
		w.release()
		tail = int(index[len(index)-1].End)
		w.unended.start = w.offset + int64(tail)
		w.unended.above = append(w.unended.above[:0], w.data[index[len(index)-1-skipped].End:tail]...)
	}
	w.extendLine(w.data[tail:])
	w.offset += int64(len(w.data))
	w.data, w.lines.Data, w.quiet.Text, w.due, w.events = nil, nil, nil, w.events, w.due
}

func (w *worker) Emit() { w.due = w.emit(w.due) }

// readBlock hands on the tokens of the marked lines, and reads as many of the others as could matter.
// It returns how many at its end it has left for the next block to decide on.
func (w *worker) readBlock() (skipped int) {
	index, tokens, next := w.block.Index, w.block.Tokens, 1
	w.lines = token.Lines{Data: w.data, Index: index, Scattered: w.block.Scattered, Offset: w.offset}
	for _, mark := range w.block.Marks {
		own := tokens[:mark.Tokens]
		if skipped = min(w.skipUnmarked(next, mark.From), mark.Above); mark.From == len(index) {
			break
		}
		w.line -= skipped
		w.readAll(mark.From-skipped, mark.From)
		next, tokens = mark.To, tokens[mark.Tokens:]
		if len(own) == 0 || w.lexer.Busy() || w.tuning.Unfiltered {
			w.readAll(mark.From, mark.To)
			continue
		}
		w.startLine(mark.HoldsTrace)
		for i := range own {
			t := &own[i]
			t.Span = trace.Span{Line: w.line, Start: t.Span.Start + w.offset, End: t.Span.End + w.offset}
			if len(own) == 1 && t.Kind == token.Run {
				w.line += int(t.Count) - 1
			}
			w.assembler.Take(t)
		}
	}
	return skipped
}

// skipUnmarked reads lines while a trace is open, and counts the rest, which it skips.
// The first lines of an input are all read, since a short paste may be in a layout that the filter does not know.
func (w *worker) skipUnmarked(from, to int) int {
	const firstLines = 64
	for from < to && (w.assembler.Busy() || w.lexer.Busy() || w.line < firstLines || w.tuning.Unfiltered) {
		from = w.readSome(from, to)
	}
	w.line += to - from
	return to - from
}

func (w *worker) readAll(from, to int) {
	for from < to {
		from = w.readSome(from, to)
	}
}

// readSome reads the first of some entries of the index, and perhaps more, and returns the next.
func (w *worker) readSome(from, to int) int {
	index := w.block.Index
	if !w.lexer.Busy() && !w.tuning.Unfiltered {
		w.lines.Base = w.line + 1 - from
		from = w.assembler.TakeLines(&w.lines, from, to)
		w.line = w.lines.Base + from - 1
		if from < to && index[from].Known == token.QuietLine && index[from].Owner == 0 {
			w.nextLine()
			w.quiet = token.Token{Raw: true, Quiet: true}
			w.quiet.Text, w.quiet.Span = w.lines.At(from)
			w.assembler.Take(&w.quiet)
			return from + 1
		}
	}
	if from == to {
		return to
	}
	if index[from].Known == token.OfOrdinary && !w.block.MarkAgain(from) {
		w.nextLine()
		return from + 1
	}
	marked := index[from].Paired || w.tuning.Unfiltered
	for start, last := int(index[from-1].End), int(index[from].End); start < last; {
		end := last
		if marked { // it may be a run
			end = text.IndexFrom(w.data, start, '\n') + 1
		}
		w.startLine(marked && carrier.HoldsTrace(w.data[start:end]))
		w.lexer.Line(w.data[start:end-1], trace.Span{Line: w.line, Start: w.offset + int64(start), End: w.offset + int64(end)}, marked)
		start = end
	}
	return from + 1
}

// startLine forgets the lines above a record that holds a whole trace, because they may have been skipped.
func (p *Pipeline) startLine(holdsTrace bool) {
	p.nextLine()
	if holdsTrace {
		p.assembler.Forget()
	}
}

func (p *Pipeline) nextLine() int {
	p.line++
	p.assembler.Advance(p.line)
	return p.line
}
