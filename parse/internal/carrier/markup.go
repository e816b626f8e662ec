package carrier

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// markup reads XML and HTML a row at a time, because reports come cut, quoted and among other text.
// It knows only the tags that stand around traces, and resolves no entity but the standard ones.
type markup struct {
	inFrame bool              // inside java.util.logging's <frame>
	fields  map[string]string // of that frame
	rows    int
	date    []byte
	test    string // of the open <testcase>
}

type tagKind uint8

const (
	notATag tagKind = iota // such as <init>
	inlineTag
	breakingTag
)

func kindOfTag(name []byte) tagKind {
	switch string(name) {
	case "a", "b", "i", "u", "em", "strong", "span", "font", "code", "tt", "wbr":
		return inlineTag
	case "br", "BR", "p", "pre", "div", "li", "ul", "tr", "td", "h1", "h2", "h3", "body", "html", "details", "summary", "blockquote",
		"testsuites", "testsuite", "testcase", "error", "failure", "stackTrace", "system-out", "system-err",
		"flakyError", "flakyFailure", "rerunError", "rerunFailure", "log4j:throwable", "log4j:message",
		"record", "date", "message", "exception", "frame", "class", "method", "line":
		return breakingTag
	}
	return notATag
}

// A tag is found at text[start:end].
type tag struct {
	start, end int
	name       string
	kind       tagKind
	closing    bool
	empty      bool // it closes itself
}

func (t tag) opensText() bool {
	return t.kind == inlineTag || !t.closing && t.kind == breakingTag && t.name != "br" && t.name != "BR" && t.name != "frame" && t.name != "date" && !t.empty
}

func nextTag(s []byte, from int) (tag, bool) {
	for ; from < len(s); from++ {
		switch {
		case s[from] == ']' && text.HasPrefix(s[from:], "]]>"):
			return tag{start: from, end: from + len("]]>"), kind: inlineTag}, true
		case s[from] != '<':
		case text.HasPrefix(s[from:], "<![CDATA["):
			return tag{start: from, end: from + len("<![CDATA["), kind: inlineTag}, true
		default:
			if t, ok := tagAt(s, from); ok {
				return t, true
			}
		}
	}
	return tag{start: len(s), end: len(s)}, false
}

func tagAt(s []byte, start int) (tag, bool) {
	t := tag{start: start, closing: text.HasPrefix(s[start:], "</")}
	first := start + 1
	if t.closing {
		first++
	}
	last := text.Skip(s, first, func(c byte) bool { return text.IsName(c) || c == '-' || c == ':' })
	if t.kind = kindOfTag(s[first:last]); t.kind == notATag || !text.HasAnyPrefix(s[last:], ">", " ", "/>") || text.HasPrefix(s[last:], " '") { // the JVM writes <a 'Class'>
		return t, false
	}
	t.name, t.end = string(s[first:last]), len(s)
	quoted := false
	for i := last; i < len(s); i++ {
		if quoted = quoted != (s[i] == '"'); s[i] == '>' && !quoted {
			t.end, t.empty = i+1, s[i-1] == '/'
			break
		}
	}
	return t, true
}

// readMarkup passes on the text between the tags of a row.
func (u *Unwrapper) readMarkup(r *Row) bool {
	t, found := nextTag(r.Text, 0)
	const rowsInFrame = 8
	if u.markup.rows++; !found || u.markup.rows > rowsInFrame {
		u.markup.inFrame = u.markup.inFrame && u.markup.rows <= rowsInFrame
	}
	if !found {
		return false
	}
	whole := *r
	var piece []byte
	prefixed := true // what stands before the first tags may be a prefix, and must stay with the text after them
	for from := 0; ; t, found = nextTag(whole.Text, from) {
		piece, from = append(piece, whole.Text[from:t.start]...), t.end
		if title := u.markup.failedTest(t, whole.Text[t.start:t.end]); title != "" {
			u.tidy(&Row{Text: []byte(title), Span: whole.Span.Blurred(), Stream: whole.Stream, Record: whole.Record, depth: whole.depth})
		}
		if prefixed = prefixed && t.opensText(); t.kind == inlineTag || prefixed {
			continue
		}
		if piece = u.markup.meet(t, whole.Text[t.start:t.end], piece); len(text.Trim(piece)) > 0 {
			*r = Row{Text: piece, Span: whole.Span.Blurred(), Stream: whole.Stream, Record: whole.Record, depth: whole.depth}
			if t.end == len(whole.Text) && (t.name == "br" || t.name == "BR") && len(piece) == t.start {
				r.Span = whole.Span
			}
			u.tidy(r)
		}
		if piece = piece[:0]; !found {
			return true
		}
	}
}

// meet takes the text before a tag, and returns the row to pass on for it.
func (m *markup) meet(t tag, raw, before []byte) []byte {
	switch {
	case t.name == "frame" && !t.closing:
		m.inFrame, m.fields, m.rows = true, map[string]string{}, 0
		return nil
	case t.name == "frame" && m.inFrame:
		m.inFrame = false
		return fmt.Appendf(nil, "\tat %s.%s(Unknown Source:%s)", m.fields["class"], m.fields["method"], m.fields["line"])
	case m.inFrame:
		if t.closing {
			m.fields[t.name] = string(text.Trim(before))
		}
		return nil
	case t.name == "date" && t.closing:
		m.date = append(m.date[:0], text.Head(before, 64)...)
		return nil
	case t.name == "message" && t.closing && len(m.date) > 0:
		logged := fmt.Appendf(nil, "%s - %s", m.date, before)
		m.date = m.date[:0]
		return logged
	case (t.name == "error" || t.name == "failure") && t.empty: // a report without its trace
		return []byte(attribute(raw, "type"))
	}
	return before
}

// failedTest returns the row that names a test, at the tag that says that it failed.
func (m *markup) failedTest(t tag, raw []byte) string {
	switch {
	case t.name == "testcase" && (t.closing || t.empty):
		m.test = ""
	case t.name == "testcase":
		m.test = strings.Trim(attribute(raw, "classname")+"."+attribute(raw, "name"), ".")
	case m.test != "" && !t.closing && (t.name == "error" || t.name == "failure" || t.name == "stackTrace"):
		return trace.FailedTest + m.test + " failed"
	}
	return ""
}

func attribute(tag []byte, name string) string {
	_, rest, _ := bytes.Cut(tag, []byte(" "+name+`="`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}
