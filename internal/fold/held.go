package fold

import (
	"bytes"
	"cmp"
	"slices"
	"time"
)

const (
	errorName = "StackOverflowError"
	limitName = "StreamWriteConstraints" // newer Jackson stops at this limit, where it would have overflowed
)

// indexOfError returns where text first names an overflow, or -1.
// It searches a window at a time, so that the name that is absent is not sought to the end again and again.
func indexOfError(text []byte) int {
	const window = 8 << 10
	for start := 0; start < len(text); start += window {
		part := text[start:min(start+window+len(limitName), len(text))]
		at := bytes.Index(part, []byte(errorName))
		if at >= 0 {
			part = part[:at]
		}
		if earlier := bytes.Index(part, []byte(limitName)); earlier >= 0 {
			at = earlier
		}
		if at >= 0 {
			return start + at
		}
	}
	return -1
}

// held is the end of the input that has not been passed on. Offsets count from the start of the input.
type held struct {
	text     bytes.Buffer
	start    int64 // the offset of text
	lastLine int64 // the offset of the line that has no end yet
	lines    int   // how many lines have ended
	kept     int64 // the offset of the first open trace, while keeping is set
	keeping  bool
	marks    []mark
	edits    []edit
}

// A mark is a line that names the error, and may start an overflow.
type mark struct {
	offset, end int64 // end is 0 until the line has one
	line        int
	at          time.Time // when it last grew
}

// An edit puts text in the place of the bytes from start up to end.
type edit struct {
	start, end int64
	text       string
}

func (h *held) end() int64 { return h.start + int64(h.text.Len()) }

// slice returns the bytes between two offsets, or nil where some are no longer held.
func (h *held) slice(start, end int64) []byte {
	if start < h.start || end > h.end() || start > end {
		return nil
	}
	return h.text.Bytes()[start-h.start : end-h.start]
}

// append adds input, and marks its lines.
func (h *held) append(p []byte, now time.Time) {
	from := h.end()
	h.text.Write(p)
	// The name may have begun in the last write.
	search := max(from-int64(len(limitName))+1, h.start, h.lastLine)
	if last := len(h.marks) - 1; last >= 0 && h.marks[last].end == 0 {
		search = h.endMark(from, now)
	}
	for {
		at := indexOfError(h.slice(search, h.end()))
		if at < 0 {
			break
		}
		found := max(search+int64(at), from)
		h.countLines(from, found)
		from = found
		h.marks = append(h.marks, mark{offset: h.lastLine, line: h.lines + 1})
		search = h.endMark(found, now)
	}
	h.countLines(from, h.end())
}

// endMark looks for the end of the last mark's line, and returns where to look for the next mark.
func (h *held) endMark(from int64, now time.Time) int64 {
	m := &h.marks[len(h.marks)-1]
	m.at = now
	at := bytes.IndexByte(h.slice(from, h.end()), '\n')
	if at < 0 {
		return h.end()
	}
	m.end = from + int64(at) + 1
	h.edit(chainEdits(h.slice(m.offset, m.end), m.offset)...)
	return m.end
}

func (h *held) countLines(from, to int64) {
	text := h.slice(from, to)
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		h.lines += bytes.Count(text, []byte{'\n'})
		h.lastLine = from + int64(last) + 1
	}
}

// dropMarks drops marks from the front for as long as they are done with.
func (h *held) dropMarks(done func(mark) bool) {
	for len(h.marks) > 0 && done(h.marks[0]) {
		h.marks = h.marks[1:]
	}
}

// keepFromLine holds back the given line and those after it, or for 0 none.
func (h *held) keepFromLine(line int) {
	if h.keeping = line > 0; !h.keeping {
		return
	}
	text := h.slice(h.start, max(h.lastLine, h.start))
	for up := h.lines + 1 - line; up > 0 && len(text) > 0; up-- {
		text = text[:bytes.LastIndexByte(text[:len(text)-1], '\n')+1]
	}
	h.kept = h.start + int64(len(text))
}

// waiting reports whether whole lines are being held back.
func (h *held) waiting() bool { return h.keeping || len(h.marks) > 0 }

// firstNeeded returns the offset of the first text that may yet be edited.
func (h *held) firstNeeded() int64 {
	first := h.lastLine
	if len(h.marks) > 0 {
		first = min(first, h.marks[0].offset)
	}
	if h.keeping {
		first = min(first, h.kept)
	}
	return max(first, h.start)
}

func (h *held) edit(edits ...edit) { h.edits = append(h.edits, edits...) }

// release takes the text before an offset out, with its edits made. What it returns is valid until the next append.
func (h *held) release(upTo int64, edited *bytes.Buffer) []byte {
	if upTo == h.end() {
		h.marks, h.keeping = nil, false
	}
	if upTo <= h.start {
		return nil
	}
	if len(h.edits) == 0 {
		return h.next(upTo)
	}
	// Where one edit lies within another, the outer one comes first and wins.
	slices.SortStableFunc(h.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	for ; len(h.edits) > 0 && h.edits[0].start < upTo; h.edits = h.edits[1:] {
		if e := h.edits[0]; e.start >= h.start {
			edited.Write(h.next(e.start))
			edited.WriteString(e.text)
			h.next(e.end)
		}
	}
	edited.Write(h.next(upTo))
	return edited.Bytes()
}

func (h *held) next(upTo int64) []byte {
	text := h.text.Next(int(max(upTo-h.start, 0)))
	h.start += int64(len(text))
	return text
}
