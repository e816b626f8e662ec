package assemble

import (
	"cmp"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/trace"
)

// openRecord starts a record, whose lines are sorted apart from all others.
func (a *Assembler) openRecord() {
	a.depth++
	if a.depth == len(a.logs) {
		a.logs = append(a.logs, &log{Assembler: a})
	}
	a.top = a.logs[a.depth]
}

// endPart ends the traces of one field of the record.
func (a *Assembler) endPart() {
	l := a.top
	l.closeAll()
	l.parts, l.done = append(l.parts, l.done), nil
}

// shutRecord ends the record, and hands its traces to whatever encloses it.
func (a *Assembler) shutRecord(record *trace.Record) {
	l := a.top
	if a.depth == 1 && len(l.parts) == 0 {
		l.wants = a.to.Wants
	}
	a.endPart()
	traces := distinct(l.parts)
	l.wants, l.parts = nil, slices.Delete(l.parts, 0, len(l.parts))
	a.depth--
	a.top = a.logs[a.depth]
	for _, t := range traces {
		if first := t.Stacks[0]; first.Role == trace.Bare && record.Type != "" {
			first.Role, first.Type = trace.Thrown, record.Type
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
