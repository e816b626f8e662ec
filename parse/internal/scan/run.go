package scan

import (
	"bytes"
	"encoding/binary"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// A Run is a stretch of plain frame rows, which can join a stack without being read one by one.
type Run struct {
	Start, End int
	Count      int // rows
	Period     int // if not 0, each row is the same as the one this many rows above it
}

// A Breaks says how rows end.
type Breaks uint8

// Rows end in a line feed, or, inside a JSON string, in its escape.
const (
	LineFeeds Breaks = iota
	Escapes
)

// Next returns the frame of the plain row that data starts with, and the length of that row with its break.
// The length is 0 if the row is anything else.
func (b Breaks) Next(data []byte) (frame []byte, length int) {
	start, stop := 0, byte('\n')
	if b == LineFeeds {
		start = text.Skip(data, 0, text.IsSpace)
	} else if stop = '\\'; text.HasPrefix(data, `\t`) {
		start = len(`\t`)
	}
	if start == 0 || !text.HasPrefix(data[start:], "at ") {
		return nil, 0
	}
	start += len("at ")
	rest := data[start:]
	// One search does for the usual row, which ends with its first closing parenthesis.
	shut := vector.IndexEither(rest, ')', stop)
	if shut < 0 || rest[shut] == stop || shut+1 == len(rest) {
		return nil, 0
	}
	end := shut + 1
	if rest[end] != stop {
		if end = bytes.IndexByte(rest, stop); end < 0 {
			return nil, 0
		}
	}
	switch frame = rest[:end]; {
	case b == LineFeeds:
		if length = len("\n"); frame[end-1] == '\r' {
			frame = frame[:end-1]
		}
	case text.HasPrefix(rest[end:], `\n`):
		length = len(`\n`)
	case text.HasPrefix(rest[end:], `\r\n`):
		length = len(`\r\n`)
	}
	if length == 0 || !dialect.IsPlainAt(frame, shut) {
		return nil, 0
	}
	return frame, start + end + length
}

// Split is Next for rows that are known to be plain.
func (b Breaks) Split(rows []byte) (frame []byte, length int) {
	if b == Escapes {
		end := len(`\t`) + bytes.IndexByte(rows[len(`\t`):], '\\')
		if length = end + len(`\n`); rows[end+1] == 'r' {
			length += len(`\r`)
		}
		return rows[len(`\tat `):end], length
	}
	end := bytes.IndexByte(rows, '\n')
	return bytes.TrimSuffix(rows[text.Skip(rows, 0, text.IsSpace)+len("at "):end], []byte("\r")), end + 1
}

// A Runner splits frame rows into runs. It notices a row that it has seen before, and then compares
// what follows with the rows after the earlier one in bulk, so that a loop costs little more than one turn.
type Runner struct {
	seen [256]sighting // small enough to stay in the fastest cache; in a longer turn, some row survives
}

type sighting struct{ start, row int32 }

// minRepeatBytes is the least that is worth a run of its own.
const minRepeatBytes = 512

// Append adds the runs that begin at data[start] to runs, and returns them with the position of the first other row.
func (r *Runner) Append(runs []Run, data []byte, start int, breaks Breaks) ([]Run, int) {
	clear(r.seen[:])
	literal, rows := Run{Start: start}, 0
	for at := start; ; {
		frame, length := breaks.Next(data[at:])
		if length == 0 {
			return appendLiteral(runs, literal, at), at
		}
		slot := &r.seen[hash(frame)%uint64(len(r.seen))]
		earlier := *slot
		*slot = sighting{int32(at), int32(rows + 1)}
		if earlier.row > 0 {
			if repeat := repeatAt(data, at, at-int(earlier.start), rows+1-int(earlier.row)); repeat.Count > 0 {
				runs = append(appendLiteral(runs, literal, at), repeat)
				rows += repeat.Count
				at, literal = repeat.End, Run{Start: repeat.End}
				continue
			}
		}
		rows++
		literal.Count++
		at += length
	}
}

func appendLiteral(runs []Run, literal Run, end int) []Run {
	if literal.Count == 0 {
		return runs
	}
	literal.End = end
	return append(runs, literal)
}

// repeatAt measures the whole turns at data[at] that equal the turn above it.
func repeatAt(data []byte, at, turnBytes, period int) Run {
	if at+max(turnBytes, minRepeatBytes) > len(data) || !bytes.Equal(data[at:at+minRepeatBytes], data[at-turnBytes:][:minRepeatBytes]) {
		return Run{}
	}
	end := at + minRepeatBytes
	for step := 8 * minRepeatBytes; step >= minRepeatBytes/8; step /= 8 {
		for end+step <= len(data) && bytes.Equal(data[end:end+step], data[end-turnBytes:][:step]) {
			end += step
		}
	}
	// The last turn may be partial, and end in mid-row.
	turns := (end - at) / turnBytes
	return Run{Start: at, End: at + turns*turnBytes, Count: turns * period, Period: period}
}

// hash mixes the end of a frame, where its file and line are, with its length.
func hash(frame []byte) uint64 {
	if len(frame) < 16 {
		return uint64(len(frame))
	}
	tail, middle := binary.LittleEndian.Uint64(frame[len(frame)-8:]), binary.LittleEndian.Uint64(frame[len(frame)/2-4:])
	return (tail ^ middle*31 + uint64(len(frame))) * 0x9e3779b97f4a7c15 >> 40
}
