// Package assemble sorts rows by their source and builds traces from them.
//
// Frames drive everything. A row that is no frame is only remembered; the first frame of a trace shows
// where its prefix ends, and with that prefix the header and the log message are found among the rows above.
// So a row that could not start a trace changes nothing while none is open, and may be skipped.
package assemble

import (
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/exceptionlog"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// An Assembler is the sink of all rows of one input.
type Assembler struct {
	to      trace.Receiver
	cache   *dialect.Cache
	dumps   dumps
	unwound *exceptionlog.Reader
	spare   []*source
	line    int
	stirred bool // a trace has ended, or a header was given up, since the last release

	top     *sorter   // of the log, or of the innermost open record
	sorters []*sorter // the log's first
	depth   int
}

// New returns an Assembler that emits traces in the order of their first lines.
func New(to trace.Receiver, cache *dialect.Cache) *Assembler {
	a := &Assembler{to: to, cache: cache, unwound: exceptionlog.New(to.Emit)}
	a.top = newSorter(a)
	a.top.sieve = to.Sieve
	a.sorters = []*sorter{a.top}
	return a
}

// Busy reports whether a trace is open, so that no line may be skipped.
func (a *Assembler) Busy() bool { return a.top.busy() || a.unwound.Busy() }

// Advance says that the next rows are of this line, and ends what has waited too long.
func (a *Assembler) Advance(line int) {
	if a.line = line; line%sweepLines == 0 {
		a.top.sweep(line)
	}
}

// Forget drops the rows above, if nothing waits for them.
func (a *Assembler) Forget() {
	if !a.Busy() {
		a.top.recent.clear()
	}
}

// Row takes one row.
func (a *Assembler) Row(r *carrier.Row) {
	if !a.unwound.Take(r.Text, a.line) {
		a.top.take(r)
	}
}

// Title starts a new thread dump.
func (a *Assembler) Title() { a.dumps.title(nil) }

// Warn passes a warning on.
func (a *Assembler) Warn(line int, message string) { a.to.Warn(line, message) }

// EndLine emits the traces that the line completed.
func (a *Assembler) EndLine() {
	if a.stirred {
		a.release()
	}
}

// Close ends and emits all traces.
func (a *Assembler) Close() {
	a.unwound.Close()
	a.top.closeAll()
	a.release()
}

// Pending returns the traces that are not yet emitted, as far as they go.
func (a *Assembler) Pending() []*trace.Trace { return append(a.unwound.Pending(), a.top.pending()...) }

// release emits the finished traces that no open one precedes. One that never ends may not hold up the others for ever.
func (a *Assembler) release() {
	const maxWaiting = 64
	s := a.sorters[0]
	a.stirred = false
	earliest, released := s.earliestOpen(), 0
	for _, t := range s.done {
		if t.Clues.Line > earliest && len(s.done)-released <= maxWaiting {
			break
		}
		a.to.Emit(t)
		released++
	}
	kept := copy(s.done, s.done[released:])
	clear(s.done[kept:])
	s.done = s.done[:kept]
}
