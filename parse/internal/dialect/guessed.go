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
var Guessed = &Dialect{frames: frameOf[guessedFrame](isGuessable), typical: hasUsualClass}

// hasUsualClass tells a frame from `e.printStackTrace()` in grep's output, and from `Unknown host db.example.com:5432`.
func hasUsualClass(f Frame) bool {
	simple := f.Class[strings.LastIndexByte(f.Class, '.')+1:]
	return simple != "" && (text.IsUpper(simple[0]) || simple[0] == '$' || simple == strings.TrimSuffix(f.File, path.Ext(f.File)))
}

func isGuessable(line []byte) bool { return MayBeGuessed(text.Trim(line)) && text.Has(line, '.') }

// guessedFrame matches `Order.java line 77 in com.shop.Order.total()`, `com.shop.Order#total:77`,
// `File "Order.java", line 77, in total` and their like.
type guessedFrame struct {
	Parts []guessedPart `parser:"(@@ | ' ' | '\t' | ',' | ';' | ':' | '=' | '|' | '#' | '(' | ')' | '[' | ']' | '{' | '}' | Quote)* EOF"`
}

type guessedPart struct {
	Word  string `parser:"@Text (@('#' | '::') @Text)?"`
	Types string `parser:"('(' @(Text | ' ' | ',' | '[' | ']')* ')' (?= ' ' | '\t'))?"` // of arguments, unless it is the file
	Colon bool   `parser:"@':'?"`
}

func (g guessedFrame) judge(before, _ []byte) (doubtful, isFrame bool) {
	_, whole := g.value()
	return true, whole && text.IsBlank(before)
}

func (g guessedFrame) value() (Frame, bool) {
	var f Frame
	var before guessedPart
	var strange []string
	method := g.methodBesideFile()
	for _, part := range g.Parts {
		word, label := part.word(), strings.ToLower(before.Word)
		afterFile := hasSourceExtension([]byte(before.Word))
		if digits := text.Skip(word, 0, text.IsDigit); digits > 0 && (afterFile || digits == len(word)) {
			if before.Colon || afterFile || strings.HasPrefix(label, "line") {
				f.Line = lineNumber(string(word))
			}
			word = word[digits:] // a copy from a table may have lost the space after it
		}
		switch name := string(word); {
		case name == "", slices.Contains(frameLabels, strings.ToLower(name)), standsForFile(name), strings.HasSuffix(name, ".jar"):
		case hasSourceExtension(word):
			f.File = strings.ReplaceAll(name, `\`, "/")
		case f.Method != "":
			return f, false
		case namesClass(word) && !text.Has(word, '/'):
			f.Class = name
		case namesClass(word[:max(0, bytes.LastIndexAny(word, "./"))]) || name == method:
			dot := strings.LastIndexAny(name, "./")
			f.Class, f.Method = name[:dot], name[dot+1:]
		case isMethod(name) && (f.Class != "" || f.File != "" && label == "in"):
			f.Method = name
		default:
			strange = append(strange, name)
		}
		if before = part; hasSourceExtension([]byte(part.Types)) {
			f.File = part.Types
		}
	}
	if f.Method == "" && len(strange) == 1 && len(g.Parts) == 4 && g.Parts[1].Word == "at" { // JRuby's `total at com/shop/Order.java:77`
		f.Method = strange[0]
	}
	if f.File != "" {
		f.Class, f.File = cmp.Or(f.Class, classOfPath(f.File)), path.Base(f.File)
	}
	return f, isMethod(f.Method) && (f.Line > 0 || f.File != "") && len(strange) <= 1
}

// methodBesideFile returns the last qualified name of a line that has a file. There it need not look like a class, and may be obfuscated.
func (g guessedFrame) methodBesideFile() (method string) {
	hasFile := false
	for _, part := range g.Parts {
		if word := part.word(); hasSourceExtension(word) || standsForFile(string(word)) {
			hasFile = true
		} else if isQualified(word) && !text.HasSuffix(word, ".jar") {
			method = string(word)
		}
	}
	if !hasFile {
		return ""
	}
	return method
}

func standsForFile(word string) bool {
	return slices.Contains([]string{"SourceFile", "Unknown", "Source", "<generated>"}, word)
}

func (p guessedPart) word() []byte { return []byte(memberSigns.Replace(strings.Trim(p.Word, "`'"))) }

var memberSigns = strings.NewReplacer("#", ".", "::", ".")

func isMethod(name string) bool {
	return name != "" && text.Skip([]byte(name), 0, isMethodName) == len(name)
}

// classOfPath takes the folders of `com/shop/Order.java` for its package, if they start as packages do.
func classOfPath(file string) string {
	file = strings.TrimSuffix(file, path.Ext(file))
	if class := dotted(file); text.HasAnyPrefix([]byte(class), packageRoots...) {
		return class
	}
	return path.Base(file)
}

// frameLabels are the words that layouts put between the parts of a frame.
var frameLabels = []string{
	"-", "--", "->", ">", "*", "@", "at", "in", "of", "on", "from", "by", "called", "frame",
	"file", "filename", "line", "lineno", "linenumber", "class", "classname", "method", "methodname", "function",
}

// namesClass recognises `com.shop.Order`, and `com.shop.$Proxy7`.
func namesClass(word []byte) bool {
	simple := word[bytes.LastIndexByte(word, '.')+1:]
	return isQualified(word) && text.IsLetter(word[0]) && !text.IsUpper(word[0]) && (text.IsUpper(simple[0]) || simple[0] == '$')
}

// MayBeGuessed reports whether a line has the length of a frame, and a file or a line in it.
func MayBeGuessed(line []byte) bool {
	const longest = 400
	if len(line) == 0 || len(line) > longest || line[0] == '{' || prefix.StartsWithTime(line) {
		return false
	}
	end := lineStart(line) // `access$000:20` would pass for a time
	return (end < len(line) || namesSource(line) || text.Contains(line, "line")) && !prefix.IsLogged(line[:end])
}

var namesSource = around('.', func(_, after []byte) bool { return text.HasAnyPrefix(after, "java", "kt", "scala", "groovy") })
