package carrier

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// markup reads XML and HTML a line at a time, because reports come cut, quoted and among other text.
// It knows only the tags that stand around traces, and resolves no entity but the standard ones.
type markup struct {
	inFrame bool // inside java.util.logging's <frame>
	frame   dialect.Frame
	lines   int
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
	t.kind = kindOfTag(s[first:last])
	if t.kind == notATag || !text.HasAnyPrefix(s[last:], ">", " ", "/>") || text.HasPrefix(s[last:], " '") { // the JVM writes <a 'Class'>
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

// readMarkup passes on the text between the tags of a line.
func (u *Unwrapper) readMarkup(line *token.Token) bool {
	const linesInFrame = 8
	m := &u.markup
	m.lines++
	m.inFrame = m.inFrame && m.lines <= linesInFrame
	t, found := nextTag(line.Text, 0)
	if !found || !u.mayJoin() {
		return found
	}
	whole := *line
	var piece []byte
	prefixed := true // what stands before the first tags may be a prefix, and must stay with the text after them
	for from := 0; ; t, found = nextTag(whole.Text, from) {
		piece, from = append(piece, whole.Text[from:t.start]...), t.end
		if title := m.failedTest(t, whole.Text[t.start:t.end]); title != "" {
			*line = whole.With([]byte(title))
			u.tidy(line)
		}
		prefixed = prefixed && t.opensText()
		if t.kind == inlineTag || prefixed {
			continue
		}
		if t.name == "frame" && t.closing && m.inFrame {
			*line = whole.With(nil)
			line.Kind, line.Value = token.Frame, m.frame
			u.emit(line)
		}
		*line = whole.With(m.meet(t, whole.Text[t.start:t.end], piece))
		if t.end == len(whole.Text) && (t.name == "br" || t.name == "BR") && len(line.Text) == t.start {
			line.Span = whole.Span
		}
		if len(text.Trim(line.Text)) > 0 {
			u.tidy(line)
		}
		if !found {
			return true
		}
		piece = piece[len(piece):]
	}
}

// meet takes the text before a tag, and returns the line to pass on for it.
func (m *markup) meet(t tag, raw, before []byte) []byte {
	switch {
	case t.name == "frame":
		m.inFrame, m.frame, m.lines = !t.closing, dialect.Frame{}, 0
		return nil
	case m.inFrame:
		m.fill(t, text.Trim(text.Clean(before)))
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

func (m *markup) fill(t tag, field []byte) {
	switch {
	case !t.closing:
	case t.name == "class":
		m.frame.Class = string(field)
	case t.name == "method":
		m.frame.Method = string(field)
	case t.name == "line":
		m.frame.Line, _ = text.Number(field)
	}
}

// failedTest returns the line that names a test, at the tag that says that it failed.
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
