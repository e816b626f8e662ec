package fold

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse"
)

// A row is a frame as it stands in the input, inside its carrier: a log prefix, a JSON record or string.
// A new row is safe in that carrier if it has the same bytes around it.
type row struct {
	start, end           int64
	frameStart, frameEnd int64 // the text from "at" to the closing bracket
	prefix, suffix       string
}

// row finds the name that the parser read for frame i in the input.
// It fails for a frame that is not written as printStackTrace writes it.
func (t *heldTrace) row(stack *parse.Stack, i int) (row, bool) {
	span := stack.Span(i)
	text := t.held.slice(span.Start, span.End)
	name := bytes.LastIndex(text, []byte(unescapedStart(stack.Frame(i))))
	if name <= 0 || name == len(text) {
		return row{}, false
	}
	from, closing := bytes.LastIndex(text[:name], []byte("at ")), bytes.IndexByte(text[name:], ')')
	if from < 0 || closing < 0 || bytes.ContainsAny(text[from+len("at "):name], ` "`) {
		return row{}, false
	}
	to := name + closing + 1
	to += jarLength(text[to:])
	return row{
		start: span.Start, end: span.End,
		frameStart: span.Start + int64(from), frameEnd: span.Start + int64(to),
		prefix: string(text[:from]), suffix: string(text[to:]),
	}, true
}

// jarLength measures the ` ~[app.jar:1.0]` that Logback and Log4j may add to a frame.
func jarLength(after []byte) int {
	if bytes.HasPrefix(bytes.TrimLeft(after, " ~"), []byte("[")) {
		return bytes.IndexByte(after, ']') + 1
	}
	return 0
}

// unescapedStart returns as much of a frame's name as every carrier leaves alone.
func unescapedStart(frame parse.Frame) string {
	if frame.Class == "" {
		return ""
	}
	name := frame.Class + "." + frame.Method + "("
	if escaped := strings.IndexFunc(name, func(r rune) bool { return r > '~' || strings.ContainsRune(`/<>&'"\=`, r) }); escaped >= 0 {
		return name[:escaped]
	}
	return name
}

func (r row) replaceFrame(text string) edit { return edit{r.frameStart, r.frameEnd, text} }

// insertAbove adds a row without the frame's indentation.
func (r row) insertAbove(text string) edit {
	prefix := r.prefix
	for _, tab := range []string{"\t", `\t`, `\u0009`, "#011", "&#9;"} {
		prefix = strings.TrimSuffix(prefix, tab)
	}
	if strings.Trim(prefix, " \t") == "" {
		prefix = ""
	}
	return edit{r.start, r.start, prefix + text + r.suffix}
}
