package carrier

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// A document gathers JSON that is printed over many rows.
type document struct {
	open   bool
	first  Row // with all the text so far, a line for each row
	prefix row.Prefix
	key    []byte
	nested int
	line   int // of the latest row
	proved bool
}

// startDocument begins with the object that opens at start and is not closed in this row.
func (u *Unwrapper) startDocument(r *Row, start int) {
	if u.document.open {
		return
	}
	d := &u.document
	*d = document{open: true, line: r.Span.Line, key: row.AppendKey(nil, r.Text[:start], row.MaxKey), nested: nesting(r.Text[start:])}
	d.first = Row{Text: bytes.Clone(r.Text[start:]), Span: r.Span.Blurred(), Stream: bytes.Clone(r.Stream), depth: r.depth}
	d.prefix.Learn(bytes.TrimRight(r.Text[:start], "[]}, \t"))
}

// continueDocument reports whether the row belongs to the open document.
func (u *Unwrapper) continueDocument(r *Row) bool {
	d := &u.document
	body, ours := d.bodyOf(r)
	const patience = 256
	if !ours && r.Span.Line-d.line < patience {
		return false
	}
	if !ours || !goesOnInJSON(body, d.proved) {
		u.flushDocument()
		return false
	}
	for d.proved = d.proved || len(body) > 0; d.line < r.Span.Line; d.line++ {
		d.first.Text = append(d.first.Text, '\n')
	}
	d.first.Text = append(d.first.Text, body...)
	if d.nested += nesting(body); len(d.first.Text) > MaxRecord {
		u.sink.Warn(d.first.Span.Line, TooLong("record")+" as one")
		d.nested = 0
	}
	if d.nested <= 0 {
		d.first.Record = r.Record
		u.flushDocument()
	}
	return true
}

func (d *document) bodyOf(r *Row) (body []byte, ours bool) {
	if r.depth != d.first.depth || !bytes.Equal(r.Stream, d.first.Stream) {
		return nil, false
	}
	if body = text.Trim(r.Text); !d.proved && text.HasPrefix(body, `"`) { // the row of the brace had a log message, not a prefix
		d.key, d.prefix = nil, row.Prefix{}
	}
	if !bytes.Equal(row.AppendKey(nil, r.Text, len(d.key)), d.key) {
		return nil, !d.proved
	}
	return text.Trim(d.prefix.Strip(r.Text)), true
}

func goesOnInJSON(body []byte, proved bool) bool {
	if !proved || len(body) == 0 {
		return text.HasPrefix(body, `"`) || proved
	}
	return text.Has([]byte(`"{}[],-`), body[0]) || text.HasAnyPrefix(body, "null", "true", "false") ||
		len(bytes.Trim(body, "0123456789., ")) == 0 && body[0] != '.'
}

// nesting counts the brackets that a row opens, less those that it closes.
func nesting(s []byte) (depth int) {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '"':
			i = stringEnd(s, i+1)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
	}
	return depth
}

func (u *Unwrapper) flushDocument() {
	d := u.document
	if u.document = (document{}); !d.open || !d.proved && len(d.first.Text) == 1 {
		return
	}
	if l := u.enter(&d.first); l != nil {
		for start := 0; start >= 0; {
			end, _ := u.readValue(l, &d.first, nil, start)
			d.first.Span.Line += bytes.Count(d.first.Text[start:end], []byte("\n"))
			start = objectStart(d.first.Text, end)
		}
	}
}
