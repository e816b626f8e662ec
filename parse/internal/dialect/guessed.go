package dialect

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// Guessed is the last resort: a line that holds a method, its file or line, and next to nothing else, in any order.
// Such a frame is always doubtful.
var Guessed = &Dialect{inLine: locateGuessed, frames: guessedGrammar, typical: func(Frame) bool { return true }}

var guessedGrammar = []form[Frame]{grammar[guessedFrame](always)}

// guessedFrame matches `Order.java line 77 in com.shop.Order.total()`, `com.shop.Order#total:77`,
// `File "Order.java", line 77, in total` and their like.
type guessedFrame struct {
	Parts []guessedPart `parser:"(@@ | ' ' | '\t' | ',' | ';' | ':' | '=' | '|' | '#' | '(' | ')' | '[' | ']' | '{' | '}' | Quote)*"`
}

type guessedPart struct {
	Word string `parser:"@Text (@('#' | '::') @Text)?"`
	Line string `parser:"(':' @Text (?! ':'))?"`
}

func (g guessedFrame) value() (Frame, bool) {
	var f Frame
	var before string
	strange := 0
	for _, part := range g.words() {
		word, label := []byte(part), strings.ToLower(before)
		switch {
		case isNumber(part):
			if label == ":" || strings.HasPrefix(label, "line") || hasSourceExtension([]byte(before)) {
				f.Line = lineNumber(part)
			}
		case hasSourceExtension(word):
			f.File = path.Base(strings.ReplaceAll(part, `\`, "/"))
		case slices.Contains(frameLabels, strings.ToLower(part)), strings.HasSuffix(part, ".jar"):
		case f.Method != "":
			return f, false
		case namesClass(word):
			f.Class = part
		case namesClass(word[:max(0, bytes.LastIndexByte(word, '.'))]) || f.File != "" && NamesMethod(word):
			dot := strings.LastIndexByte(part, '.')
			f.Class, f.Method = part[:dot], part[dot+1:]
		case text.Skip(word, 0, isMethodName) == len(word) && (f.Class != "" || f.File != "" && label == "in"):
			f.Method = part
		default:
			strange++
		}
		before = part
	}
	f.Class = cmp.Or(f.Class, strings.TrimSuffix(f.File, path.Ext(f.File)))
	return f, f.Method != "" && text.Skip([]byte(f.Method), 0, isMethodName) == len(f.Method) && (f.Line > 0 || f.File != "") && strange <= 1
}

// frameLabels are the words that layouts put between the parts of a frame.
var frameLabels = []string{
	":", "-", "--", "->", ">", "*", "@", "at", "in", "of", "on", "from", "by", "called", "frame",
	"file", "filename", "line", "lineno", "linenumber", "class", "classname", "method", "methodname", "function",
}

func (g guessedFrame) words() (words []string) {
	for _, part := range g.Parts {
		words = append(words, strings.NewReplacer("#", ".", "::", ".").Replace(part.Word))
		if part.Line != "" {
			words = append(words, ":", part.Line)
		}
	}
	return words
}

// namesClass recognises `com.shop.Order`, and `com.shop.$Proxy7`.
func namesClass(word []byte) bool {
	simple := word[bytes.LastIndexByte(word, '.')+1:]
	return isQualified(word) && text.IsLetter(word[0]) && !text.IsUpper(word[0]) && (text.IsUpper(simple[0]) || simple[0] == '$')
}

// MayBeGuessed reports whether a line has the length of a frame, and a file or a line in it.
func MayBeGuessed(line []byte) bool {
	const longest = 400
	if len(line) == 0 || len(line) > longest || line[0] == '{' || prefix.IsLogged(line) {
		return false
	}
	return lineStart(line) < len(line) || slices.ContainsFunc([]string{".java", ".kt", ".scala", ".groovy", "line"},
		func(sign string) bool { return text.Contains(line, sign) })
}

var guesses cache[bool]

func locateGuessed(line []byte) (Match, bool) {
	start, end := text.Skip(line, 0, text.IsSpace), len(text.TrimRight(line))
	if start >= end || !MayBeGuessed(line[start:end]) || !text.Has(line, '.') {
		return Match{}, false
	}
	return Match{From: start, Start: start, End: end, Doubtful: true}, guesses.get(line[start:end], func() bool {
		_, ok := parseFirst(guessedGrammar, line[start:end])
		return ok
	})
}

// isPartOfGuess reports whether a doubtful call is only the end of a frame, whose file and line stand before it.
func isPartOfGuess(line []byte, m Match) bool {
	if !m.Doubtful || m.From < m.Start || !prefix.HasWords(line[:m.From]) {
		return false
	}
	_, guessed := locateGuessed(line)
	return guessed
}
