package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// remember keeps a line for the frames that may follow it.
func (l *log) remember(t *token.Token, body []byte, owner int) *entry {
	h := &l.history
	if l.awaited.Object != "" {
		l.takeHolder(t)
	}
	e := h.push(t.Text, l.line)
	e.span, e.stream, e.record, e.owner, e.body = t.Span, t.Stream, t.Record, owner, len(t.Text)-len(body)
	if !t.Quiet && !isFoldNote(body) {
		l.inspect(e)
	}
	for h.held > 0 || h.bytes > maxHistoryBytes {
		if h.held > 0 && h.overdue() {
			l.giveUp(h.oldestHeld())
		} else if h.bytes > maxHistoryBytes {
			h.dropUntil(h.first + 1)
		} else {
			break
		}
	}
	return e
}

// inspect holds on to a line that may be the start of a trace.
func (l *log) inspect(e *entry) {
	if l.incident.Note(e.text) {
		if dialect.IsJavacoreTitle(e.text) {
			l.dumps.title(nil)
		}
		return
	}
	_, e.header = dialect.FindHeader(e.text)
	if e.header || dialect.RunsLong(e.text[e.body:]) {
		l.history.hold(e)
	} else if d, ok := dialect.ParseDeadlocked(e.text); ok && d.Object != "" {
		l.awaited = awaited{d, e.span.Line}
	} else if dialect.IsDumpTitle(e.text) {
		l.dumps.title(&name{e.stream, string(l.sources.keyOf(e.text))})
	}
}

// giveUp stops waiting for frames below a line that is held.
func (l *log) giveUp(sequence int) {
	if t := l.frameless(sequence); t != nil {
		l.finish(t)
	}
	l.history.use(l.history.at(sequence))
	l.changed = true
}

// frameless returns the trace of a held header with no frames, if it is truly one.
func (l *log) frameless(sequence int) *trace.Trace {
	e := l.history.at(sequence)
	if !e.held || !e.header || e.namesFramesAbove {
		return nil
	}
	h, _ := dialect.FindHeader(e.text)
	if !h.Sure {
		return nil
	}
	b := trace.Builder{Clues: trace.Clues{Line: e.span.Line, Thread: string(h.Thread), Before: trace.Clip(h.Before), Record: e.record.Value()}}
	if h.Leads && sequence > l.history.first {
		if above := l.history.at(sequence - 1); above.span.Line >= e.span.Line-1 && above.stream == e.stream && !above.header {
			b.Clues.Above, b.Clues.AboveTime = trace.Clip(above.text), above.record.Value().Time
		}
	}
	b.Begin(headingOf(h), 0)
	return b.Snapshot()
}

// Remember takes the first of some unmarked lines, as far as they are quiet and would only be remembered,
// and returns their length and count. In an interleaved log, these outnumber the frames.
func (a *Assembler) Remember(lines []byte, offset int64) (length, count int) {
	l, h := a.top, &a.top.history
	if l.sources.longestKey == 0 || h.held > 0 || h.bytes+len(lines) > maxHistoryBytes || l.fragment.IsOpen() ||
		l.awaited.Object != "" || a.exceptions.Busy() || a.changed || l.last == nil || l.last.prefixVaries {
		return 0, 0
	}
	for ; length < len(lines) && (a.line+1)%sweepLines != 0; count++ {
		line := lines[length:]
		line = line[:bytes.IndexByte(line, '\n')]
		if !token.IsQuiet(line) || [2]byte(line) != l.last.opener || l.sources.ownerOf(0, line) != nil || dialect.MayBeChatty(line) || !carrier.HasNone(line) {
			break
		}
		a.line++
		e := h.push(line, a.line)
		e.span = trace.Span{Line: a.line, Start: offset + int64(length), End: offset + int64(length+len(line)+1)}
		length, l.adjacent = length+len(line)+1, false
	}
	return length, count
}
