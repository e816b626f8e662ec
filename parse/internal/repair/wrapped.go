// Package repair undoes what pasting does to the lines of a trace: wrapping them, and losing their breaks.
package repair

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// A Fragment is a frame that stops short. A mail client may have wrapped it, so the next lines decide.
type Fragment struct {
	open   bool
	line   token.Token // the prefix, and all parts of the frame so far
	before int         // the length of the prefix
	first  int         // the length of the line with its first part alone
	parts  int
	marked bool // `at` or a parenthesis shows that it is a frame
}

// IsOpen reports whether the next line must be offered to Join.
func (f *Fragment) IsOpen() bool { return f.open }

// Start copies the part of a frame that m finds in line, which stood after a prefix in t.
func (f *Fragment) Start(t *token.Token, before, line []byte, m dialect.Match) {
	start, marker := line[m.Start:m.End], ""
	if m.Dialect == dialect.Printed {
		marker = "\tat "
	}
	*f = Fragment{open: true, line: t.With(slices.Concat(before, []byte(marker), start)), before: len(before)}
	f.first, f.marked = len(f.line.Text), m.From < m.Start && marker != "" || text.Has(start, '(')
	f.line.Span, f.line.Kind = t.Span, token.Frame
	f.line.Match = dialect.Match{Dialect: m.Dialect, From: len(before), Start: f.first - len(start), End: f.first}
}

// Join reports whether a line is more of the frame. Once that is whole, it returns its token and is no longer open.
func (f *Fragment) Join(t *token.Token) (whole *token.Token, joined bool) {
	const mostParts = 6
	m, part := f.line.Match, f.withoutPrefix(t.Text)
	f.parts++
	if f.parts > mostParts || t.Stream != f.line.Stream || t.Value != nil || text.HasAnyPrefix(part, "at ", "..", "…", "[") || string(part) == "at" {
		return nil, false
	}
	if len(part) == 0 {
		return nil, true
	}
	separator, ok := m.Dialect.Wrapping.Joins(f.line.Text[m.Start:], part)
	if !ok {
		return nil, false
	}
	if start := f.line.Text[m.Start:]; text.Has(start, '.') && !text.Has(start, '(') && dialect.IsOnlyLocation(part) {
		part = slices.Concat([]byte("("), part, []byte(")")) // as App Center's pages leave it
	}
	f.line.Text = append(append(f.line.Text, separator...), part...)
	line := f.line.With(f.line.Text)
	line.Locate()
	if found := line.Match; line.Kind == token.Frame && !found.Cut && found.Start == m.Start && found.Dialect != dialect.Guessed {
		f.open = false
		return &line, true
	}
	_, named := dialect.FindHeader(part)
	name, _, _ := bytes.Cut(part, []byte("("))
	spaces := text.Has(name, ' ') && !m.Dialect.Wrapping.Spaces
	return nil, !named && !spaces && !text.IsMarkup(part) && (prefix.HasWords(part) || text.IsDigit(part[0]))
}

func (f *Fragment) withoutPrefix(line []byte) []byte {
	before := f.line.Text[:f.before]
	if key := prefix.AppendKey(nil, before, prefix.MaxKey); bytes.Equal(prefix.AppendKey(nil, line, len(key)), key) {
		var p prefix.Prefix
		p.Learn(before)
		line = p.Strip(line)
	}
	return text.Trim(line)
}

// End gives up, and returns the first part with its prefix.
func (f *Fragment) End() (first *token.Token, before []byte, marked bool) {
	line := f.line
	f.open, line.Text = false, line.Text[:f.first]
	return &line, line.Text[:f.before], f.marked
}

// qualifiedName is a word with at least two dots between letters.
var qualifiedName = text.Pattern(`[\w$]\.[a-zA-Z](?:\S*[\w$])?\.[a-zA-Z]`)

// IsPieceOfFrame reports whether a line that follows a frame is a piece of another, as wrapping leaves them.
func IsPieceOfFrame(body []byte) bool {
	body = text.TrimLeft(body)
	spaces := bytes.Count(body, []byte(" "))
	if prefix.IsLogged(body) || spaces > 8 || dialect.IsHeader(body) {
		return false
	}
	return text.ContainsAny(body, "@bci=", "frame)", "line=", "()L", "()V", ";)", ".java:", `.clj"`) || spaces <= 2 && qualifiedName().Match(body)
}

// IsRestOfJar reports whether a line that follows a frame is what wrapping has cut off its `~[shop.jar:1.2]`.
func IsRestOfJar(body []byte) bool {
	return bytes.ContainsAny(body, "~]") && restOfJar().Match(text.Trim(body))
}

var restOfJar = text.Pattern(`^(?:~\[[^\[ ]*|(?:\[[^\[ ]*:)?[^\[ ]*\])$`)
