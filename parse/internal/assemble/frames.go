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
	switch {
	case r.Literal || r.Quiet && !s.followsFrame(r):
		s.takeOther(r)
	case r.Copies == 0 && s.follow(r.Stream, r.Text, r.Span), s.takeFrames(r):
	default:
		s.takeOther(r)
	}
}

// followsFrame reports whether a row is its source's next after a frame, and no logger's.
// Such a row is read in full whatever the gate made of it, so that a form the gate does not know cannot lose a frame.
func (s *sorter) followsFrame(r *carrier.Row) bool {
	if len(s.sources) == 0 {
		return false
	}
	src := s.ownerOf(r.Stream, r.Text)
	return src != nil && src.strays == 0 && !row.StartsWithTime(src.prefix.Strip(r.Text))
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
	m, prefix, src, found := s.firstFrame(r)
	if !found {
		return false
	}
	next, more := locateFrom(r.Text, m.End)
	span := r.Span
	if src == nil {
		switch h, named := row.FindHeader(trimSeparators(prefix)); {
		case !more && text.Contains(prefix, foldsWords):
			return false
		case more || named && (len(h.Message) == 0 || text.HasAnySuffix(prefix, "\t", "  ", "|")):
			// The line breaks were lost, so what precedes the frame is a row of its own.
			s.takeText(r, nil, r.Text[:m.From])
			prefix, src, span = nil, s.find(r.Stream), span.Blurred()
		case named, s.recent.held == 0 && endsMessage(prefix, m):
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

// firstFrame returns the first match in a row that counts as a frame, with its prefix and the open source that has it, if any.
func (s *sorter) firstFrame(r *carrier.Row) (m dialect.Match, prefix []byte, src *source, found bool) {
	if m, found = dialect.Locate(r.Text); !found || s.inAnnotation(r) {
		return m, nil, nil, false
	}
	if prefix = r.Text[:m.From]; m.Dialect == dialect.ClojureData {
		found, prefix = !s.followsAt(prefix), beforeClojureTrace(prefix)
	}
	src = s.find(s.nameOf(r.Stream, prefix))
	amongPrinted := src != nil && src.dialect == dialect.Printed && src.streak > 0
	if amongPrinted && m.Weak && m.Dialect == dialect.VSCode && dialect.NamesPackage(r.Text[m.Start:m.End]) {
		m.Dialect = dialect.Printed // the parentheses hold an odd file name, not an argument
	}
	for found && m.Weak && !s.admits(src, prefix, r.Text[m.Start:m.End], m) {
		m, found = locateFrom(r.Text, m.End)
		prefix, src = r.Text[:m.From], nil
	}
	return m, prefix, src, found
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
