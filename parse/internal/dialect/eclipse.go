package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// eclipseFrame matches `RushOrder(Order<T>).total(Map<K,V>, int[]) line: 77 [native method]`,
// and `order.jsp line: 12`. The words after the signature may be in any language.
type eclipseFrame struct {
	Name   string         `parser:"@Text"`
	Groups []eclipseGroup `parser:"@@*"`
}

type eclipseGroup struct {
	Inside string `parser:"'(' @Text? ')'"`
	After  string `parser:"@Text?"`
}

var eclipse = grammar[eclipseFrame]{marks: "()"}

func (e eclipseFrame) frame() Frame {
	if strings.HasPrefix(e.Name, "<obsolete method") {
		return Frame{Class: "<unknown declaring type>", Method: "<obsolete method>"}
	}
	var f Frame
	name, groups := e.Name, e.Groups
	if len(groups) == 0 {
		file, position, _ := strings.Cut(name, " ")
		f.File = file
		f.setPosition(position)
		return f
	}
	if len(groups) > 1 && strings.HasPrefix(groups[0].After, ".") {
		f.Receiver = withoutGenerics(name)
		name, groups = groups[0].Inside+groups[0].After, groups[1:]
	}
	f.Class, f.Method = splitName(name)
	f.Class = withoutGenerics(f.Class)
	if dot := strings.LastIndexByte(f.Class, '.'); dot >= 0 && isHiddenSuffix(f.Class[dot+1:]) {
		f.Class = f.Class[:dot] + "/" + f.Class[dot+1:]
	}
	if f.Receiver == f.Class {
		f.Receiver = ""
	}
	f.Arguments = groups[0].Inside
	f.setPosition(groups[0].After)
	return f
}

func (f *Frame) setPosition(position string) {
	_, value, _ := strings.Cut(strings.Replace(position, "：", ":", 1), ":")
	f.Line = lineNumber(value)
	_, flags, _ := strings.Cut(strings.ToLower(value), "[")
	for _, native := range []string{"nativ", "natif", "ネイティブ", "本机", "本地方法", "原生", "원시"} {
		f.Native = f.Native || strings.Contains(flags, native)
	}
}

// withoutGenerics keeps a placeholder such as `<unknown receiving type>` whole.
func withoutGenerics(class string) string {
	if i := strings.IndexByte(class, '<'); i > 0 {
		return class[:i]
	}
	return class
}

// locateEclipse tests whether the parentheses at open and shut hold the arguments of an Eclipse frame.
func locateEclipse(row []byte, open, shut int) (Match, bool) {
	end, familiar := eclipsePositionEnd(row, shut+1)
	if end == 0 {
		return Match{}, false
	}
	start := signatureStart(row, open)
	if !text.Has(row[start:open], '.') || row[open-1] == '.' {
		return Match{}, false
	}
	// `Cache.load() took: 15` has the same shape, so a strange word needs the tabs that Eclipse writes.
	tabbed := text.HasSuffix(row[:start], "\t") && len(text.Trim(row[end:])) == 0
	return Match{Dialect: Eclipse, From: start, Start: start, End: end, Weak: !familiar && !tabbed, Cut: text.HasAnySuffix(text.TrimRight(row[:end]), ":", ": not")}, true
}

// locateEclipseSource finds the rows without a signature: a JSP line, or a method lost in a hot swap.
func locateEclipseSource(row []byte) (Match, bool) {
	start := text.Skip(row, 0, text.IsSpace)
	if text.HasPrefix(row[start:], "<obsolete method in") {
		return Match{Dialect: Eclipse, From: start, Start: start, End: len(text.TrimRight(row))}, true
	}
	name := text.Skip(row, start, isSymbol)
	end, familiar := eclipsePositionEnd(row, name)
	if !familiar || !text.Has(row[start:name], '.') {
		return Match{}, false
	}
	return Match{Dialect: Eclipse, From: start, Start: start, End: end, Weak: !text.HasSuffix(row[:name], ".jsp")}, true
}

// LocateEclipseStart finds a row that begins as an Eclipse frame does, and may be the first part of one that was wrapped.
func LocateEclipseStart(row []byte) (Match, bool) {
	start := text.Skip(row, 0, text.IsSpace)
	name := text.Skip(row, start, text.IsName)
	row = text.TrimRight(row)
	begins := name > start && name < len(row) && strings.IndexByte(".(<", row[name]) >= 0 && text.Has(row, '(') && !text.Has(row, ';')
	return Match{Dialect: Eclipse, From: start, Start: start, End: len(row), Cut: true}, begins
}

// signatureStart walks back over names, type arguments and the declaring type.
func signatureStart(row []byte, end int) int {
	depth := 0
	for i := end; i > max(0, end-maxGroupBytes); i-- {
		switch c := row[i-1]; {
		case c == '>' && depth == 0 && i < end && text.IsName(row[i]):
			return i // a quotation mark or a tag
		case c == '>' || c == ')':
			depth++
		case (c == '<' || c == '(') && depth > 0:
			depth--
		case depth == 0 && !text.IsName(c) && c != '.' && c != '/' && c != '-':
			return i
		}
	}
	return max(0, end-maxGroupBytes)
}

// eclipsePositionEnd measures ` line: 77 [flags]` at i, or returns 0.
func eclipsePositionEnd(row []byte, i int) (end int, familiar bool) {
	const unknown = " <unknown line number>"
	if text.HasPrefix(row[i:], unknown) {
		return flagsEnd(row, i+len(unknown)), true
	}
	if !text.HasPrefix(row[i:], " ") {
		return 0, false
	}
	word := text.Head(row[i+1:], 20)
	colon, width := bytes.IndexByte(word, ':'), 1
	if wide := text.Index(word, "："); wide >= 0 {
		colon, width = wide, len("：")
	}
	if colon <= 0 {
		return 0, false
	}
	label := text.TrimRight(word[:colon])
	if len(label) == 0 || text.Skip(label, 0, func(c byte) bool { return text.IsLetter(c) || c >= 0x80 }) < len(label) {
		return 0, false
	}
	value := text.Skip(row, i+1+colon+width, text.IsSpace)
	if end = text.Skip(row, value, text.IsDigit); text.HasPrefix(row[value:], "not available") {
		end += len("not available")
	} else if end == value {
		end = text.Skip(text.Head(row, value+40), value, func(c byte) bool { return c != '[' && c != '\t' && c != '(' })
	}
	return flagsEnd(row, end), isLineLabel(label)
}

func isLineLabel(label []byte) bool {
	switch string(label) {
	case "line", "Zeile", "ligne", "línea", "linha", "riga", "linea", "wiersz", "regel", "строка", "行", "行号", "列", "행", "라인":
		return true
	}
	return false
}

func flagsEnd(row []byte, end int) int {
	for {
		next := text.Skip(row, end, text.IsSpace)
		closer := byte(']')
		if text.HasAnyPrefix(row[next:], "(out of", "(may be out") {
			closer = ')'
		} else if !text.HasPrefix(row[next:], "[") {
			return end
		}
		length := bytes.IndexByte(text.Head(row[next:], 60), closer)
		if length < 0 {
			return end
		}
		end = next + length + 1
	}
}
