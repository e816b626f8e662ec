package carrier

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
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

// startDocument reports whether a line leaves an object open. That starts at start, or else with the line's last brace.
func (u *Unwrapper) startDocument(t *token.Token, start int) bool {
	line := text.TrimRight(t.Text)
	if start < 0 && text.HasSuffix(line, "{") {
		start = len(line) - 1
	}
	if start < 0 || u.document.open || !text.HasAnySuffix(line, "{", "[", ",") || len(line) >= MaxRecord/16 || nesting(line[start:]) <= 0 {
		return false
	}
	if d := &u.document; u.mayJoin() {
		*d = document{open: true, line: t.Span.Line, key: prefix.AppendKey(nil, line[:start], prefix.MaxKey), nested: nesting(line[start:])}
		d.first = t.With(bytes.Clone(line[start:]))
		d.prefix.Learn(bytes.TrimRight(line[:start], "[]}, \t"))
	}
	return true
}

// continueDocument reports whether the line belongs to the open document.
func (u *Unwrapper) continueDocument(t *token.Token) bool {
	d := &u.document
	if !d.open {
		return false
	}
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
		u.warn(trace.Warning{Line: d.first.Span.Line, Message: TooLong("record") + " as one"})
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
	if u.document = (document{}); len(d.first.Text) > len("{") && !u.isTooDeep(&d.first) {
		u.readRecords(&d.first, 0)
	}
}
