package assemble

import (
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// Open starts a record, whose rows are sorted apart from all others.
func (a *Assembler) Open() {
	if a.depth++; a.depth == len(a.sorters) {
		a.sorters = append(a.sorters, newSorter(a))
	}
	a.top = a.sorters[a.depth]
}

// Part ends the traces of one string of the record.
func (a *Assembler) Part() {
	s := a.top
	s.closeAll()
	s.parts = append(s.parts, s.done)
	s.done = nil
}

// Shut ends the record, and hands its traces to whatever encloses it.
func (a *Assembler) Shut(record *carrier.Record) {
	a.Part()
	traces := distinct(a.top.parts)
	clear(a.top.parts)
	a.top.parts = a.top.parts[:0]
	a.depth--
	a.top = a.sorters[a.depth]
	for _, t := range traces {
		if first := t.Stacks[0]; first.Role == trace.Bare && len(record.Type) > 0 {
			first.Role, first.Type = trace.Thrown, string(record.Type)
		}
		a.top.finish(t)
	}
}

// distinct drops second copies: layouts often write one trace to two fields, and may cut one of them.
func distinct(parts [][]*trace.Trace) []*trace.Trace {
	if len(parts) == 1 {
		return parts[0]
	}
	type seen struct{ index, part int }
	var kept []*trace.Trace
	known := map[identity]seen{}
	framed := framedTypes(parts)
	for part, traces := range parts {
		for _, t := range traces {
			first := t.Stacks[0]
			if first.Role == trace.Thread {
				kept = append(kept, t)
				continue
			}
			if frameCount(t) == 0 && framed[first.Type] {
				continue
			}
			id := identify(first)
			if earlier, found := known[id]; !found || earlier.part == part {
				known[id] = seen{len(kept), part}
				kept = append(kept, t)
			} else if isFuller(t, kept[earlier.index]) {
				kept[earlier.index] = t
			}
		}
	}
	return kept
}

// An identity is the top frame of a stack, or its type where it has none.
type identity struct {
	class, method string
	line          int
}

func identify(s *trace.Stack) identity {
	if s.Len() == 0 {
		return identity{class: s.Type}
	}
	top := s.Frame(0)
	return identity{top.Class, top.Method, top.Line}
}

func isFuller(t, than *trace.Trace) bool {
	if (t.Stacks[0].Type == "") != (than.Stacks[0].Type == "") {
		return t.Stacks[0].Type != ""
	}
	return frameCount(t) > frameCount(than)
}

func framedTypes(parts [][]*trace.Trace) map[string]bool {
	types := map[string]bool{}
	for _, traces := range parts {
		for _, t := range traces {
			for _, s := range t.Stacks {
				types[s.Type] = types[s.Type] || s.Len() > 0
			}
		}
	}
	return types
}

func frameCount(t *trace.Trace) (count int) {
	for _, s := range t.Stacks {
		count += s.Len()
	}
	return count
}

func keepRecord(r *carrier.Record) trace.Record {
	if r == nil {
		return trace.Record{}
	}
	return trace.Record{
		Prefix: clue(r.Prefix), Time: clue(r.Time), Thread: clue(r.Thread),
		Source: clue(r.Source), Service: clue(r.Service), Message: clue(r.Message),
	}
}

// clue copies as much of a text as an origin can use.
func clue(b []byte) string {
	const longest = 64 << 10
	return string(b[:min(len(b), longest)])
}
