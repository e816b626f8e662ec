package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Printed is the family of `name(location)`: throwables, thread dumps, jdb, javacores and Clojure's printers.
// Its byte tests are in throwable_plain.go and throwable_locate.go, and its headers in throwable_header.go.
var Printed = &Dialect{
	frames: []frameForm{{mayMatch: always, find: findCall, parse: formOf[throwableFrame](always)}},
	Wrapping: &Wrapping{
		Joins:    joinsPrinted,
		Suffices: func(start []byte) bool { return text.Has(start, '(') || NamesMethod(start) },
	},
}

// throwableFrame matches `app//com.shop.Order.total(Order.java:77) ~[shop.jar:1.2]`. Every frame of a loop passes through it,
// so its name is one token, and what is rare stands behind a mark. Methods in Kotlin and Groovy may hold parentheses.
type throwableFrame struct {
	Name     string    `parser:"@(Text | ~'(' | '(' (?= (~')')* ')' '['* (~('(' | '[' | '{'))* '('))*"`
	Location *location `parser:"('(' @@"`
	Jar      string    `parser:"(Text? '[' @Text?)?)?"`
}

type location struct {
	Source string `parser:"@(Text | ':' (?= Text? ':') | '[' | ']' | '{')*"`
	Line   string `parser:"@(':' Text?)?"`
	Nested string `parser:"('(' @(~')')* ')'? Text?)?"`
	Closed bool   `parser:"@')'?"` // a paste may be cut in mid-frame
}

func (t throwableFrame) value() (Frame, bool) {
	var f Frame
	if t.Location != nil {
		t.Location.fill(&f)
	}
	f.SetJar(t.Jar)
	symbol := t.Name
	if _, afterLoader, found := strings.Cut(symbol, "//"); found { // a loader's name is any text
		symbol = afterLoader
	}
	if _, caller, found := strings.Cut(symbol, " @ "); found { // Cats Effect names the combinator first
		symbol = caller
	}
	if strings.Contains(symbol, " ") {
		symbol = spacedSigns.Replace(symbol)
	}
	if f.isJava() && text.ContainsAny([]byte(symbol), "*", "{", "[", "‹", "＜") {
		symbol = constructorSigns.Replace(emphasis().ReplaceAllString(symbol, "$1"))
	}
	name, _, _ := strings.Cut(symbol, "(")
	dot := strings.LastIndexByte(name, '.')
	if strings.LastIndexByte(name, '/') > max(dot, 0) {
		f.Class, f.Method = clojureClass(name), "invoke"
		return f, true
	}
	f.setMethod(strings.TrimSpace(symbol[dot+1:]))
	if f.Method == "" && t.Location != nil { // a web page took it for a tag
		f.Method = "<init>"
	}
	f.setClass(strings.TrimRight(name[:dot+1], "."))
	if f.isJava() { // Java's names hold no space, so one is where a line was wrapped
		f.Class, f.Method = withoutSpaces(f.Class), withoutSpaces(f.Method)
	}
	return f, f.Class != "" && f.Method != ""
}

// spacedSigns takes out the spaces that translators and blogs put into names.
var spacedSigns = strings.NewReplacer(" $$ ", "$$", " $ ", "$", "< init >", "<init>", "< clinit >", "<clinit>")

// constructorSigns restores the `<init>` that a poster retyped, so that a web page would not take it for a tag.
var constructorSigns = strings.NewReplacer("[init]", "<init>", "‹init›", "<init>", "＜init＞", "<init>")

// emphasis is Markdown's or Jira's, around part of a name. Asterisks alone stand for a name that was withheld.
var emphasis = text.Pattern(`\*\*?\b([^*]*)\b\*\*?|\{color[^}]*\}`)

func (f *Frame) isJava() bool { return f.Native || strings.HasSuffix(f.File, ".java") }

func withoutSpaces(s string) string { return strings.ReplaceAll(s, " ", "") }

// setMethod leaves out the line that Crashlytics appends, and takes the descriptor that JRockit does.
func (f *Frame) setMethod(method string) {
	f.Method = method
	if name, line, found := strings.Cut(method, " + "); found && lineNumber(line) > 0 {
		f.Method = name
	} else if name, descriptor, found := strings.Cut(method, "("); found && !strings.Contains(method, " ") {
		f.Method = name
		f.Arguments, _, _ = strings.Cut(descriptor, ")")
	}
}

func (l *location) fill(f *Frame) {
	file, whole := l.Source, l.Closed
	if strings.Trim(l.Line, ": -,.0123456789") != "" { // the colon was a path's
		file += l.Line
	} else if len(l.Line) > 1 {
		whole = true
		if l.Closed {
			f.Line = lineNumber(withoutSpaces(l.Line[1:]))
		}
	}
	if file = strings.TrimSpace(file); isWrappedJavaFile([]byte(file)) {
		file = withoutSpaces(file)
	}
	if module, rest, found := strings.Cut(file, "/"); found && isModule(module, rest) {
		f.Module, _, _ = strings.Cut(module, "@")
		file = rest
	}
	if strings.HasPrefix(file, "|") { // Rascal's `|unknown:///Order.java|(0,0,<77,0>,<77,0>)`
		file = strings.Trim(file[strings.LastIndexByte(file, '/')+1:], "|")
		_, position, _ := strings.Cut(l.Nested, "<")
		f.Line = lineNumber(position)
	}
	if whole || hasSourceExtension([]byte(file)) {
		f.SetFile(file)
	}
}

// setClass tells three kinds of slash apart: those of `loader/module@version/`, that of a hidden class,
// and those that a javacore has for dots.
func (f *Frame) setClass(name string) {
	if f.Class = name; !strings.Contains(name, "/") {
		return
	}
	slash, hidden := strings.LastIndexByte(name, '/'), ""
	if isHiddenSuffix(name[slash+1:]) {
		name, hidden = name[:slash], name[slash:]
		slash = strings.LastIndexByte(name, '/')
	}
	if slash >= 0 && strings.Contains(name, ".") {
		f.Module, _, _ = strings.Cut(name[strings.LastIndexByte(name[:slash], '/')+1:slash], "@")
		name = name[slash+1:]
	}
	f.Class = dotted(name) + hidden
}

// isModule tells jstack's `java.base@21/Thread.java` from a path.
func isModule(first, rest string) bool {
	return !strings.Contains(rest, "/") && (strings.Contains(first, "@") || strings.Index(first, ".") > 0)
}

// LocateStart finds a frame that stops before its parenthesis: `at com.shop.Ord`, or a lone `at`.
// Without the `at`, the match is doubtful.
func LocateStart(line []byte) (Match, bool) {
	line = bytes.TrimSuffix(text.TrimRight(line), []byte("…"))
	start := text.SkipBack(line, len(line), text.IsSymbol)
	match := Match{Dialect: Printed, From: markerStart(line, start), Start: start, End: len(line), Cut: true}
	switch symbol := line[start:]; {
	case string(symbol) == "at":
		match.Start = len(line)
	case len(symbol) == 0 || !text.IsName(symbol[0]):
		return Match{}, false
	case text.HasSuffix(line[:start], "[") && bytes.ContainsAny(symbol, ".$"):
		return Match{Dialect: ClojureData, From: clojureListStart(line, start-1), Start: start - 1, End: len(line), Cut: true}, true
	case match.From == start:
		match.Doubtful = start > 0 || !NamesPackage(symbol) // Crashlytics' pages put the location on the next line
		return match, text.Has(symbol[:len(symbol)-1], '.')
	}
	return match, standsApart(line, match.From)
}

// joinsPrinted tells the rest of a frame from the next frame.
func joinsPrinted(start, line []byte) (separator string, ok bool) {
	if text.HasAnySuffix(start, "Native", "Unknown") && text.HasAnyPrefix(line, "Method", "Source") {
		separator = " "
	}
	name, _, opens := bytes.Cut(line, []byte("("))
	switch {
	case !opens:
		return separator, !NamesMethod(start) || !NamesPackage(line)
	case text.Has(start, '('):
		return separator, text.Has(name, ')')
	}
	return separator, !NamesMethod(start) || !NamesMethod(name)
}
