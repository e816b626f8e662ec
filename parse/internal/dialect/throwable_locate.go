package dialect

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// LocatePrinted finds the first `name(location)` in a line.
func LocatePrinted(line []byte) (Match, bool) {
	m := findCall(line)
	m.Dialect = Printed
	return m, m.End > 0
}

func findCall(line []byte) Match {
	for open := range text.Positions(line, '(') {
		if c := (callSite{line: line}); c.read(open) && c.judge() && !c.isInPrefix() {
			c.Doubtful = c.Doubtful || c.marked && pointsAtCaller(line[:c.From])
			return c.Match
		}
	}
	return Match{}
}

// A callSite is a name followed by parentheses, which may be a frame.
type callSite struct {
	Match
	line, name, location []byte
	marked               bool // `at` or its like stands before it
	spaced               bool // a space stands before the parenthesis, as jdb, Clojure and translators put one
}

// read takes the text around a parenthesis, and reports whether a name stands before it.
func (c *callSite) read(open int) bool {
	line, before := c.line, bytes.TrimSuffix(c.line[:open], []byte(" "))
	c.Start, c.spaced = nameStart(before), len(before) < open
	// After an `at` a name may hold any sign, as those of script engines do.
	word := text.SkipBack(line, c.Start, func(c byte) bool { return c > ' ' && c != '(' && c != ')' })
	if !c.spaced && text.HasSuffix(line[:word], "at ") && (text.IsName(line[word]) || line[word] == '<') {
		c.Start = word
	}
	if c.name = before[c.Start:]; len(c.name) == 0 && !text.HasSuffix(line[:open], ")") {
		return false
	}
	c.From = markerStart(line, c.Start)
	c.marked = c.From < c.Start
	if shut := text.GroupEnd(line, open); shut > 0 {
		c.End, c.location = packagingEnd(line, shut+1), line[open+1:shut]
	} else {
		c.End, c.Cut = len(text.TrimRight(line)), true
		c.location = line[open+1 : c.End]
	}
	return true
}

// nameStart returns the start of the qualified name that a text ends in, without what a paste may glue to it:
// marks, and before a package an `at`, a row's number, or a word of Chinese or Japanese.
func nameStart(before []byte) int {
	name := before[text.SkipBack(before, len(before), text.IsSymbol):]
	if tag, rest, _ := bytes.Cut(name, []byte(">")); len(rest) > 0 && text.IsLetter(rest[0]) && !text.Has(tag, '.') {
		name = rest
	}
	name = bytes.TrimLeftFunc(name, isMark)
	rest, glued := bytes.CutPrefix(name, []byte("at"))
	if !glued {
		rest = name[text.Skip(name, 0, func(c byte) bool { return c >= 0x80 || text.IsDigit(c) }):]
	}
	if len(rest) < len(name) && text.HasAnyPrefix(rest, packageRoots...) {
		name = rest
	}
	return len(before) - len(name)
}

// isMark reports whether r is punctuation, a bullet, an arrow or box drawing.
func isMark(r rune) bool { return r < 0x80 && !text.IsName(byte(r)) || 0x2000 <= r && r < 0x3000 }

// judge reports whether the call is a frame, and notes whether that is doubtful.
func (c *callSite) judge() bool {
	tail := c.line[c.End:]
	switch {
	case c.Cut:
		c.Doubtful = !c.standsApart()
		return isQualified(c.name) && len(c.location) <= 200 && bytes.Count(c.location, []byte(" ")) <= 1 && !text.Has(c.location, ';') &&
			(text.Has(c.location, '.') || !c.isSentence())
	case isLocation(c.location, c.marked), c.marked && isWrappedJavaFile(c.location):
		return c.judgeName(tail)
	case c.marked: // the location may be anything, if the call ends its line
		c.Doubtful = !c.standsApart()
		spaceFits := !c.spaced || len(c.location) == 0 || c.line[c.From] != 'a' && !c.isSentence()
		return isQualified(c.name) && spaceFits && (len(bytes.Trim(tail, " \t\",`")) == 0 || c.isBeforeFrame(tail))
	}
	c.Doubtful = true // only a line number, as in `a.b.c(PG:2)`, suggests a frame
	numbered := lineStart(c.location) < len(c.location) && !text.Has(c.location, ' ')
	return isQualified(c.name) && numbered && !c.spaced && text.IsBlank(tail)
}

// isInPrefix reports whether the call is a logger's own caller, in front of a frame that it logs.
func (c *callSite) isInPrefix() bool {
	tail := c.line[c.End:]
	message := text.Skip(tail, 0, func(c byte) bool { return !text.IsName(c) })
	return !c.marked && message > len(" ") && text.HasPrefix(tail[message:], "at ") && prefix.IsLogged(c.line[:c.From])
}

// isBeforeFrame reports whether the next frame follows on the line, which has lost its breaks.
func (c *callSite) isBeforeFrame(tail []byte) bool {
	next, marked := bytes.CutPrefix(text.TrimLeft(tail), []byte("at "))
	return marked && NamesPackage(c.name) && NamesPackage(next)
}

// judgeName is judge for a call with a true location.
func (c *callSite) judgeName(tail []byte) bool {
	if !c.marked && c.widenToAt() {
		return true
	}
	// Loggers print a location before their message, and messages quote frames.
	c.Doubtful = !c.standsApart() && goesOnInWords(tail) || text.HasAnyPrefix(tail, `");`, `";`)
	// Clojure's frames have a slash for the last dot; so has its one-line summary, which ends in a full stop.
	if slash := bytes.LastIndexByte(c.name, '/'); slash > 0 && !text.Has(c.name[slash:], '.') {
		return c.spaced && !text.HasPrefix(tail, ".")
	}
	class, unnamed := bytes.CutSuffix(c.name, []byte("."))
	return isQualified(class) || unnamed && c.marked
}

// widenToAt takes in the rest of a name that holds spaces, as tests in Kotlin and Groovy do, if an `at` shows where it starts.
func (c *callSite) widenToAt() bool {
	nameEnd := c.Start + len(c.name)
	for from := max(0, c.Start-200); from+len("at ") <= c.Start; from++ {
		if start := from + len("at "); string(c.line[from:start]) == "at " && standsApart(c.line, from) {
			words := c.line[start:c.Start]
			if !text.Has(words, ':') && (isQualified(leadingName(words)) || text.Contains(c.line[start:nameEnd], "//")) {
				c.From, c.Start = from, start
				return true
			}
		}
	}
	return false
}

func (c *callSite) standsApart() bool { return c.marked && standsApart(c.line, c.From) }

// isSentence tells `we met at example.com (the site)` from a frame with a space before its parenthesis.
func (c *callSite) isSentence() bool {
	return c.spaced && len(bytes.Trim(c.line[:c.From], " \t>")) > 0 && !NamesMethod(c.name)
}

// markerStart returns where the `at` or its like before a frame begins, or start if there is none.
func markerStart(line []byte, start int) int {
	before := text.TrimRight(line[:start])
	if rest, found := bytes.CutSuffix(before, []byte("at")); found {
		if len(rest) == 0 || !text.IsLetter(rest[len(rest)-1]) || text.HasAnySuffix(rest, "Error", "Exception", "null") {
			return len(rest)
		}
	}
	if word := text.SkipBack(before, len(before), text.IsName); slices.Contains(translatedAt, string(before[word:])) {
		return word
	}
	if from, found := jdbMarkerStart(before); found && len(before) < start {
		return from
	}
	return start
}

// pointsAtCaller reports whether the text before an `at` says that one place follows, and no stack:
// Mockito's `->`, which lists the calls to a mock, and Logback's `Caller+0`.
func pointsAtCaller(before []byte) bool {
	before = text.TrimRight(before)
	word := before[bytes.LastIndexAny(before, " \t")+1:]
	return string(word) == "->" || text.HasPrefix(word, "Caller+")
}

// translatedAt is what `at` becomes on a page that a browser has translated.
var translatedAt = []string{"At", "在", "于", "bei", "à", "en", "em", "в"}

// standsApart reports whether the marker at from is not simply the next word of a sentence.
func standsApart(line []byte, from int) bool {
	before := line[:from]
	trimmed := text.TrimRight(before)
	if len(trimmed) == 0 || len(before)-len(trimmed) > 1 || text.HasSuffix(before, "\t") {
		return true
	}
	return !text.IsLetter(trimmed[len(trimmed)-1])
}

// jarCell is the end of a row in a table that has a column for the jar or module.
var jarCell = text.Pattern("^[` ]*" + `\| *\S+\.[a-z]+\S* *\|$`)

// goesOnInWords reports whether a sentence follows, rather than more of a trace or a remark that points at the frame.
func goesOnInWords(tail []byte) bool {
	if text.HasAnyPrefix(text.TrimLeft(tail), "<", "//", "..", "…", "←") || text.HasSuffix(tail, "|") && jarCell().Match(tail) {
		return false
	}
	if text.HasAnyPrefix(tail, ":", ".") || string(text.TrimRight(tail)) == ";" {
		return true
	}
	tail = tail[text.Skip(tail, 0, func(c byte) bool { return !text.IsName(c) }):]
	if len(tail) == 0 || string(text.TrimRight(tail)) == "at" || text.HasAnyPrefix(tail, "at ", "Caused by", "Suppressed:", "Wrapped by", "pc = ") {
		return false
	}
	name := leadingName(tail)
	return !text.HasAnyPrefix(tail[len(name):], "(", " (") || !isQualified(name)
}

// isLocation reports whether the text between parentheses names a place in source code.
func isLocation(location []byte, marked bool) bool {
	location = bytes.TrimSuffix(location, []byte("(Compiled Code)"))
	file := location[:lineStart(location)]
	switch {
	case hasSourceExtension(file):
		return !text.Has(file, '"') && (len(file) < len(location) || !text.Has(file, ' '))
	case text.HasAnySuffix(file, "Native Method", "Native method", "native method", "Unknown Source", "<generated>", ".dynamic", "SourceFile", "NO_SOURCE_FILE", "Bytecode PC"):
		return true
	case len(file) == len(location) || text.Has(file, ' '):
		return false
	}
	if marked {
		return len(file) == 0 || !text.IsDigit(file[0])
	}
	dot := bytes.LastIndexByte(file, '.')
	return dot > 0 && text.IsUpper(file[0]) && len(file)-dot <= len(".groovy")
}

var javaFile = text.Pattern(`^[\w$]+\.java(?::\d+)?$`)

// isWrappedJavaFile reports whether a location has one space, where a line was wrapped before it lost its break.
func isWrappedJavaFile(location []byte) bool {
	before, after, found := bytes.Cut(location, []byte(" "))
	return found && javaFile().Match(slices.Concat(before, after))
}
