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
	Context int // where the line starts that lies Context lines above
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
	var starts [Context]int
	paren, capital := -1, -1 // the next of each that looks like part of a trace
	start, line := 0, 0
	for start < len(block) {
		end := start + bytes.IndexByte(block[start:], '\n')
		if paren < start {
			paren = nextCall(block, start)
		}
		if capital < start {
			capital = nextThrowable(block, start)
		}
		context := starts[uint(line)%Context]
		starts[uint(line)%Context] = start
		if paren < end || capital < end || hasTellingEnds(block[start:end]) {
			s.marks = append(s.marks, Mark{Run: Run{Start: start, End: end + 1}, Line: line, Context: context})
			start, line = s.markRuns(block, start, end+1, line+1)
		} else {
			start, line = end+1, line+1
		}
	}
	s.marks = append(s.marks, Mark{Run: Run{Start: start, End: start}, Line: line, Context: starts[uint(line)%Context]})
	return s.marks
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

// nextCall finds a parenthesis that may open the location or the arguments of a frame.
func nextCall(block []byte, from int) int {
	for {
		i := bytes.IndexByte(block[from:], '(')
		if i < 0 {
			return len(block)
		}
		from += i + 1
		if from < 2 || block[from-2] != ' ' || isSpacedLocation(block, from) {
			return from - 1
		}
	}
}

// isSpacedLocation tests what follows ` (`. Prose has words there; a frame has a file, or says why it has none.
func isSpacedLocation(block []byte, inside int) bool {
	end := inside
	for end < len(block) && wordBytes[block[end]] {
		end++
	}
	switch block[end] { // a block ends in a line feed
	case '.', ':', '/', '\\', '<', '@':
		return true
	case ' ':
		if block[end+1] == '0' || end == inside+1 { // the deadlock section's `(object 0x` and `, (a `
			return text.HasPrefix(block[inside:], "object 0x") || text.HasSuffix(block[:inside], ", (")
		}
		return block[end+1]|0x20 == 'm' && text.HasAnyPrefix(block[inside:], "Native ", "native ") ||
			block[end+1] == 'S' && text.HasPrefix(block[inside:], "Unknown ")
	}
	return text.HasAnySuffix(block[:inside], "VM (", "thread (") || text.HasAnyPrefix(block[inside:], "SourceFile", "unknown)", "null)")
}

var wordBytes = func() (is [256]bool) {
	for c := range is {
		is[c] = text.IsName(byte(c)) || c == '-'
	}
	return is
}()

// nextThrowable finds the capital E in the name of a throwable, or in a tool's report of one.
func nextThrowable(block []byte, from int) int {
	for {
		i := bytes.IndexByte(block[from:], 'E')
		if i < 0 {
			return len(block)
		}
		from += i + 1
		if rest := block[from:]; text.HasPrefix(rest, "rror") || text.HasPrefix(rest, "xception") || text.HasPrefix(rest, "RROR] ") {
			return from - 1
		}
	}
}

const (
	minLogLine  = 48   // shorter lines that start with a letter may be rows of a debugger or a dump
	longestLine = 8000 // longer lines may be pieces of a record
)

// hasTellingEnds covers what has neither a call nor a throwable in it: indented rows,
// frames without parentheses, and the starts of records that span lines.
func hasTellingEnds(line []byte) bool {
	if len(line) < 2 || len(line) > longestLine {
		return len(line) > 0
	}
	if line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	last := line[len(line)-1]
	if len(line) < 2 || last == '{' || last == ']' && text.IsDigit(line[len(line)-2]) { // or Clojure's data
		return true
	}
	switch first := line[0]; {
	case text.IsDigit(first):
		return text.IsUpper(line[1]) // a javacore's tag
	case first == '{':
		return last != '}' || text.HasPrefix(line, `{"threads"`) || text.HasPrefix(line, `{"threadDump"`)
	case first == '[':
		return last == ']' || len(line) < minLogLine
	case text.IsLetter(first):
		name := text.Skip(line, 0, text.IsName)
		return len(line) < minLogLine || name < len(line)-1 && (line[name] == ',' || line[name] == ':' && line[name+1] != ' ')
	}
	return true
}
