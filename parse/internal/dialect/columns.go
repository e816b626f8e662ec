package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Columns is the tables of crash reporters.
var Columns = &Dialect{inLine: locateColumns, frames: []form[Frame]{grammar[columnsFrame](always)}}

// columnsFrame matches `com.shop.Order total (Order.java:77)` and `com.shop.Order.total Order.java:77`.
type columnsFrame struct {
	Name   qualifiedName `parser:"@@ ' '+"`
	Method string        `parser:"(@Text ' '+)?"`
	File   string        `parser:"'('? @(Text | '.')+"`
	Line   string        `parser:"':' @Text ')'?"`
}

func (c columnsFrame) value() (Frame, bool) {
	f := c.Name.frame()
	if c.Method != "" {
		f.Class, f.Method = f.Class+"."+f.Method, c.Method
	}
	f.File, f.Line = c.File, lineNumber(c.Line)
	return f, true
}

func locateColumns(line []byte) (Match, bool) {
	m, words := locateWords(line)
	if len(words) < 2 || !EndsInLocation(bytes.Trim(words[len(words)-1], "()")) {
		return m, false
	}
	numbered := bytes.ContainsAny(line[:m.From], "0123456789")
	return m, len(words) == 2 && NamesMethod(words[0]) || len(words) == 3 && line[m.End-1] == ')' && numbered
}

// locateWords returns the words of a line that starts with a qualified name, after any number or mark.
func locateWords(line []byte) (Match, [][]byte) {
	line = text.TrimRight(line)
	start := text.Skip(line, 0, isTableMark)
	number := text.Skip(line, start, text.IsDigit)
	name := text.Skip(line, number, text.IsSpace)
	end := text.Skip(line, name, isSymbol)
	if len(line) > maxGroupBytes || number > start && name == number || !text.HasPrefix(line[end:], " ") || !isQualified(line[name:end]) {
		return Match{}, nil
	}
	return Match{From: name, Start: name, End: len(line)}, bytes.Fields(line[name:])
}

func isTableMark(c byte) bool { return text.IsSpace(c) || strings.IndexByte("->|^#", c) >= 0 }

// EndsInLocation reports whether a line ends as `Order.java:77` does.
func EndsInLocation(line []byte) bool {
	return len(line) > 0 && text.IsDigit(line[len(line)-1]) && hasSourceExtension(line[:lineStart(line)])
}
