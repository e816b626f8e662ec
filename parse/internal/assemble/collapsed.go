package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// locateFrom finds the next frame from a position on. It looks nearby first, so that a row of many frames takes linear time.
func locateFrom(b []byte, from int) (dialect.Match, bool) {
	const shortestFrame = len("a.b(:1)")
	for window := 1024; len(b)-from >= shortestFrame; window *= 4 {
		rest := text.Head(b[from:], window)
		whole := len(rest) == len(b)-from
		if m, found := dialect.Locate(rest); found && (whole || m.End < window/2) {
			m.From, m.Start, m.End = m.From+from, m.Start+from, m.End+from
			return m, m.End > from
		}
		if whole {
			break
		}
	}
	return dialect.Match{}, false
}

// takeCollapsed takes a row of several frames, with whatever lies between them.
func (s *sorter) takeCollapsed(r *carrier.Row, prefix []byte, m, next dialect.Match) {
	for more := true; more; {
		span := r.Span.Blurred()
		between := r.Text[m.End:next.From]
		if len(trimSeparators(between)) == 0 {
			span = r.Piece(m.From, m.End, next.From).Span
		}
		src := s.takeFrame(r, nil, prefix, m, span)
		s.takeText(r, src, between)
		m = next
		next, more = locateFrom(r.Text, m.End)
	}
	s.takeLast(r, nil, prefix, m, r.Span.Blurred())
}

// takeText takes text that shares a row with frames. It may be several rows itself.
func (s *sorter) takeText(r *carrier.Row, src *source, between []byte) {
	for between = trimSeparators(between); len(between) > 0; {
		end := rowLength(between)
		words, _, _ := bytes.Cut(between[:end], []byte(foldsWords))
		piece := carrier.Row{Text: trimSeparators(words), Span: r.Span.Blurred(), Stream: r.Stream, Record: r.Record}
		if src == nil || src.Stacks() == 0 {
			s.takeOther(&piece)
		} else {
			s.takeBody(&piece, src, piece.Text)
		}
		between = trimSeparators(between[end:])
	}
}

// rowLength finds where the first row ends in text that has lost its line breaks.
func rowLength(b []byte) int {
	if length := sharedLength(b); length > 0 {
		return length
	}
	for i := 1; i < len(b); i++ {
		if row.StartsWithCaption(b[i:]) || b[i-1] != '.' && i+4 < len(b) && text.HasPrefix(b[i:], "... ") && text.IsDigit(b[i+4]) {
			return i
		}
	}
	return len(b)
}

// sharedLength measures a `... 12 more` at the start of b.
func sharedLength(b []byte) int {
	if !text.HasPrefix(b, "... ") {
		return 0
	}
	digits := text.Skip(b, len("... "), text.IsDigit)
	for _, words := range []string{" more ", " common frames omitted "} {
		if text.HasPrefix(b[digits:], words) && !text.HasAnyPrefix(b[digits+len(words):], "lines", "frames", "times", "of ") {
			return digits + len(words)
		}
	}
	return 0
}

func trimSeparators(b []byte) []byte {
	isSeparator := func(c byte) bool { return text.IsSpace(c) || c == '|' || c == ',' }
	b = b[text.Skip(b, 0, isSeparator):]
	return b[:text.SkipBack(b, len(b), isSeparator)]
}
