package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// remember keeps a row for the frames that may follow it.
func (s *sorter) remember(r *carrier.Row, body []byte, owner int) {
	q := &s.recent
	if s.awaited.Object != "" {
		s.takeHolder(r)
	}
	if e := q.push(r, body, owner, s.line); !r.Quiet && !text.Contains(body, foldsWords) {
		s.inspect(r, e)
	}
	for q.held > 0 && q.overdue(0) {
		s.expire()
	}
	for q.crowded(0) {
		if q.held > 0 && (q.first == q.oldestHeld() || q.bytes <= maxEntryBytes) {
			s.expire()
		} else {
			q.drop()
		}
	}
}

// inspect holds on to a row that may be the start of a trace.
func (s *sorter) inspect(r *carrier.Row, e *entry) {
	if s.crash.note(e.text, &s.dumps) {
		return
	}
	if _, e.header = row.FindHeader(e.text); e.header {
		if e.record = nil; r.Record != nil {
			record := keepRecord(r.Record)
			e.record = &record
		}
	} else if lock, before, ok := row.ParseDeadlocked(e.text); ok {
		s.awaited = awaited{Lock: lock, prefix: before, line: e.span.Line}
	} else if row.IsDumpTitle(e.text) {
		s.dumps.title(s.nameOf(r.Stream, r.Text))
	}
	if e.header || row.IsThreadDetail(e.text[e.body:]) {
		s.recent.hold(e)
	}
}

// expire gives up waiting for frames below the oldest row that is held.
func (s *sorter) expire() { s.abandon(s.recent.oldestHeld()) }

func (s *sorter) abandon(sequence int) {
	if t := s.frameless(sequence); t != nil {
		s.finish(t)
	}
	s.recent.use(s.recent.at(sequence))
	s.stirred = true
}

// frameless returns the trace of a header with no frames, if it is truly one.
func (s *sorter) frameless(sequence int) *trace.Trace {
	e := s.recent.at(sequence)
	h, _ := row.FindHeader(e.text)
	if !e.header || !h.Sure {
		return nil
	}
	var b trace.Builder
	b.Clues = trace.Clues{Line: e.span.Line, Thread: string(h.Thread), Before: clue(h.Before)}
	if e.record != nil {
		b.Clues.Record = *e.record
	}
	if h.Leads && sequence > s.recent.first {
		if above := s.recent.at(sequence - 1); above.span.Line >= e.span.Line-1 && bytes.Equal(above.stream, e.stream) && !above.header {
			b.Clues.Above, b.Clues.AboveTime = clue(above.text), above.time
		}
	}
	b.Begin(headingOf(h), 0)
	return b.Snapshot(s.cache)
}

func headingOf(h row.Header) trace.Heading {
	role := [...]trace.Role{row.NoCaption: trace.Thrown, row.CausedBy: trace.Cause, row.Suppressed: trace.Suppressed, row.WrappedBy: trace.Thrown}[h.Caption]
	return trace.Heading{Role: role, Type: string(h.Type), Message: string(h.Message)}
}
