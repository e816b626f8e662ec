package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// IntelliJ is its debugger's Copy Stack and exported threads. Android Studio's are the same.
var IntelliJ = &Dialect{
	atCall:  locateIntelliJAround,
	inLine:  locateIntelliJ,
	frames:  []form[Frame]{grammar[intelliJFrame](always)},
	threads: []form[Thread]{grammar[intelliJThread](contains(", status: '"))},
	details: []form[Detail]{grammar[intelliJWait](startsWith("waiting for ")), passedOver(startsWith("blocks "))},
	typical: followsJavaNaming,
}

// intelliJFrame matches `total(List, int):77, Order (com.shop), Order.java`. The view's settings make most parts optional.
type intelliJFrame struct {
	Method    string `parser:"@Text"`
	Arguments string `parser:"('(' @(Text | ',')* ')')?"`
	Line      string `parser:"(':' @Text)? ','"`
	Class     string `parser:"@Text"`
	Package   string `parser:"(('(' | '{') @Text (')' | '}'))?"`
	File      string `parser:"(',' @Text)?"`
}

// intelliJThread matches `w-1@812, prio=5, in group 'main', status: 'RUNNING'`.
type intelliJThread struct {
	Name   string `parser:"@Text (', prio=' Text)?"`
	Status string `parser:"', status: ' @Text"`
}

func (j intelliJThread) value() (Thread, bool) {
	return debuggerThread(j.Name, strings.Trim(j.Status, "'")), true
}

// debuggerThread removes the ID that IntelliJ appends to a name.
func debuggerThread(name, status string) Thread {
	t := Thread{Name: name, Info: ThreadInfo{Status: status}}
	if at := strings.LastIndexByte(name, '@'); at >= 0 {
		t.Name, t.Info.ID = name[:at], name[at+1:]
	}
	return t
}

// intelliJWait matches `waiting for w-2@812 to release lock on <0x32c> (a shop.Order)`.
type intelliJWait struct {
	Owner  string `parser:"'waiting for ' @(~' to release lock on ')+ Mark"`
	Object object `parser:"@@"`
}

func (j intelliJWait) value() (Detail, bool) {
	return Detail{Lock: j.Object.lock(Enters), Owner: debuggerThread(j.Owner, "").Name}, true
}

func (j intelliJFrame) value() (Frame, bool) {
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
	f.SetFile(strings.TrimSpace(j.File))
	return f, f.Method != ""
}

// locateIntelliJ matches at the start of a line. The shorter forms are common in prose, and must fill it.
func locateIntelliJ(line []byte) (Match, bool) {
	start := intelliJStart(line)
	i := text.Skip(line, start, isMethodName)
	if i == start || text.IsDigit(line[start]) {
		return Match{}, false
	}
	if text.HasPrefix(line[i:], "(") {
		i += bytes.IndexByte(text.Head(line[i:], maxGroupBytes), ')') + 1
	}
	numbered := text.HasPrefix(line[i:], ":")
	if numbered {
		digits := i + 1
		if i = text.Skip(line, digits, func(c byte) bool { return text.IsDigit(c) || c == '-' }); i == digits {
			return Match{}, false
		}
	}
	if !text.HasPrefix(line[i:], ", ") {
		return Match{}, false
	}
	class := i + len(", ")
	if i = text.Skip(line, class, isSymbol); i == class {
		return Match{}, false
	}
	end, qualified := intelliJTailEnd(line, i)
	classLike := text.IsUpper(line[class]) || line[class] == '$'
	unmistakable := numbered && qualified && (classLike || text.Has(line[i:end], '.'))
	if rest := text.Trim(line[end:]); len(rest) > 0 && !unmistakable && !text.HasAnyPrefix(rest, "[", "<", "//", "`") {
		return Match{}, false
	}
	sure := numbered && (qualified || classLike) || qualified && classLike && text.Has(line[i:end], '.')
	return Match{From: start, Start: start, End: end, Doubtful: !sure}, true
}

// locateIntelliJAround finds the full form anywhere in a line, from the class before its package.
func locateIntelliJAround(line []byte, c call) (Match, bool) {
	if c.end == c.open || c.shut == 0 || !text.HasSuffix(line[:c.start], ", ") {
		return Match{}, false
	}
	comma := c.start - len(", ")
	colon := text.SkipBack(line, comma, func(c byte) bool { return text.IsDigit(c) || c == '-' }) - 1
	if colon <= 0 || line[colon] != ':' {
		return Match{}, false
	}
	start := text.SkipBack(line, colon, isMethodName)
	m, found := locateIntelliJ(line[start:])
	m.From, m.Start, m.End = m.From+start, m.Start+start, m.End+start
	return m, found && !m.Doubtful
}

func isMethodName(c byte) bool { return text.IsName(c) || c == '<' || c == '>' || c == '-' }

// intelliJStart skips indentation, quotation marks, a `[label]` and a `[14]:` offset.
func intelliJStart(line []byte) int {
	i := text.Skip(line, 0, func(c byte) bool { return text.IsSpace(c) || strings.IndexByte(">*-`/", c) >= 0 })
	for range 2 {
		if length := bytes.IndexByte(text.Head(line[i:], 40), ']'); length > 0 && line[i] == '[' {
			i = text.Skip(line, i+length+1, func(c byte) bool { return c == ' ' || c == ':' })
		}
	}
	return i
}

// intelliJTailEnd measures the package and the source name that may follow the class.
func intelliJTailEnd(line []byte, i int) (end int, qualified bool) {
	if text.HasAnyPrefix(line[i:], " (", " {") {
		if shut := text.Skip(line, i+2, isSymbol); shut > i+2 && text.HasAnyPrefix(line[shut:], ")", "}") {
			i, qualified = shut+1, true
		}
	}
	if text.HasPrefix(line[i:], ", Unknown Source") {
		return i + len(", Unknown Source"), qualified
	}
	if text.HasPrefix(line[i:], ", ") {
		if file := text.Skip(line, i+2, isSymbol); text.Has(line[i:file], '.') {
			return file, qualified
		}
	}
	return i, qualified
}
