package row

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A MarkerKind says what a row that stands for frames means.
type MarkerKind uint8

// The kinds of marker.
const (
	Gap      MarkerKind = iota
	Shared              // `... 12 more`
	Repeat              // Frames more frames that repeat the last Period
	ARTCount            // `... repeated 96 times`, which ART means exactly and others roughly
)

// A Marker is a row that stands for frames.
type Marker struct {
	Kind    MarkerKind
	Frames  int // 0 where unknown
	Period  int
	Repeats bool
}

// ParseMarker reads the markers that tools print, and elisions in people's own words.
func ParseMarker(body []byte) (Marker, bool) {
	const longestElision = 240
	body = text.Trim(body)
	if len(body) == 0 || len(body) > longestElision {
		return Marker{}, false
	}
	if m, ok := parsePrintedMarker(body); ok {
		return m, true
	}
	if IsLogged(body) {
		return Marker{}, false
	}
	return parseElision(strings.ToLower(string(body)))
}

func parsePrintedMarker(body []byte) (Marker, bool) {
	body = bytes.TrimLeft(body, "> \t")
	rest := bytes.TrimLeft(body, ".… ")
	if len(rest) == len(body) {
		return Marker{}, false
	}
	if after, found := bytes.CutPrefix(rest, []byte("repeated ")); found {
		n, length := text.Number(after)
		return Marker{Kind: ARTCount, Frames: n, Repeats: true}, length > 0 && string(after[length:]) == " times"
	}
	n, length := text.Number(rest)
	words := bytes.TrimRight(rest[length:], " \t\",`|]")
	switch {
	case length == 0:
	case string(words) == " more" || string(words) == " common frames omitted":
		return Marker{Kind: Shared, Frames: n}, true
	case text.HasPrefix(words, " folded frames: the "):
		if period, length := text.Number(words[len(" folded frames: the "):]); length > 0 {
			return Marker{Kind: Repeat, Frames: n, Period: period, Repeats: true}, true
		}
		return Marker{Frames: n, Repeats: true}, true
	}
	return Marker{}, false
}

// Words are matched at their start, so that a stem covers its forms. Those in a faint list are
// common in other talk too, and count only in a row that is set off by dots, brackets or an arrow.
var (
	repeatWords = []string{
		"repeat", "repeti", "and so on", "so forth", "over and over", "again and again", "on and on", "goes on", "going on like", "go on like",
		"keeps going", "keep going", "ad infinitum", "ad nauseam", "ad inf", "etc", "ditto", "in a loop", "same as above", "same line", "same frames",
		"same stack", "same thing", "more of the same", "many times", "more times", "you get the", "continues like", "continues for",
		"wiederhol", "und so weiter", "usw", "répèt", "répét", "ainsi de suite", "en boucle", "se repit", "repete", "sucesivamente", "assim por diante",
		"ripet", "e così via", "herhaal", "enzovoort", "powtarza", "itd", "повтор", "и так далее", "и т.д", "по кругу", "tekrar", "lặp",
		"重复", "重複", "循环", "循環", "以此类推", "如此", "同上", "繰り返", "繰返", "くり返", "ループ", "以下同", "반복",
	}
	faintRepeatWords = []string{
		"loop", "again", "forever", "endless", "infinite", "recurs", "cycl", "continu", "same", "identical", "times", "duplicate", "similar",
		"schleife", "boucle", "bucle", "цикл", "无限", "無限", "递归", "相同", "一样", "무한",
	}
	omissionWords = []string{
		"omitted", "snip", "elided", "truncated", "more lines", "more frames", "lines skipped", "frames skipped", "lines removed", "frames removed",
		"hidden frame", "collapsed frame", "folded frame", "internal call", "internal line", "frames excluded", "for brevity", "invalid stack frame", "missing method",
		"省略", "中略", "以下略", "생략", "중략", "пропущ", "ausgelassen", "gekürzt", "omitid", "omis",
	}
	faintOmissionWords = []string{"more", "skip", "cut", "remov", "trim", "lines", "frames", "rest", "many", "lots", "hundreds", "thousands", "filtered", "略"}
	frameUnits         = []string{"more", "frame", "line", "hidden", "collapsed", "folded", "internal", "skipped", "filtered", "calls", "omitted", "similar", "identical", "other", "行"}
)

func parseElision(s string) (Marker, bool) {
	s = strings.TrimLeft(s, "> \t")
	inner := strings.TrimLeft(s, "([{<（【/#*-=~_`\" ")
	dotted := hasAnyPrefix(inner, "..", "…", ". .", "。。", "⋮", "⋯", "··", "・・")
	setOff := dotted || len(inner) < len(s) && !strings.HasPrefix(s, "- ") && !isTagged(s) || hasAnyPrefix(s, "←", "↑", "^")
	m := Marker{Frames: framesCounted(s)}
	m.Repeats = hasWord(s, repeatWords) || isMultiplier(inner) || (setOff || m.Frames > 0 || strings.Count(s, " ") < 2) && hasWord(s, faintRepeatWords)
	switch {
	case m.Repeats, dotted, s == ":", s == ".", s == "：", hasWord(s, omissionWords):
		return m, true
	}
	return m, (setOff || strings.HasSuffix(s, "...")) && hasWord(s, faintOmissionWords)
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
	unit := strings.TrimLeft(s[start+length:], "+ ")
	if !hasAnyPrefix(unit, frameUnits...) || strings.Contains(unit, "times") {
		return 0
	}
	return n
}

// ParseSkipped reads the ` [3 skipped]` that Logback appends to the frame below a gap, and measures it.
func ParseSkipped(tail []byte) (frames, length int) {
	const open, shut = " [", " skipped]"
	if !text.HasPrefix(tail, open) {
		return 0, 0
	}
	if frames, length = text.Number(tail[len(open):]); !text.HasPrefix(tail[len(open)+length:], shut) {
		return 0, 0
	}
	return frames, len(open) + length + len(shut)
}

// cutFold removes the `<3 internal lines>` that IntelliJ appends to a row.
func cutFold(body []byte) (rest []byte, frames int) {
	if !text.HasAnySuffix(body, " lines>", " line>", " calls>", " call>", " frames>", " frame>") {
		return body, 0
	}
	open := bytes.LastIndexByte(body, '<')
	if frames, _ = text.Number(body[open+1:]); open < 0 || frames == 0 {
		return body, 0
	}
	return body[:open], frames
}

// MayBeChatty is the cheap half of ParseChatty.
func MayBeChatty(row []byte) bool {
	return text.HasSuffix(row, " lines") || text.HasSuffix(row, " line")
}

// ParseChatty reads logcat's `chatty: uid=10100(com.shop) identical 37 lines`, which stands for copies of the row above.
func ParseChatty(row []byte) (copies int, ok bool) {
	if !MayBeChatty(row) || !text.Contains(row, "chatty") {
		return 0, false
	}
	_, after, found := bytes.Cut(row, []byte(" identical "))
	copies, _ = text.Number(after)
	return copies, found
}
