package dialect

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// PlainStart returns where the frame starts if the row is exactly as a JVM or its logger prints one:
// indentation, `at`, a call, and perhaps a jar. Otherwise it returns 0. Nearly all frames of a large log are plain.
func PlainStart(row []byte) int {
	start := text.Skip(row, 0, text.IsSpace)
	if start == 0 || !text.HasPrefix(row[start:], "at ") {
		return 0
	}
	if start += len("at "); !IsPlain(row[start:]) {
		return 0
	}
	return start
}

// IsPlain is PlainStart for the text after the `at`.
func IsPlain(frame []byte) bool {
	return IsPlainAt(frame, bytes.IndexByte(frame, ')'))
}

// IsPlainAt is IsPlain for a caller that knows where the first closing parenthesis is.
func IsPlainAt(frame []byte, shut int) bool {
	if shut < len("a.b(:1") || !text.IsName(frame[0]) {
		return false
	}
	if digits := text.SkipBack(frame, shut, text.IsDigit); digits < shut {
		if digits < 2 || frame[digits-1] != ':' || !text.IsLetter(frame[digits-2]) {
			return false
		}
	} else if !text.HasSuffix(frame[:shut], "Native Method") && !text.HasSuffix(frame[:shut], "Unknown Source") {
		return false
	}
	return shut+1 == len(frame) || packagingEnd(frame, shut+1) == len(frame)
}

// locatePrinted tests for `name(location)`. After `at`, the location may be anything; elsewhere it must be unmistakable.
func locatePrinted(row []byte, c call) (Match, bool) {
	match := Match{From: markerStart(row, c.start), Start: c.start}
	symbol := row[c.start:c.end]
	if c.shut == 0 {
		return locateCut(row, c, match)
	}
	match.End = packagingEnd(row, c.shut+1)
	location, marked := row[c.open+1:c.shut], match.From < c.start
	if !isLocation(location, marked) {
		bare := len(bytes.Trim(row[match.End:], " \t\",`")) == 0
		match.Weak = !standsApart(row, match.From)
		spaceFits := row[match.From] != 'a' && !isSentence(row, c, match) // jdb and translators put one before the parenthesis
		return match, marked && bare && isQualified(symbol) && (c.end == c.open || spaceFits || len(location) == 0)
	}
	if !marked {
		if from, start := spacedNameStart(row, c.start); start > 0 {
			match.From, match.Start = from, start
			return match, true
		}
	}
	// Clojure's frames have a slash for the last dot; so has its one-line summary, which ends in a full stop.
	if slash := bytes.LastIndexByte(symbol, '/'); slash > 0 && !text.Has(symbol[slash:], '.') {
		if c.end == c.open || text.HasPrefix(row[match.End:], ".") {
			return match, false
		}
	} else if class, unnamed := bytes.CutSuffix(symbol, []byte(".")); !isQualified(class) && (!unnamed || !marked) {
		return match, false
	}
	// Loggers print a location before their message, and messages quote frames.
	tail, apart := row[match.End:], marked && standsApart(row, match.From)
	match.Weak = !apart && goesOnInWords(tail) || text.HasAnyPrefix(tail, `");`, `";`)
	return match, true
}

// locateCut accepts a frame whose parenthesis is never closed.
func locateCut(row []byte, c call, match Match) (Match, bool) {
	match.End, match.Cut = len(text.TrimRight(row)), true
	rest := row[c.open+1 : max(match.End, c.open+1)]
	if len(rest) > 200 || bytes.Count(rest, []byte(" ")) > 1 || text.Has(rest, ';') || !isQualified(row[c.start:c.end]) {
		return match, false
	}
	if !text.Has(rest, '.') && isSentence(row, c, match) {
		return match, false
	}
	match.Weak = match.From == c.start || !standsApart(row, match.From)
	return match, true
}

// isSentence tells `we met at example.com (the site)` from a frame with a space before its parenthesis.
func isSentence(row []byte, c call, match Match) bool {
	return c.end < c.open && len(bytes.Trim(row[:match.From], " \t>")) > 0 && !NamesMethod(row[c.start:c.end])
}

// markerStart returns where the `at` or jdb's `main[1] [12]` before a frame begins, or start if there is none.
func markerStart(row []byte, start int) int {
	end := text.SkipBack(row, start, text.IsSpace)
	if before := row[:max(0, end-len("at"))]; text.HasSuffix(row[:end], "at") {
		if len(before) == 0 || !text.IsLetter(before[len(before)-1]) || text.HasAnySuffix(before, "Error", "Exception", "null") {
			return len(before)
		}
	}
	if word := text.SkipBack(row, end, text.IsName); end-word <= len("bei") && isTranslatedAt(row[word:end]) {
		return word
	}
	if end == start || !text.HasSuffix(row[:end], "]") {
		return start
	}
	open := text.SkipBack(row, end-1, func(c byte) bool { return text.IsDigit(c) || c == ',' || c == '.' }) - 1
	if open < 0 || open == end-2 || row[open] != '[' || open > 0 && !text.IsSpace(row[open-1]) {
		return start
	}
	if prompt := text.TrimRight(row[:open]); text.HasSuffix(prompt, "[1]") {
		return 0
	}
	return open
}

// isTranslatedAt knows what `at` becomes on a page that a browser has translated.
func isTranslatedAt(word []byte) bool {
	switch string(word) {
	case "At", "在", "于", "bei", "à", "en", "em", "в":
		return true
	}
	return false
}

// standsApart reports whether the marker at from is not simply the next word of a sentence.
func standsApart(row []byte, from int) bool {
	before := row[:from]
	trimmed := text.TrimRight(before)
	if len(trimmed) == 0 || len(before)-len(trimmed) > 1 || text.HasSuffix(before, "\t") {
		return true
	}
	return !text.IsLetter(trimmed[len(trimmed)-1])
}

// spacedNameStart finds the `at` of a frame whose name holds spaces, as tests in Kotlin and Groovy do.
func spacedNameStart(row []byte, end int) (from, start int) {
	window := max(0, end-200)
	for from = window; ; from++ {
		i := text.Index(row[from:end], "at ")
		if i < 0 {
			return 0, 0
		}
		from += i
		start = from + len("at ")
		name := row[start:end]
		first := name[:text.Skip(name, 0, isSymbol)]
		if standsApart(row, from) && (isQualified(first) || text.Contains(row[start:text.Skip(row, end, isSymbol)], "//")) && !text.Has(name, ':') {
			return from, start
		}
	}
}

// goesOnInWords reports whether a sentence follows, rather than more of a trace or a remark that points at the frame.
func goesOnInWords(tail []byte) bool {
	if text.HasAnyPrefix(text.TrimLeft(tail), "<", "//", "..", "…", "←") {
		return false
	}
	if text.HasAnyPrefix(tail, ";", ":", ".") {
		return true
	}
	tail = tail[text.Skip(tail, 0, func(c byte) bool { return !text.IsName(c) }):]
	if len(tail) == 0 || string(text.TrimRight(tail)) == "at" || text.HasAnyPrefix(tail, "at ", "Caused by", "Suppressed:", "Wrapped by", "pc = ") {
		return false
	}
	end := text.Skip(tail, 0, isSymbol)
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

// packagingEnd skips the jar and the braces that loggers append. `[3 skipped]` is a gap, and is left.
func packagingEnd(row []byte, end int) int {
	for range 2 {
		open := text.Skip(row, end, func(c byte) bool { return c == ' ' || c == '~' })
		if open == len(row) || row[open] != '[' && row[open] != '{' {
			break
		}
		const closerDistance = ']' - '[' // the same for braces
		length := bytes.IndexByte(text.Head(row[open:], 16*maxGroupBytes), row[open]+closerDistance)
		if length < 0 || row[open] == '[' && !text.Has(row[open:open+length], ':') {
			break
		}
		end = open + length + 1
	}
	return end
}

// LocateStart finds a frame that stops before its parenthesis: `at com.shop.Ord`, or a lone `at`.
// Without the `at`, the match is weak.
func LocateStart(row []byte) (Match, bool) {
	row = text.TrimRight(row)
	start := text.SkipBack(row, len(row), isSymbol)
	match := Match{From: markerStart(row, start), Start: start, End: len(row), Cut: true}
	switch symbol := row[start:]; {
	case string(symbol) == "at":
		match.Start = len(row)
	case len(symbol) == 0 || !text.IsName(symbol[0]):
		return Match{}, false
	case text.HasSuffix(row[:start], "[") && bytes.ContainsAny(symbol, ".$"):
		return Match{Dialect: ClojureData, From: start - 1, Start: start - 1, End: len(row), Cut: true}, true
	case match.From == start:
		match.Weak = true
		return match, text.Has(symbol[:len(symbol)-1], '.')
	}
	return match, standsApart(row, match.From)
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
