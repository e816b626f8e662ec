package carrier

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// pieces joins the long lines that container runtimes split, stream by stream.
type pieces struct {
	open  map[string]*partial
	bytes int
	key   []byte
}

type partial struct {
	first   Row // with all the text so far
	refused bool
}

const (
	maxPartials     = 4096
	maxPartialBytes = 2 * MaxRecord
)

// keep adds a piece to the line of its stream. A new line starts with lead.
func (u *Unwrapper) keep(key, lead []byte, piece *Row) *partial {
	p := u.pieces.open[string(key)]
	if p == nil {
		p = &partial{first: Row{Text: bytes.Clone(lead), Span: piece.Span.Blurred(), Stream: bytes.Clone(piece.Stream), depth: piece.depth}}
		if u.pieces.open == nil {
			u.pieces.open = map[string]*partial{}
		}
		u.pieces.open[string(key)] = p
		u.pieces.bytes += len(lead)
	}
	if len(p.first.Text)+len(piece.Text) > MaxRecord+len(lead) && !p.refused {
		u.sink.Warn(p.first.Span.Line, TooLong("line in pieces"))
		u.pieces.bytes -= len(p.first.Text)
		p.first.Text, p.refused = nil, true
	}
	if !p.refused {
		p.first.Text = append(p.first.Text, piece.Text...)
		u.pieces.bytes += len(piece.Text)
	}
	return p
}

// join takes one piece of a line, and unwraps the line if that was its last.
func (u *Unwrapper) join(key, lead []byte, piece *Row, last bool) {
	p := u.keep(key, lead, piece)
	if last {
		delete(u.pieces.open, string(key))
		u.pieces.bytes -= len(p.first.Text)
		p.first.Record = piece.Record
		u.unwrap(&p.first)
	} else if len(u.pieces.open) > maxPartials || u.pieces.bytes > maxPartialBytes {
		u.sink.Warn(piece.Span.Line, "too many split lines are unfinished; they were read as far as they go")
		u.flushPieces()
	}
}

func (u *Unwrapper) flushPieces() {
	for len(u.pieces.open) > 0 {
		open := slices.SortedFunc(maps.Values(u.pieces.open), func(a, b *partial) int {
			return cmp.Or(cmp.Compare(a.first.Span.Line, b.first.Span.Line), cmp.Compare(a.first.depth, b.first.depth))
		})
		u.pieces = pieces{}
		for _, p := range open {
			u.unwrap(&p.first)
		}
	}
}

// joinCRI handles `<time> stderr P piece`. A line that is whole keeps its `<time> stderr F`, as any other prefix.
func (u *Unwrapper) joinCRI(r *Row) bool {
	for tag := criTag(r.Text, 0); tag >= 0; tag = criTag(r.Text, tag) {
		u.pieces.key = row.AppendKey(append(u.pieces.key[:0], r.Stream...), r.Text[:tag], row.MaxKey)
		last := r.Text[tag] == 'F'
		if last && u.pieces.open[string(u.pieces.key)] == nil {
			continue
		}
		piece := *r
		piece.Text = r.Text[min(tag+len("F "), len(r.Text)):]
		u.join(u.pieces.key, append(bytes.Clone(r.Text[:tag]), "F "...), &piece, last)
		return true
	}
	return false
}

// hasPieceTag looks for a P that stands alone.
func hasPieceTag(line []byte) bool {
	for from := 0; ; {
		i := bytes.IndexByte(text.Head(line, longestCRIPrefix)[from:], 'P')
		if i < 0 {
			return false
		}
		if from += i + 1; from > 1 && line[from-2] == ' ' && (from == len(line) || line[from] == ' ') {
			return true
		}
	}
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
