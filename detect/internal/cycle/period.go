package cycle

import (
	"cmp"
	"maps"
	"slices"
)

// A run is a stretch that equals itself when shifted by its period.
type run struct{ start, end, period int }

func (r run) matched() int { return r.end - r.start - r.period }

// describe returns the loop of a region. The loop may reach past the region, within [lo, hi).
func (f *finder) describe(r region, lo, hi int) Loop {
	best, outer := f.bestRun(r)
	for best.start > lo && f.IDs[best.start-1] == f.IDs[best.start-1+best.period] {
		best.start--
	}
	for best.end < hi && f.IDs[best.end] == f.IDs[best.end-best.period] {
		best.end++
	}
	exact := Loop{Start: best.start, End: best.end, Period: best.period, Turn: best.start, Repeated: best.matched()}
	if outer || best.matched() >= r.repeated {
		return exact
	}
	rest := f.compare(r, best)
	switch {
	case rest.inStep && rest.interleaved:
		return Loop{Start: rest.start, End: rest.end, Period: best.period, Turn: best.start, Repeated: rest.repeated, Foreign: rest.others}
	case rest.inStep && rest.others == 0: // a few lines were lost
		return Loop{Start: rest.start, End: rest.end, Period: best.period, Turn: best.start, Repeated: rest.repeated}
	case dominates(best, r, rest, hi):
		return exact
	}
	return Loop{Start: r.lo, End: r.hi, Turn: r.lo, Repeated: r.repeated}
}

// dominates reports whether a run stands for its whole region.
func dominates(best run, r region, rest remainder, cut int) bool {
	const manyTurns, manyFrames = 8, 100
	long := best.matched() >= manyTurns*best.period
	if 2*best.matched() >= r.repeated {
		return long || best.matched() >= manyFrames || !rest.otherBranch
	}
	// The period changes midway.
	return long && best.matched() >= manyFrames && best.end == cut && 4*best.matched() >= r.repeated
}

// bestRun returns the run that repeats the most frames of a region, unless that run
// is an inner loop: then it returns the outer one, and says so.
func (f *finder) bestRun(r region) (best run, outer bool) {
	ids := f.IDs[r.lo:r.hi]
	best = longestRun(ids, lastDistance(ids)) // nearly always right, and then nothing else is tried
	if best.matched() < r.repeated && 10*best.matched() < 9*len(ids) {
		var runs []run
		for _, period := range f.candidates(ids) {
			if candidate := longestRun(ids, period); !coincidence(ids, candidate) {
				runs = append(runs, candidate)
			}
		}
		if len(runs) > 0 {
			best = slices.MaxFunc(runs, func(a, b run) int { return cmp.Compare(a.matched(), b.matched()) })
		}
		for _, candidate := range runs {
			encloses := candidate.period >= best.end-best.start && candidate.start <= best.start && candidate.end >= best.end
			if encloses && 3*candidate.matched() >= r.repeated {
				best, outer = candidate, true
			}
		}
	}
	return run{r.lo + best.start, r.lo + best.end, best.period}, outer
}

// lastDistance returns how far the last frame is from its previous occurrence.
func lastDistance(ids []int32) int {
	last := len(ids) - 1
	for i := last - 1; i >= 0; i-- {
		if ids[i] == ids[last] {
			return last - i
		}
	}
	return 1
}

// coincidence reports whether less than a turn repeats, and that only because it is a short loop itself.
func coincidence(ids []int32, r run) bool {
	if r.matched() < 1 || r.matched() > r.period {
		return r.matched() < 1
	}
	repeats := ids[r.start : r.start+r.matched()]
	return 3*(len(repeats)-int(borders(repeats, false)[len(repeats)-1])) <= len(repeats)
}

// candidates returns a few periods worth measuring, shortest first. A run that covers
// most of a region touches one of its ends or its middle; short pastes are caught by the votes.
func (f *finder) candidates(ids []int32) []int {
	middle := len(ids) / 2
	periods := append(f.commonestDistances(ids, 3),
		borderPeriod(ids, true), borderPeriod(ids, false),
		borderPeriod(ids[:middle], true), borderPeriod(ids[middle:], false))
	slices.Sort(periods)
	return slices.Compact(periods)
}

// commonestDistances returns the most frequent distances between neighbouring occurrences of a frame.
func (f *finder) commonestDistances(ids []int32, most int) []int {
	for _, id := range ids {
		f.first[id] = -1
	}
	var near [64]int // spares the map nearly all of its work
	votes := make(map[int]int)
	for i, id := range ids {
		if previous := int(f.first[id]); previous >= 0 && i-previous < len(near) {
			near[i-previous]++
		} else if previous >= 0 {
			votes[i-previous]++
		}
		f.first[id] = int32(i)
	}
	for distance, count := range near {
		if count > 0 {
			votes[distance] = count
		}
	}
	distances := slices.SortedFunc(maps.Keys(votes), func(a, b int) int {
		return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b))
	})
	return distances[:min(most, len(distances))]
}

// borderPeriod returns the period of the prefix (or suffix) of ids that repeats the most frames.
func borderPeriod(ids []int32, fromEnd bool) int {
	period, most := 1, int32(0)
	for i, border := range borders(ids, fromEnd) {
		if border > most {
			period, most = i+1-int(border), border
		}
	}
	return period
}

// borders is the failure function of Knuth, Morris and Pratt.
func borders(ids []int32, fromEnd bool) []int32 {
	if fromEnd {
		ids = slices.Clone(ids)
		slices.Reverse(ids)
	}
	border := make([]int32, len(ids))
	for i, k := 1, int32(0); i < len(ids); i++ {
		for k > 0 && ids[i] != ids[k] {
			k = border[k-1]
		}
		if ids[i] == ids[k] {
			k++
		}
		border[i] = k
	}
	return border
}

// longestRun returns the longest run of a period. Of equal ones it takes the lowest.
func longestRun(ids []int32, period int) run {
	best := run{0, period, period}
	for start := period; start < len(ids); {
		// A stretch is tried from where it would equal the best so far, backwards, which passes over most frames unseen.
		end := start + max(best.matched(), 1)
		if end > len(ids) {
			break
		}
		from := end
		for from > start && ids[from-1] == ids[from-1-period] {
			from--
		}
		if from > start {
			start = from
			continue
		}
		for end < len(ids) && ids[end] == ids[end-period] {
			end++
		}
		best.start, best.end, start = start-period, end, end+1
	}
	if best.matched() >= period && period > 1 { // the period may be several turns
		if shortest := period - int(borders(ids[best.start:best.start+period], false)[period-1]); period%shortest == 0 {
			best.period = shortest
		}
	}
	return best
}
