package assemble

import (
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/repair"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// holdFirstFrame holds a line of no open source that may be the first part of a frame, and which the filter may have let pass.
func (l *log) holdFirstFrame(t *token.Token) bool {
	if above := l.history.latest(); !t.Quiet && above != nil && !above.used && dialect.IsEclipseThreadLine(above.text) {
		if m, found := dialect.Eclipse.LocateStart(t.Text); found {
			return l.holdFragment(t, nil, t.Text, m)
		}
	}
	if l.history.held == 0 && !text.HasPrefix(text.TrimLeft(t.Text), "at ") {
		return false
	}
	m, found := dialect.LocateStart(t.Text)
	return found && !m.Doubtful && l.holdFragment(t, t.Text[:m.From], t.Text, m)
}

// onFrameStart holds a line of an open source that may be the first part of a frame.
func (l *log) onFrameStart(t *token.Token, src *source, body []byte) bool {
	m, found := src.dialect.LocateStart(body)
	if !found || prefix.HasWords(body[:m.From]) && !repair.IsRestOfJar(body[:m.From]) && m.Dialect != dialect.ClojureData {
		return false
	}
	if _, named := dialect.FindHeader(body); m.Doubtful && (named || src.isInterrupted()) {
		return false
	}
	before := t.Text[:len(t.Text)-len(body)]
	if len(before) == 0 {
		before = []byte(src.name.key)
	}
	return l.holdFragment(t, before, body, m)
}

// holdFragment leaves it to the next line whether a frame was wrapped or cut.
func (l *log) holdFragment(t *token.Token, before, line []byte, m dialect.Match) bool {
	if m.Dialect == dialect.ClojureData && l.isQuoted(line[:m.Start]) {
		return false
	}
	l.fragment.Start(t, before, line, m)
	l.adjacent = false
	return true
}

// joinFragment reports whether the line was more of the open fragment.
func (l *log) joinFragment(t *token.Token) bool {
	whole, joined := l.fragment.Join(t)
	if whole != nil {
		return l.takeFrames(whole)
	}
	if !joined {
		l.endFragment()
	}
	return joined
}

// endFragment reads a fragment that nothing went on from.
func (l *log) endFragment() {
	if !l.fragment.IsOpen() {
		return
	}
	t, before, marked := l.fragment.End()
	start, src := t.Text[t.Match.Start:], l.sources.withPrefix(t.Stream, before)
	expected := src != nil || l.history.held > 0 || text.HasSuffix(before, "\t")
	marked = marked || dialect.NamesPackage(start) && l.isInOverflow(src)
	switch {
	case len(start) == 0:
	case t.Match.Dialect.Wrapping.Suffices(start) && (text.Has(start, '(') || marked && expected):
		src = l.takeFrame(t, src, before, &t.Match, t.Span)
		l.warnOnce(src, t.Span.Line, "a frame is cut short; its file and line may be missing")
		l.adjacent = false
	case src == nil:
	case marked && !src.isInterrupted():
		l.addUnreadable(src, t.Span.Line, "a frame is cut short before its method, and counts as a gap")
	default:
		l.onStray(t, src, start)
	}
}

// isInOverflow reports whether a line stands among the frames of an overflow, or near its header. There a method's name alone is a frame.
func (l *log) isInOverflow(src *source) bool {
	if src != nil {
		return src.isOverflow()
	}
	return l.history.held > 0 && text.Contains(l.history.at(l.history.oldestHeld()).text, "StackOverflowError")
}
