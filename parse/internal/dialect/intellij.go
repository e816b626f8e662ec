package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// intelliJFrame matches `total(List, int):77, Order (com.shop), Order.java`. The view's settings make most parts optional.
type intelliJFrame struct {
	Method    string `parser:"@Text"`
	Arguments string `parser:"('(' @(Text | ',')* ')')?"`
	Line      string `parser:"(':' @Text)? ','"`
	Class     string `parser:"@Text"`
	Package   string `parser:"(('(' | '{') @Text (')' | '}'))?"`
	File      string `parser:"(',' @Text)?"`
}

var intelliJ = grammar[intelliJFrame]{marks: "(){}:,"}

func (j intelliJFrame) frame() Frame {
	f := Frame{
		Class:     strings.TrimSpace(j.Class),
		Method:    strings.TrimSuffix(j.Method, "$$$capture"),
		Arguments: j.Arguments,
		Line:      lineNumber(j.Line),
	}
	switch {
	case j.Package != "" && isHiddenSuffix(f.Class): // for a JDK 8 lambda, the "package" is the class
		f.Class = j.Package + "/" + f.Class
	case j.Package != "":
		f.Class = j.Package + "." + f.Class
	}
	f.setFile(strings.TrimSpace(j.File))
	return f
}

// locateIntelliJ matches at the start of a row. The shorter forms are common in prose, and must fill it.
func locateIntelliJ(row []byte) (Match, bool) {
	start := intelliJStart(row)
	i := text.Skip(row, start, isMethodName)
	if i == start || text.IsDigit(row[start]) {
		return Match{}, false
	}
	if text.HasPrefix(row[i:], "(") {
		i += bytes.IndexByte(text.Head(row[i:], maxGroupBytes), ')') + 1
	}
	numbered := text.HasPrefix(row[i:], ":")
	if numbered {
		digits := i + 1
		if i = text.Skip(row, digits, func(c byte) bool { return text.IsDigit(c) || c == '-' }); i == digits {
			return Match{}, false
		}
	}
	if !text.HasPrefix(row[i:], ", ") {
		return Match{}, false
	}
	class := i + len(", ")
	if i = text.Skip(row, class, isSymbol); i == class {
		return Match{}, false
	}
	end, qualified := intelliJTailEnd(row, i)
	classLike := text.IsUpper(row[class]) || row[class] == '$'
	unmistakable := numbered && qualified && (classLike || text.Has(row[i:end], '.'))
	if rest := text.Trim(row[end:]); len(rest) > 0 && !unmistakable && !text.HasAnyPrefix(rest, "[", "<", "//", "`") {
		return Match{}, false
	}
	sure := numbered && (qualified || classLike) || qualified && classLike && text.Has(row[i:end], '.')
	return Match{Dialect: IntelliJ, From: start, Start: start, End: end, Weak: !sure}, true
}

// locateIntelliJAround finds the full form anywhere in a row, from the class before its package.
func locateIntelliJAround(row []byte, c call) (Match, bool) {
	if c.end == c.open || c.shut == 0 || !text.HasSuffix(row[:c.start], ", ") {
		return Match{}, false
	}
	comma := c.start - len(", ")
	colon := text.SkipBack(row, comma, func(c byte) bool { return text.IsDigit(c) || c == '-' }) - 1
	if colon <= 0 || row[colon] != ':' {
		return Match{}, false
	}
	start := text.SkipBack(row, colon, isMethodName)
	m, found := locateIntelliJ(row[start:])
	m.From, m.Start, m.End = m.From+start, m.Start+start, m.End+start
	return m, found && !m.Weak
}

func isMethodName(c byte) bool { return text.IsName(c) || c == '<' || c == '>' || c == '-' }

// intelliJStart skips indentation, quotation marks, a `[label]` and a `[14]:` offset.
func intelliJStart(row []byte) int {
	i := text.Skip(row, 0, func(c byte) bool { return text.IsSpace(c) || strings.IndexByte(">*-`/", c) >= 0 })
	for range 2 {
		if length := bytes.IndexByte(text.Head(row[i:], 40), ']'); length > 0 && row[i] == '[' {
			i = text.Skip(row, i+length+1, func(c byte) bool { return c == ' ' || c == ':' })
		}
	}
	return i
}

// intelliJTailEnd measures the package and the source name that may follow the class.
func intelliJTailEnd(row []byte, i int) (end int, qualified bool) {
	if text.HasAnyPrefix(row[i:], " (", " {") {
		if shut := text.Skip(row, i+2, isSymbol); shut > i+2 && text.HasAnyPrefix(row[shut:], ")", "}") {
			i, qualified = shut+1, true
		}
	}
	if text.HasPrefix(row[i:], ", Unknown Source") {
		return i + len(", Unknown Source"), qualified
	}
	if text.HasPrefix(row[i:], ", ") {
		if file := text.Skip(row, i+2, isSymbol); text.Has(row[i:file], '.') {
			return file, qualified
		}
	}
	return i, qualified
}
