package outline

import (
	"slices"

	"github.com/whyloop/whyloop/internal/render/words"
)

const (
	longestRepeat = 128 // bounds the search
	fewestSaved   = 4   // a count in the place of fewer lines than this is harder to read than they are
)

// A Stretch is entries that stand Times times in a row.
type Stretch struct {
	Entries []Entry
	Times   int
}

// Caption heads a repeat: "2 frames, 298 times".
func (s Stretch) Caption() string {
	return words.Count(len(s.Entries), "frame") + ", " + words.Times(s.Times)
}

// Stretches gives all of r in order, with each inner repeat once.
func (r Row) Stretches() []Stretch {
	ids := r.identities()
	var stretches []Stretch
	start := 0 // of the entries since the last repeat
	for i := 0; i < len(r); {
		period, times := repeatAt(ids[i:])
		if period*(times-1) < fewestSaved {
			i++
			continue
		}
		if start < i {
			stretches = append(stretches, Stretch{r[start:i], 1})
		}
		stretches = append(stretches, Stretch{r[i : i+period], times})
		i += period * times
		start = i
	}
	if start < len(r) {
		stretches = append(stretches, Stretch{r[start:], 1})
	}
	return stretches
}

// identities numbers the entries so that those which read the same are equal.
func (r Row) identities() []int {
	type reading struct {
		frame, note           string
		times, skipped, blame int
	}
	known, ids := map[reading]int{}, make([]int, len(r))
	for i, e := range r {
		key := reading{times: e.Times, skipped: e.Skipped, blame: e.Blame}
		if e.Frame != nil {
			key.frame, key.note = e.Frame.String(), e.Frame.Note
		}
		if known[key] == 0 {
			known[key] = len(known) + 1
		}
		ids[i] = known[key]
	}
	return ids
}

// repeatAt finds the repeat at the start of ids that saves the most lines.
func repeatAt(ids []int) (period, times int) {
	for p := 1; p <= min(longestRepeat, len(ids)/2); p++ {
		n := 1
		for (n+1)*p <= len(ids) && slices.Equal(ids[:p], ids[n*p:(n+1)*p]) {
			n++
		}
		if p*(n-1) > period*(times-1) {
			period, times = p, n
		}
	}
	return period, times
}
