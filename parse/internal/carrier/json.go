package carrier

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// HoldsTrace reports whether a line is a JSON record with a whole trace in it, which needs no line above it.
func HoldsTrace(line []byte) bool {
	return text.HasPrefix(line, `{"`) && !text.HasPrefix(line, `{"log"`) && text.Contains(line, `\n\tat `)
}

// objectStart finds the next `{"`, or -1.
func objectStart(s []byte, from int) int {
	for at := range text.Positions(s[from:], '{') {
		if rest := bytes.TrimSpace(s[from+at+1:]); text.HasPrefix(rest, `"`) && !text.HasPrefix(rest, `""`) {
			return from + at
		}
	}
	return -1
}

// readJSON reads the records in a line. It reports false if the line is text after all.
func (u *Unwrapper) readJSON(t *token.Token) bool {
	start := objectStart(t.Text, 0)
	if u.startDocument(t, start) || start < 0 {
		return false
	}
	whole, before := *t, t.Text[:start]
	// JSON in the message of a throwable leaves the line a header.
	_, inHeader := dialect.FindHeader(before)
	if !inHeader && text.Contains(before, "at ") && text.Has(before, ')') && text.Contains(before, ".java:") {
		return false
	}
	read := u.isTooDeep(t) || u.readRecords(&whole, start)
	if read && inHeader && !hasEscapedLines(before) {
		*t = whole
		t.Literal = true
		u.emit(t)
	}
	return read
}

// readRecords reads the objects from start on, and reports whether they held any lines.
func (u *Unwrapper) readRecords(t *token.Token, start int) (found bool) {
	before, parsed := t.Text[:start], &u.levels[t.Depth].tree
	parsed.line = 0
	for first := true; start >= 0; first = false {
		start = objectStart(t.Text, parsed.parse(t.Text, start))
		w := walk{u: u, from: t, alone: first && start < 0}
		if !parsed.isCutBeforeFrames() {
			w.record(value{parsed, 0}, &scope{outer: t.Record, before: before, stream: within(t.Stream, before)})
		}
		if parsed.cut && w.traces {
			u.warn(trace.Warning{Line: t.Span.Line + int(parsed.line), Message: "a JSON record is cut short or damaged; it was read as far as it goes"})
		}
		found = found || w.traces || w.lines
	}
	if cap(parsed.nodes) > 1<<16 {
		*parsed = tree{}
	}
	return found
}

// isCutBeforeFrames reports whether a record stops in a header, as when its line breaks were unescaped by hand.
func (t *tree) isCutBeforeFrames() bool {
	last := value{t, len(t.nodes) - 1}
	if !t.cut || last.kind() != '"' || text.Has(last.raw(), '(') {
		return false
	}
	_, header := dialect.FindHeader(last.raw())
	return header
}

// A walk visits the records of one JSON value.
type walk struct {
	u             *Unwrapper
	from          *token.Token
	alone         bool // the line holds no other record
	traces, lines bool // what was found
}

func (w *walk) record(object value, s *scope) {
	s.gather(object, nil)
	s.search(object)
	kind := token.Open
	for _, v := range s.traces {
		w.u.give(token.Token{Kind: kind})
		w.readTraces(v, s)
		kind = token.Part
	}
	if len(s.traces) > 0 {
		w.u.give(token.Token{Kind: token.Shut, Record: s.record()})
		w.traces = true
	} else if s.message.exists() {
		w.logLine(s, object)
	}
	for _, list := range s.lists {
		w.alone = false
		w.list(list, s)
	}
}

func (w *walk) readTraces(v value, s *scope) {
	switch {
	case v.kind() == '"':
		w.u.split(w.stringLine(v, s), &inJSON)
	case v.kind() == '[' && v.first().kind() == '"':
		for item := range v.children() {
			w.u.split(w.stringLine(item, s), &inJSON)
		}
	default:
		w.readStructure(v, s)
	}
}

func (w *walk) list(list value, outer *scope) {
	for item := range list.children() {
		s := scope{outer: outer.record(), stream: outer.stream}
		switch first := item.first(); {
		case item.kind() == '{':
			w.record(item, &s)
		case first.kind() == '"' && item.node().next == int32(item.at+3) && text.IsNumber(first.raw()): // Loki's [time, line]
			s.said[meansTime], s.message = first.raw(), value{item.tree, item.at + 2}
			w.logLine(&s, item)
		case item.kind() == '[':
			w.list(item, &s)
		}
	}
}

func (w *walk) stringLine(v value, s *scope) token.Token {
	n := v.node()
	t := w.from.Piece(int(n.text.start), int(n.text.end), int(n.text.end))
	t.Span.Line, t.Stream, t.Record = t.Span.Line+int(n.line), s.stream, s.record()
	return t
}
