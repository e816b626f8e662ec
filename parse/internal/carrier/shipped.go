package carrier

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/token"
)

// Fields is what a shipper's JSON record says. It is valid until the next record is read.
type Fields struct {
	Text, Time, Source, Service, Thread, File []byte
	Stream                                    uint64
	Partial                                   bool
}

// A FieldReader takes shipped records out of JSON, and reuses its memory.
type FieldReader struct {
	tree tree
	line []byte
}

// Read returns the log line of a JSON object, with what its other fields say.
// Where the object holds more than a line, its text is the object itself.
func (f *FieldReader) Read(data []byte) Fields {
	f.tree.parse(data, 0)
	if len(f.tree.nodes) == 0 {
		return Fields{}
	}
	object, s := value{&f.tree, 0}, scope{threadApart: true}
	if object.kind() == '"' {
		f.line = unescape(f.line[:0], object.raw())
		return Fields{Text: f.line}
	}
	s.gather(object, nil)
	s.search(object)
	shipped := Fields{
		Time: s.said[meansTime], Source: s.said[meansSource], Service: s.said[meansService],
		Thread: s.said[meansThread], File: s.said[meansFile], Stream: s.stream,
	}
	if s.message.kind() != '"' || len(s.traces)+len(s.lists) > 0 {
		shipped.Text = bytes.ReplaceAll(data, []byte("\n"), []byte(" "))
		return shipped
	}
	f.line = unescape(f.line[:0], s.message.raw())
	shipped.Text, shipped.Partial = f.line, s.goesOn(object, f.line)
	return shipped
}

// UnwrapPiece is Unwrap for a line of a shipped record, which may go on in the stream's next unless it is the last piece.
func (u *Unwrapper) UnwrapPiece(t *token.Token, last bool) {
	if last && u.pieces[t.Stream] == nil {
		u.Unwrap(t)
	} else {
		u.join(t.Stream, nil, t, last)
	}
}
