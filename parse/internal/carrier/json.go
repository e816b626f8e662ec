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
	for {
		i := bytes.IndexByte(s[from:], '{')
		if i < 0 {
			return -1
		}
		from += i + 1
		if rest := s[text.Skip(s, from, func(c byte) bool { return c <= ' ' }):]; text.HasPrefix(rest, `"`) && !text.HasPrefix(rest, `""`) {
			return from - 1
		}
	}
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
	l := u.enter(t)
	if l == nil {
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
		end, found := u.readValue(l, &whole, before, start)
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
func (u *Unwrapper) readValue(l *level, t *token.Token, before []byte, start int) (end int, found bool) {
	end = l.tree.parse(t.Text, start)
	w := walk{u: u, level: l, from: t, line: t.Span.Line, counted: start, alone: objectStart(t.Text, end) < 0 && start == len(before)}
	w.record(value{&l.tree, 0}, &scope{outer: t.Record, before: before, stream: within(t.Stream, before)})
	if l.tree.cut && w.traces {
		u.warn(w.line, "a JSON record is cut short or damaged; it was read as far as it goes")
	}
	if cap(l.tree.nodes) > 1<<16 {
		l.tree = tree{}
	}
	return max(end, start+1), w.traces || w.lines
}

// A walk visits the records of one JSON value.
type walk struct {
	u             *Unwrapper
	level         *level
	from          *token.Token
	line, counted int  // the line of the text up to counted
	alone         bool // the line holds no other record
	traces, lines bool // what was found
}

// A scope is one record: an object, with the objects nested in it, less those in lists.
type scope struct {
	outer       *trace.Record
	before      []byte // the prefix of its line
	said        [meanings][]byte
	ranks       [meanings]uint8 // of the fields that said it
	made        *trace.Record
	message     value
	stream      uint64
	threadApart bool // the thread is left out of the stream
	partial     bool
	opened      bool    // it holds whole traces
	lists       []value // of further records
}

func (w *walk) record(object value, s *scope) {
	s.gather(object, nil)
	if w.level.tree.cut && s.cutBeforeFrames(object) {
		return
	}
	w.search(object, s)
	if s.opened {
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

// cutBeforeFrames reports whether the record stops in a header, as when its line breaks were unescaped by hand.
func (s *scope) cutBeforeFrames(object value) bool {
	last := value{object.tree, len(object.tree.nodes) - 1}
	_, header := dialect.FindHeader(last.raw())
	return object.at == 0 && last.kind() == '"' && header && !text.Has(last.raw(), '(')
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

// search finds the traces of a record, as strings, as lists of lines, or as objects.
func (w *walk) search(object value, s *scope) {
	if w.readStructured(object, s) {
		return
	}
	for member := range object.children() {
		name, v := nameAndValue(member)
		switch first := v.first(); {
		case v.kind() == '{', isAttributeList(v):
			w.search(v, s)
		case v.kind() == '[' && string(name) == "suppressed":
			for throwable := range v.children() {
				w.search(throwable, s)
			}
		case v.kind() == '"':
			if s.isTrace(name, v) {
				w.part(s)
				w.linesOf(v, s)
			}
		case v.kind() == '[' && first.kind() == '"' && v != s.message:
			w.searchStrings(v, s)
		case v.kind() == '[' && first.kind() != 0:
			s.lists = append(s.lists, v)
		}
	}
}

func (s *scope) isTrace(name []byte, v value) bool {
	raw := v.raw()
	if v == s.message {
		// Docker's records are lines of a stream, whatever they hold.
		end, next := escapedBreak(raw, 0)
		return end < len(raw) && next < len(raw) && string(name) != "log" && !s.partial && mayHoldFrames(raw)
	}
	return len(raw) > 0 && isTraceName(name) || mayHoldFrames(raw) && (bytes.Count(text.Head(raw, 8192), []byte("(")) > 1 || text.Contains(raw, `\n`))
}

func mayHoldFrames(s []byte) bool {
	for at := 0; ; {
		i := bytes.IndexByte(s[at:], '(')
		if i < 0 {
			return text.Contains(s, "Error") || text.Contains(s, `\"methodName\"`)
		}
		if at += i + 1; at > 1 && s[at-2] != ' ' || text.Contains(text.Head(s[at:], 80), ":") {
			return true
		}
	}
}

func (w *walk) searchStrings(list value, s *scope) {
	found := false
	for item := range list.children() {
		if found = mayHoldFrames(item.raw()); found {
			break
		}
	}
	if !found {
		return
	}
	w.part(s)
	for item := range list.children() {
		w.linesOf(item, s)
	}
}

// part starts one more trace of the record.
func (w *walk) part(s *scope) {
	kind := token.Open
	if s.opened {
		kind = token.Part
	}
	s.opened = true
	w.u.give(token.Token{Kind: kind})
}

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

func (w *walk) linesOf(v value, s *scope) {
	t := w.stringLine(v, s)
	w.u.splitEscaped(w.level, &t)
}
