package cycle

// A remainder says how the whole of a region relates to its best run.
type remainder struct {
	start, end  int  // from the first to the last frame of the turn
	repeated    int  // frames of the turn, after its first pass
	others      int  // frames in between that are not of the turn
	inStep      bool // without the others, the turns are alike but for a slip or two
	interleaved bool // the others fall anywhere in a turn, as calls never do
	otherBranch bool // one of the others recurs, so the recursion has a second way round
}

func (f *finder) compare(r region, best run) remainder {
	const slips = 2
	member := make([]bool, len(f.Common))
	for _, id := range f.IDs[best.start : best.start+best.period] {
		member[id] = true
	}
	rest := remainder{start: min(r.lo, best.start), end: max(r.hi, best.end), interleaved: f.Mixed}
	for !member[f.IDs[rest.start]] {
		rest.start++
	}
	for !member[f.IDs[rest.end-1]] {
		rest.end--
	}

	kept := make([]int32, 0, rest.end-rest.start)
	below := make([]int32, len(f.Common)) // for each other frame, 1 + the member last seen above it
	mismatches := 0
	for _, id := range f.IDs[rest.start:rest.end] {
		if member[id] {
			if len(kept) >= best.period && kept[len(kept)-best.period] != id {
				mismatches++
			}
			kept = append(kept, id)
			continue
		}
		rest.others++
		above := kept[len(kept)-1] + 1
		rest.otherBranch = rest.otherBranch || below[id] != 0 && !f.Common[id]
		rest.interleaved = rest.interleaved || below[id] != 0 && below[id] != above
		below[id] = above
	}
	rest.repeated = len(kept) - best.period
	goesOn := rest.others == 0 || rest.repeated-best.matched() >= max(8, 2*best.period) // a tip may borrow a few frames
	rest.inStep = goesOn && best.matched() >= best.period && mismatches <= slips*best.period && 4*mismatches <= rest.repeated
	return rest
}
