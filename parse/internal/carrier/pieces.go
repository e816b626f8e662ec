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
)

// pieces joins the long lines that container runtimes and mail split, stream by stream.
type pieces struct {
	open  map[uint64]*partial
	bytes int
}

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
	p := u.pieces.open[key]
	if p == nil {
		p = &partial{first: piece.With(lead)}
		u.pieces.open[key], u.pieces.bytes = p, u.pieces.bytes+len(lead)
	}
	u.pieces.bytes -= len(p.first.Text)
	if len(p.first.Text)+len(piece.Text) > MaxRecord+len(lead) && !p.refused {
		u.warnUnread(p.first.Span.Line, TooLong("line in pieces"))
		p.first.Text, p.refused = nil, true
	} else if !p.refused {
		p.first.Text = append(p.first.Text, piece.Text...)
	}
	u.pieces.bytes += len(p.first.Text)
	if last {
		delete(u.pieces.open, key)
		u.pieces.bytes -= len(p.first.Text)
		p.first.Record = piece.Record
		u.Unwrap(&p.first)
	} else if len(u.pieces.open) > maxPartials || u.pieces.bytes > maxPartialBytes {
		u.warn(piece.Span.Line, "too many split lines are unfinished; they were read as far as they go")
		u.flushPieces()
	}
}

func (u *Unwrapper) flushPieces() {
	for len(u.pieces.open) > 0 {
		open := slices.SortedFunc(maps.Values(u.pieces.open), func(a, b *partial) int {
			return cmp.Or(cmp.Compare(a.first.Span.Line, b.first.Span.Line), cmp.Compare(a.first.Depth, b.first.Depth))
		})
		clear(u.pieces.open)
		u.pieces.bytes = 0
		for _, p := range open {
			u.Unwrap(&p.first)
		}
	}
}

// joinCRI handles `<time> stderr P piece`. A line that is whole keeps its `<time> stderr F`, as any other prefix.
func (u *Unwrapper) joinCRI(t *token.Token) bool {
	for tag := criTag(t.Text, 0); tag >= 0; tag = criTag(t.Text, tag) {
		key := within(t.Stream, t.Text[:tag])
		last := t.Text[tag] == 'F'
		if last && u.pieces.open[key] == nil {
			continue
		}
		piece := *t
		piece.Text = t.Text[min(tag+len("F "), len(t.Text)):]
		u.join(key, append(bytes.Clone(t.Text[:tag]), "F "...), &piece, last)
		return true
	}
	return false
}

// hasPieceTag is a cheap test for a P that ends a word.
func hasPieceTag(line []byte) bool {
	return text.Contains(text.Head(line, longestCRIPrefix), "P ") || text.HasSuffix(line, " P")
}

const longestCRIPrefix = 256

// criTag returns the position of the next P or F that follows a time and a stream, or -1. One in a string is not this line's.
func criTag(line []byte, from int) int {
	head, _, _ := bytes.Cut(text.Head(line, longestCRIPrefix), []byte(`"`))
	for {
		i := text.Index(head[from:], "std")
		if i < 0 {
			return -1
		}
		from += i + len("std")
		timed := from > 20 && head[from-4] == ' ' && (head[from-5] == 'Z' || text.IsDigit(head[from-5]))
		if tag := from + len("out "); timed && text.HasAnyPrefix(head[from:], "out P", "err P", "out F", "err F") && (tag+1 == len(line) || line[tag+1] == ' ') {
			return tag
		}
	}
}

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
	piece.Depth++
	u.join(mailStream, nil, &piece, !text.HasSuffix(t.Text, "="))
}
