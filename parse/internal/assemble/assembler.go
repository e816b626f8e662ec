// Package assemble sorts tokens by their source and builds traces from them, with one state machine for each source.
//
// Frames drive everything. A line that is no frame is only remembered; the first frame of a trace shows
// where its prefix ends, and with that prefix the header and the log message are found among the lines above.
// So a line that could not start a trace changes nothing while none is open, and may be skipped.
//
// A line goes from lines.go, or frames.go if it holds a frame, to its source's machine in machine.go. What is not of a trace
// is put in the history by remember.go. From there lookback.go takes it up again, opening.go picks the header, and beginning.go starts the trace.
package assemble

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/exceptionlog"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// An Assembler takes all tokens of one input.
type Assembler struct {
	Arena *trace.Arena // for the sources that open from now on; optional

	to          trace.Receiver
	dumps       dumps
	exceptions  *exceptionlog.Reader
	borrowers   []*source // that hold text until Release
	owners      []owner   // of the lines that were sorted last
	spare       []*source
	line, swept int
	changed     bool // a trace has ended, or a header was given up, since traces were last emitted

	logs  []*log // the input's, and one for each depth of record
	depth int
	top   *log // logs[depth]
}

// New returns an Assembler that emits traces in the order of their first lines.
func New(to trace.Receiver) *Assembler {
	a := &Assembler{to: to, exceptions: exceptionlog.New(to.Emit)}
	a.top = &log{Assembler: a, wants: to.Wants}
	a.logs = []*log{a.top}
	return a
}

// Busy reports whether a trace is open or awaited. Otherwise it ignores every unmarked line.
func (a *Assembler) Busy() bool {
	return len(a.top.sources.all) > 0 || a.top.waits() || a.exceptions.Busy()
}

// Advance says that the next tokens are of this line, and ends what has waited too long.
func (a *Assembler) Advance(line int) {
	if a.changed {
		a.emitDone()
	}
	if due := line - line%token.Silence; due > a.swept {
		a.line, a.swept = due, due
		a.top.sweep()
	}
	a.line = line
}

// Take takes one token. Its text must stay as it is until Release.
func (a *Assembler) Take(t *token.Token) {
	switch t.Kind {
	case token.Text, token.Frame:
		if (t.Quiet || t.Match.Plain) && !a.exceptions.Busy() || !a.exceptions.Take(t.Text, a.line) {
			a.top.takeLine(t)
		}
	case token.Run:
		a.top.takeRun(t)
	case token.Throwable, token.Thread, token.Marker:
		a.top.takeStructure(t)
	case token.Open:
		a.openRecord()
	case token.Part:
		a.endPart()
	case token.Shut:
		a.shutRecord(t.Record)
	case token.Title:
		a.dumps.title(nil)
	case token.Warning:
		w, _ := t.Value.(trace.Warning)
		w.Line = t.Span.Line
		a.to.Warn(w)
	}
}

func (a *Assembler) warn(line int, message string) {
	a.to.Warn(trace.Warning{Line: line, Message: message})
}

// Forget drops the lines above, if nothing waits for them.
func (a *Assembler) Forget() {
	if !a.Busy() {
		a.top.history.dropUntil(a.top.history.next)
	}
}

// lend notes that a source holds the text of a token.
func (a *Assembler) lend(src *source) {
	if !src.borrows {
		src.borrows, a.borrowers = true, append(a.borrowers, src)
	}
}

// Release emits the traces that have ended, and copies the text that is still needed.
func (a *Assembler) Release() {
	const maxSpare = 8 // until now the borrowers have kept the others alive anyway
	a.spare = slices.Delete(a.spare, min(len(a.spare), maxSpare), len(a.spare))
	for _, src := range a.borrowers {
		src.Number()
		src.borrows = false
	}
	a.borrowers = slices.Delete(a.borrowers, 0, len(a.borrowers))
	a.emitDone()
	if len(a.top.sources.all) == 0 { // else the horizon recedes if another source opens
		a.top.history.dropUntil(a.top.horizon(true))
	}
	a.top.history.copyText()
}

// Close ends and emits all traces.
func (a *Assembler) Close() {
	a.exceptions.Close()
	a.top.closeAll()
	a.emitDone()
}

// Pending returns the traces that are not yet emitted, as far as they go.
func (a *Assembler) Pending() []*trace.Trace {
	return append(a.exceptions.Pending(), a.top.pending()...)
}

// emitDone emits the finished traces that no open one precedes. One that never ends may not hold up the others for ever.
func (a *Assembler) emitDone() {
	const maxWaiting = 64
	l := a.logs[0]
	a.changed = false
	if len(l.done) == 0 {
		return
	}
	earliest, emitted := l.earliestOpen(), 0
	for _, t := range l.done {
		if t.Clues.Line > earliest && len(l.done)-emitted <= maxWaiting {
			break
		}
		a.to.Emit(t)
		emitted++
	}
	l.done = slices.Delete(l.done, 0, emitted)
}
