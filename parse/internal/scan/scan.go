// Package scan is the gate: it marks the lines of a block that can start a trace, so that the others need not be read.
// It keeps no state from block to block, and so runs on all cores.
package scan

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Context is how many lines above a marked one are read with it: they hold its log message or its thread.
const Context = 16

// A Mark is a line that deserves reading, or a run of plain frames below such a line.
type Mark struct {
	Run         // Count is 0 for a single line
	Line    int // counted from 0 within the block
	Context int // where the line starts that lies Context lines above, if none of those is marked
	Above   int // and where the nearest of them starts
}

// A Scanner holds the memory that scanning reuses.
type Scanner struct {
	marks  []Mark
	runs   []Run
	runner Runner
}

// Scan marks a block of whole lines. The last mark is empty, and stands at the block's end.
// The marks are valid until the next call.
func (s *Scanner) Scan(block []byte) []Mark {
	s.marks = s.marks[:0]
	start, line, marked := 0, 0, 0
	for start < len(block) {
		paired := false
		if start > 0 {
			var next, passed int
			next, passed, paired = pairs.SkipLines(block[start-1:])
			if start, line = start-1+next, line+passed; start == len(block) {
				break
			}
		}
		next := start + bytes.IndexByte(block[start:], '\n') + 1
		if whole := block[start : next-1]; paired && !IsTelling(whole) || !paired && !Marks(whole) {
			start, line = next, line+1
			continue
		}
		s.mark(block, start, next, line, line-marked)
		start, line = s.markRuns(block, start, next, line+1)
		marked = line
	}
	s.mark(block, start, start, line, line-marked)
	return s.marks
}

// mark marks a line that has so many unmarked ones above it.
func (s *Scanner) mark(block []byte, start, end, line, unmarked int) {
	s.marks = append(s.marks, Mark{})
	mark := &s.marks[len(s.marks)-1]
	if mark.Start, mark.End, mark.Line = start, end, line; unmarked > Context {
		mark.Context, mark.Above = startAbove(block, start, Context), startAbove(block, start, 1)
	}
}

// startAbove returns the start of the line that lies so many lines above the one at start. There must be more above that.
func startAbove(block []byte, start, lines int) int {
	step, feeds := min(512, 192*lines), 0
	for feeds <= lines {
		from := max(0, start-step)
		feeds, start = feeds+bytes.Count(block[from:start], []byte("\n")), from
	}
	for ; feeds > lines; feeds-- {
		start += bytes.IndexByte(block[start:], '\n') + 1
	}
	return start
}

// markRuns marks the frames that follow the line at start, if that is a plain frame itself.
func (s *Scanner) markRuns(block []byte, start, next, line int) (int, int) {
	if !text.IsSpace(block[start]) {
		return next, line
	}
	if _, length := LineFeeds.Next(block[start:next]); length == 0 {
		return next, line
	}
	s.runs, next = s.runner.Append(s.runs[:0], block, next, LineFeeds)
	for _, run := range s.runs {
		s.marks = append(s.marks, Mark{Run: run, Line: line})
		line += run.Count
	}
	return next, line
}
