package carrier

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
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

// readJSON reads the records in a row. It reports false if the row is text after all.
func (u *Unwrapper) readJSON(r *Row) bool {
	start := objectStart(r.Text, 0)
	if trimmed := text.TrimRight(r.Text); start < 0 {
		if text.HasSuffix(trimmed, "{") {
			u.startDocument(r, len(trimmed)-1)
		}
		return false
	} else if text.HasAnySuffix(trimmed, "{", "[", ",") && nesting(trimmed[start:]) > 0 && !u.document.open && len(trimmed) < MaxRecord/16 {
		u.startDocument(r, start)
		return false
	}
	l := u.enter(r)
	if l == nil {
		return true
	}
	whole, prefix := *r, r.Text[:start]
	// JSON in the message of a throwable leaves the row a header.
	_, inHeader := row.FindHeader(prefix)
	if !inHeader && text.Contains(prefix, "at ") && text.Has(prefix, ')') && text.Contains(prefix, ".java:") {
		return false
	}
	read := false
	for start >= 0 {
		end, found := u.readValue(l, &whole, prefix, start)
		read, start = read || found, objectStart(whole.Text, end)
	}
	if read && inHeader && !hasEscapedRows(prefix) {
		*r = whole
		r.Literal = true
		u.sink.Row(r)
	}
	return read
}

// readValue reads one object, and reports whether it held any rows.
func (u *Unwrapper) readValue(l *level, r *Row, prefix []byte, start int) (end int, found bool) {
	end = l.tree.parse(r.Text, start)
	w := walk{u: u, level: l, row: r, line: r.Span.Line, counted: start, alone: objectStart(r.Text, end) < 0 && start == len(prefix)}
	scope := scope{stream: row.AppendKey(append(l.stream[:0], r.Stream...), prefix, row.MaxKey)}
	if r.Record != nil {
		scope.Record = *r.Record
	}
	if len(prefix) > 0 {
		scope.Prefix = prefix
	}
	w.record(value{&l.tree, 0}, &scope)
	l.stream = scope.stream
	if l.tree.cut && w.traces {
		u.sink.Warn(w.line, "a JSON record is cut short or damaged; it was read as far as it goes")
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
	row           *Row
	line, counted int  // the line of the text up to counted
	alone         bool // the row holds no other record
	traces, lines bool // what was found
}

// A scope is one record: an object, with the objects nested in it, less those in lists.
type scope struct {
	Record
	stream      []byte
	message     value
	partial     bool
	divided     bool // the stream ends in a sum of this record's fields
	opened      bool
	threadApart bool            // the thread is left out of that sum
	ranks       [meanings]uint8 // of the best field so far
	lists       []value         // of further records
}

func (w *walk) record(object value, s *scope) {
	s.gather(object, nil)
	if w.level.tree.cut && s.cutBeforeFrames(object) {
		return
	}
	w.search(object, s)
	if s.opened {
		w.u.sink.Shut(&s.Record)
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
	_, header := row.FindHeader(last.raw())
	return object.at == 0 && last.kind() == '"' && header && !text.Has(last.raw(), '(')
}

func (w *walk) list(list value, outer *scope) {
	for item := range list.children() {
		s := scope{Record: outer.Record, stream: outer.stream[:len(outer.stream):len(outer.stream)]}
		switch first := item.first(); {
		case item.kind() == '{':
			w.record(item, &s)
		case first.kind() == '"' && item.tree.nodes[item.at].next == int32(item.at+3) && isNumber(first.raw()): // Loki's [time, line]
			s.Time, s.message = first.raw(), value{item.tree, item.at + 2}
			w.logLine(&s, item)
		case item.kind() == '[':
			w.list(item, &s)
		}
	}
}

func isNumber(s []byte) bool { return len(s) > 0 && text.Skip(s, 0, text.IsDigit) == len(s) }

// search finds the traces of a record, as strings, as lists of rows, or as objects.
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
				w.rowsOf(v, s, nil)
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
		w.rowsOf(item, s, nil)
	}
}

// part starts one more trace of the record.
func (w *walk) part(s *scope) {
	if s.opened {
		w.u.sink.Part()
	} else {
		w.u.sink.Open()
	}
	s.opened = true
}

// lineOf counts the lines of a document as far as v.
func (w *walk) lineOf(v value) int {
	at := int(v.tree.nodes[v.at].start)
	if w.row.Raw {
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

func (w *walk) stringRow(v value, s *scope, stream []byte) Row {
	n := v.tree.nodes[v.at]
	r := w.row.Piece(int(n.start), int(n.end), int(n.end))
	r.Span.Line, r.Stream, r.Record = w.lineOf(v), stream, &s.Record
	return r
}

func (w *walk) rowsOf(v value, s *scope, stream []byte) {
	r := w.stringRow(v, s, stream)
	w.u.splitEscaped(w.level, &r)
}
