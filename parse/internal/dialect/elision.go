package dialect

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Words are matched at their start, so that a stem covers its forms. Those in a faint list are
// common in other talk too, and count only in a line that is set off by dots, brackets or an arrow.
var (
	repeatWords = []string{
		"repeat", "repeti", "and so on", "so forth", "over and over", "again and again", "on and on", "goes on",
		"going on like", "go on like", "keeps going", "keep going", "ad infinitum", "ad nauseam", "ad inf", "etc", "ditto",
		"in a loop", "same as above", "same line", "same frames", "same stack", "same thing", "more of the same",
		"many times", "more times", "you get the", "continues like", "continues for", "wiederhol", "und so weiter", "usw",
		"répèt", "répét", "ainsi de suite", "en boucle", "se repit", "repete", "sucesivamente", "assim por diante", "ripet",
		"e così via", "herhaal", "enzovoort", "powtarza", "itd", "повтор", "и так далее", "и т.д", "по кругу", "tekrar",
		"lặp", "重复", "重複", "循环", "循環", "以此类推", "如此", "同上", "繰り返", "繰返", "くり返", "ループ", "以下同", "반복",
	}
	faintRepeatWords = []string{
		"loop", "again", "forever", "endless", "infinite", "recurs", "cycl", "continu", "same", "identical", "times",
		"duplicate", "similar", "schleife", "boucle", "bucle", "цикл", "无限", "無限", "递归", "相同", "一样", "무한",
	}
	omissionWords = []string{
		"omitted", "snip", "elided", "truncated", "more lines", "more frames", "lines skipped", "frames skipped",
		"lines removed", "frames removed", "hidden frame", "collapsed frame", "folded frame", "internal call",
		"internal line", "frames excluded", "for brevity", "invalid stack frame", "missing method", "省略", "中略", "以下略", "생략",
		"중략", "пропущ", "ausgelassen", "gekürzt", "omitid", "omis",
	}
	faintOmissionWords = []string{
		"more", "skip", "cut", "remov", "trim", "lines", "frames", "rest", "many", "lots", "hundreds", "thousands",
		"filtered", "略",
	}
	frameUnits = []string{
		"more", "frame", "line", "hidden", "collapsed", "folded", "internal", "skipped", "filtered", "calls", "omitted",
		"similar", "identical", "other", "行",
	}
)

// parseElision judges a line, in lower case, that somebody may have written in place of frames.
func parseElision(s string) (Marker, bool) {
	s = strings.TrimLeft(s, "> \t")
	inner := strings.TrimLeft(s, "([{<（【/#*-=~_`\" ")
	dotted := hasAnyPrefix(inner, "..", "…", ". .", "。。", "⋮", "⋯", "··", "・・")
	setOff := dotted || len(inner) < len(s) && !strings.HasPrefix(s, "- ") && !isTagged(s) || hasAnyPrefix(s, "←", "↑", "^")
	m := Marker{Frames: framesCounted(s)}
	m.Repeats = hasWord(s, repeatWords) || isMultiplier(inner) || (setOff || m.Frames > 0 || strings.Count(s, " ") < 2) && hasWord(s, faintRepeatWords)
	switch {
	case m.Repeats:
		return withDirection(m, s), true
	case dotted, s == ":", s == ".", s == "：", hasWord(s, omissionWords):
		return m, true
	}
	return m, (setOff || strings.HasSuffix(s, "...")) && hasWord(s, faintOmissionWords)
}

const unit = `(?:line|frame|row)`

var (
	pointsDown = text.Pattern(`\b(?:following|below|from here|(?:loop|recursion|cycle) (?:start|begin)s?|(?:start|beginning) of)\b`)
	// `the last 3 lines`, `these two frames`, `this line`, `the 3 lines above`
	pointsUp = text.Pattern(`\b(?:last|above|previous|preceding|these|those|this) (?:(\w+) )?` + unit + `(s?)\b|\b(\w+) ` + unit + `s above`)
	numerals = []string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}
)

// withDirection adds which frames repeat, where the words say so. A count of more than a turn is of those left out.
func withDirection(m Marker, s string) Marker {
	const longestTurn = 100
	if parts := pointsUp().FindStringSubmatch(s); parts != nil {
		count := parts[1] + parts[3]
		if count == "" && parts[2] == "" {
			count = "one"
		}
		if period := max(lineNumber(count), slices.Index(numerals, count)+1); period > 0 && period < longestTurn && !pointsDown().MatchString(s) {
			return Marker{Kind: Again, Period: period, Repeats: true}
		}
	}
	if m.Frames < longestTurn && !strings.Contains(s, "above") && pointsDown().MatchString(s) {
		return Marker{Kind: Below}
	}
	return m
}

// isTagged tells `[main] event loop stopped` from `[loop]`.
func isTagged(s string) bool {
	_, after, found := strings.Cut(s, "] ")
	return found && s[0] == '[' && strings.ContainsFunc(after, unicode.IsLetter)
}

// isMultiplier recognises `x500` and `500x`.
func isMultiplier(s string) bool {
	s = strings.Trim(s, ".…)]>+~ ")
	digits := strings.Trim(s, "x× ")
	_, length := text.Number([]byte(digits))
	return length > 0 && length == len(digits) && length < len(s)
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return text.HasAnyPrefix([]byte(s), prefixes...)
}

func hasWord(s string, words []string) bool {
	for _, word := range words {
		for from := 0; ; {
			i := strings.Index(s[from:], word)
			if i < 0 {
				break
			}
			from += i + len(word)
			before, _ := utf8.DecodeLastRuneInString(s[:from-len(word)])
			inName := before < utf8.RuneSelf && (text.IsLetter(byte(before)) || before == '/')
			if !inName || word[0] >= utf8.RuneSelf {
				return true
			}
		}
	}
	return false
}

// framesCounted returns the first number in s if a unit of frames follows it.
func framesCounted(s string) int {
	start := strings.IndexAny(s, "0123456789")
	if start < 0 {
		return 0
	}
	n, length := text.Number([]byte(s[start:]))
	words := strings.TrimLeft(s[start+length:], "+ ")
	if !hasAnyPrefix(words, frameUnits...) || strings.Contains(words, "times") {
		return 0
	}
	return n
}
