package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/repair"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A state is where a source stands in its trace. Only the source's own lines move it, without their prefix.
// From any state, a caption leads to afterHeader, `... N more` to complete, and a long silence ends the trace.
type state uint8

const (
	// unopened has no trace yet.
	//
	//	frame → inFrames, after looking back for a header
	unopened state = iota

	// afterHeader follows `Caused by: java.io.IOException: closed`.
	//
	//	frame → inFrames; other text → inMessage
	afterHeader

	// inMessage follows more lines of that message.
	//
	//	frame → inFrames, after looking back: the text may have held another header; 200 lines end the trace
	inMessage

	// inFrames follows `at shop.Order.total(Order.java:77)`, a lock, an elision or a blank line.
	//
	//	frame → inFrames, of another trace if the stack had reached its bottom; other text → interrupted
	//	`Suppressed: …OnAssemblyException` → inAnnotation; `Java frames:` → beforeJavaFrames
	inFrames

	// interrupted follows a stray line, such as `10:00:01 INFO tick`.
	//
	//	frame → inFrames, after looking back: of this trace, or of the next; 8 more stray lines end the trace
	interrupted

	// complete follows `... 12 more`.
	//
	//	frame → inFrames, after looking back: somebody typed that line, or this is the next trace; other text → interrupted
	complete

	// inAnnotation follows Reactor's `*__checkpoint ⇢ Handler`. The frames after it are the outer throwable's again.
	//
	//	`Original Stack Trace:`, `at …`, a logger's line or 200 lines → inFrames
	inAnnotation

	// beforeJavaFrames follows an hs_err file's `Java frames:`, which lists again what stood among the native frames.
	//
	//	frame → inFrames, in place of those so far
	beforeJavaFrames
)

// A machine is what a source knows about its present trace.
type machine struct {
	state   state
	strays  int  // lines that were not of the trace, since it entered its state
	spaced  bool // a blank line, a code fence or the end of an array has come since the last frame
	streak  int  // frames in a row
	dialect *dialect.Dialect

	interruptions interruptions
	withText      int           // frames with other text in their lines
	worded        trace.Heading // the line above its bare frames, if that may be a header
	namedBelow    bool          // its type is from the line below its frames
	dump          *dump
	duplicate     bool // its dump has listed the thread before
	repeatsBelow  bool // a marker has said that the frames after it repeat
	full          bool
	warned        bool
}

// isInterrupted reports whether stray lines have come since the last that belonged to the trace.
func (s *source) isInterrupted() bool { return s.state == interrupted || s.state == inMessage }

// resume enters the state that follows from the stack alone.
func (s *source) resume() {
	s.strays = 0
	switch {
	case s.Ended():
		s.state = complete
	case s.Len() == 0:
		s.state = afterHeader
	default:
		s.state = inFrames
	}
}

// onFrame returns the source that a frame belongs to, ready for it. src is the one with its prefix, if any.
func (l *log) onFrame(t *token.Token, src *source, at *arrival) *source {
	if src != nil {
		src.prefixVaries = false
	} else if src = l.adopt(t, at); src == nil {
		src = l.open(t.Stream, at.before, t.Span.Line)
	}
	switch src.state {
	case unopened, inMessage, interrupted, complete:
		l.lookBack(t, src, at)
	case inFrames:
		if (src.spaced || src.Stack().Role == trace.Bare) && src.isOverBefore(at) || src.endsListBefore(at, t.Span.Line) {
			l.beginBare(t, src, nil, at)
		}
	case beforeJavaFrames:
		src.Restart()
	case afterHeader, inAnnotation:
	}
	if src.spaced {
		src.streak = 0
	}
	src.state, src.strays, src.spaced = inFrames, 0, false
	return src
}

// onText takes a line of the source that holds no frame.
func (l *log) onText(t *token.Token, src *source, body []byte) {
	l.adjacent = false
	switch {
	case src.state == inAnnotation && src.skipAnnotation(body):
	case t.Quiet && prefix.StartsWithTime(body):
		l.onStray(t, src, body)
	case string(text.Trim(body)) == "at" && l.onFrameStart(t, src, body):
	case text.IsMarkup(body):
		src.spaced = true
		if src.isInterrupted() {
			l.remember(t, body, src.id)
		}
	case isFoldNote(body):
	case l.onCaption(t, src, body), src.onDetail(body), l.onMarker(t, src, body):
	case src.streak > 0 && repair.IsRestOfJar(body):
	case l.onFrameStart(t, src, body), l.onUnreadable(t, src, body):
	default:
		l.onStray(t, src, body)
	}
}

func (l *log) onStray(t *token.Token, src *source, body []byte) {
	if src.strays <= 1 && src.Len() > 0 && !src.spaced && !src.Ended() && repair.IsPieceOfFrame(body) {
		l.warnOnce(src, t.Span.Line, "a line among the frames looks like part of one, and was not read; the lines may have been wrapped")
	}
	e := l.remember(t, body, src.id)
	if e.header && src.state == inFrames && src.Stack().Role == trace.Bare {
		src.nameFromBelow(e, body)
	}
	limit := token.Patience
	src.state, src.strays, src.streak = interrupted, src.strays+1, 0
	if src.Len() == 0 && !src.Ended() {
		src.state, limit = inMessage, token.LongestMessage
	}
	if src.strays > limit {
		l.close(src)
	}
}

func (l *log) onCaption(t *token.Token, src *source, body []byte) bool {
	h, ok := dialect.ParseCaption(body)
	if !ok {
		return false
	}
	if src.isInterrupted() {
		l.lookBack(t, src, nil)
	}
	if h.IsReactors() {
		src.state, src.streak = inAnnotation, 0
	} else {
		l.beginLinked(src, h, text.Indent(body), t.Span.Line)
	}
	return true
}

func (s *source) skipAnnotation(body []byte) bool {
	_, caption := dialect.ParseCaption(body)
	other := caption || prefix.IsLogged(body) && !text.Contains(body, "⇢")
	s.strays++
	if other || s.strays == token.LongestMessage || text.HasAnySuffix(text.TrimRight(body), "Original Stack Trace:", "Stack trace:") {
		s.resume()
	}
	return !other
}

// onDetail takes the lines that dumps print among a thread's frames. A state there is that of the next thread.
func (s *source) onDetail(body []byte) bool {
	if s.isInterrupted() {
		return false
	}
	d, ok := s.dialect.ParseAside(body)
	if !ok {
		d, ok = dialect.ParseDetail(body)
	}
	if !ok || d.State != "" {
		return false
	}
	if d.Restarts {
		s.state = beforeJavaFrames
	}
	s.addDetail(d)
	return true
}

func (l *log) onMarker(t *token.Token, src *source, body []byte) bool {
	m, ok := dialect.ParseMarker(body)
	if !ok || dialect.IsHeader(body) {
		return false
	}
	switch {
	case m.Kind == dialect.Shared && src.isInterrupted():
		l.lookBack(t, src, nil)
	case src.isInterrupted() && !l.onlyProseAbove(src):
		return false
	case src.Len() == 0 && m.Kind == dialect.Gap && text.IsName(text.TrimLeft(body)[0]):
		return false // the message goes on
	}
	l.addMarker(src, m, t.Span)
	if src.state == inFrames || src.state == afterHeader {
		src.resume()
	}
	return true
}

// onlyProseAbove reports whether the source's stray lines are a remark or two, which an elision may go on from.
func (l *log) onlyProseAbove(src *source) bool {
	h := &l.history
	for i, left := h.next-1, src.strays; i >= h.first && left > 0; i-- {
		if e := h.at(i); e.owner == src.id && !text.IsMarkup(e.text[e.body:]) {
			if _, thread := dialect.ParseThread(e.text[e.body:]); e.held || thread || prefix.IsLogged(e.text[e.body:]) {
				return false
			}
			left--
		}
	}
	return src.strays <= 2
}

// onUnreadable leaves a gap for a line among frames that starts as one, but that no dialect knows.
func (l *log) onUnreadable(t *token.Token, src *source, body []byte) bool {
	body = text.TrimLeft(body)
	if src.isInterrupted() || src.spaced || src.Ended() || !text.HasPrefix(body, "at ") || bytes.Count(body, []byte(" ")) > 3 || dialect.IsHeader(body) {
		return false
	}
	if !text.Contains(body, "Coroutine boundary") { // which is no call
		l.addUnreadable(src, t.Span.Line, "a frame could not be read, and counts as a gap")
	}
	return true
}
