package split

import "github.com/whyloop/whyloop/detect/internal/cycle"

// A Run is a stretch of frames, [Start, End), that repeats exactly, hidden frames included.
type Run struct{ Start, End, Period int }

// Runs returns the exact runs of a stack, topmost first.
// No frame is parsed, and none crosses a gap.
func Runs(frames Frames) []Run {
	ids, counts := tally(frames)
	stack := cycle.Stack{IDs: ids, Common: make([]bool, len(counts))}
	for _, gap := range frames.Gaps() {
		stack.Gaps = append(stack.Gaps, gap.At)
	}
	var runs []Run
	for _, loop := range cycle.Runs(stack) {
		runs = append(runs, Run{loop.Start, loop.End, loop.Period})
	}
	return runs
}
