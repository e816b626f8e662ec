package carrier

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// markup reads XML and HTML a line at a time, because reports come cut, quoted and among other text.
// It knows only the tags that stand around traces, since `<init>` and `List<T>` are none.
type markup struct {
	frame      dialect.Frame // java.util.logging's open <frame>
	frameLines int           // how many more lines that may take; 0 where none is open
	date       []byte        // of the open <record>
	test       string        // of the open <testcase>
}

// kindOfTag says whether a tag is known, and whether it leaves its line whole.
func kindOfTag(name []byte) (known, inline bool) {
	switch string(bytes.TrimPrefix(name, []byte("/"))) {
	case "a", "b", "i", "u", "em", "strong", "span", "font", "code", "tt", "wbr":
		return true, true
	case "br", "BR", "p", "pre", "div", "li", "ul", "tr", "td", "h1", "h2", "h3", "body", "html", "details", "summary", "blockquote",
		"testsuites", "testsuite", "testcase", "error", "failure", "stackTrace", "system-out", "system-err",
		"flakyError", "flakyFailure", "rerunError", "rerunFailure", "log4j:throwable", "log4j:message",
		"record", "date", "message", "exception", "frame", "class", "method", "line":
		return true, false
	}
	return false, false
}

var cdata = strings.NewReplacer("<![CDATA[", "", "]]>", "")

// A tag's name starts with a slash if it closes. The zero tag stands for the end of the line.
type tag struct {
	name   string
	raw    []byte
	inline bool
}

func (t tag) isEmpty() bool { return text.HasSuffix(t.raw, "/>") }

func (t tag) opensText() bool {
	return !strings.HasPrefix(t.name, "/") && !t.isEmpty() && !slices.Contains([]string{"", "br", "BR", "frame", "date"}, t.name)
}

func (t tag) attribute(name string) string {
	_, rest, _ := bytes.Cut(t.raw, []byte(" "+name+`="`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}

// cutTag cuts s around its first tag, which may go on in the next line.
func cutTag(s []byte) (before []byte, t tag, after []byte) {
	for start := range text.Positions(s, '<') {
		end := text.Skip(s, min(start+len("</"), len(s)), func(c byte) bool { return text.IsName(c) || c == '-' || c == ':' })
		name := s[start+1 : end]
		known, inline := kindOfTag(name)
		if known && text.HasAnyPrefix(s[end:], ">", " ", "/>") && !text.HasAnyPrefix(s[end:], " '", ` \`) { // the JVM writes <a 'Class'>, and <init> may be wrapped
			for quoted := false; end < len(s) && (quoted || s[end-1] != '>'); end++ {
				quoted = quoted != (s[end] == '"')
			}
			return s[:start], tag{string(name), s[start:end], inline}, s[end:]
		}
	}
	return s, tag{}, nil
}

// splitAtTags yields each text of a line with the tag that ends it, or nothing if the line has no markup.
func splitAtTags(line []byte) iter.Seq2[[]byte, tag] {
	return func(yield func([]byte, tag) bool) {
		var held []byte
		rest := line
		if text.ContainsAny(line, "<![", "]]>") {
			rest = text.Replace(line, cdata)
		}
		before, t, rest := cutTag(rest)
		if len(before) == len(line) {
			return
		}
		for prefixed := true; ; before, t, rest = cutTag(rest) {
			switch held = append(held, before...); {
			case t.inline:
			case prefixed && t.opensText(): // what stands before the first tags may be a prefix, and must stay with the text after them
				if !yield(nil, t) {
					return
				}
			case !yield(held, t) || t.name == "":
				return
			default:
				held, prefixed = nil, false
			}
		}
	}
}

// readMarkup passes on the text between the tags of a line, and reports whether there were any.
func (u *Unwrapper) readMarkup(line *token.Token) (found bool) {
	m, whole := &u.markup, *line
	if m.frameLines = max(0, m.frameLines-1); !text.Has(line.Text, '<') {
		return false
	}
	for before, t := range splitAtTags(whole.Text) {
		if found = true; !u.mayJoin() {
			break
		}
		if title := m.failedTest(t); title != "" {
			*line = whole.With([]byte(title))
			u.tidy(line)
		}
		*line = whole.With(m.lineAt(t, before))
		if strings.EqualFold(t.name, "br") && len(before)+len(t.raw) == len(whole.Text) {
			line.Span = whole.Span
		}
		if t.name == "/frame" && m.frameLines > 0 {
			line.Kind, line.Value, m.frameLines = token.Frame, m.frame, 0
			u.emit(line)
		} else if !text.IsBlank(line.Text) {
			u.tidy(line)
		}
	}
	return found
}

// lineAt takes the text before a tag, and returns the line to pass on for it.
func (m *markup) lineAt(t tag, before []byte) (line []byte) {
	const mostFrameLines = 9
	switch inFrame := m.frameLines > 0; {
	case t.name == "frame":
		m.frame, m.frameLines = dialect.Frame{}, mostFrameLines
	case inFrame && t.name == "/class":
		m.frame.Class = string(text.Trim(text.Clean(before)))
	case inFrame && t.name == "/method":
		m.frame.Method = string(text.Trim(text.Clean(before)))
	case inFrame && t.name == "/line":
		m.frame.Line, _ = text.Number(text.Trim(before))
	case inFrame, t.name == "/frame":
	case t.name == "/date":
		m.date = text.Head(before, 64)
	case t.name == "/message" && len(m.date) > 0:
		line, m.date = slices.Concat(m.date, []byte(" - "), before), nil
	case (t.name == "error" || t.name == "failure") && t.isEmpty(): // a report without its trace
		line = []byte(t.attribute("type"))
	default:
		line = before
	}
	return line
}

// failedTest returns the line that names a test, at the tag that says that it failed.
func (m *markup) failedTest(t tag) string {
	switch {
	case t.name == "/testcase", t.name == "testcase" && t.isEmpty():
		m.test = ""
	case t.name == "testcase":
		m.test = strings.Trim(t.attribute("classname")+"."+t.attribute("name"), ".")
	case m.test != "" && (t.name == "error" || t.name == "failure" || t.name == "stackTrace"):
		return trace.FailedTest + m.test + " failed"
	}
	return ""
}
