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

var (
	inlineTags   = strings.Fields("a b i u em strong span font code tt wbr")
	breakingTags = strings.Fields(`br BR p pre div li ul tr td h1 h2 h3 body html details summary blockquote
		testsuites testsuite testcase error failure stackTrace system-out system-err flakyError flakyFailure rerunError rerunFailure
		log4j:throwable log4j:message record date message exception frame class method line`)

	// A tag may go on in the next line. The JVM's `<a 'Class'>` is none.
	anyTag = text.Pattern(`<(/?[\w:-]+)(?:/?>| (?:[^'<>](?:"[^"]*"?|[^"<>])*)?(?:>|$))`)
	cdata  = strings.NewReplacer("<![CDATA[", "", "]]>", "")
)

// A tag ends a line. The name of a closing one starts with its slash, and the end of the input's line has none.
type tag struct {
	name string
	raw  []byte
}

func (t tag) isEmpty() bool { return text.HasSuffix(t.raw, "/>") }

func (t tag) opensText() bool {
	return t.name[0] != '/' && !t.isEmpty() && !slices.Contains([]string{"br", "BR", "frame", "date"}, t.name)
}

func (t tag) attribute(name string) string {
	_, rest, _ := bytes.Cut(t.raw, []byte(" "+name+`="`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}

// splitAtTags yields each text of a line with the tag that ends it, or nothing if the line has no markup.
func splitAtTags(line []byte) iter.Seq2[[]byte, tag] {
	return func(yield func([]byte, tag) bool) {
		var before []byte
		rest, prefixed := text.Replace(line, cdata), true
		for at := anyTag().FindSubmatchIndex(rest); at != nil; at = anyTag().FindSubmatchIndex(rest) {
			t := tag{name: string(rest[at[2]:at[3]]), raw: rest[at[0]:at[1]]}
			before, rest = append(before, rest[:at[0]]...), rest[at[1]:]
			switch name := strings.TrimPrefix(t.name, "/"); {
			case slices.Contains(inlineTags, name):
			case !slices.Contains(breakingTags, name):
				before = append(before, t.raw...)
			case prefixed && t.opensText(): // what stands before the first tags may be a prefix, and must stay with the text after them
				if !yield(nil, t) {
					return
				}
			case !yield(before, t):
				return
			default:
				before, prefixed = nil, false
			}
		}
		if len(before)+len(rest) < len(line) {
			yield(append(before, rest...), tag{})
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
