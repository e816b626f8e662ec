package assemble

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/repair"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// An arrival is a frame on its way into a stack.
type arrival struct {
	before, frame []byte
	dialect       *dialect.Dialect
	marked        bool // `at` or its like stands before it
}

// takeFrames reports whether the line held frames.
func (l *log) takeFrames(t *token.Token) bool {
	src := l.sources.withPrefix(t.Stream, t.Text[:t.Match.From])
	m, found := l.firstFrame(t, src)
	if !found {
		return false
	}
	before, span := t.Text[:m.From], t.Span
	next, more := repair.NextFrame(t.Text, m.End)
	if more && l.takePrefixedLines(t, repair.PrefixedLines(t.Text, m, next)) {
		return true
	}
	if l.sources.withPrefix(t.Stream, before) == nil {
		switch h, named := dialect.FindHeader(repair.TrimSeparators(before)); {
		case !more && isFoldNote(before):
			return false
		case more || named && (len(h.Message) == 0 || text.HasAnySuffix(before, "\t", "  ", "|")):
			// The line breaks were lost, so what precedes the frame is a line of its own.
			l.takeBetween(t, nil, before)
			before, span = nil, span.Blurred()
		case named, l.history.held == 0 && endsMessage(before, m):
			return false
		}
	}
	endsArray := more && text.HasSuffix(t.Text, ")]") // as Arrays.toString prints a stack
	for ; more; next, more = repair.NextFrame(t.Text, m.End) {
		span = t.Span.Blurred()
		between := t.Text[m.End:next.From]
		if len(repair.TrimSeparators(between)) == 0 {
			span = t.Piece(m.From, m.End, next.From).Span
		}
		l.takeBetween(t, l.takeFrame(t, l.sources.withPrefix(t.Stream, before), before, &m, span), between)
		m, span = next, t.Span.Blurred()
	}
	if l.takeLastFrame(t, before, m, span); endsArray && l.last != nil {
		l.last.spaced = true
	}
	return true
}

// takePrefixedLines takes the lines that start at these places in one, and reports whether there are several.
func (l *log) takePrefixedLines(t *token.Token, starts []int) bool {
	if len(starts) < 2 {
		return false
	}
	whole := *t // taking a line may change its token
	for i, end := range append(starts[1:], len(t.Text)) {
		line := whole.With(whole.Text[starts[i]:end])
		line.Locate()
		l.takeLine(&line)
	}
	return true
}

// firstFrame returns the first match in a line that counts as a frame. src has the prefix of the lexer's match.
func (l *log) firstFrame(t *token.Token, src *source) (m dialect.Match, found bool) {
	m = t.Match
	if l.isAnnotation(t) || m.Dialect == dialect.ClojureData && l.isQuoted(t.Text[:m.Start]) {
		return m, false
	}
	amongPrinted := src != nil && src.dialect == dialect.Printed && src.streak > 0
	if amongPrinted && m.Doubtful && m.Dialect == dialect.VSCode && dialect.NamesPackage(t.Text[m.Start:m.End]) {
		m.Dialect = dialect.Printed // the parentheses hold an odd file name, not an argument
	}
	const mostRefused = 256 // the grammars would take long over an endless line of code or prose
	next, refused := repair.NextFrame, 0
	for found = true; found && m.Doubtful && !l.admits(src, t.Text, m); src = nil {
		if refused++; refused == mostRefused {
			next = repair.NextPrinted
		}
		m, found = next(t.Text, m.End)
	}
	return m, found
}

// takeLastFrame takes the frame that ends a line, and any remark after it.
func (l *log) takeLastFrame(t *token.Token, before []byte, m dialect.Match, span trace.Span) {
	if m.Cut {
		l.holdFragment(t, before, t.Text, m)
		return
	}
	_, skipped := dialect.ParseSkipped(t.Text[m.End:])
	tail := t.Text[m.End+skipped:]
	if bytes.ContainsAny(tail, "\"]}`") { // it closes a cell or a list
		span = span.Blurred()
	}
	src := l.takeFrame(t, l.sources.withPrefix(t.Stream, before), before, &m, span)
	tail = repair.TrimSeparators(tail)
	if start, found := dialect.LocateStart(tail); found && !start.Doubtful && start.From == 0 {
		piece := t.With(tail)
		l.holdFragment(&piece, before, tail, start)
	} else if repair.IsLostLine(tail) {
		l.takeBetween(t, src, tail)
	}
}

// takeBetween takes text that shares a line with frames, as the lines that it once was.
func (l *log) takeBetween(t *token.Token, src *source, between []byte) {
	for line := range repair.LostLines(between) {
		piece := t.With(line)
		if src == nil || src.Stacks() == 0 {
			l.takeText(&piece)
		} else {
			l.onText(&piece, src, line)
		}
	}
}

// takeFrame adds one frame to the trace of its source. src is the open one with that prefix, if any.
func (l *log) takeFrame(t *token.Token, src *source, before []byte, m *dialect.Match, span trace.Span) *source {
	at := arrival{before: before, frame: t.Text[m.Start:m.End], dialect: m.Dialect, marked: m.From < m.Start}
	src = l.onFrame(t, src, &at)
	skipped, length := dialect.ParseSkipped(t.Text[m.End:])
	if length > 0 {
		src.Gap(skipped, false)
	}
	if src.hasOtherText(before, t.Text[m.End+length:]) {
		// What a layout adds, it adds to most frames. Anything else is a remark or other output, and must outlive the frame.
		if 2*src.withText < src.Len() {
			span = span.Blurred()
		}
		src.withText++
	}
	l.addFrame(src, &at, t.Value, span)
	if t.Count > 0 {
		l.addRepeat(src, 1, int(t.Count), span)
	}
	src.lastLine, l.last, l.adjacent = span.Line, src, true
	return src
}

// hasOtherText reports whether more than the source's prefix stands around a frame.
func (s *source) hasOtherText(before, after []byte) bool {
	return !text.IsBlank(after) || s.name.key == "" && !s.prefixVaries && !text.IsBlank(before) && (s.prefix.IsBlank() || prefix.HasWords(before))
}

// adopt returns the source of the latest frame, if this frame goes on from it under another prefix.
// Prefixes may hold counters, and are lost from some lines of a paste.
func (l *log) adopt(t *token.Token, at *arrival) *source {
	src := l.last
	if src == nil || src.name.stream != t.Stream || !l.adjacent && (!src.prefixVaries || src.lastLine < t.Span.Line-1) {
		return nil
	}
	own, other := src.name.key, l.sources.nameOf(t.Stream, at.before)
	lost := other.key == "" || own == "" || src.Len() == 1 && strings.HasSuffix(other.key, own)
	if !lost && !src.prefixVaries {
		return nil
	}
	for i := l.horizon(isPrefixed(t, other)); other.key != "" && i < l.history.next; i++ {
		if e := l.history.at(i); !e.used && e.mayHave(other) {
			return nil // it has lines of its own
		}
	}
	if own != "" || src.Len() == 1 { // else it is the end of a wrapped line that stands before this frame
		delete(l.sources.byName, src.name)
		l.sources.register(src, t.Stream, at.before)
	}
	return src
}
