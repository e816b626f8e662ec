package dialect

import (
	"bytes"
	"slices"
	"strings"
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
func parseElision(s []byte) (Marker, bool) {
	s = bytes.TrimLeft(s, "> \t")
	inner := bytes.TrimLeft(s, "([{<（【/#*-=~_`\" ")
	dots := text.HasAnyPrefix(inner, "..", "…", ". .", "。。", "⋮", "⋯", "··", "・・")
	setOff := dots || len(inner) < len(s) && !itemOrTag().Match(s) || text.HasAnyPrefix(s, "←", "↑", "^")
	m := Marker{Frames: framesCounted(s)}
	faintCounts := setOff || m.Frames > 0 || bytes.Count(s, []byte(" ")) < 2
	m.Repeats = hasWord(s, repeatWords) || multiplier().Match(inner) || faintCounts && hasWord(s, faintRepeatWords)
	switch {
	case m.Repeats:
		return withDirection(m, string(s)), true
	case dots, slices.Contains([]string{":", ".", "："}, string(s)), hasWord(s, omissionWords):
		return m, true
	}
	return m, (setOff || text.HasSuffix(s, "...")) && hasWord(s, faintOmissionWords)
}

const unit = `(?:line|frame|row)`

var (
	// `- cleanup` and `[main] event loop stopped`, unlike `[loop]`
	itemOrTag = text.Pattern(`^(?:- |\[.*\] .*\pL)`)
	// `x500` and `500x`
	multiplier = text.Pattern(`^[.…+ ]*(?:[x×] *\d[\d,.]*|\d[\d,.]* *[x×])[.…)\]>+~ ]*$`)

	pointsDown = text.Pattern(`\b(?:following|below|from here|(?:loop|recursion|cycle) (?:start|begin)s?|(?:start|beginning) of|(?:start|begin) (?:repeat|loop))\b`)
	// `the last 3 lines`, `these two frames`, `this line`, `the 3 lines above`
	pointsUp = text.Pattern(`\b(?:last|above|previous|preceding|these|those|this) (?:(\w+) )?` + unit + `(s?)\b|\b(\w+) ` + unit + `s above`)
	// `1017 times`: only a single frame fits so often into the JVM's 1,024. Round numbers are figures of speech.
	fillsStack = text.Pattern(`\b(?:9\d[1-9]|1,?0(?:0[1-9]|1\d|2[0-3])) (?:more )?times`)
	numerals   = []string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}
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
	if m.Frames < longestTurn && !strings.Contains(s, "above") && (pointsDown().MatchString(s) || strings.HasSuffix(s, ":")) {
		return Marker{Kind: Below}
	}
	if fillsStack().MatchString(s) && !text.ContainsAny([]byte(s), "these", "those", "lines", "frames") {
		return Marker{Kind: Again, Period: 1, Repeats: true}
	}
	return m
}

// hasWord finds a word that is not inside a name or a path. Other scripts than Latin may have no spaces.
func hasWord(s []byte, words []string) bool {
	for _, word := range words {
		for i := range text.Positions(s, word[0]) {
			if text.HasPrefix(s[i:], word) && (s[i] >= utf8.RuneSelf || !endsInName(s[:i])) {
				return true
			}
		}
	}
	return false
}

func endsInName(before []byte) bool {
	if text.HasAnySuffix(before, ".", "$", "_") {
		before = before[:len(before)-1]
	}
	return len(before) > 0 && text.IsLetter(before[len(before)-1]) || text.HasSuffix(before, "/")
}

// framesCounted returns the first number in s if a unit of frames follows it.
func framesCounted(s []byte) int {
	s = s[text.Skip(s, 0, func(c byte) bool { return !text.IsDigit(c) }):]
	n, length := text.Number(s)
	if words := bytes.TrimLeft(s[length:], "+ "); !text.HasAnyPrefix(words, frameUnits...) || text.Contains(words, "times") {
		return 0
	}
	return n
}
