// Package exceptionlog rebuilds overflows from HotSpot's -Xlog:exceptions, and JDK 8's -XX:+TraceExceptions.
//
// That log has a record for each frame that an exception passes, so it shows the overflows that nobody prints,
// and where they were caught. It has no line numbers, and nothing below the frame that caught them.
package exceptionlog

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/trace"
)

const (
	mostOpen    = 64
	longestWait = 20_000 // lines for an overflow's next record
	longestLine = 16 << 10
)

// A Reader takes the lines of one input. The threads of a JVM may interleave their records.
type Reader struct {
	emit    func(*trace.Trace)
	open    []*unwinding // in the order of their first lines
	latest  *unwinding   // that the last record was about, if any
	record  record
	partial bool // more lines of record are to come
}

// New returns a Reader that calls emit for each overflow once it has ended.
func New(emit func(*trace.Trace)) *Reader { return &Reader{emit: emit} }

// Busy reports whether every line is wanted. Otherwise only those are for which Starts holds.
func (r *Reader) Busy() bool { return r.partial || len(r.open) > 0 }

// Take reads a line, and reports whether it belongs to the exception log.
func (r *Reader) Take(text []byte, number int) bool {
	if !r.Busy() && !Starts(text) {
		return false
	}
	r.endWhere(func(u *unwinding) bool { return number-u.lastLine > longestWait })
	line := string(text[:min(len(text), longestLine)])
	if name := handlerIn(line); name != "" {
		r.handled(name)
		return true
	}
	rest, starts := r.record.start(line)
	if starts {
		line, r.record.line, r.partial = rest, number, true
	}
	// A message may have several lines, and the program's own output may come between those of a record.
	const longestRecord = 200
	if r.partial = r.partial && number-r.record.line < longestRecord; !r.partial {
		return false
	}
	part, last := r.record.read(line)
	if last {
		r.partial = false
		r.add(&r.record)
	}
	return starts || part
}

func (r *Reader) add(record *record) {
	u := r.owner(record)
	if r.latest = u; u != nil && u.take(record) {
		return
	}
	// An overflow strikes again in the handlers near the top of the stack. Only the last one gets down.
	if u != nil && record.class == overflow && len(u.frames) < shallow {
		r.open = slices.DeleteFunc(r.open, func(other *unwinding) bool { return other == u })
	}
	r.end(u)
	if r.latest = nil; record.class != overflow {
		return
	}
	if len(r.open) >= mostOpen {
		r.end(r.open[0])
	}
	r.latest = newUnwinding(record)
	r.open = append(r.open, r.latest)
}

// owner finds the overflow of a record's thread. Without a thread it goes by the exception's address,
// and where a collection has moved that, by the method.
func (r *Reader) owner(record *record) *unwinding {
	for _, u := range r.open {
		if record.thread != "" && u.first.thread == record.thread ||
			(record.thread == "" || u.first.thread == "") && u.address == record.address {
			return u
		}
	}
	for _, u := range slices.Backward(r.open) {
		if record.thread == "" && u.inLoop() && u.visits[record.frame.method] > 0 {
			return u
		}
	}
	return nil
}

// handled notes a catch block. That may throw again, so the overflow stays open.
func (r *Reader) handled(name string) {
	u := r.latest
	if u != nil && u.helpers == 0 && u.last().name == name {
		u.frames[len(u.frames)-1].handled = true
	}
}

func (r *Reader) end(u *unwinding) { r.endWhere(func(other *unwinding) bool { return other == u }) }

func (r *Reader) endWhere(ended func(*unwinding) bool) {
	r.open = slices.DeleteFunc(r.open, func(u *unwinding) bool {
		if !ended(u) {
			return false
		}
		if t := u.trace(); t != nil {
			r.emit(t)
		}
		return true
	})
}

// Pending returns the overflows that are not yet emitted, as far as they go.
func (r *Reader) Pending() []*trace.Trace {
	var traces []*trace.Trace
	for _, u := range r.open {
		if t := u.trace(); t != nil {
			traces = append(traces, t)
		}
	}
	return traces
}

// Close emits the overflows that are still open.
func (r *Reader) Close() {
	r.partial = false
	r.endWhere(func(*unwinding) bool { return true })
}
