package carrier

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"mime/quotedprintable"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A partial is a long line that a container runtime or a mail split, as far as it has come.
type partial struct {
	first   token.Token // with all the text so far
	refused bool
}

const (
	maxPartials     = 4096
	maxPartialBytes = 2 * MaxRecord
)

// join takes one piece of a line, and unwraps the line if that was its last. A new line starts with lead.
func (u *Unwrapper) join(key uint64, lead []byte, piece *token.Token, last bool) {
	if !u.mayJoin() {
		return
	}
	p := u.pieces[key]
	if p == nil {
		p = &partial{first: piece.With(lead)}
		u.pieces[key], u.held = p, u.held+len(lead)
	}
	u.held -= len(p.first.Text)
	if len(p.first.Text)+len(piece.Text) > MaxRecord+len(lead) && !p.refused {
		u.warn(trace.Warning{Line: p.first.Span.Line, Message: TooLong("line in pieces"), Unread: true})
		p.first.Text, p.refused = nil, true
	} else if !p.refused {
		p.first.Text = append(p.first.Text, piece.Text...)
	}
	u.held += len(p.first.Text)
	if last {
		delete(u.pieces, key)
		u.held -= len(p.first.Text)
		p.first.Record = piece.Record
		u.Unwrap(&p.first)
	} else if len(u.pieces) > maxPartials || u.held > maxPartialBytes {
		u.warn(trace.Warning{Line: piece.Span.Line, Message: "too many split lines are unfinished; they were read as far as they go"})
		u.flushPieces()
	}
}

func (u *Unwrapper) flushPieces() {
	for len(u.pieces) > 0 {
		open := slices.SortedFunc(maps.Values(u.pieces), func(a, b *partial) int {
			return cmp.Or(cmp.Compare(a.first.Span.Line, b.first.Span.Line), cmp.Compare(a.first.Depth, b.first.Depth))
		})
		clear(u.pieces)
		u.held = 0
		for _, p := range open {
			u.Unwrap(&p.first)
		}
	}
}

// joinCRI handles `<time> stderr P piece`. A line that is whole keeps its `<time> stderr F`, as any other prefix.
func (u *Unwrapper) joinCRI(t *token.Token) bool {
	const shortestTime, longestPrefix = 17, 256
	head, _, _ := bytes.Cut(text.Head(t.Text, longestPrefix), []byte(`"`)) // a tag in a string is not this line's
	if len(u.pieces) == 0 && !text.Contains(head, "P ") && !text.HasSuffix(head, " P") {
		return false
	}
	for _, at := range criTag().FindAllSubmatchIndex(head, -1) {
		stream, tag := at[0], at[2]
		timed := stream >= shortestTime && (head[stream-1] == 'Z' || text.IsDigit(head[stream-1]))
		key, last := within(t.Stream, head[:tag]), head[tag] == 'F'
		if timed && (!last || u.pieces[key] != nil) {
			piece := t.With(t.Text[at[1]:])
			u.join(key, slices.Concat(head[:tag], []byte("F ")), &piece, last)
			return true
		}
	}
	return false
}

var criTag = text.Pattern(` std(?:out|err) ([PF])(?: |$)`)

// mailStream is the key of the line that goes on after a soft break.
const mailStream = 1

// isQuotedPrintable recognises a frame in the source of a mail, by its encoded tab or its soft line break.
func isQuotedPrintable(line []byte) bool {
	return text.HasPrefix(line, "=09") || text.HasPrefix(line, "=20") || text.HasSuffix(line, "=") && text.HasPrefix(text.TrimLeft(line), "at ")
}

func (u *Unwrapper) joinMail(t *token.Token) {
	piece := t.With(bytes.TrimSuffix(t.Text, []byte("=")))
	if decoded, err := io.ReadAll(quotedprintable.NewReader(bytes.NewReader(t.Text))); err == nil {
		piece.Text = decoded
	}
	u.join(mailStream, nil, u.inner(piece), !text.HasSuffix(t.Text, "="))
}
