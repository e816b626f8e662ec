package assemble

import (
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

func (s *sorter) takeCaption(r *carrier.Row, src *source, body []byte) bool {
	h, ok := row.ParseCaption(body)
	if !ok {
		return false
	}
	if src.strays > 0 {
		s.lookBack(r, src, nil)
	}
	if isReactors(h) {
		src.skipping, src.streak = longestMessage, 0
		return true
	}
	s.beginLinked(src, h, row.Indent(body), r.Span.Line)
	return true
}

// beginLinked starts the stack of a cause or of a suppressed throwable.
func (s *sorter) beginLinked(src *source, h row.Header, indent, line int) {
	const maxStacks, maxChainBytes = 20_000, 32 << 20
	if src.Stacks() == maxStacks || src.Bytes() > maxChainBytes && src.Stacks() > 1 {
		s.Warn(line, "a chain of causes is over the limit of 20,000 throwables or 32 MiB; it goes on as another trace")
		clues := src.Clues
		s.end(src)
		src.Clues, src.Clues.Line = clues, line
	}
	heading := trace.Heading{Role: trace.Cause, Type: string(h.Type), Message: string(h.Message)}
	switch h.Caption {
	case row.WrappedBy:
		src.Wrap(heading)
	case row.Suppressed:
		heading.Role = trace.Suppressed
		fallthrough
	default:
		src.Begin(heading, indent)
	}
	src.streak, src.full, src.spaced = 0, false, false
}

// Reactor prints its annotations as a suppressed throwable. The frames after them are the outer one's again.
func isReactors(h row.Header) bool {
	return h.Caption == row.Suppressed &&
		(text.HasSuffix(h.Type, "OnAssemblyException") || text.HasPrefix(h.Message, "The stacktrace has been enhanced by Reactor"))
}

func (s *source) skipAnnotation(body []byte) bool {
	s.skipping--
	if _, caption := row.ParseCaption(body); caption || row.IsLogged(body) && !text.Contains(body, "⇢") {
		s.skipping = 0
		return false
	}
	if text.HasAnySuffix(text.TrimRight(body), "Original Stack Trace:", "Stack trace:") {
		s.skipping = 0
	}
	return true
}

// inAnnotation reports whether a row with a frame in it is one of Reactor's annotations.
func (s *sorter) inAnnotation(r *carrier.Row) bool {
	if s.last == nil || s.last.skipping == 0 || s.ownerOf(r.Stream, r.Text) != s.last {
		return false
	}
	if text.HasPrefix(text.TrimLeft(s.last.prefix.Strip(r.Text)), "at ") {
		s.last.skipping = 0
	}
	return s.last.skipping > 0
}
