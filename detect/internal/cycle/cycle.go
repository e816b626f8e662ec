// Package cycle finds the runaway loop in a stack of integers, in near-linear time.
package cycle

import "slices"

// A Stack is a list of frame ids, innermost first. Ids are dense and start at 0.
type Stack struct {
	IDs        []int32
	Common     []bool // by id: frames that unrelated recursions may share, such as List.forEach
	Gaps       []int  // for each place where many frames may be missing, the index of the frame below it
	Capped     bool   // the outermost frames were cut at a fixed depth
	Unfinished bool   // the frames stop short of a thread's start, as a paste does
	Mixed      bool   // another thread's frames are known to be among these
}

// A Loop is the part of a Stack, IDs[Start:End], that repeats.
type Loop struct {
	Start, End int
	Period     int // 0 where the turns differ
	Turn       int // where one whole turn starts
	Repeated   int // frames that were seen before in the loop
	Foreign    int // frames of another thread inside the loop
}

// Len returns the number of frames in the loop.
func (l Loop) Len() int { return l.End - l.Start }

// Find returns the loop that is most likely to have run away.
func Find(s Stack) (Loop, bool) {
	f := newFinder(s)
	if !s.Capped {
		if loop, ok := f.beforeGap(); ok {
			return loop, true
		}
	}
	return f.choose(0, len(s.IDs), s.Capped)
}

// Runs returns the stretches of ids that repeat exactly and fill much of their surroundings, topmost first.
// None crosses a gap.
func Runs(s Stack) []Loop {
	const shortest = 8
	f := newFinder(s)
	var search func(lo, hi int) []Loop
	search = func(lo, hi int) (loops []Loop) {
		for _, r := range f.overlaps(lo, hi, true) {
			best, _ := f.bestRun(r)
			if best.matched() >= shortest && 4*(best.end-best.start) >= r.hi-r.lo {
				exact := Loop{Start: best.start, End: best.end, Period: best.period, Turn: best.start, Repeated: best.matched()}
				loops = append(loops, slices.Concat(search(r.lo, best.start), []Loop{exact}, search(best.end, r.hi))...)
			}
		}
		return loops
	}
	var loops []Loop
	from := 0
	for _, gap := range append(slices.Clip(s.Gaps), len(s.IDs)) {
		loops, from = append(loops, search(from, gap)...), gap
	}
	return loops
}

type finder struct {
	Stack
	first, last []int32 // by id; scratch space
}

func newFinder(s Stack) *finder {
	scratch := make([]int32, 2*len(s.Common))
	return &finder{Stack: s, first: scratch[:len(s.Common)], last: scratch[len(s.Common):]}
}

// beforeGap looks for a loop that runs into an elision: people cut a trace where it gets boring.
func (f *finder) beforeGap() (Loop, bool) {
	from := 0
	for _, gap := range f.Gaps {
		if loop, ok := f.choose(from, gap, true); ok && loop.End == gap && !f.goesOnOutside(loop, from) {
			return f.pastGaps(loop), true
		}
		from = gap
	}
	return Loop{}, false
}

// goesOnOutside reports whether the frame below a gap leads back to one above the loop, which is then only part of a turn.
func (f *finder) goesOnOutside(loop Loop, from int) bool {
	return loop.End < len(f.IDs) && loop.Repeated <= loop.Period &&
		slices.Contains(f.IDs[from:loop.Start], f.IDs[loop.End]) && !slices.Contains(f.IDs[loop.Start:loop.End], f.IDs[loop.End])
}

// pastGaps lengthens a loop by the frames of it that go on below the gap.
func (f *finder) pastGaps(loop Loop) Loop {
	members := setOf(f.IDs[loop.Start:loop.End])
	for loop.End < len(f.IDs) && members[f.IDs[loop.End]] {
		loop.End++
		loop.Repeated++
	}
	return loop
}

// choose picks among the regions of IDs[lo:hi]. In a cut stack the runaway reaches the cut,
// for a recursion that has returned from its depths is finite. Otherwise it is the topmost large one.
func (f *finder) choose(lo, hi int, cut bool) (Loop, bool) {
	regions := f.regions(lo, hi)
	if len(regions) == 0 {
		return Loop{}, false
	}
	heaviest := 0
	for _, r := range regions {
		heaviest = max(heaviest, r.repeated)
	}
	if bottom := regions[len(regions)-1]; (cut || f.Unfinished) && len(regions) > 1 {
		// A paste may also have been thinned out unmarked, so there the lower one must bear comparison.
		loop := f.describe(bottom, lo, hi)
		const plainTurns = 4
		bearsComparison := loop.Repeated >= min(heaviest, ownRegionRepeats) || loop.Repeated >= plainTurns*loop.Period && heaviest < ownRegionRepeats
		if cut && runsIntoCut(loop, hi) || loop.Period > 0 && loop.End == hi && bearsComparison {
			return loop, true
		}
	}
	large := 0
	for 3*regions[large].repeated < heaviest {
		large++
	}
	return f.describe(regions[large], lo, hi), true
}

func runsIntoCut(loop Loop, cut int) bool {
	const fewestIrregular, slack = 32, 8 // the last frames of irregular turns may be new ones
	if loop.Period == 0 {
		return loop.End >= cut-slack && loop.Repeated >= fewestIrregular
	}
	return loop.End == cut && loop.Repeated >= 4
}

func setOf(ids []int32) map[int32]bool {
	set := make(map[int32]bool)
	for _, id := range ids {
		set[id] = true
	}
	return set
}
