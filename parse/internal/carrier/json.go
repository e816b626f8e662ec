package carrier

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// HoldsTrace reports whether a line is a JSON record with a whole trace in it, which needs no line above it.
func HoldsTrace(line []byte) bool {
	return text.HasPrefix(line, `{"`) && !text.HasPrefix(line, `{"log"`) && text.Contains(line, `\n\tat `)
}

// objectStart finds the next `{"`, or -1.
func objectStart(s []byte, from int) int {
	for at := range text.Positions(s[from:], '{') {
		if rest := s[skipSpace(s, from+at+1):]; text.HasPrefix(rest, `"`) && !text.HasPrefix(rest, `""`) {
			return from + at
		}
	}
	return -1
}

// readJSON reads the records in a line. It reports false if the line is text after all.
func (u *Unwrapper) readJSON(t *token.Token) bool {
	start := objectStart(t.Text, 0)
	if trimmed := text.TrimRight(t.Text); start < 0 {
		if text.HasSuffix(trimmed, "{") {
			u.startDocument(t, len(trimmed)-1)
		}
		return false
	} else if text.HasAnySuffix(trimmed, "{", "[", ",") && nesting(trimmed[start:]) > 0 && !u.document.open && len(trimmed) < MaxRecord/16 {
		u.startDocument(t, start)
		return false
	}
	if u.isTooDeep(t) {
		return true
	}
	whole, before := *t, t.Text[:start]
	// JSON in the message of a throwable leaves the line a header.
	_, inHeader := dialect.FindHeader(before)
	if !inHeader && text.Contains(before, "at ") && text.Has(before, ')') && text.Contains(before, ".java:") {
		return false
	}
	read := false
	for start >= 0 {
		end, found := u.readValue(&whole, before, start)
		read, start = read || found, objectStart(whole.Text, end)
	}
	if read && inHeader && !hasEscapedLines(before) {
		*t = whole
		t.Literal = true
		u.emit(t)
	}
	return read
}

// readValue reads one object, and reports whether it held any lines.
func (u *Unwrapper) readValue(t *token.Token, before []byte, start int) (end int, found bool) {
	parsed := &u.levels[t.Depth].tree
	end = parsed.parse(t.Text, start)
	w := walk{u: u, from: t, line: t.Span.Line, counted: start, alone: objectStart(t.Text, end) < 0 && start == len(before)}
	if !parsed.isCutBeforeFrames() {
		w.record(value{parsed, 0}, &scope{outer: t.Record, before: before, stream: within(t.Stream, before)})
	}
	if parsed.cut && w.traces {
		u.warn(w.line, "a JSON record is cut short or damaged; it was read as far as it goes")
	}
	if cap(parsed.nodes) > 1<<16 {
		*parsed = tree{}
	}
	return max(end, start+1), w.traces || w.lines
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
	line, counted int  // the line of the text up to counted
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
		case first.kind() == '"' && item.tree.nodes[item.at].next == int32(item.at+3) && isNumber(first.raw()): // Loki's [time, line]
			s.said[meansTime], s.message = first.raw(), value{item.tree, item.at + 2}
			w.logLine(&s, item)
		case item.kind() == '[':
			w.list(item, &s)
		}
	}
}

func isNumber(s []byte) bool { return len(s) > 0 && text.Skip(s, 0, text.IsDigit) == len(s) }

// lineOf counts the lines of a document as far as v.
func (w *walk) lineOf(v value) int {
	at := int(v.tree.nodes[v.at].start)
	if w.from.Raw {
		return w.line
	}
	if at >= w.counted {
		w.line += bytes.Count(v.tree.text[w.counted:at], []byte("\n"))
	} else {
		w.line -= bytes.Count(v.tree.text[at:w.counted], []byte("\n"))
	}
	w.counted = at
	return w.line
}

func (w *walk) stringLine(v value, s *scope) token.Token {
	n := v.tree.nodes[v.at]
	t := w.from.Piece(int(n.start), int(n.end), int(n.end))
	t.Span.Line, t.Stream, t.Record = w.lineOf(v), s.stream, s.record()
	return t
}
