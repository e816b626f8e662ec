package detect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A Basis is a kind of evidence.
type Basis string

// The kinds of evidence, from the cheapest to the most telling.
const (
	FromFrames   Basis = "frames"
	FromMessages Basis = "messages"
	FromSource   Basis = "source"
	FromClasses  Basis = "classes"
	FromValues   Basis = "values"
)

// A Reason says why a loop does not stop, whatever it does.
type Reason string

// The reasons.
const (
	ReasonCyclic  Reason = "cyclic" // data, types or wiring have a cycle
	ReasonDeep    Reason = "deep"   // finite, but too deep
	ReasonCode    Reason = "code"   // it loops whatever the data
	ReasonUnknown Reason = "unknown"
)

// A Fact is one thing that was observed about a bug. It names no cause: the judge weighs it by its Kind.
// A report keeps its facts so that merged reports can be judged again. Kinds may change in any release,
// and one that is not known weighs nothing.
type Fact struct {
	Kind   string            `json:"kind"`
	Basis  Basis             `json:"basis"`
	Frames []string          `json:"frames,omitempty"` // the methods that it is about, as pkg.Class.method, best first
	Text   string            `json:"text,omitempty"`   // a clause that states it, where the kind's own wording will not do
	Values map[string]string `json:"values,omitempty"` // names for the advice, such as "field"
}

// AddFacts adds to what is known of the bug, and judges it again. It changes nothing that a copy of f shares.
// A finding of the first release has no facts to add to, and keeps its verdict.
func (f *Finding) AddFacts(facts ...Fact) {
	if f.Cause != nil && len(f.Facts) > 0 {
		f.Facts = unionOfFacts(f.Facts, facts)
		f.judge()
	}
}

// learn is AddFacts for the facts of a further trace, which are nearly always known.
func (f *Finding) learn(facts []Fact) {
	same := func(a, b Fact) bool { return compareFacts(a, b) == 0 }
	if len(facts) > 0 && !slices.EqualFunc(unionOfFacts(f.Facts, facts), f.Facts, same) {
		f.AddFacts(facts...)
	}
}

// unionOfFacts keeps the first few of each kind in sorted order, so that the order in which facts came leaves no mark.
func unionOfFacts(a, b []Fact) []Fact {
	const mostOfAKind = 8
	sorted := slices.SortedFunc(slices.Values(slices.Concat(a, b)), compareFacts)
	var kept []Fact
	for _, fact := range slices.CompactFunc(sorted, func(a, b Fact) bool { return compareFacts(a, b) == 0 }) {
		most := mostOfAKind
		if fact.Basis == FromFrames || fact.Basis == FromMessages {
			most = 1 // further traces only show the same in other words
		}
		if len(kept) < most || kept[len(kept)-most].Kind != fact.Kind {
			kept = append(kept, fact)
		}
	}
	return kept
}

// compareFacts puts first, within a kind, the fact that points at more frames.
func compareFacts(a, b Fact) int {
	order := cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Basis, b.Basis), cmp.Compare(len(b.Frames), len(a.Frames)),
		slices.Compare(a.Frames, b.Frames), cmp.Compare(a.Text, b.Text))
	if order != 0 || maps.Equal(a.Values, b.Values) {
		return order
	}
	return cmp.Compare(fmt.Sprint(a.Values), fmt.Sprint(b.Values))
}

func (f Fact) clone() Fact {
	f.Frames, f.Values = slices.Clone(f.Frames), maps.Clone(f.Values)
	return f
}
