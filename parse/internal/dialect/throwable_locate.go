package dialect

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// LocatePrinted finds the first `name(location)` in a line.
func LocatePrinted(line []byte) (Match, bool) {
	for open := range text.Positions(line, '(') {
		if c, named := callAt(line, open); named {
			if m, found := judgeCall(line, c); found {
				return m, true
			}
		}
	}
	return Match{}, false
}

// A callSite is a name followed by parentheses.
type callSite struct {
	start, end int // of the name
	open, shut int // shut is 0 where the line ends first
}

// callAt finds the name before a parenthesis. After an `at` it may hold any sign, as those of script engines do.
func callAt(line []byte, open int) (callSite, bool) {
	c := callSite{end: open, open: open}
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
	c.shut = text.GroupEnd(line, open)
	return c, true
}

// symbolStart returns the start of the qualified name that ends at end, without the marks that a paste may glue to it.
func symbolStart(line []byte, end int) int {
	start := text.SkipBack(line, end, text.IsSymbol)
	if tag := bytes.IndexByte(line[start:end], '>'); tag >= 0 && start+tag+1 < end && text.IsLetter(line[start+tag+1]) && !text.Has(line[start:start+tag], '.') {
		start += tag + 1
	}
	symbol := bytes.TrimLeftFunc(line[start:end], isMark)
	return end - len(symbol) + gluedLength(symbol)
}

// isMark reports whether r is punctuation, a bullet, an arrow or box drawing.
func isMark(r rune) bool { return r < 0x80 && !text.IsName(byte(r)) || 0x2000 <= r && r < 0x3000 }

// gluedLength measures an `at`, a row's number, or a word of Chinese or Japanese, that lost the space before a package.
func gluedLength(symbol []byte) int {
	length := text.Skip(symbol, 0, func(c byte) bool { return c >= 0x80 || text.IsDigit(c) })
	if text.HasPrefix(symbol, "at") {
		length = len("at")
	}
	if length > 0 && text.HasAnyPrefix(symbol[length:], packageRoots...) {
		return length
	}
	return 0
}

// judgeCall lets the location be anything after an `at`. Elsewhere it must be unmistakable.
func judgeCall(line []byte, c callSite) (Match, bool) {
	match := Match{Dialect: Printed, From: markerStart(line, c.start), Start: c.start}
	symbol := line[c.start:c.end]
	if c.shut == 0 {
		return locateCut(line, c, match)
	}
	match.End = packagingEnd(line, c.shut+1)
	location, marked := line[c.open+1:c.shut], match.From < c.start
	if !isLocation(location, marked) {
		if !marked { // only a line number, as in `a.b.c(PG:2)`, suggests a frame
			match.Doubtful = true
			odd := lineStart(location) < len(location) && !text.Has(location, ' ')
			return match, odd && c.end == c.open && isQualified(symbol) && text.IsBlank(line[match.End:])
		}
		bare := len(bytes.Trim(line[match.End:], " \t\",`")) == 0
		match.Doubtful = !standsApart(line, match.From)
		spaceFits := line[match.From] != 'a' && !isSentence(line, c, match) // jdb and translators put one before the parenthesis
		return match, bare && isQualified(symbol) && (c.end == c.open || spaceFits || len(location) == 0)
	}
	if !marked {
		if from, start := spacedNameStart(line, c.start); start > 0 {
			match.From, match.Start = from, start
			return match, true
		}
	}
	// Clojure's frames have a slash for the last dot; so has its one-line summary, which ends in a full stop.
	if slash := bytes.LastIndexByte(symbol, '/'); slash > 0 && !text.Has(symbol[slash:], '.') {
		if c.end == c.open || text.HasPrefix(line[match.End:], ".") {
			return match, false
		}
	} else if class, unnamed := bytes.CutSuffix(symbol, []byte(".")); !isQualified(class) && (!unnamed || !marked) {
		return match, false
	}
	// Loggers print a location before their message, and messages quote frames.
	tail, apart := line[match.End:], marked && standsApart(line, match.From)
	match.Doubtful = !apart && goesOnInWords(tail) || text.HasAnyPrefix(tail, `");`, `";`)
	return match, true
}

// isSentence tells `we met at example.com (the site)` from a frame with a space before its parenthesis.
func isSentence(line []byte, c callSite, match Match) bool {
	return c.end < c.open && len(bytes.Trim(line[:match.From], " \t>")) > 0 && !NamesMethod(line[c.start:c.end])
}

// markerStart returns where the `at` or jdb's `main[1] [12]` before a frame begins, or start if there is none.
func markerStart(line []byte, start int) int {
	end := text.SkipBack(line, start, text.IsSpace)
	if before := line[:max(0, end-len("at"))]; text.HasSuffix(line[:end], "at") {
		if len(before) == 0 || !text.IsLetter(before[len(before)-1]) || text.HasAnySuffix(before, "Error", "Exception", "null") {
			return len(before)
		}
	}
	if word := text.SkipBack(line, end, text.IsName); end-word <= len("bei") && slices.Contains(translatedAt, string(line[word:end])) {
		return word
	}
	if end == start || !text.HasSuffix(line[:end], "]") {
		return start
	}
	open := text.SkipBack(line, end-1, func(c byte) bool { return text.IsDigit(c) || c == ',' || c == '.' }) - 1
	if open < 0 || open == end-2 || line[open] != '[' || open > 0 && !text.IsSpace(line[open-1]) {
		return start
	}
	if prompt := text.TrimRight(line[:open]); text.HasSuffix(prompt, "[1]") {
		return 0
	}
	return open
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

// spacedNameStart finds the `at` of a frame whose name holds spaces, as tests in Kotlin and Groovy do.
func spacedNameStart(line []byte, end int) (from, start int) {
	window := max(0, end-200)
	for from = window; ; from++ {
		i := text.Index(line[from:end], "at ")
		if i < 0 {
			return 0, 0
		}
		from += i
		start = from + len("at ")
		name := line[start:end]
		first := name[:text.Skip(name, 0, text.IsSymbol)]
		if standsApart(line, from) && (isQualified(first) || text.Contains(line[start:text.Skip(line, end, text.IsSymbol)], "//")) && !text.Has(name, ':') {
			return from, start
		}
	}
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
	end := text.Skip(tail, 0, text.IsSymbol)
	return !text.HasPrefix(tail[end:], "(") || !isQualified(tail[:end])
}

// isLocation reports whether the text between parentheses names a place in source code.
func isLocation(location []byte, marked bool) bool {
	location = bytes.TrimSuffix(location, []byte("(Compiled Code)"))
	file := location[:lineStart(location)]
	switch {
	case hasSourceExtension(file):
		return !text.Has(file, '"') && (len(file) < len(location) || !text.Has(file, ' '))
	case text.HasAnySuffix(file, "Native Method", "Native method", "native method", "Unknown Source", "<generated>", "SourceFile", "NO_SOURCE_FILE", "Bytecode PC"):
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
