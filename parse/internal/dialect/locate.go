package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A Match says where a frame stands in a row.
type Match struct {
	Dialect    Dialect
	From       int  // where its marker, such as `at`, begins. What comes before is a prefix
	Start, End int  // the text for the grammar
	Weak       bool // prose or code may look the same, so it is a frame only among others
	Cut        bool // it stops short, and may go on in the next row
}

// maxGroupBytes bounds each search for a closing bracket, which keeps Locate linear.
const maxGroupBytes = 1024

// A call is a name followed by parentheses.
type call struct {
	start, end int // of the name
	open, shut int // shut is 0 where the row ends first
}

// Locate finds the first frame in a row.
func Locate(row []byte) (Match, bool) {
	if start := PlainStart(row); start > 0 {
		return Match{From: start - len("at "), Start: start, End: len(row)}, true
	}
	if match, ok := locateIntelliJ(row); ok {
		return match, true
	}
	for open := 0; ; open++ {
		i := bytes.IndexByte(row[open:], '(')
		if i < 0 {
			break
		}
		open += i
		if match, ok := locateAround(row, open); ok {
			return match, true
		}
	}
	if match, ok := locateClojureData(row); ok {
		return match, true
	}
	if match, ok := locateEclipseSource(row); ok {
		return match, true
	}
	return locateReported(row)
}

// IsTypical reports whether a weak match follows Java's naming: methods in lower case, and classes and argument types in capitals.
func IsTypical(d Dialect, frame []byte) bool {
	f := Parse(d, frame)
	if d != VSCode && d != IntelliJ || f.Class == "" || !text.IsUpper(f.Class[0]) || text.IsUpper(f.Method[0]) {
		return false
	}
	for argument := range strings.FieldsFuncSeq(f.Arguments, func(r rune) bool { return strings.ContainsRune(", []", r) }) {
		if !text.IsUpper(argument[0]) && !slices.Contains([]string{"int", "long", "boolean", "byte", "char", "short", "float", "double"}, argument) {
			return false
		}
	}
	return true
}

func locateAround(row []byte, open int) (Match, bool) {
	c := call{end: open, open: open}
	if text.HasSuffix(row[:open], " ") {
		c.end--
	}
	c.start = symbolStart(row, c.end)
	if c.start == c.end && !text.HasSuffix(row[:open], ")") {
		return Match{}, false
	}
	c.shut = groupEnd(row, open)
	if c.shut > 0 && c.end == open {
		if match, ok := locateServiceability(row, c); ok {
			return match, true
		}
		if match, ok := locateEclipse(row, open, c.shut); ok {
			return match, true
		}
	}
	if match, ok := locateIntelliJAround(row, c); ok {
		return match, true
	}
	if match, ok := locatePrinted(row, c); ok {
		return match, true
	}
	if c.shut == 0 || c.end != open || !isQualified(row[c.start:c.end]) {
		return Match{}, false
	}
	if match, ok := locateCrashLog(row, c); ok {
		return match, true
	}
	if match, ok := locateVSCode(row, c); ok {
		return match, true
	}
	// A frame without its `at`, whose location is odd: `a.b.c(PG:2)`.
	end := packagingEnd(row, c.shut+1)
	odd := lineStart(row[c.open:c.shut]) < c.shut-c.open && !text.Has(row[c.open:c.shut], ' ')
	return Match{From: c.start, Start: c.start, End: end, Weak: true}, odd && len(text.Trim(row[end:])) == 0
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
func symbolStart(row []byte, end int) int {
	start := text.SkipBack(row, end, isSymbol)
	if tag := bytes.IndexByte(row[start:end], '>'); tag >= 0 && start+tag+1 < end && text.IsLetter(row[start+tag+1]) && !text.Has(row[start:start+tag], '.') {
		start += tag + 1
	}
	for start < end {
		if text.HasPrefix(row[start:end], "\xe2") && start+3 <= end { // bullets, arrows and box drawing
			start += 3
		} else if !text.IsName(row[start]) {
			start++
		} else {
			break
		}
	}
	return start + gluedLength(row[start:end])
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
func groupEnd(row []byte, open int) int {
	depth := 0
	for i, c := range text.Head(row[open:], maxGroupBytes) {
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
