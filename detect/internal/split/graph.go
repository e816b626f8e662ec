package split

import (
	"cmp"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/cycle"
)

// An Edge counts the calls from one method of a Turn to another.
type Edge struct{ Caller, Callee, Count int }

type method struct {
	first, last, count int // among the loop's frames
	index              int // in the Turn, or -1
}

// graph finds the members of a loop whose turns differ.
func (l *Loop) graph(seq *sequence, found cycle.Loop) {
	ids := seq.IDs[found.Start:found.End]
	methodOf, methods := methodsOf(seq, ids)

	// A method seen only at the very top or bottom belongs to the tip or the lead-in.
	margin := len(ids) / 16
	for _, m := range methods {
		if c := seq.calls[ids[m.first]]; m.last >= margin && m.first < len(ids)-margin && c.Class != "" {
			m.index = len(l.Turn)
			l.Turn = append(l.Turn, c)
			l.Counts = append(l.Counts, m.count)
			l.Turns = max(l.Turns, m.count)
		}
	}
	if len(l.Turn) == 0 {
		l.Turn, l.Counts = append(l.Turn, seq.calls[ids[0]]), append(l.Counts, 1)
	}
	l.irregular = &irregular{seq, ids, methodOf}
}

// irregular keeps what only a diagnosis needs, so that counting a known loop does not pay for it.
type irregular struct {
	seq      *sequence
	ids      []int32
	methodOf []*method
}

// Edges returns the call graph of a loop whose turns differ, the commonest calls first.
func (l *Loop) Edges() []Edge {
	if !l.Irregular() {
		return nil
	}
	ids, methodOf := l.irregular.ids, l.irregular.methodOf
	calls := make([]map[int]int, len(l.Turn)) // by caller, then callee
	for i := 1; i < len(ids); i++ {
		if caller, callee := methodOf[ids[i]].index, methodOf[ids[i-1]].index; caller >= 0 && callee >= 0 {
			if calls[caller] == nil {
				calls[caller] = make(map[int]int)
			}
			calls[caller][callee]++
		}
	}
	var edges []Edge
	for caller, callees := range calls {
		for callee, count := range callees {
			edges = append(edges, Edge{caller, callee, count})
		}
	}
	slices.SortFunc(edges, func(a, b Edge) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Caller, b.Caller), cmp.Compare(a.Callee, b.Callee))
	})
	return edges
}

// methodsOf groups call sites by method. It returns the method of each id, and the methods topmost first.
func methodsOf(seq *sequence, ids []int32) (byID, inOrder []*method) {
	byID = make([]*method, len(seq.calls))
	byName := make(map[[2]string]*method)
	for i, id := range ids {
		if byID[id] == nil {
			name := [2]string{seq.calls[id].Class, seq.calls[id].Method}
			if byName[name] == nil {
				byName[name] = &method{first: i, index: -1}
				inOrder = append(inOrder, byName[name])
			}
			byID[id] = byName[name]
		}
		byID[id].last = i
		byID[id].count++
	}
	return byID, inOrder
}

// Branches reports whether the turns differ in more than the JDK's frames, which a compiler may inline.
func (l *Loop) Branches() bool {
	if !l.Irregular() {
		return false
	}
	seq, ids := l.irregular.seq, l.irregular.ids
	own := slices.DeleteFunc(slices.Clone(ids), func(id int32) bool { return seq.Common[id] })
	if len(own) == len(ids) {
		return true
	}
	loop, repeats := cycle.Find(cycle.Stack{IDs: own, Common: seq.Common})
	return !repeats || loop.Period == 0
}
