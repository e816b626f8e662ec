package text

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/internal/render/words"
)

// The reasons to show a frame, the best first.
const (
	isBlamed = iota
	isNoted
	isEnd
	isSuspect
	isApp
	opensLibrary // the first frame of a library: it says whose loop this is
	opensClass
	isFiller
)

// fewFrames is how many frames are shown even where none is remarkable.
const fewFrames = 5

// fold keeps about budget frames, and puts one row in the place of each run of the others.
// A closed ring also keeps its last frame, and enough library frames to tell whose loop it is.
func (p *printer) fold(rows []row, budget int, closed bool) []row {
	if p.Full || len(rows) <= budget {
		return rows
	}
	shown := choose(rows, budget, closed)
	var folded []row
	for start := 0; start < len(rows); {
		end := start + 1
		for !shown[start] && end < len(rows) && !shown[end] {
			end++
		}
		if end == start+1 {
			folded = append(folded, rows[start])
		} else {
			folded = append(folded, runOf(rows[start:end]))
		}
		start = end
	}
	return folded
}

// choose picks the frames with the best reasons. Among equals, those near the top win.
func choose(rows []row, budget int, closed bool) []bool {
	reasons, order := reasonsToShow(rows, closed), make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(reasons[a], reasons[b]) })
	shown := make([]bool, len(rows))
	for n, i := range order[:min(budget, len(order))] {
		shown[i] = reasons[i] <= isApp || reasons[i] < isFiller && n < fewFrames && closed
	}
	return shown
}

func reasonsToShow(rows []row, closed bool) []int {
	reasons, methods, owners := make([]int, len(rows)), map[string]bool{}, map[string]bool{}
	for i, r := range rows {
		if r.frame == nil {
			reasons[i] = isFiller
			continue
		}
		method, owner := r.frame.Class+"."+r.frame.Method, ownerOf(r.frame.Class)
		switch {
		case r.blame != "":
			reasons[i] = isBlamed
		case r.frame.Note != "" && !methods[method]:
			reasons[i] = isNoted
		case i == 0 || closed && i == len(rows)-1:
			reasons[i] = isEnd
		case r.suspect:
			reasons[i] = isSuspect
		case r.frame.App && !methods[method]:
			reasons[i] = isApp
		case r.frame.Method == "<init>":
			reasons[i] = isFiller // a library's constructor is most often just a super call
		case !owners[owner]:
			reasons[i] = opensLibrary
		case !owners[r.frame.Class]:
			reasons[i] = opensClass
		default:
			reasons[i] = isFiller
		}
		methods[method], owners[owner], owners[r.frame.Class] = true, true, true
	}
	return reasons
}

// runOf sums rows up, naming their classes where those are few, and else their packages.
func runOf(rows []row) row {
	const mostOwners = 2
	var run row
	var classes, owners []string
	for _, r := range rows {
		run.count += r.count
		if r.frame == nil || len(owners) > mostOwners {
			continue
		}
		owners = appendNew(owners, ownerOf(r.frame.Class))
		if len(classes) <= mostOwners {
			classes = appendNew(classes, outerClass(words.SimpleName(r.frame.Class)))
		}
	}
	if len(classes) <= mostOwners {
		owners = classes
	}
	if len(owners) > 0 {
		run.folded = "in " + words.List(owners, mostOwners)
	}
	return run
}

// ownerOf names the library of a class by the start of its package, or else by the class itself.
func ownerOf(class string) string {
	const segments = 3
	parts := strings.Split(class, ".")
	if len(parts) == 1 {
		return outerClass(class)
	}
	return strings.Join(parts[:min(len(parts)-1, segments)], ".")
}

func outerClass(name string) string {
	if dollar := strings.IndexByte(name, '$'); dollar > 0 {
		return name[:dollar]
	}
	return name
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
