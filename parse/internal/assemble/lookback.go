package assemble

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A candidate is a recent row of the source that a frame has just arrived from.
type candidate struct {
	*entry
	sequence int
	body     []byte
}

// An arrival is the frame that makes the sorter look back.
type arrival struct {
	prefix, frame []byte
	dialect       dialect.Dialect
}

// settle decides which trace a frame belongs to, when it does not simply follow another.
func (s *sorter) settle(r *carrier.Row, src *source, prefix, frame []byte, d dialect.Dialect) *source {
	at := &arrival{prefix, frame, d}
	if src == nil {
		if src = s.adopt(r, at); src != nil && src.strays == 0 && !src.Ended() {
			return src
		}
	}
	if src == nil {
		src = s.open(r.Stream, prefix, r.Span.Line)
	}
	s.lookBack(r, src, at)
	return src
}

// adopt returns the source of the latest frame, if this frame goes on from it under another prefix.
// Prefixes may hold counters, and are lost from some rows of a paste.
func (s *sorter) adopt(r *carrier.Row, at *arrival) *source {
	src := s.last
	if src == nil || !bytes.Equal(src.stream(), r.Stream) || !s.adjacent && (!src.shifting || src.lastLine < r.Span.Line-1) {
		return nil
	}
	key := s.nameOf(r.Stream, at.prefix)[len(r.Stream):]
	lost := len(key) == 0 || len(src.key()) == 0 || src.Len() == 1 && bytes.HasSuffix(key, src.key())
	if !lost && !src.shifting {
		return nil
	}
	for i, first := s.recent.next-1, s.horizon(); len(key) > 0 && i >= first; i-- {
		if e := s.recent.at(i); !e.used && s.startsWith(e, r.Stream, key) {
			return nil // it has rows of its own
		}
	}
	if len(src.key()) > 0 || src.Len() == 1 { // else it is the end of a wrapped row that stands before this frame
		s.unregister(src)
		s.register(src, r.Stream, at.prefix)
	}
	return src
}

// candidates returns the source's rows that no trace has used, oldest first.
func (s *sorter) candidates(src *source) []candidate {
	q, rows := &s.recent, s.above[:0]
	for i := s.horizon(); i < q.next; i++ {
		switch e := q.at(i); {
		case e.used:
		case e.owner == src.id:
			rows = append(rows, candidate{e, i, e.text[e.body:]})
		case src.Stacks() == 0 && s.startsWith(e, src.stream(), src.key()):
			rows = append(rows, candidate{e, i, src.prefix.Strip(e.text)})
		}
	}
	s.above = rows
	return rows
}

// lookBack reads the rows above a frame, a caption or a `... N more`, and starts whatever they announce.
func (s *sorter) lookBack(r *carrier.Row, src *source, at *arrival) {
	rows := s.candidates(src)
	o := findOpening(rows, src.Stacks() > 0 && src.Len() == 0 && !src.Ended())
	if o.kind == noOpening && src.Stacks() == 0 {
		rows, o = s.withHeaderAbove(r, rows)
		src.shifting = o.kind != noOpening
	}
	if o.kind == throwableOpening && at != nil && src.isInterrupted(o.header, at.frame) {
		o = opening{at: -1}
	}
	switch o.kind {
	case threadOpening:
		s.beginThread(r, src, rows, o, at)
	case throwableOpening:
		s.beginThrowable(r, src, rows, o, at)
	default:
		s.goOn(r, src, rows, at)
	}
	if at != nil {
		s.recoverDoubtful(src, rows[o.at+1:], at.dialect)
	}
	for _, c := range rows {
		if c.held && (c.sequence < o.sequence || o.kind == noOpening) {
			s.abandon(c.sequence)
		}
		s.recent.use(c.entry)
	}
	clear(s.above)
	src.strays, src.spaced = 0, false
}

// withHeaderAbove falls back on the row directly above, for consoles that print a prefix on some rows only.
func (s *sorter) withHeaderAbove(r *carrier.Row, rows []candidate) ([]candidate, opening) {
	q := &s.recent
	for i := q.next - 1; i >= q.first && q.at(i).span.Line >= r.Span.Line-3; i-- {
		e := q.at(i)
		if isAside(e.text) {
			continue
		}
		above := []candidate{{e, i, e.text}}
		if o := findOpening(above, false); !e.used && o.kind != noOpening && (e.header || o.kind == threadOpening) {
			return above, o
		}
		break
	}
	return rows, opening{at: -1}
}

// isInterrupted reports whether another thread's header fell into an overflow, whose frames plainly go on.
func (s *source) isInterrupted(h row.Header, frame []byte) bool {
	const overflow, deep, jvmCap = "java.lang.StackOverflowError", 64, 1024
	return s.Stacks() > 0 && s.Stack().Type == overflow && string(h.Type) != overflow && !s.spaced &&
		s.Len() >= deep && s.Len() < jvmCap && len(s.Stack().Gaps) == 0 && !s.Ended() && s.Holds(frame)
}

// goOn handles rows that announce nothing: the trace goes on after them, or frames start without a header.
func (s *sorter) goOn(r *carrier.Row, src *source, rows []candidate, at *arrival) {
	prose := slices.ContainsFunc(rows, func(c candidate) bool { return isProse(c.body) })
	switch {
	case src.Stacks() > 0 && src.Len() == 0 && !src.Ended():
		s.readMessage(src, rows)
	case at == nil:
	case src.Stacks() == 0, src.dialect != at.dialect, src.Ended() && len(rows) > 0,
		prose && src.Stack().Role != trace.Thrown && src.Stack().Type == "" && !src.Holds(at.frame):
		s.begin(r, src, r.Span.Line, at, rows)
		src.Begin(trace.Heading{Role: trace.Bare}, 0)
		s.crash.apply(src, at.dialect)
	case src.Ended():
		src.Unshare()
	case prose && (src.spaced || src.Stack().Role == trace.Bare):
		src.Gap(0, false) // somebody wrote between two parts of a paste
	}
}

// isProse tells a person's words from a logger's line, and from the end of a row that was wrapped.
func isProse(body []byte) bool {
	body = text.Trim(body)
	_, doubtful := dialect.Locate(body)
	return !doubtful && !isAside(body) && !row.IsLogged(body) && (bytes.Count(body, []byte(" ")) > 1 || text.HasSuffix(body, ":") || !text.IsASCII(body))
}

// recoverDoubtful adds the rows directly above a frame that were frames of its dialect after all.
func (s *sorter) recoverDoubtful(src *source, rows []candidate, d dialect.Dialect) {
	if d == dialect.Printed {
		return
	}
	first := len(rows)
	for ; first > 0; first-- {
		if m, found := dialect.Locate(rows[first-1].body); !found || m.Dialect != d || row.HasWords(rows[first-1].body[:m.From]) {
			break
		}
	}
	for _, c := range rows[first:] {
		m, _ := dialect.Locate(c.body)
		src.Clues.Line = min(src.Clues.Line, c.span.Line)
		s.addFrame(src, c.body[m.Start:m.End], d, c.span)
	}
}
