package parse

import (
	"time"

	"github.com/whyloop/whyloop/parse/internal/origin"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A Trace is one throwable with its causes, or one thread. It never changes, and is safe for concurrent use.
//
// Each entry of the JVM's own deadlock report is a thread with no frames and one lock, whose owner it names.
type Trace struct {
	input  string
	clues  *trace.Clues
	stacks []*Stack
}

// An Origin says where a trace was found, and what the log says about it. Unknown parts are zero.
type Origin struct {
	Input   string
	Line    int    // of the header or first frame, from 1
	Thread  string // from the header, the dump, the log line above, the prefix or the record
	Source  string // the pod, container or host
	Service string
	Time    time.Time // in UTC, which is assumed where the log gives no zone; in year 0 where it gives no year
	Message string    // the log message that introduced the trace
	Dump    int       // 1, 2, ... for the threads of each thread dump in the input
	Test    string    // the test that failed with it, as Class.method; with the package where the test runner gives that
}

// Origin works the origin out anew on each call.
func (t *Trace) Origin() Origin {
	o := origin.Of(t.clues)
	return Origin{
		Input: t.input, Line: t.clues.Line, Dump: t.clues.Dump,
		Thread: o.Thread, Source: o.Source, Service: o.Service, Time: o.Time.Time, Message: o.Message, Test: o.Test,
	}
}

// An Unwinding describes an overflow that was rebuilt from the JVM's exception log.
// Its frames have no lines, and end where the exception stopped.
type Unwinding struct {
	Caught   bool // the last frame caught it
	Compiled bool // its loop may have run as compiled code, of which the log leaves out some methods
}

// Unwinding reports whether the trace is from -Xlog:exceptions or -XX:+TraceExceptions.
func (t *Trace) Unwinding() (Unwinding, bool) {
	if t.clues.Unwinding == nil {
		return Unwinding{}, false
	}
	return Unwinding(*t.clues.Unwinding), true
}

// Zoned reports whether the log gave the zone of the origin's time.
func (t *Trace) Zoned() bool { return origin.Of(t.clues).Time.Zoned }

// Received is that of the [Record] in which the trace began, or zero.
func (t *Trace) Received() time.Time { return t.clues.Record.Received }

// Stacks returns at least one stack: the thrown one first, then its causes inward, each followed by
// those that it suppressed. Logs that print the root cause first are put in this order too.
// The caller must not change the slice.
func (t *Trace) Stacks() []*Stack { return t.stacks }

func (p *Parser) publish(t *trace.Trace) *Trace {
	if p.wide != nil && !t.Unplaced { // Pending may have published it before
		t.Unplaced = true
	}
	return publish(p.input, t)
}

func publish(input string, t *trace.Trace) *Trace {
	stacks, values := make([]*Stack, len(t.Stacks)), make([]Stack, len(t.Stacks))
	for i, s := range t.Stacks {
		values[i].inner, stacks[i] = s, &values[i]
	}
	return &Trace{input: input, clues: &t.Clues, stacks: stacks}
}
