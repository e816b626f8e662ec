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
	t := &trace.Trace{Clues: trace.Clues{Line: o.Line, Dump: o.Dump, Thread: o.Thread, Record: trace.Record{
		Source: o.Source, Service: o.Service, Message: o.Message,
		Time: trace.Stamp{At: o.Time, Zoned: true},
	}}}
	ids := map[dialect.Frame]int32{}
	for _, s := range append([]StackData{first}, others...) {
		frames := make([]dialect.Frame, len(s.Frames))
		for i, f := range s.Frames {
			frames[i] = dialect.Frame(f)
		}
		t.Add(s.heading(), frames, ids)
	}
	return publish(o.Input, t)
}

func (s *StackData) heading() trace.Heading {
	t := &s.Thread
	h := trace.Heading{Role: trace.Role(s.Role), Type: s.Type, Message: s.Message}
	h.Thread = trace.ThreadInfo{ID: t.ID, State: t.State, Status: t.Status, Virtual: t.Virtual, HidesVirtual: t.HidesVirtual}
	for _, l := range t.Locks {
		h.Thread.Locks = append(h.Thread.Locks, trace.Lock{
			Action: trace.LockAction(l.Action), Object: l.Object, Class: l.Class, Owner: l.Owner, Frame: l.Frame,
		})
	}
	for _, gap := range s.Gaps {
		h.Gaps = append(h.Gaps, trace.Gap(gap))
	}
	return h
}
