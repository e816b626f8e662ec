package assemble

import (
	"cmp"
	"slices"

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
	if a.depth == 1 && len(a.top.parts) == 0 {
		a.top.sieve = a.to.Sieve
	}
	a.Part()
	a.top.sieve = nil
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

// distinct drops second copies: layouts write one trace to two fields, or a cause again by itself, and may cut either.
func distinct(parts [][]*trace.Trace) []*trace.Trace {
	if len(parts) == 1 {
		return parts[0]
	}
	all := slices.Concat(parts...)
	partOf := map[*trace.Trace]int{}
	for part, traces := range parts {
		for _, t := range traces {
			partOf[t] = part
		}
	}
	keptIn, copies := map[identity]int{}, map[*trace.Trace]bool{}
	for _, t := range slices.SortedStableFunc(slices.Values(all), fullestFirst) {
		if t.Stacks[0].Role == trace.Thread {
			continue
		}
		if part, known := keptIn[identify(t.Stacks[0])]; known && part != partOf[t] {
			copies[t] = true
			continue
		}
		for _, s := range t.Stacks {
			keptIn[identify(s)], keptIn[identity{class: s.Type}] = partOf[t], partOf[t]
		}
	}
	return slices.DeleteFunc(all, func(t *trace.Trace) bool { return copies[t] })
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

func fullestFirst(a, b *trace.Trace) int {
	return cmp.Or(cmp.Compare(frameCount(b), frameCount(a)), cmp.Compare(len(b.Stacks[0].Type), len(a.Stacks[0].Type)))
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
		Prefix: clue(r.Prefix), Time: stampOf(r), Received: r.Received, Thread: clue(r.Thread),
		Source: clue(r.Source), Service: clue(r.Service), Message: clue(r.Message),
	}
}

func stampOf(r *carrier.Record) trace.Stamp {
	if r == nil {
		return trace.Stamp{}
	}
	if len(r.Time) > 0 {
		return trace.Stamp{Text: clue(r.Time)}
	}
	return trace.Stamp{At: r.At, Zoned: r.Zoned}
}

// clue copies as much of a text as an origin can use.
func clue(b []byte) string {
	const longest = 64 << 10
	return string(b[:min(len(b), longest)])
}
