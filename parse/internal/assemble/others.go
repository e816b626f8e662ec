package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// patience is how many stray rows of its own source a trace outlasts.
const patience = 8

// takeOther takes a row that holds no frame.
func (s *sorter) takeOther(r *carrier.Row) {
	adjacent := s.adjacent
	s.adjacent = false
	if len(s.sources) == 0 {
		s.takeLoose(r)
		return
	}
	if copies, ok := row.ParseChatty(r.Text); ok && s.last != nil && s.last.strays == 0 && s.last.streak > 0 {
		s.repeat(s.last, 1, copies, r.Span)
		return
	}
	src := s.ownerOf(r.Stream, r.Text)
	if src == nil && adjacent && s.last.shifting && bytes.Equal(s.last.stream(), r.Stream) {
		src = s.last // its prefix is different in every row
	}
	if src == nil {
		if !s.takeRemark(r) {
			s.takeLoose(r)
		}
		return
	}
	src.lastLine = r.Span.Line
	s.takeBody(r, src, src.prefix.Strip(r.Text))
}

// takeRemark takes an elision or a caption that somebody typed into a paste without the prefix of the other rows.
func (s *sorter) takeRemark(r *carrier.Row) bool {
	src := s.last
	if !s.mayBeRemark(r.Text, r.Span.Line) || !bytes.Equal(src.stream(), r.Stream) || text.Contains(r.Text, " | ") {
		return false
	}
	if !s.takeCaption(r, src, r.Text) && !s.takeMarker(r, src, r.Text) {
		return false
	}
	src.lastLine = r.Span.Line
	return true
}

func (s *sorter) mayBeRemark(line []byte, number int) bool {
	const reach = 3
	src := s.last
	return src != nil && len(line) > 1 && (line[0] != src.opener[0] || line[1] != src.opener[1]) &&
		len(s.sources) == 1 && src.strays == 0 && number-src.lastLine <= reach && !text.IsDigit(line[0])
}

// takeLoose takes a row of a source that has no open trace.
func (s *sorter) takeLoose(r *carrier.Row) {
	if !r.Quiet && s.followsEclipseThread() {
		if m, found := dialect.LocateEclipseStart(r.Text); found && s.holdFragment(r, nil, m) {
			return
		}
	}
	if m, found := s.cutFirstFrame(r.Text); !found || !s.holdFragment(r, r.Text[:m.From], m) {
		s.remember(r, r.Text, 0)
	}
}

// cutFirstFrame finds a frame in a loose row that stops before its parenthesis, and which the gate may so have left unmarked.
func (s *sorter) cutFirstFrame(line []byte) (dialect.Match, bool) {
	if s.recent.held == 0 && !text.HasPrefix(text.TrimLeft(line), "at ") {
		return dialect.Match{}, false
	}
	m, found := dialect.LocateStart(line)
	return m, found && !m.Weak
}

// takeBody takes a row of an open source, without its prefix.
func (s *sorter) takeBody(r *carrier.Row, src *source, body []byte) {
	s.adjacent = false
	switch {
	case src.skipping > 0 && src.skipAnnotation(body):
	case src.strays > 0 && row.StartsWithTime(body) && r.Quiet:
		s.stray(r, src, body)
	case row.IsMarkup(body):
		if src.spaced = true; src.strays > 0 {
			s.remember(r, body, src.id)
		}
	case s.takeCaption(r, src, body), s.takeDetail(src, body), s.takeMarker(r, src, body), s.takeFragment(r, src, body), s.takeUnreadable(r, src, body):
	default:
		s.stray(r, src, body)
	}
}

func (s *sorter) stray(r *carrier.Row, src *source, body []byte) {
	if text.Contains(body, foldsWords) {
		return
	}
	if src.strays <= 1 && src.Len() > 0 && !src.spaced && !src.Ended() && isShard(body) {
		s.warnOnce(src, r.Span.Line, "a row among the frames looks like part of one, and was not read; the lines may have been wrapped")
	}
	s.remember(r, body, src.id)
	s.count(src)
}

// count notes one more stray row. A cause that has no frames yet may have a long message.
func (s *sorter) count(src *source) {
	src.strays++
	src.streak = 0
	if src.strays > patience && (src.Len() > 0 || src.Ended() || src.strays > longestMessage) {
		s.close(src)
	}
}

// foldsWords start the diagnoses that `whyloop fold` writes into a log.
const foldsWords = "[whyloop] "

// isAside reports whether a row above frames is no part of the log or the trace.
func isAside(body []byte) bool { return row.IsMarkup(body) || text.Contains(body, foldsWords) }

// takeDetail takes the rows that dumps print among a thread's frames.
func (s *sorter) takeDetail(src *source, body []byte) bool {
	if src.strays > 0 {
		return false
	}
	if src.dialect == dialect.CrashLog {
		body = text.TrimLeft(body)
		src.replace = src.replace || text.HasPrefix(body, "Java frames:")
		return text.HasAnyPrefix(body, "Java frames:", "V  ", "C  ", "v  ")
	}
	if src.dialect == dialect.Eclipse && text.HasAnySuffix(text.TrimRight(body), "method]", "available]") && !text.Has(body, '(') {
		return true // the flags of the frame above, wrapped
	}
	if lock, ok := row.ParseLock(body); ok {
		src.addLock(lock)
		return true
	}
	return src.Stack().Role == trace.Thread && row.IsThreadDetail(body)
}

func (s *sorter) takeMarker(r *carrier.Row, src *source, body []byte) bool {
	m, ok := row.ParseMarker(body)
	if !ok || text.Contains(body, foldsWords) {
		return false
	}
	if _, named := row.FindHeader(body); named {
		return false
	}
	if _, thread := row.ParseThread(body); thread {
		return false
	}
	switch {
	case m.Kind == row.Shared && src.strays > 0:
		s.lookBack(r, src, nil)
	case src.strays > 0 && !s.onlyProseAbove(src):
		return false
	case src.Len() == 0 && m.Kind == row.Gap && text.IsName(text.TrimLeft(body)[0]):
		return false // the message goes on
	}
	s.mark(src, m, r.Span)
	return true
}

// takeUnreadable leaves a gap for a row among frames that starts as one, but that no dialect knows.
func (s *sorter) takeUnreadable(r *carrier.Row, src *source, body []byte) bool {
	if body = text.TrimLeft(body); src.strays > 0 || src.spaced || src.Ended() || !text.HasPrefix(body, "at ") {
		return false
	}
	if _, named := row.FindHeader(body); named || bytes.Count(body, []byte(" ")) > 3 {
		return false
	}
	if !text.Contains(body, "Coroutine boundary") { // which is no call
		s.warnOnce(src, r.Span.Line, "a frame could not be read, and counts as a gap")
		src.Gap(1, false)
		src.streak = 0
	}
	return true
}

// onlyProseAbove reports whether the source's strays are a remark or two, which an elision may go on from.
func (s *sorter) onlyProseAbove(src *source) bool {
	q := &s.recent
	for i, left := q.next-1, src.strays; i >= q.first && left > 0; i-- {
		if e := q.at(i); e.owner == src.id && !row.IsMarkup(e.text[e.body:]) {
			if _, thread := row.ParseThread(e.text[e.body:]); e.held || thread || row.IsLogged(e.text[e.body:]) {
				return false
			}
			left--
		}
	}
	return src.strays <= 2
}
