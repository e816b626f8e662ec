// Package run finds the stretches of plain frames that make up most of a trace, and the repeats among them.
package run

import (
	"bytes"
	"encoding/binary"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// A Run is a stretch of plain frame lines, which can join a stack without being read one by one.
type Run struct {
	Start, End int
	Count      int    // lines
	Period     int    // if not 0, each line is the same as the one this many lines above it
	Lines      []Line // otherwise, each by itself. They are valid until the Finder is reset
}

// A Line is one of a run that has no period.
type Line struct {
	Length int32 // with its break
	Same   int32 // if not 0, it is the same as the one this many lines above it in the run
}

// A Breaks says how lines end.
type Breaks uint8

// Lines end in a line feed, or, inside a JSON string, in its escape.
const (
	LineFeeds Breaks = iota
	Escapes
)

// Lines returns how many lines of the input each frame takes.
func (b Breaks) Lines() int {
	if b == Escapes {
		return 0
	}
	return 1
}

// Next returns the frame of the plain line that data starts with, and the length of that line with its break.
// The length is 0 if the line is anything else.
func (b Breaks) Next(data []byte) (frame []byte, length int) {
	start, stop := 0, byte('\n')
	switch {
	case b == Escapes:
		if start, stop = len(`\tat `), '\\'; !text.HasPrefix(data, `\tat `) {
			return nil, 0
		}
	case text.HasPrefix(data, "\tat "):
		start = len("\tat ")
	default:
		if start = text.Skip(data, 0, text.IsSpace) + len("at "); start == len("at ") || !text.HasPrefix(data[start-len("at "):], "at ") {
			return nil, 0
		}
	}
	rest := data[start:]
	end := bytes.IndexByte(rest, stop)
	switch {
	case end < 0:
	case b == LineFeeds:
		frame, length = text.TrimReturn(rest[:end]), len("\n")
	case text.HasPrefix(rest[end:], `\n`):
		frame, length = rest[:end], len(`\n`)
	case text.HasPrefix(rest[end:], `\r\n`):
		frame, length = rest[:end], len(`\r\n`)
	}
	if length == 0 || !dialect.IsPlain(frame) {
		return nil, 0
	}
	return frame, start + end + length
}

// AfterAt returns what follows the `at` of a line, or nil if that does not stand at a position.
func AfterAt(line []byte, at int) []byte {
	if !text.HasPrefix(line[min(at, len(line)):], "at ") {
		return nil
	}
	return text.TrimReturn(line[at+len("at "):])
}

// Frame returns the frame of one line that is known to be plain.
func (b Breaks) Frame(line []byte) []byte {
	if b == Escapes {
		return bytes.TrimSuffix(line[len(`\tat `):len(line)-len(`\n`)], []byte(`\r`))
	}
	return text.TrimReturn(line[text.Skip(line, 0, text.IsSpace)+len("at ") : len(line)-1])
}

// usual is how the JVM prints nearly every frame. All such lines are plain, and testing for them takes a third of the time of Next.
var usual = [...]vector.Form{LineFeeds: vector.NewForm("\tat ", "\n"), Escapes: vector.NewForm(`\tat `, `\n`)}

// A Finder splits frame lines into runs. It notices a line that it has seen before, and then compares
// what follows with the lines after the earlier one in bulk, so that a loop costs little more than one turn.
type Finder struct {
	seen  [256]position // small enough to stay in the fastest cache; in a longer turn, some line survives
	lines []Line
}

// Reset ends the life of the Lines of all runs.
func (f *Finder) Reset() {
	const keptLines = 1 << 16
	if f.lines = f.lines[:0]; cap(f.lines) > keptLines {
		f.lines = nil
	}
}

type position struct {
	start, line int32
	hash        uint32
}

// minRepeatBytes is the least that is worth a run of its own. Where the turns differ, less comes about by chance.
const minRepeatBytes = 1024

// Append adds the runs that begin at data[start] to runs, and returns them with the position of the first other line.
func (f *Finder) Append(runs []Run, data []byte, start int, breaks Breaks) ([]Run, int) {
	clear(f.seen[:])
	for line := 0; ; {
		at, count, repeat := f.untilRepeat(data, start, line, breaks)
		if count > 0 {
			runs = append(runs, Run{Start: start, End: at, Count: count, Lines: f.lines[len(f.lines)-count:]})
		}
		if repeat.Count == 0 {
			return runs, at
		}
		runs, start, line = append(runs, repeat), repeat.End, line+count+repeat.Count
	}
}

// untilRepeat passes the plain lines from one on, and returns their end and count, with the repeat that follows them if there is one.
func (f *Finder) untilRepeat(data []byte, at, first int, breaks Breaks) (end, count int, repeat Run) {
	var calls [16]vector.Call
	for line := first; ; {
		found := usual[breaks].Calls(data[at:], calls[:])
		if found == 0 {
			frame, length := breaks.Next(data[at:])
			if length == 0 {
				return at, line - first, Run{}
			}
			calls[0].Length, calls[0].Hash, found = int32(length), hash(frame), 1
		}
		for _, call := range calls[:found] {
			slot, same := &f.seen[call.Hash%uint32(len(f.seen))], 0
			earlier, next := *slot, at+int(call.Length)
			*slot = position{int32(at), int32(line), call.Hash}
			if earlier.hash == call.Hash && bytes.HasPrefix(data[earlier.start:], data[at:next]) {
				period := line - int(earlier.line)
				if turns := turnsAt(data, at, at-int(earlier.start)); turns > 0 {
					return at, line - first, Run{Start: at, End: at + turns*(at-int(earlier.start)), Count: turns * period, Period: period}
				}
				if int(earlier.line) >= first {
					same = period
				}
			}
			at, line, f.lines = next, line+1, append(f.lines, Line{call.Length, int32(same)})
		}
	}
}

// turnsAt counts the whole turns at data[at] that equal the turn above it.
func turnsAt(data []byte, at, turnBytes int) int {
	// Where the turns differ, one word from the end of the least repeat nearly always shows it.
	if last := at + minRepeatBytes - 8; last+8 > len(data) || word(data[last:]) != word(data[last-turnBytes:]) {
		return 0
	}
	equal := vector.EqualChunks(data[at:], data[at-turnBytes:])
	if equal < minRepeatBytes {
		return 0
	}
	return equal / turnBytes // the last may be partial, and end in mid-line
}

// hash mixes the end of a frame, where its file and line are, with its length. It is never 0, as in an empty slot.
func hash(frame []byte) uint32 {
	if len(frame) < 16 {
		return uint32(len(frame))
	}
	tail, middle := word(frame[len(frame)-8:]), word(frame[len(frame)/2-4:])
	return uint32((tail^middle*31+uint64(len(frame)))*0x9e3779b97f4a7c15>>40) | 1<<31
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
