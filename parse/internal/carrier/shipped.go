package carrier

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A Shipped is a record that came by itself, and not as part of a stream of bytes.
type Shipped struct {
	Record
	Text           []byte
	Stream         []byte
	Partial, Whole bool
}

// A FieldReader takes shipped records out of JSON, and reuses its memory.
type FieldReader struct {
	tree         tree
	stream, line []byte
}

// Read returns the log line of a JSON object, with what its other fields say.
// Where the object holds more than a line, its text is the object itself.
func (f *FieldReader) Read(data []byte) Shipped {
	f.tree.parse(data, 0)
	if len(f.tree.nodes) == 0 {
		return Shipped{}
	}
	object, s := value{&f.tree, 0}, scope{stream: f.stream[:0], threadApart: true}
	if object.kind() == '"' {
		f.line = unescape(f.line[:0], object.raw())
		return Shipped{Text: f.line}
	}
	s.gather(object, nil)
	f.stream, s.Message = s.stream, nil
	shipped := Shipped{Record: s.Record, Stream: s.stream}
	if s.message.kind() != '"' || s.holdsMore(object) {
		shipped.Text = bytes.ReplaceAll(data, []byte("\n"), []byte(" "))
		return shipped
	}
	f.line = unescape(f.line[:0], s.message.raw())
	shipped.Text, shipped.Partial = f.line, s.goesOn(object, f.line)
	return shipped
}

// holdsMore reports whether an object may hold a whole trace, or further records.
func (s *scope) holdsMore(object value) bool {
	for member := range object.children() {
		name, v := nameAndValue(member)
		switch kind := v.kind(); {
		case kind == '{' && s.holdsMore(v), kind == '[' && v.first().kind() != 0, kind == '"' && s.isTrace(name, v):
			return true
		}
	}
	return false
}

// Ship unwraps the lines of a record. next is called before each, and returns its number.
func (u *Unwrapper) Ship(s *Shipped, next func() int) {
	if s.Whole {
		u.sink.Open()
		defer u.sink.Shut(&s.Record)
	}
	for rest, more := s.Text, true; more; {
		var line []byte
		line, rest, more = bytes.Cut(rest, []byte("\n"))
		piece := s.Partial && !more
		more = len(rest) > 0
		u.shipped = Row{Text: line, Span: trace.Span{Line: next()}, Stream: s.Stream, Record: &s.Record}
		if piece || len(u.pieces.open) > 0 && u.pieces.open[string(s.Stream)] != nil {
			u.join(s.Stream, nil, &u.shipped, !piece)
		} else {
			u.unwrap(&u.shipped)
		}
	}
}
