package outline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/whyloop/whyloop/internal/render/words"
)

// App reports whether e is a frame of application code.
func (e Entry) App() bool { return e.Frame != nil && e.Frame.App }

// Name is "Order.hashCode", or what a gap hides.
func (e Entry) Name() string {
	switch {
	case e.Frame != nil:
		return words.Method(e.Frame)
	case e.Skipped > 0:
		return words.Count(e.Skipped, "frame") + " left out"
	}
	return "frames left out"
}

// Mark is the label of a blamed frame, or "".
func (e Entry) Mark() string {
	switch {
	case e.Blame == 1:
		return "fix here"
	case e.Blame > 1:
		return "or here"
	}
	return ""
}

// A Row is one entry, or a folded run of them. It is never empty.
type Row []Entry

// Folded reports whether r is a run.
func (r Row) Folded() bool { return len(r) > 1 }

// Mark is the label of the most blamed frame in r, or "".
func (r Row) Mark() string {
	var first Entry
	for _, e := range r {
		if e.Blame > 0 && (first.Blame == 0 || e.Blame < first.Blame) {
			first = e
		}
	}
	return first.Mark()
}

// Style is how to draw r: "blamed", "app", "library" or "gap".
func (r Row) Style() string {
	switch {
	case slices.ContainsFunc(r, func(e Entry) bool { return e.Blame == 1 }):
		return "blamed"
	case slices.ContainsFunc(r, Entry.App):
		return "app"
	case r.frames() == 0:
		return "gap"
	}
	return "library"
}

// Name is that of the entry, or says how much is folded: "8 library frames".
func (r Row) Name() string {
	switch {
	case !r.Folded() || r.frames() == 0:
		return r[0].Name()
	case r.Style() == "library":
		return words.Count(r.frames(), "library frame")
	}
	return words.Count(r.frames(), "more frame")
}

// Detail tells rows of one name apart: the line of a frame, or the classes in a run.
func (r Row) Detail() string {
	e := r[0]
	switch {
	case r.Folded():
		return r.classes()
	case e.Frame == nil:
		return ""
	case e.Times > 1:
		return words.Times(e.Times)
	case e.Frame.Native:
		return "native"
	case e.Frame.Line != nil:
		return fmt.Sprintf("line %d", *e.Frame.Line)
	}
	return ""
}

func (r Row) frames() int {
	n := 0
	for _, e := range r {
		if e.Frame != nil {
			n += max(e.Times, 1)
		}
	}
	return n
}

// classes names the commonest class in r, and counts the others.
func (r Row) classes() string {
	counts := map[string]int{}
	for _, e := range r {
		if e.Frame != nil {
			counts[e.Frame.Class]++
		}
	}
	if len(counts) == 0 {
		return ""
	}
	commonest := words.SimpleName(slices.MaxFunc(slices.Collect(maps.Keys(counts)), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[a], counts[b]), cmp.Compare(len(b), len(a)), cmp.Compare(b, a))
	}))
	if len(counts) == 1 {
		return commonest
	}
	return commonest + " +" + words.Number(len(counts)-1)
}
