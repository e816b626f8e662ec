package server

import (
	"bytes"
	"regexp"

	"github.com/whyloop/whyloop/parse"
)

// A frameRun speeds up a trace that comes as one record for each line. Those records differ only in their frame
// and in the fraction of their second, so one that matches the last in all else need not be read field by field.
type frameRun struct {
	fields parse.RecordReader
	last   parse.Record
	before [][]byte // the last record up to its frame, cut at the fractions; nil if it held no frame
	after  [][]byte // and the rest of it
	text   []byte
	misses int // patterns in a row that nothing has matched
}

const (
	frameStart        = "\tat "
	encodedFrameStart = `"\tat `

	longestFrame = 4 << 10 // well below the size at which a container runtime cuts a line into several records
	mostMisses   = 8       // after which the records of a trace are taken to differ always, as they do with an offset in each
)

// fraction finds the digits after the seconds of a time of day, or of a time since 1970.
var fraction = regexp.MustCompile(`(?::\d\d|\d{10})\.(\d+)`)

// read is parse.RecordReader.Read, but for the fraction of a second in the time of a frame that follows another.
func (r *frameRun) read(encoded []byte) *parse.Record {
	if frame, matches := r.match(encoded); matches {
		r.text = append(append(r.text[:0], frameStart...), frame...)
		r.last.Text, r.misses = r.text, 0
		return &r.last
	}
	r.last = r.fields.Read(encoded)
	r.learn(encoded)
	return &r.last
}

// learn takes a record as the pattern for the next, if its text is one frame with nothing escaped in it.
func (r *frameRun) learn(encoded []byte) {
	r.before = nil
	frame, isFrame := bytes.CutPrefix(bytes.TrimSuffix(r.last.Text, []byte("\n")), []byte(frameStart))
	if !isFrame {
		r.misses = 0
		return
	}
	if r.misses == mostMisses || r.last.Partial || bytes.Count(encoded, []byte(encodedFrameStart)) != 1 {
		return
	}
	start := bytes.Index(encoded, []byte(encodedFrameStart)) + len(encodedFrameStart)
	if end := start + plainLength(encoded[start:]); bytes.Equal(encoded[start:end], frame) {
		r.before, r.after = cutAtFractions(encoded[:start]), cutAtFractions(encoded[end:])
		r.misses++
	}
}

// match returns the frame of a record that is like the last.
func (r *frameRun) match(encoded []byte) (frame []byte, matches bool) {
	if r.before == nil {
		return nil, false
	}
	rest, matches := skip(encoded, r.before)
	if !matches {
		return nil, false
	}
	frame = rest[:plainLength(rest)]
	rest, matches = skip(rest[len(frame):], r.after)
	return frame, matches && len(rest) == 0 && len(frame) < longestFrame
}

// plainLength measures a JSON string's text up to its end or its first escape.
func plainLength(text []byte) int {
	text, _, _ = bytes.Cut(text, []byte(`"`))
	text, _, _ = bytes.Cut(text, []byte(`\`))
	return len(text)
}

func cutAtFractions(text []byte) (parts [][]byte) {
	start := 0
	for _, found := range fraction.FindAllSubmatchIndex(text, -1) {
		parts, start = append(parts, text[start:found[2]]), found[3]
	}
	return append(parts, text[start:])
}

// skip passes over parts that have any digits between them.
func skip(text []byte, parts [][]byte) (rest []byte, matches bool) {
	for i, part := range parts {
		for i > 0 && len(text) > 0 && '0' <= text[0] && text[0] <= '9' {
			text = text[1:]
		}
		if text, matches = bytes.CutPrefix(text, part); !matches {
			return nil, false
		}
	}
	return text, true
}
