package detect

import (
	"cmp"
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
func (f *Finding) AddFacts(facts ...Fact) {
	if f.Cause != nil && len(facts) > 0 {
		f.Facts = unionOfFacts(f.Facts, facts)
	}
}

// unionOfFacts sorts, so that the order in which facts came leaves no mark.
func unionOfFacts(a, b []Fact) []Fact {
	all := slices.Concat(a, b)
	slices.SortFunc(all, compareFacts)
	return slices.CompactFunc(all, func(a, b Fact) bool { return compareFacts(a, b) == 0 })
}

func compareFacts(a, b Fact) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Basis, b.Basis), slices.Compare(a.Frames, b.Frames), cmp.Compare(a.Text, b.Text))
}

func (f Fact) clone() Fact {
	f.Frames, f.Values = slices.Clone(f.Frames), maps.Clone(f.Values)
	return f
}
