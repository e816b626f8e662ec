package carrier

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// A document gathers JSON that is printed over many lines.
type document struct {
	open   bool
	first  token.Token // with all the text so far, a line for each line
	prefix prefix.Prefix
	key    []byte
	nested int
	line   int // of the latest line
	proved bool
}

// startDocument begins with the object that opens at start and is not closed in this line.
func (u *Unwrapper) startDocument(t *token.Token, start int) {
	if u.document.open || !u.mayJoin() {
		return
	}
	d := &u.document
	*d = document{open: true, line: t.Span.Line, key: prefix.AppendKey(nil, t.Text[:start], prefix.MaxKey), nested: nesting(t.Text[start:])}
	d.first = t.With(bytes.Clone(t.Text[start:]))
	d.prefix.Learn(bytes.TrimRight(t.Text[:start], "[]}, \t"))
}

// continueDocument reports whether the line belongs to the open document.
func (u *Unwrapper) continueDocument(t *token.Token) bool {
	d := &u.document
	body, ours := d.bodyOf(t)
	const patience = 256
	if !ours && t.Span.Line-d.line < patience {
		return false
	}
	if !ours || !goesOnInJSON(body, d.proved) {
		u.flushDocument()
		return false
	}
	for d.proved = d.proved || len(body) > 0; d.line < t.Span.Line; d.line++ {
		d.first.Text = append(d.first.Text, '\n')
	}
	d.first.Text = append(d.first.Text, body...)
	if d.nested += nesting(body); len(d.first.Text) > MaxRecord {
		u.warn(d.first.Span.Line, TooLong("record")+" as one")
		d.nested = 0
	}
	if d.nested <= 0 {
		d.first.Record = t.Record
		u.flushDocument()
	}
	return true
}

func (d *document) bodyOf(t *token.Token) (body []byte, ours bool) {
	if t.Depth != d.first.Depth || t.Stream != d.first.Stream {
		return nil, false
	}
	if body = text.Trim(t.Text); !d.proved && text.HasPrefix(body, `"`) { // the line of the brace had a log message, not a prefix
		d.key, d.prefix = nil, prefix.Prefix{}
	}
	if !bytes.Equal(prefix.AppendKey(nil, t.Text, len(d.key)), d.key) {
		return nil, !d.proved
	}
	return text.Trim(d.prefix.Strip(t.Text)), true
}

func goesOnInJSON(body []byte, proved bool) bool {
	if !proved || len(body) == 0 {
		return text.HasPrefix(body, `"`) || proved
	}
	return text.Has([]byte(`"{}[],-`), body[0]) || text.HasAnyPrefix(body, "null", "true", "false") ||
		len(bytes.Trim(body, "0123456789., ")) == 0 && body[0] != '.'
}

func (u *Unwrapper) flushDocument() {
	d := u.document
	if u.document = (document{}); !d.open || !d.proved && len(d.first.Text) == 1 {
		return
	}
	for start := 0; start >= 0 && !u.isTooDeep(&d.first); {
		end, _ := u.readValue(&d.first, nil, start)
		d.first.Span.Line += bytes.Count(d.first.Text[start:end], []byte("\n"))
		start = objectStart(d.first.Text, end)
	}
}
