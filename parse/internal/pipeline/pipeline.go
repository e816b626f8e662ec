// Package pipeline joins the stages of reading: blocks are lexed, their tokens assembled, and the traces emitted.
package pipeline

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/assemble"
	"github.com/whyloop/whyloop/parse/internal/block"
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// Tuning changes how fast the input is read, and never what is found.
type Tuning struct {
	BlockBytes int  // 0 for the default
	Workers    int  // 0 for one a core
	Unfiltered bool // read every line, and every frame by itself
}

const (
	// A trace at the edge of a block is read more slowly, and a worker may have to be woken for each. So blocks are large, as far as memory allows.
	maxBlockBytes = 2 << 20
	bytesAtWork   = 4 << 20 // in the blocks of all workers; one more block may be waiting
	maxWorkers    = 8       // more would only wait for the ordered steps, and hold memory
)

// A Pipeline reads one input. It owns all state.
type Pipeline struct {
	tuning    Tuning
	to        trace.Receiver
	assembler *assemble.Assembler
	lexer     *lex.Lexer // for the lines that no block has lexed
	events    []event
	writer    *job // for Write
	shipped   token.Token

	line    int   // lines begun so far
	offset  int64 // of the next block
	unended unended
}

// New returns a Pipeline at the start of an input.
func New(to trace.Receiver, tuning Tuning) *Pipeline {
	tuning.Workers = cmp.Or(tuning.Workers, min(runtime.GOMAXPROCS(0), maxWorkers))
	tuning.BlockBytes = cmp.Or(tuning.BlockBytes, min(maxBlockBytes, bytesAtWork/tuning.Workers))
	to.Wants = to.Wants.OneAtATime()
	p := &Pipeline{tuning: tuning, to: to}
	p.writer = &job{Pipeline: p}
	p.restart()
	return p
}

// restart forgets all that is unfinished.
func (p *Pipeline) restart() {
	p.assembler = assemble.New(trace.Receiver{
		Emit:  func(t *trace.Trace) { p.events = append(p.events, event{trace: t}) },
		Warn:  p.warn,
		Skip:  func() { p.events = append(p.events, event{}) },
		Wants: p.to.Wants,
	})
	p.lexer, p.unended = lex.New(p.assembler.Take), unended{start: p.offset}
	p.lexer.Runs = !p.tuning.Unfiltered
}

// An event is a trace, a warning, or, with neither, a skipped trace.
// Events are emitted apart from assembling, so that the caller's work on them can run beside it.
type event struct {
	trace   *trace.Trace
	warning *trace.Warning
}

func (p *Pipeline) warn(w trace.Warning) { p.events = append(p.events, event{warning: &w}) }

// emit passes events on, and returns the slice for reuse.
func (p *Pipeline) emit(events []event) []event {
	for _, e := range events {
		switch {
		case e.trace != nil:
			p.to.Emit(e.trace)
		case e.warning != nil:
			p.to.Warn(*e.warning)
		default:
			p.to.Skip()
		}
	}
	clear(events)
	return events[:0]
}

// Read reads r to its end, on all cores.
func (p *Pipeline) Read(r io.Reader, progress func(int64)) (int64, error) {
	reader := block.Reader{BlockBytes: p.tuning.BlockBytes, Workers: p.tuning.Workers, Progress: progress}
	reader.NewJob = func() block.Job { return &job{Pipeline: p} }
	p.assembler.Arena = new(trace.Arena) // not for Write: a server has thousands of inputs that mostly wait
	n, err := reader.Read(r)
	if errors.Is(err, block.ErrTruncated) { // the open traces may hold what changed under them
		p.restart()
	}
	return n, err
}

// Write reads data on the caller's goroutine.
func (p *Pipeline) Write(data []byte) (int, error) {
	for chunk := range slices.Chunk(data, p.tuning.BlockBytes) {
		p.writer.Lex(chunk)
		p.writer.Assemble(func() {})
		p.writer.Emit()
	}
	return len(data), nil
}

// WriteRecord reads a text that came by itself. A partial one goes on in the stream's next; a whole one holds whole traces.
func (p *Pipeline) WriteRecord(text []byte, stream uint64, record *trace.Record, partial, whole bool) {
	p.readAbove()
	if len(text) > carrier.MaxRecord {
		p.warn(trace.Warning{Line: p.line + 1, Message: carrier.TooLong("record"), Unread: true})
		text, partial = nil, false
	}
	if whole {
		p.assembler.Take(&token.Token{Kind: token.Open})
	}
	all := token.Token{Text: text, Stream: stream, Record: record}
	for start, more := 0, true; more; more = start < len(text) {
		line, _, ended := bytes.Cut(text[start:], []byte("\n"))
		all.Span.Line = p.nextLine()
		p.shipped = all.With(line)
		p.lexer.UnwrapPiece(&p.shipped, ended || !partial)
		all.Span.Line++
		start = p.lexer.GiveRuns(&all, start, min(start+len(line)+1, len(text)), run.LineFeeds)
		p.line = all.Span.Line - 1
	}
	if whole {
		p.assembler.Take(&token.Token{Kind: token.Shut, Record: record})
	}
	p.shipped = token.Token{}
	p.release()
	p.events = p.emit(p.events)
}

func (p *Pipeline) nextLine() int {
	p.line++
	p.assembler.Advance(p.line)
	return p.line
}

// release lets go of the text that has been read.
func (p *Pipeline) release() {
	p.assembler.Release()
	p.lexer.Reset()
}

// Pending returns the traces that are not yet emitted.
func (p *Pipeline) Pending() []*trace.Trace { return p.assembler.Pending() }

// Close reads a last line that has no line break, and ends all traces.
func (p *Pipeline) Close() {
	if p.unended.start < p.offset {
		p.endLine(p.offset, true)
	}
	p.lexer.Close()
	p.assembler.Close()
	p.events = p.emit(p.events)
}
