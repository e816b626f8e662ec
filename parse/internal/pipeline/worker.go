package pipeline

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/assemble"
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A worker takes blocks through the pipeline. A block is any stretch of the input; its whole lines lie between head and tail.
type worker struct {
	*Pipeline
	data       []byte
	head, tail int // 0 where it has no line break
	block      lex.Block
	due        []event
}

func (w *worker) Lex(data []byte) {
	w.data, w.head, w.tail = data, bytes.IndexByte(data, '\n')+1, 0
	if w.head > 0 {
		w.tail = bytes.LastIndexByte(data, '\n') + 1
		w.block.Lex(data[w.head:w.tail])
	}
}

func (w *worker) Assemble() {
	if w.head > 0 {
		w.extendLine(w.data[:w.head-1])
		w.endLine(w.offset + int64(w.head))
		w.readBlock(w.data[w.head:w.tail], w.offset+int64(w.head))
		w.release()
		w.unended.start = w.offset + int64(w.tail)
	}
	w.extendLine(w.data[w.tail:])
	w.offset += int64(len(w.data))
	w.data, w.due, w.events = nil, w.events, w.due
}

func (w *worker) Emit() { w.due = w.emit(w.due) }

// readBlock hands on the tokens of the marked lines, and lexes as many of the others as could matter.
func (w *worker) readBlock(lines []byte, offset int64) {
	at, above, tokens := 0, w.line, w.block.Tokens
	for i := range w.block.Marks {
		mark := &w.block.Marks[i]
		marked, own := lines[mark.Start:mark.End], tokens[:mark.Tokens]
		holdsTrace := carrier.HoldsTrace(marked)
		if at < mark.Start {
			w.readUnmarked(lines[at:mark.Start], offset+int64(at), above+mark.Line, holdsTrace)
		}
		at, tokens = mark.End, tokens[mark.Tokens:]
		if mark.Lines == 0 || mark.NeedsOrder || w.lexer.Busy() || w.tuning.Unfiltered {
			w.readLines(marked, offset+int64(mark.Start), true)
			continue
		}
		w.startLine(holdsTrace)
		for i := range own {
			t := &own[i]
			t.Span.Line, t.Span.Start, t.Span.End = t.Span.Line+above, t.Span.Start+offset, t.Span.End+offset
			w.assembler.Take(t)
		}
		w.line += mark.Lines - 1
	}
}

// readUnmarked reads lines while a trace is open, and the last few, which may hold the log message or the thread of the next.
// The first lines of an input are all read, since a short paste may be in a layout that the filter does not know.
func (p *Pipeline) readUnmarked(lines []byte, offset int64, lastLine int, holdsTrace bool) {
	const firstLines = 64
	at := 0
	for at < len(lines) && (p.assembler.Busy() || p.lexer.Busy() || p.line < firstLines || p.tuning.Unfiltered) {
		if !p.lexer.Busy() && !p.tuning.Unfiltered {
			length, count := p.assembler.Remember(lines[at:], offset+int64(at))
			at, p.line = at+length, p.line+count
		}
		if at < len(lines) {
			at += p.readLine(lines[at:], offset+int64(at), p.tuning.Unfiltered)
		}
	}
	if at == len(lines) || holdsTrace {
		p.line = lastLine
		return
	}
	if lastLine-p.line > assemble.Context {
		at, p.line = startOfLast(lines, assemble.Context), lastLine-assemble.Context
	}
	p.readLines(lines[at:], offset+int64(at), false)
}

// startOfLast returns where the last few of some lines start. There must be more than that.
func startOfLast(lines []byte, count int) int {
	const step = 512
	start, feeds := len(lines), 0
	for feeds <= count && start > 0 {
		from := max(0, start-step)
		feeds, start = feeds+bytes.Count(lines[from:start], []byte("\n")), from
	}
	for ; feeds > count; feeds-- {
		start += bytes.IndexByte(lines[start:], '\n') + 1
	}
	return start
}

func (p *Pipeline) readLines(lines []byte, offset int64, marked bool) {
	for at := 0; at < len(lines); {
		at += p.readLine(lines[at:], offset+int64(at), marked)
	}
}

// readLine reads the first of some lines, and returns its length.
func (p *Pipeline) readLine(lines []byte, offset int64, marked bool) int {
	line := lines[:bytes.IndexByte(lines, '\n')]
	p.startLine(marked && carrier.HoldsTrace(line))
	p.lexer.Line(line, trace.Span{Line: p.line, Start: offset, End: offset + int64(len(line)+1)}, marked)
	return len(line) + 1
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
