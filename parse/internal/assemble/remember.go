package assemble

import (
	"strings"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// remember keeps a line for the frames that may follow it.
func (l *log) remember(t *token.Token, body []byte, owner int) *entry {
	if l.awaited.Object != "" {
		l.takeHolder(t)
	}
	e := l.history.push(t.Text, t.Span, l.line)
	e.stream, e.record, e.owner, e.body = t.Stream, t.Record, owner, len(t.Text)-len(body)
	if !t.Quiet && !isFoldNote(body) {
		l.inspect(e, t.Header)
	}
	l.trimHistory()
	return e
}

// trimHistory gives up the lines that have waited too long, or that there is no room for.
func (l *log) trimHistory() {
	for h := &l.history; h.held > 0 || h.bytes > maxHistoryBytes; {
		if h.held > 0 && h.overdue() {
			l.giveUp(h.oldestHeld())
		} else if h.bytes > maxHistoryBytes {
			h.dropFirst()
		} else {
			break
		}
	}
}

// inspect holds on to a line that may be the start of a trace.
func (l *log) inspect(e *entry, header bool) {
	if l.incident.Note(e.text) {
		if dialect.IsJavacoreTitle(e.text) {
			l.dumps.title(nil)
		}
		return
	}
	if e.header = header; !header {
		_, e.header = dialect.FindHeader(e.text)
	}
	if e.header || dialect.RunsLong(e.text[e.body:]) {
		l.history.hold(e)
	} else if d, ok := dialect.ParseDeadlocked(e.text); ok && d.Object != "" {
		l.awaited = awaited{d, e.span.Line}
	} else if dialect.IsDumpTitle(e.text) {
		l.dumps.title(new(l.sources.nameOf(e.stream, e.text)))
	}
}

// giveUp stops waiting for frames below a line that is held.
func (l *log) giveUp(sequence int) {
	if t := l.frameless(sequence); t != nil {
		l.finish(t)
		if strings.HasSuffix(t.Stacks[0].Type, "StackOverflowError") && l.classesRepeat(sequence) {
			l.warn(t.Clues.Line, "the lines below this error may be its frames, in a layout that could not be read")
		}
	}
	l.history.use(l.history.at(sequence))
	l.changed = true
}

var (
	qualifiedClass = text.Pattern(`[a-z]\w*[./] ?[a-z]\w*[./] ?\$?[A-Z]`)
	logLevel       = text.Pattern(`(?i)\b(?:trace|debug|info|warn|warning|error)\b|^[VDIWE]/`)
)

// classesRepeat reports whether a line that names a class comes twice directly below another, as a loop's frames would.
func (l *log) classesRepeat(sequence int) bool {
	h, seen := &l.history, map[string]bool{}
	for i := sequence + 1; i < min(h.next, sequence+token.Context); i++ {
		e := h.at(i)
		if e.used || e.header || e.stream != h.at(sequence).stream || prefix.IsLogged(e.text) || logLevel().Match(e.text) {
			break
		}
		if seen[string(e.text)] {
			return true
		}
		seen[string(e.text)] = qualifiedClass().Match(e.text)
	}
	return false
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
