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
	Count      int // lines
	Period     int // if not 0, each line is the same as the one this many lines above it
}

// A Breaks says how lines end.
type Breaks uint8

// Lines end in a line feed, or, inside a JSON string, in its escape.
const (
	LineFeeds Breaks = iota
	Escapes
)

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
	// One search does for the usual line, which ends with its first closing parenthesis.
	shut := vector.IndexEither(rest, ')', stop)
	if shut < 0 || rest[shut] == stop || shut+1 == len(rest) {
		return nil, 0
	}
	end := shut + 1
	if rest[end] != stop {
		end = bytes.IndexByte(rest, stop)
	}
	switch {
	case end < 0:
	case b == LineFeeds:
		frame, length = text.TrimReturn(rest[:end]), len("\n")
	case text.HasPrefix(rest[end:], `\n`):
		frame, length = rest[:end], len(`\n`)
	case text.HasPrefix(rest[end:], `\r\n`):
		frame, length = rest[:end], len(`\r\n`)
	}
	if length == 0 || !dialect.IsPlain(frame, shut) {
		return nil, 0
	}
	return frame, start + end + length
}

// Split is Next for lines that are known to be plain.
func (b Breaks) Split(lines []byte) (frame []byte, length int) {
	if b == Escapes {
		return b.Next(lines)
	}
	end := bytes.IndexByte(lines, '\n')
	return text.TrimReturn(lines[text.Skip(lines, 0, text.IsSpace)+len("at ") : end]), end + 1
}

// A usualLine is how the JVM prints a frame: with a tab before it, and nothing after it. That takes half the time of Next to test for.
type usualLine struct {
	start, startMask, end, endMask uint64
	before, around                 int
	stop                           byte
}

const longestUsual = 272

var usualLines = [...]usualLine{LineFeeds: newUsualLine("\tat ", ")\n"), Escapes: newUsualLine(`\tat `, `)\n`)}

func newUsualLine(start, end string) usualLine {
	const padding = "\x00\x00\x00\x00\x00\x00\x00"
	return usualLine{word([]byte(start + padding)), 1<<(8*len(start)) - 1, word([]byte(end + padding)), 1<<(8*len(end)) - 1, len(start), len(start) + len(end), end[1]}
}

// A Finder splits frame lines into runs. It notices a line that it has seen before, and then compares
// what follows with the lines after the earlier one in bulk, so that a loop costs little more than one turn.
type Finder struct {
	seen [256]position // small enough to stay in the fastest cache; in a longer turn, some line survives
}

type position struct {
	start, line int32
	hash        uint32
}

// minRepeatBytes is the least that is worth a run of its own.
const minRepeatBytes = 512

// Append adds the runs that begin at data[start] to runs, and returns them with the position of the first other line.
func (f *Finder) Append(runs []Run, data []byte, start int, breaks Breaks) ([]Run, int) {
	clear(f.seen[:])
	for line := 0; ; {
		at, count, repeat := f.untilRepeat(data, start, line, breaks)
		if count > 0 {
			runs = append(runs, Run{Start: start, End: at, Count: count})
		}
		if repeat.Count == 0 {
			return runs, at
		}
		runs, start, line = append(runs, repeat), repeat.End, line+count+repeat.Count
	}
}

// untilRepeat passes the plain lines from one on, and returns their end and count, with the repeat that follows them if there is one.
func (f *Finder) untilRepeat(data []byte, at, first int, breaks Breaks) (end, count int, repeat Run) {
	usual := &usualLines[breaks]
	for line := first; ; line++ {
		var frame []byte
		length := 0
		if rest := data[at:]; len(rest) > longestUsual && word(rest)&usual.startMask == usual.start {
			rest = rest[usual.before:]
			shut := vector.IndexEither(rest[:longestUsual-16], ')', usual.stop)
			if shut >= 0 && word(rest[shut:])&usual.endMask == usual.end && dialect.IsPlain(rest[:shut+1], shut) {
				frame, length = rest[:shut+1], shut+usual.around
			}
		}
		if length == 0 {
			if frame, length = breaks.Next(data[at:]); length == 0 {
				return at, line - first, Run{}
			}
		}
		hash := Hash(frame)
		slot := &f.seen[hash%uint32(len(f.seen))]
		if slot.hash == hash {
			if repeat := repeatAt(data, at, at-int(slot.start), line-int(slot.line)); repeat.Count > 0 {
				slot.start, slot.line = int32(at), int32(line)
				return at, line - first, repeat
			}
		}
		slot.start, slot.line, slot.hash = int32(at), int32(line), hash
		at += length
	}
}

// repeatAt measures the whole turns at data[at] that equal the turn above it.
func repeatAt(data []byte, at, turnBytes, period int) Run {
	// Where the turns differ, one word from the end of the least repeat nearly always shows it.
	if last := at + minRepeatBytes - 8; last+8 > len(data) || word(data[last:]) != word(data[last-turnBytes:]) {
		return Run{}
	}
	equal := vector.EqualChunks(data[at:], data[at-turnBytes:])
	if equal < minRepeatBytes {
		return Run{}
	}
	turns := equal / turnBytes // the last may be partial, and end in mid-line
	return Run{Start: at, End: at + turns*turnBytes, Count: turns * period, Period: period}
}

// Hash mixes the end of a frame, where its file and line are, with its length. It is never 0, as in an empty slot.
func Hash(frame []byte) uint32 {
	if len(frame) < 16 {
		return uint32(len(frame))
	}
	tail, middle := word(frame[len(frame)-8:]), word(frame[len(frame)/2-4:])
	return uint32((tail^middle*31+uint64(len(frame)))*0x9e3779b97f4a7c15>>40) | 1<<31
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
