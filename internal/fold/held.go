package fold

import (
	"bytes"
	"cmp"
	"slices"
)

// held is the end of the input that has not been passed on. Offsets count from the start of the input.
type held struct {
	text     bytes.Buffer
	start    int64 // the offset of text
	lastLine int64 // the offset of the line that has no end yet
	lines    int   // how many lines have ended
	kept     int64 // the offset of the first open trace, while keeping is set
	keeping  bool
	edits    []edit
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

// append adds input, and shortens the reference chains in the lines that it ends.
func (h *held) append(p []byte) {
	from := max(h.lastLine, h.start)
	h.text.Write(p)
	last := bytes.LastIndexByte(p, '\n')
	if last < 0 {
		return
	}
	h.lines += bytes.Count(p, []byte{'\n'})
	h.lastLine = h.end() - int64(len(p)-last-1)
	h.edit(chainEdits(h.slice(from, h.lastLine), from)...)
}

// unended returns how many bytes are held of the line that has no end yet.
func (h *held) unended() int64 { return h.end() - max(h.lastLine, h.start) }

// keepFromLine holds back the given line and those after it, or for 0 none.
func (h *held) keepFromLine(line int) {
	h.keeping = line > 0
	if !h.keeping {
		return
	}
	text := h.slice(h.start, max(h.lastLine, h.start))
	for up := h.lines + 1 - line; up > 0 && len(text) > 0; up-- {
		text = text[:bytes.LastIndexByte(text[:len(text)-1], '\n')+1]
	}
	h.kept = h.start + int64(len(text))
}

// firstNeeded returns the offset of the first text that may yet be edited.
func (h *held) firstNeeded() int64 {
	first := h.lastLine
	if h.keeping {
		first = min(first, h.kept)
	}
	return max(first, h.start)
}

func (h *held) edit(edits ...edit) { h.edits = append(h.edits, edits...) }

// release takes the text before an offset out, with its edits made. What it returns is valid until the next append.
func (h *held) release(upTo int64, edited *bytes.Buffer) []byte {
	if upTo == h.end() {
		h.keeping = false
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
