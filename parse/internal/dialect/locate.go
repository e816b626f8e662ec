package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A Match says where a frame stands in a line.
type Match struct {
	Dialect    *Dialect
	From       int  // where its marker, such as `at`, begins. What comes before is a prefix
	Start, End int  // the text for the grammar
	Doubtful   bool // prose or code may look the same, so it is a frame only among others
	Plain      bool // see PlainStart
	Cut        bool // it stops short, and may go on in the next line
}

// maxGroupBytes bounds each search for a closing bracket, which keeps Locate linear.
const maxGroupBytes = 1024

// A call is a name followed by parentheses.
type call struct {
	start, end int // of the name
	open, shut int // shut is 0 where the line ends first
}

// Locate finds the first frame in a line.
func Locate(line []byte) (Match, bool) {
	if start := PlainStart(line); start > 0 {
		return Match{Dialect: Printed, From: start - len("at "), Start: start, End: len(line), Plain: true}, true
	}
	for open := bytes.IndexByte(line, '('); open >= 0; open = text.IndexFrom(line, open+1, '(') {
		c, named := callAt(line, open)
		if !named {
			continue
		}
		for _, d := range dialects {
			if d.atCall == nil {
				continue
			}
			if m, found := d.atCall(line, c); found && !isPartOfGuess(line, m) {
				m.Dialect = d
				return m, true
			}
		}
	}
	for _, d := range dialects {
		if d.inLine == nil {
			continue
		}
		if m, found := d.inLine(line); found {
			m.Dialect = d
			return m, true
		}
	}
	return Match{}, false
}

// callAt finds the name before a parenthesis. After an `at` it may hold any sign, as those of script engines do.
func callAt(line []byte, open int) (call, bool) {
	c := call{end: open, open: open}
	if text.HasSuffix(line[:open], " ") {
		c.end--
	}
	c.start = symbolStart(line, c.end)
	word := text.SkipBack(line, c.start, func(c byte) bool { return c > ' ' && c != '(' && c != ')' })
	if word < c.start && c.end == open && text.HasSuffix(line[:word], "at ") && (text.IsName(line[word]) || line[word] == '<') {
		c.start = word
	}
	if c.start == c.end && !text.HasSuffix(line[:open], ")") {
		return c, false
	}
	c.shut = groupEnd(line, open)
	return c, true
}

// isPlainCall reports whether the call is whole, and has a class and no space before its parenthesis.
func (c call) isPlainCall(line []byte) bool {
	return c.shut > 0 && c.end == c.open && isQualified(line[c.start:c.end])
}

var symbolBytes = func() (is [256]bool) {
	for c := range is {
		is[c] = text.IsName(byte(c))
	}
	for _, c := range "./@<>-+!?*" {
		is[c] = true
	}
	return is
}()

func isSymbol(c byte) bool { return symbolBytes[c] }

// symbolStart returns the start of the qualified name that ends at end, without the marks that a paste may glue to it.
func symbolStart(line []byte, end int) int {
	start := text.SkipBack(line, end, isSymbol)
	if tag := bytes.IndexByte(line[start:end], '>'); tag >= 0 && start+tag+1 < end && text.IsLetter(line[start+tag+1]) && !text.Has(line[start:start+tag], '.') {
		start += tag + 1
	}
	for start < end {
		if text.HasPrefix(line[start:end], "\xe2") && start+3 <= end { // bullets, arrows and box drawing
			start += 3
		} else if !text.IsName(line[start]) {
			start++
		} else {
			break
		}
	}
	return start + gluedLength(line[start:end])
}

// gluedLength measures an `at`, or a word of Chinese or Japanese, that lost the space before a package.
func gluedLength(symbol []byte) int {
	length := text.Skip(symbol, 0, func(c byte) bool { return c >= 0x80 })
	if text.HasPrefix(symbol, "at") {
		length = len("at")
	}
	if length > 0 && text.HasAnyPrefix(symbol[length:], "java.", "javax.", "jdk.", "sun.", "com.", "org.", "net.", "io.", "cn.", "ch.", "android.", "kotlin.", "scala.") {
		return length
	}
	return 0
}

// isQualified reports whether a symbol has both a class and a method.
func isQualified(symbol []byte) bool {
	dot := bytes.LastIndexByte(symbol, '.')
	return dot > 0 && dot+1 < len(symbol) && !text.IsDigit(symbol[dot+1])
}

// groupEnd returns the position of the parenthesis that closes the one at open, or 0.
func groupEnd(line []byte, open int) int {
	depth := 0
	for i, c := range text.Head(line[open:], maxGroupBytes) {
		if c == '(' {
			if depth++; depth > 4 {
				break
			}
		} else if c == ')' {
			if depth--; depth == 0 {
				return open + i
			}
		}
	}
	return 0
}

func hasSourceExtension(file []byte) bool {
	return text.HasAnySuffix(file, ".java", ".kt", ".scala", ".groovy", ".clj", ".cljc", ".kts", ".gradle", ".rb", ".aj")
}

// lineStart returns the position of a closing `:77`, or the length where there is none.
func lineStart(location []byte) int {
	digits := text.SkipBack(location, len(location), func(c byte) bool { return text.IsDigit(c) || c == ',' || c == '.' || c == '-' })
	colon := text.SkipBack(location, digits, text.IsSpace) - 1
	if digits == len(location) || colon < 0 || location[colon] != ':' {
		return len(location)
	}
	return colon
}

// NamesPackage reports whether a call names its class in full, as `com.shop.Order.total(x)` does and source code seldom does.
func NamesPackage(call []byte) bool {
	symbol := call[:text.Skip(call, 0, isSymbol)]
	return NamesMethod(symbol) && !text.IsUpper(symbol[0])
}

// NamesMethod reports whether a symbol without a location is still whole, as in `com.shop.Order.total`.
func NamesMethod(symbol []byte) bool {
	if !isQualified(symbol) {
		return false
	}
	dot := bytes.LastIndexByte(symbol, '.')
	class := bytes.LastIndexByte(symbol[:dot], '.') + 1
	return text.IsUpper(symbol[class]) && !text.IsUpper(symbol[dot+1])
}

// followsJavaNaming reports whether the method is in lower case, and the class and the argument types are in capitals.
func followsJavaNaming(f Frame) bool {
	if f.Class == "" || !text.IsUpper(f.Class[0]) || text.IsUpper(f.Method[0]) {
		return false
	}
	primitives := []string{"int", "long", "boolean", "byte", "char", "short", "float", "double"}
	for argument := range strings.FieldsFuncSeq(f.Arguments, func(r rune) bool { return strings.ContainsRune(", []", r) }) {
		if !text.IsUpper(argument[0]) && !slices.Contains(primitives, argument) {
			return false
		}
	}
	return true
}
