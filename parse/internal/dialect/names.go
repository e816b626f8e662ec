package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// call matches `com.shop.Order.total(List, int)`.
type call struct {
	Class     string `parser:"@((Name | Number) '.')+"`
	Method    string `parser:"@Name"`
	Arguments string `parser:"'(' @(~('(' | ')'))* ')'"`
}

// frame also restores the slash of a hidden class, for which the JVM's own tools print a plus.
func (c call) frame(line string) Frame {
	class := strings.Replace(strings.TrimSuffix(c.Class, "."), "+0x", "/0x", 1)
	return Frame{Class: class, Method: c.Method, Arguments: c.Arguments, Line: lineNumber(line)}
}

// lineNumber is 0 for anything but a positive number.
func lineNumber(digits string) int {
	line, _ := text.Number([]byte(strings.TrimSpace(digits)))
	return line
}

// dotted turns the slashes between packages into dots.
func dotted(class string) string { return strings.ReplaceAll(class, "/", ".") }

// isHiddenSuffix recognises what follows the slash in the name of a hidden class.
func isHiddenSuffix(s string) bool { return s != "" && text.IsDigit(s[0]) && !strings.Contains(s, ".") }

var packageRoots = []string{"java.", "javax.", "jdk.", "sun.", "com.", "org.", "net.", "io.", "cn.", "ch.", "android.", "kotlin.", "scala."}

// leadingName returns the qualified name that b starts with.
func leadingName(b []byte) []byte { return b[:text.Skip(b, 0, text.IsSymbol)] }

// isQualified reports whether a symbol has both a class and a method.
func isQualified(symbol []byte) bool {
	dot := bytes.LastIndexByte(symbol, '.')
	return dot > 0 && dot+1 < len(symbol) && !text.IsDigit(symbol[dot+1])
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

// EndsInLocation reports whether a line ends as `Order.java:77` does.
func EndsInLocation(line []byte) bool {
	return len(line) > 0 && text.IsDigit(line[len(line)-1]) && hasSourceExtension(line[:lineStart(line)])
}

// IsOnlyLocation reports whether that is all of a line.
func IsOnlyLocation(line []byte) bool {
	file := line[:lineStart(line)]
	return EndsInLocation(line) && bytes.Count(file, []byte(".")) == 1 && !bytes.ContainsAny(file, " (")
}

// NamesPackage reports whether a call names its class in full, as `com.shop.Order.total(x)` does and source code seldom does.
func NamesPackage(call []byte) bool {
	symbol := leadingName(call)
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
