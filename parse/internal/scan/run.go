package scan

import (
	"bytes"
	"encoding/binary"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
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
	var row []byte
	if b == LineFeeds {
		end := bytes.IndexByte(data, '\n')
		if end <= 0 {
			return nil, 0
		}
		if row, length = data[:end], end+1; row[end-1] == '\r' {
			row = row[:end-1]
		}
		if start := dialect.PlainStart(row); start > 0 {
			return row[start:], length
		}
		return nil, 0
	}
	if !text.HasPrefix(data, `\tat `) {
		return nil, 0
	}
	end := len(`\t`) + bytes.IndexByte(data[len(`\t`):], '\\')
	switch {
	case text.HasPrefix(data[end:], `\n`):
		length = end + len(`\n`)
	case text.HasPrefix(data[end:], `\r\n`):
		length = end + len(`\r\n`)
	default:
		return nil, 0
	}
	if frame = data[len(`\tat `):end]; !dialect.IsPlain(frame) {
		return nil, 0
	}
	return frame, length
}

// A Runner splits frame rows into runs. It notices a row that it has seen before, and then compares
// what follows with the rows after the earlier one in bulk, so that a loop costs little more than one turn.
type Runner struct {
	seen [1024]sighting
	rows int // counts on through all calls, which makes older sightings easy to tell
}

type sighting struct{ start, row int }

// minRepeatBytes is the least that is worth a run of its own.
const minRepeatBytes = 512

// Append adds the runs that begin at data[start] to runs, and returns them with the position of the first other row.
func (r *Runner) Append(runs []Run, data []byte, start int, breaks Breaks) ([]Run, int) {
	first := r.rows
	literal := Run{Start: start}
	for at := start; ; {
		frame, length := breaks.Next(data[at:])
		if length == 0 {
			return appendLiteral(runs, literal, at), at
		}
		slot := &r.seen[hash(frame)%uint64(len(r.seen))]
		earlier := *slot
		*slot = sighting{at, r.rows + 1}
		if earlier.row > first {
			if repeat := repeatAt(data, at, at-earlier.start, r.rows+1-earlier.row); repeat.Count > 0 {
				runs = append(appendLiteral(runs, literal, at), repeat)
				r.rows += repeat.Count
				at, literal = repeat.End, Run{Start: repeat.End}
				continue
			}
		}
		r.rows++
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
	end := at
	for step := (minRepeatBytes + turnBytes - 1) / turnBytes * turnBytes; end+step <= len(data); end += step {
		if !bytes.Equal(data[end:end+step], data[end-turnBytes:end-turnBytes+step]) {
			break
		}
	}
	return Run{Start: at, End: end, Count: (end - at) / turnBytes * period, Period: period}
}

// hash mixes the end of a frame, where its file and line are, with its length.
func hash(frame []byte) uint64 {
	if len(frame) < 16 {
		return uint64(len(frame))
	}
	tail, middle := binary.LittleEndian.Uint64(frame[len(frame)-8:]), binary.LittleEndian.Uint64(frame[len(frame)/2-4:])
	return (tail ^ middle*31 + uint64(len(frame))) * 0x9e3779b97f4a7c15 >> 40
}
