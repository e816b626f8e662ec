package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

func (s *sorter) take(r *carrier.Row) {
	if s.fragment.open && s.joinFragment(r) {
		return
	}
	if r.Quiet || r.Literal || (r.Copies > 0 || !s.follow(r.Stream, r.Text, r.Span)) && !s.takeFrames(r) {
		s.takeOther(r)
	}
}

func (s *sorter) sighted(src *source, line int) {
	src.lastLine, src.spaced = line, false
	s.last, s.adjacent = src, true
}

// takeFrames reports whether the row held frames.
func (s *sorter) takeFrames(r *carrier.Row) bool {
	if text.HasLink(r.Text) {
		r.Text, r.Raw = text.Clean(r.Text), false
	}
	m, found := dialect.Locate(r.Text)
	if !found || s.inAnnotation(r) {
		return false
	}
	prefix := r.Text[:m.From]
	if m.Dialect == dialect.ClojureData {
		if s.followsAt(prefix) {
			return false
		}
		prefix = bytes.TrimSuffix(bytes.TrimRight(prefix, " ["), []byte(":trace"))
	}
	src := s.find(s.nameOf(r.Stream, prefix))
	if m.Weak && m.Dialect == dialect.VSCode && src != nil && src.dialect == dialect.Printed && src.streak > 0 && dialect.NamesPackage(r.Text[m.Start:m.End]) {
		m.Dialect = dialect.Printed // the parentheses hold an odd file name, not an argument
	}
	for m.Weak && !s.admits(src, prefix, r.Text[m.Start:m.End], m) {
		if m, found = locateFrom(r.Text, m.End); !found {
			return false
		}
		prefix, src = r.Text[:m.From], nil
	}
	next, more := locateFrom(r.Text, m.End)
	if !more && text.Contains(prefix, foldsWords) {
		return false
	}
	span := r.Span
	if src == nil && (more || len(prefix) > len("Error")) {
		switch h, named := row.FindHeader(trimSeparators(prefix)); {
		case more || named && (len(h.Message) == 0 || text.HasAnySuffix(prefix, "\t", "  ", "|")):
			// The line breaks were lost, so what precedes the frame is a row of its own.
			s.takeText(r, nil, r.Text[:m.From])
			prefix, src = nil, s.find(r.Stream)
			span = span.Blurred()
		case named:
			return false
		}
	}
	if more {
		s.takeCollapsed(r, prefix, m, next)
	} else {
		s.takeLast(r, src, prefix, m, span)
	}
	return true
}

// admits reports whether a doubtful frame is in the company of others, or directly below a header.
func (s *sorter) admits(src *source, prefix, frame []byte, m dialect.Match) bool {
	if src != nil && src.strays == 0 {
		return src.dialect == m.Dialect || src.Len() == 0
	}
	if m.Dialect != dialect.Printed {
		return s.isThirdOfAKind(prefix, m.Dialect, frame)
	}
	above := s.recent.latest()
	if m.From == m.Start && !m.Cut || above == nil || !above.held && string(text.Trim(above.text)) != "at" {
		return false
	}
	_, named := row.FindHeader(prefix)
	return !named && above.startsWith(above.stream, row.AppendKey(nil, prefix, row.MaxKey))
}

// isThirdOfAKind reports whether this row and the two above it are all typical of a debugger that prints nothing but names.
func (s *sorter) isThirdOfAKind(prefix []byte, d dialect.Dialect, frame []byte) bool {
	q := &s.recent
	if q.next-q.first < 2 || len(text.Trim(prefix)) > 0 || !dialect.IsTypical(d, frame) {
		return false
	}
	for i := q.next - 2; i < q.next; i++ {
		above := text.Trim(q.at(i).text)
		if m, found := dialect.Locate(above); q.at(i).used || !found || m.Dialect != d || m.End-m.Start < len(above) || !dialect.IsTypical(d, above) {
			return false
		}
	}
	return true
}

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

// takeLast takes the frame that ends a row, and any remark after it.
func (s *sorter) takeLast(r *carrier.Row, src *source, prefix []byte, m dialect.Match, span trace.Span) {
	if m.Cut {
		s.holdFragment(r, prefix, m)
		return
	}
	_, skipped := row.ParseSkipped(r.Text[m.End:])
	tail := r.Text[m.End+skipped:]
	if len(tail) > 0 && len(text.Trim(tail)) > 0 && bytes.ContainsAny(tail, `"]}`+"`") { // it closes a cell or a list
		span = span.Blurred()
	}
	src = s.takeFrame(r, src, prefix, m, span)
	if len(prefix) == m.From && m.From < m.Start && m.Dialect == dialect.Printed && src.lead.Match(r.Text) != m.Start {
		src.lead.Learn(r.Text[:m.Start])
	}
	if tail = trimSeparators(tail); len(tail) == 0 {
		return
	}
	if start, found := dialect.LocateStart(tail); found && !start.Weak && start.From == 0 {
		piece := carrier.Row{Text: tail, Span: span.Blurred(), Stream: r.Stream}
		s.holdFragment(&piece, prefix, start)
		return
	}
	// Layouts may add text of their own to every row, so most tails mean nothing.
	h, named := row.FindHeader(tail)
	if _, marker := row.ParseMarker(tail); marker || named && h.Sure || row.StartsWithCaption(tail) || rowLength(tail) < len(tail) {
		s.takeText(r, src, tail)
	}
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

// takeFrame adds one frame to the trace of its source, which is src if the caller knows it.
func (s *sorter) takeFrame(r *carrier.Row, src *source, prefix []byte, m dialect.Match, span trace.Span) *source {
	frame := r.Text[m.Start:m.End]
	if src == nil {
		src = s.find(s.nameOf(r.Stream, prefix))
	}
	if src != nil {
		src.shifting = false
	}
	if src == nil || src.strays > 0 || src.Ended() {
		src = s.settle(r, src, prefix, frame, m.Dialect)
	}
	if skipped, length := row.ParseSkipped(r.Text[m.End:]); length > 0 {
		src.Gap(skipped, false)
	}
	if m.Dialect == dialect.Grails {
		frame = src.resolveDitto(frame)
	}
	s.addFrame(src, frame, m.Dialect, span)
	if r.Copies > 0 {
		s.repeat(src, 1, r.Copies, span)
	}
	s.sighted(src, span.Line)
	return src
}
