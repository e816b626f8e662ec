package assemble

import (
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// takeLine finds the source of a line, and hands it to that source's machine.
func (l *log) takeLine(t *token.Token) {
	if l.fragment.IsOpen() && l.joinFragment(t) {
		return
	}
	if t.Value != nil { // a frame that was never text
		l.takeFrame(t, l.sources.withPrefix(t.Stream, nil), nil, &dialect.Match{Dialect: dialect.Printed}, t.Span)
	} else if t.Kind != token.Frame || !l.takeFrames(t) {
		l.takeText(t)
	}
}

// takeText takes a line that holds no frame.
func (l *log) takeText(t *token.Token) {
	src := l.sources.ownerOf(t.Stream, t.Text)
	if src == nil && l.adjacent && l.last.prefixVaries && l.last.name.stream == t.Stream {
		src = l.last
	}
	var body []byte
	if src != nil {
		body = src.prefix.Strip(t.Text)
		// The line after a frame is read in full, so that a form that the filter does not know cannot lose a frame.
		if t.Quiet && !src.isInterrupted() && !prefix.StartsWithTime(body) {
			t.Quiet = false
			t.Locate()
			l.takeLine(t)
			return
		}
	}
	l.adjacent = false
	switch {
	case l.last != nil && l.takeChatty(t):
	case src != nil:
		src.lastLine = t.Span.Line
		l.onText(t, src, body)
	case l.last != nil && l.takeRemark(t):
	case !l.holdFirstFrame(t):
		l.remember(t, t.Text, 0)
	}
}

// takeChatty takes logcat's line for copies of the latest frame. It has a prefix of its own.
func (l *log) takeChatty(t *token.Token) bool {
	copies, ok := dialect.ParseChatty(t.Text)
	if ok && l.last.streak > 0 {
		l.addRepeat(l.last, 1, copies, t.Span)
		return true
	}
	return false
}

// takeRemark takes an elision or a caption that somebody typed into a paste without the prefix of the other lines.
func (l *log) takeRemark(t *token.Token) bool {
	const reach = 3
	src, line := l.last, t.Text
	if len(line) < 2 || [2]byte(line) == src.prefix.Opener || text.IsDigit(line[0]) || len(l.sources.all) > 1 || src.isInterrupted() ||
		t.Span.Line-src.lastLine > reach || src.name.stream != t.Stream || text.Contains(line, " | ") || isFoldNote(line) {
		return false
	}
	if !l.onCaption(t, src, line) && !l.onMarker(t, src, line) {
		return false
	}
	src.lastLine = t.Span.Line
	return true
}

func isFoldNote(body []byte) bool { return text.Contains(body, dialect.FoldNote) }

// isAside reports whether a line above frames is no part of the log or the trace.
func isAside(body []byte) bool { return text.IsMarkup(body) || isFoldNote(body) }

// takeStructure takes a part of a structured trace. Its record is a log of its own, with one source.
func (l *log) takeStructure(t *token.Token) {
	src := l.sources.withPrefix(t.Stream, nil)
	if src == nil {
		src = l.open(t.Stream, nil, t.Span.Line)
	}
	switch value := t.Value.(type) {
	case dialect.Header:
		if value.Caption != dialect.NoCaption && src.Stacks() > 0 {
			l.beginLinked(src, value, int(t.Count), t.Span.Line)
			return
		}
		l.begin(t, src, t.Span.Line, nil, nil)
		src.Begin(headingOf(value), 0)
	case dialect.Thread:
		l.beginThread(t, src, value, t.Span.Line, nil, nil)
		l.placeInDump(src, value)
	case dialect.Marker:
		if src.Stacks() == 0 {
			l.close(src)
			return
		}
		l.addMarker(src, value, t.Span)
	}
	src.resume()
}
