package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
)

// A weight says how much an entry deserves a row of its own.
type weight int

const (
	dull weight = iota
	library
	app
	gap
	suspected
	noted
	blamed
)

func (e Entry) weight() weight {
	switch {
	case e.Frame == nil:
		return gap
	case e.Blame == 1:
		return blamed
	case e.Frame.Note != "":
		return noted
	case e.Blame > 1:
		return suspected
	case e.Frame.App:
		return app
	}
	return dull
}

// tipWeight keeps the frame where the stack ran out. The rest of the tip is usually innocent.
func tipWeight(entries []Entry, i int) weight {
	if i == 0 {
		return max(entries[i].weight(), noted)
	}
	return entries[i].weight()
}

func leadInWeight(entries []Entry, i int) weight { return entries[i].weight() }

// turnWeight shows a short turn whole. A longer one is told by its application frames and the calls
// into and out of them or, where it has none, by the calls from one piece of a library into another.
func turnWeight(turn []Entry) func([]Entry, int) weight {
	const shortTurn = 6
	hasApp := slices.ContainsFunc(turn, Entry.App)
	return func(entries []Entry, i int) weight {
		n := len(entries)
		besideApp := entries[(i+1)%n].App() || entries[(i+n-1)%n].App()
		if n <= shortTurn || besideApp || !hasApp && atBorder(entries, i) {
			return max(entries[i].weight(), library)
		}
		return entries[i].weight()
	}
}

func atBorder(entries []Entry, i int) bool {
	return i == 0 || i == len(entries)-1 ||
		!related(entries[i].Frame, entries[i-1].Frame) || !related(entries[i].Frame, entries[i+1].Frame)
}

// related tells constructors apart as well as packages, because a debugger prints no packages.
func related(a, b *detect.Frame) bool {
	return a != nil && b != nil && packageOf(a) == packageOf(b) && (a.Method == "<init>") == (b.Method == "<init>")
}

func packageOf(f *detect.Frame) string {
	return f.Class[:strings.LastIndexByte(f.Class, '.')+1]
}

// fold gives the weightiest entries a row each, for as long as they and the runs between them fit in limit rows.
func fold(entries []Entry, limit int, weigh func([]Entry, int) weight) []Row {
	weights := make([]weight, len(entries))
	var candidates []int
	for i := range entries {
		if weights[i] = weigh(entries, i); weights[i] > dull {
			candidates = append(candidates, i)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })

	alone := make([]bool, len(entries))
	rows := 1
	for _, i := range candidates {
		added := 0 // taking an entry out of a run leaves a run on each side that has any of it
		if i > 0 && !alone[i-1] {
			added++
		}
		if i+1 < len(entries) && !alone[i+1] {
			added++
		}
		if rows+added <= limit {
			alone[i], rows = true, rows+added
		}
	}
	return split(entries, alone)
}

func split(entries []Entry, alone []bool) []Row {
	var rows []Row
	start := 0
	for i := range entries {
		if i+1 == len(entries) || alone[i] || alone[i+1] {
			rows = append(rows, Row(entries[start:i+1]))
			start = i + 1
		}
	}
	return rows
}
