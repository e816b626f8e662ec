package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A fragment is a frame that stops short. A mail client may have wrapped it, so the next row decides.
type fragment struct {
	open           bool
	text           []byte // from the frame's name on
	alone          int    // its length before any row was added
	rows           int
	prefix, stream []byte
	span           trace.Span
	dialect        dialect.Dialect
	marked         bool // `at` or a parenthesis shows that it is a frame
}

// takeFragment takes the start of a frame in an open source.
func (s *sorter) takeFragment(r *carrier.Row, src *source, body []byte) bool {
	m, found := dialect.LocateStart(body)
	if src.dialect == dialect.Eclipse {
		m, found = dialect.LocateEclipseStart(body)
		m.Weak = true
	}
	if !found || row.HasWords(body[:m.From]) && m.Dialect != dialect.ClojureData || m.Weak && src.strays > 0 {
		return false
	}
	if _, named := row.FindHeader(body); named && m.Weak {
		return false
	}
	piece := *r
	piece.Text = body
	prefix := r.Text[:len(r.Text)-len(body)]
	if len(prefix) == 0 {
		prefix = src.key()
	}
	return s.holdFragment(&piece, prefix, m)
}

func (s *sorter) holdFragment(r *carrier.Row, prefix []byte, m dialect.Match) bool {
	if m.Dialect == dialect.ClojureData {
		if s.followsAt(r.Text[:m.From]) {
			return false
		}
		prefix = beforeClojureTrace(prefix)
	}
	if m.Start == m.End { // a lone `at`: the next row is a frame without it
		return false
	}
	f := &s.fragment
	*f = fragment{
		open: true, text: append(f.text[:0], r.Text[m.Start:m.End]...), alone: m.End - m.Start,
		prefix: append(f.prefix[:0], prefix...), stream: append(f.stream[:0], r.Stream...),
		span: r.Span, dialect: m.Dialect, marked: m.From < m.Start || text.Has(r.Text[m.Start:m.End], '('),
	}
	s.adjacent = false
	return true
}

// beforeClojureTrace removes what opens the list of frames in Clojure's data, and is no part of a prefix.
func beforeClojureTrace(prefix []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimRight(prefix, " ["), []byte(":trace"))
}

// followsAt reports whether a vector in Clojure's data is the `:at` of a cause, which repeats a frame of the trace.
func (s *sorter) followsAt(before []byte) bool {
	for i := s.recent.next - 1; i >= max(s.recent.first, s.recent.next-2) && !row.HasWords(before); i-- {
		before = s.recent.at(i).text
	}
	return text.HasSuffix(text.TrimRight(before), ":at")
}

func (s *sorter) followsEclipseThread() bool {
	above := s.recent.latest()
	return above != nil && !above.used && text.HasSuffix(text.TrimRight(above.text), ")") && (text.Contains(above.text, "] (Suspended") || text.Contains(above.text, "(id="))
}

// joinFragment reports whether the row was the rest of the open fragment.
func (s *sorter) joinFragment(r *carrier.Row) bool {
	const maxRows = 6
	f := &s.fragment
	rest := f.bodyOf(r.Text)
	if f.rows++; f.rows > maxRows || !bytes.Equal(r.Stream, f.stream) || !f.goesOnWith(rest) {
		s.flushFragment()
		return false
	}
	if len(rest) == 0 {
		return true
	}
	if f.lostSpaceBefore(rest) {
		f.text = append(f.text, ' ')
	}
	f.text = append(f.text, rest...)
	joined := f.row()
	if m, found := dialect.Locate(joined.Text); found && !m.Cut && m.Start == len(joined.Text)-len(f.text) {
		f.open, joined.Record = false, r.Record
		return s.takeFrames(&joined)
	}
	if _, named := row.FindHeader(rest); named || text.Has(rest, ' ') && f.dialect != dialect.Eclipse || row.IsMarkup(rest) || !row.HasWords(rest) && !text.IsDigit(rest[0]) {
		s.flushFragment()
		return false
	}
	return true
}

func (f *fragment) lostSpaceBefore(rest []byte) bool {
	switch f.dialect {
	case dialect.ClojureData:
		return true
	case dialect.Eclipse:
		return text.HasAnySuffix(f.text, ",", ":", " not") || text.HasSuffix(f.text, ")") && rest[0] != '.'
	}
	return text.HasAnySuffix(f.text, "Native", "Unknown") && text.HasAnyPrefix(rest, "Method", "Source")
}

func (f *fragment) bodyOf(line []byte) []byte {
	if key := row.AppendKey(nil, f.prefix, row.MaxKey); bytes.Equal(row.AppendKey(nil, line, len(key)), key) {
		var prefix row.Prefix
		prefix.Learn(f.prefix)
		line = prefix.Strip(line)
	}
	return text.Trim(line)
}

// goesOnWith tells the rest of a frame from the start of the next.
func (f *fragment) goesOnWith(rest []byte) bool {
	if text.HasPrefix(rest, "at ") || string(rest) == "at" || text.HasAnyPrefix(rest, "..", "…", "[") {
		return false
	}
	open := bytes.IndexByte(rest, '(')
	if open < 0 {
		return true
	}
	if f.dialect == dialect.Eclipse { // which has two pairs of parentheses, so only an unfinished signature goes on
		return !text.HasAnySuffix(f.text, ":", " not") && (!text.HasSuffix(f.text, ")") || !text.IsUpper(rest[0]))
	}
	if text.Has(f.text, '(') {
		return text.Has(rest[:open], ')')
	}
	return !dialect.NamesMethod(f.text) || !dialect.NamesMethod(rest[:open])
}

func (f *fragment) row() carrier.Row {
	line := bytes.Clone(f.prefix)
	if f.dialect == dialect.Printed {
		line = append(line, "\tat "...)
	}
	return carrier.Row{Text: append(line, f.text...), Span: f.span.Blurred(), Stream: bytes.Clone(f.stream)}
}

// flushFragment reads a fragment that nothing continued.
func (s *sorter) flushFragment() {
	f := &s.fragment
	if !f.open {
		return
	}
	f.open, f.text = false, f.text[:f.alone]
	r := f.row()
	src := s.find(s.nameOf(f.stream, f.prefix))
	switch located := text.Has(f.text, '('); {
	case f.dialect == dialect.Eclipse && text.Contains(f.text, ") l"):
		s.takeFrame(&r, src, f.prefix, dialect.Match{Dialect: f.dialect, Start: len(f.prefix), End: len(r.Text)}, f.span)
	case f.dialect == dialect.Eclipse && src != nil && src.strays == 0:
		s.warnOnce(src, f.span.Line, "a frame could not be read, and counts as a gap")
		src.Gap(1, false)
	case f.dialect == dialect.Eclipse:
	case located || f.marked && dialect.NamesMethod(f.text) && (src != nil || s.recent.held > 0 || text.HasSuffix(f.prefix, "\t")):
		m := dialect.Match{Start: len(r.Text) - len(f.text), End: len(r.Text)}
		src = s.takeFrame(&r, src, r.Text[:len(f.prefix)], m, f.span)
		s.warnOnce(src, f.span.Line, "a frame is cut short; its file and line may be missing")
		s.adjacent = false
	case src == nil:
	case f.marked && src.strays == 0:
		s.warnOnce(src, f.span.Line, "a frame is cut short before its method, and counts as a gap")
		src.Gap(1, false)
	default:
		s.stray(&r, src, f.text)
	}
}
