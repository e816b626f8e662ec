package parse

import (
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// StackData is a stack that was never text, as a debugger has it.
type StackData struct {
	Role          Role
	Type, Message string
	Frames        []Frame // innermost first
	Gaps          []Gap   // in order
	Thread        ThreadInfo
}

// NewTrace makes a trace of a stack and those that follow it, in the order of [Trace.Stacks].
// It is like one that a Parser emits, but has no spans. It keeps none of the slices.
func NewTrace(o Origin, first StackData, others ...StackData) *Trace {
	b := trace.Builder{Clues: trace.Clues{Line: o.Line, Dump: o.Dump, Thread: o.Thread, Record: trace.Record{
		Source: o.Source, Service: o.Service, Message: o.Message, Time: trace.Stamp{At: o.Time, Zoned: true},
	}}}
	for _, s := range append([]StackData{first}, others...) {
		b.Begin(s.heading(), 0)
		for _, f := range s.Frames {
			b.Given(dialect.Frame(f), trace.Span{Line: o.Line})
		}
	}
	return publish(o.Input, b.Snapshot())
}

func (s *StackData) heading() trace.Heading {
	t := &s.Thread
	h := trace.Heading{Role: trace.Role(s.Role), Type: s.Type, Message: s.Message}
	h.Thread = dialect.ThreadInfo{ID: t.ID, State: t.State, Status: t.Status, Virtual: t.Virtual, HidesVirtual: t.HidesVirtual, CPU: t.CPU}
	for _, l := range t.Locks {
		h.Thread.Locks = append(h.Thread.Locks, dialect.Lock{
			Action: dialect.LockAction(l.Action), Object: l.Object, Class: l.Class, Owner: l.Owner, Frame: l.Frame,
		})
	}
	for _, gap := range s.Gaps {
		h.Gaps = append(h.Gaps, trace.Gap(gap))
	}
	return h
}
