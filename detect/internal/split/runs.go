package split

import "github.com/whyloop/whyloop/detect/internal/cycle"

// A Run is a stretch of frames, [Start, End), that repeats exactly, hidden frames included.
type Run struct{ Start, End, Period int }

// Runs returns the exact runs of a stack, topmost first.
// No frame is parsed, and none crosses a gap.
func Runs(frames Frames) []Run {
	ids, counts := tally(frames)
	var runs []Run
	from := 0
	search := func(to int) {
		for _, loop := range cycle.Runs(ids[from:to], len(counts)) {
			runs = append(runs, Run{from + loop.Start, from + loop.End, loop.Period})
		}
		from = to
	}
	for _, gap := range frames.Gaps() {
		search(gap.At)
	}
	search(len(ids))
	return runs
}
