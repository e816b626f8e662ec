package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Eclipse is its debugger's Copy Stack. The words around the names may be in any language.
var Eclipse = &Dialect{
	atCall:  locateEclipse,
	inLine:  locateEclipseSource,
	frames:  []form[Frame]{grammar[eclipseFrame](always), grammar[eclipseSource](always)},
	threads: []form[Thread]{grammar[eclipseThread](mayBeEclipseThread)},
	details: []form[Detail]{grammar[eclipseMonitor](startsWith("owns: ", "waiting for: ", "owned by: ")), passedOver(startsWith("waited by: "))},
	asides:  []form[Detail]{passedOver(areWrappedFlags)},
	Wrapping: &Wrapping{
		starts:   locateEclipseStart,
		Joins:    joinsEclipse,
		Suffices: contains(") l"),
		Spaces:   true,
	},
}

// eclipseFrame matches `RushOrder(Order<T>).total(Map<K,V>, int[]) line: 77 [native method]`.
type eclipseFrame struct {
	Receiver  string `parser:"(@(~'(')+ '(' (?= (~')')+ ')' '.'))?"`
	Class     string `parser:"@((~('.' | '('))* '.')+"`
	Method    string `parser:"@Text"`
	Arguments string `parser:"'(' @(~')')* ')' Text?"`
	Line      string `parser:"((':' | '：') @Text?)?"`
	Flags     string `parser:"(~'[')* @(Text | Mark)*"`
}

func (e eclipseFrame) value() (Frame, bool) {
	f := Frame{Class: withoutGenerics(strings.TrimRight(e.Class, ").")), Method: e.Method, Arguments: e.Arguments, Line: lineNumber(e.Line)}
	if dot := strings.LastIndexByte(f.Class, '.'); dot >= 0 && isHiddenSuffix(f.Class[dot+1:]) {
		f.Class = f.Class[:dot] + "/" + f.Class[dot+1:]
	}
	if receiver := withoutGenerics(e.Receiver); receiver != f.Class {
		f.Receiver = receiver
	}
	for _, native := range []string{"nativ", "natif", "ネイティブ", "本机", "本地方法", "原生", "원시"} {
		f.Native = f.Native || strings.Contains(strings.ToLower(e.Flags), native)
	}
	return f, true
}

// eclipseSource matches the frames without a signature: `order.jsp line: 12`, or a method lost in a hot swap.
type eclipseSource struct {
	Obsolete bool   `parser:"( @'<obsolete method'"`
	File     string `parser:"| @Text ' ' (Text | ' ')*"`
	Line     string `parser:"  ((':' | '：') ' '* @Text)? ) (Text | Mark)*"`
}

func (e eclipseSource) value() (Frame, bool) {
	if e.Obsolete {
		return Frame{Class: "<unknown declaring type>", Method: "<obsolete method>"}, true
	}
	return Frame{File: e.File, Line: lineNumber(e.Line)}, strings.Contains(e.File, ".")
}

// eclipseThread matches `Daemon Thread [main] (Suspended (exception StackOverflowError))`.
type eclipseThread struct {
	Kind  string   `parser:"@(~'[')+ '['"`
	Name  string   `parser:"@(~']' | ']' (?= (~']')* ']' ' '? ('(' | '（')))* ']' ' '?"`
	State []string `parser:"('(' | '（') (@Text | ' ' | '(' | ')' | '（' | '）' | '[' | ']')*"`
}

func mayBeEclipseThread(line []byte) bool {
	kind, _, _ := bytes.Cut(line, []byte("["))
	return text.HasAnySuffix(line, ")", "）") && !text.Contains(kind, "by:") && text.HasAnySuffix(text.TrimRight(kind),
		"Thread", "スレッド", "线程", "執行緒", "스레드", "Hebra", "Hilo", "exécution", "Поток", "Encadeamento", "Wątek")
}

func (e eclipseThread) value() (Thread, bool) {
	t := Thread{Name: e.Name, Info: ThreadInfo{Virtual: strings.Contains(e.Kind, "Virtual")}}
	if len(e.State) > 0 {
		t.Info.Status = e.State[0]
	}
	// A breakpoint names a class too, but after "in" or with a line.
	breakpoint := slices.Contains(e.State, "in") || strings.ContainsAny(strings.Join(e.State, ""), "0123456789")
	if i := slices.Index(e.State, "exception"); i >= 0 && i+1 < len(e.State) {
		t.Throwable = e.State[i+1]
	} else if i := slices.IndexFunc(e.State, isThrowableName); i >= 0 && !breakpoint {
		t.Throwable = e.State[i]
	}
	return t, true
}

func isThrowableName(word string) bool {
	return len(word) > len("Exception") && (strings.HasSuffix(word, "Error") || strings.HasSuffix(word, "Exception"))
}

// eclipseMonitor matches `owns: Order  (id=31)`, `waiting for: Cart  (id=32)` and `owned by: Thread [w-2] (Running)`.
type eclipseMonitor struct {
	Owner *eclipseThread `parser:"  'owned by: ' @@"`
	Verb  string         `parser:"| @('owns: ' | 'waiting for: ')"`
	Class string         `parser:"  @(~'(id=')*"`
	ID    string         `parser:"  ('(id=' @Text)? (Text | Mark)*"`
}

func (e eclipseMonitor) value() (Detail, bool) {
	if e.Owner != nil {
		return Detail{Owner: e.Owner.Name}, true
	}
	d := Detail{Lock: Lock{Object: e.ID, Class: strings.TrimSpace(e.Class)}}
	if e.Verb != "owns: " {
		d.Lock.Action, d.MayEnter = Waits, true
	}
	return d, e.Class != ""
}

// IsEclipseThreadLine reports whether Eclipse's frames may follow a line.
func IsEclipseThreadLine(line []byte) bool {
	return text.HasSuffix(text.TrimRight(line), ")") && (text.Contains(line, "] (Suspended") || text.Contains(line, "(id="))
}

func areWrappedFlags(line []byte) bool {
	return text.HasAnySuffix(line, "method]", "available]") && !text.Has(line, '(')
}

// joinsEclipse lets only an unfinished signature go on into a line with a parenthesis.
func joinsEclipse(start, line []byte) (separator string, ok bool) {
	closed, unfinished := text.HasSuffix(start, ")"), text.HasAnySuffix(start, ":", " not")
	if unfinished || text.HasSuffix(start, ",") || closed && line[0] != '.' {
		separator = " "
	}
	return separator, !text.Has(line, '(') || !unfinished && (!closed || !text.IsUpper(line[0]))
}

// withoutGenerics keeps a placeholder such as `<unknown receiving type>` whole.
func withoutGenerics(class string) string {
	if i := strings.IndexByte(class, '<'); i > 0 {
		return class[:i]
	}
	return class
}

// locateEclipse tests whether the parentheses of a call hold the arguments of an Eclipse frame.
func locateEclipse(line []byte, c call) (Match, bool) {
	open := c.open
	if c.shut == 0 || c.end != open {
		return Match{}, false
	}
	end, familiar := eclipsePositionEnd(line, c.shut+1)
	if end == 0 {
		return Match{}, false
	}
	start := signatureStart(line, open)
	if !text.Has(line[start:open], '.') || line[open-1] == '.' {
		return Match{}, false
	}
	// `Cache.load() took: 15` has the same shape, so a strange word needs the tabs that Eclipse writes.
	tabbed := text.HasSuffix(line[:start], "\t") && len(text.Trim(line[end:])) == 0
	cut := text.HasAnySuffix(text.TrimRight(line[:end]), ":", ": not")
	return Match{From: start, Start: start, End: end, Doubtful: !familiar && !tabbed, Cut: cut}, true
}

// locateEclipseSource finds the lines without a signature: a JSP line, or a method lost in a hot swap.
func locateEclipseSource(line []byte) (Match, bool) {
	start := text.Skip(line, 0, text.IsSpace)
	if text.HasPrefix(line[start:], "<obsolete method in") {
		return Match{From: start, Start: start, End: len(text.TrimRight(line))}, true
	}
	name := text.Skip(line, start, isSymbol)
	end, familiar := eclipsePositionEnd(line, name)
	if !familiar || !text.Has(line[start:name], '.') {
		return Match{}, false
	}
	return Match{From: start, Start: start, End: end, Doubtful: !text.HasSuffix(line[:name], ".jsp")}, true
}

// locateEclipseStart finds a line that begins as an Eclipse frame does, and may be the first part of one that was wrapped.
func locateEclipseStart(line []byte) (Match, bool) {
	start := text.Skip(line, 0, text.IsSpace)
	name := text.Skip(line, start, text.IsName)
	line = text.TrimRight(line)
	begins := name > start && name < len(line) && strings.IndexByte(".(<", line[name]) >= 0 && text.Has(line, '(') && !text.Has(line, ';')
	return Match{From: start, Start: start, End: len(line), Doubtful: true, Cut: true}, begins
}

// signatureStart walks back over names, type arguments and the declaring type.
func signatureStart(line []byte, end int) int {
	depth := 0
	for i := end; i > max(0, end-maxGroupBytes); i-- {
		switch c := line[i-1]; {
		case c == '>' && depth == 0 && i < end && text.IsName(line[i]):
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
func eclipsePositionEnd(line []byte, i int) (end int, familiar bool) {
	const unknown = " <unknown line number>"
	if text.HasPrefix(line[i:], unknown) {
		return flagsEnd(line, i+len(unknown)), true
	}
	if !text.HasPrefix(line[i:], " ") {
		return 0, false
	}
	word := text.Head(line[i+1:], 20)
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
	value := text.Skip(line, i+1+colon+width, text.IsSpace)
	if end = text.Skip(line, value, text.IsDigit); text.HasPrefix(line[value:], "not available") {
		end += len("not available")
	} else if end == value {
		end = text.Skip(text.Head(line, value+40), value, func(c byte) bool { return c != '[' && c != '\t' && c != '(' })
	}
	return flagsEnd(line, end), isLineLabel(label)
}

func isLineLabel(label []byte) bool {
	switch string(label) {
	case "line", "Zeile", "ligne", "línea", "linha", "riga", "linea", "wiersz", "regel", "строка", "行", "行号", "列", "행", "라인":
		return true
	}
	return false
}

func flagsEnd(line []byte, end int) int {
	for {
		next := text.Skip(line, end, text.IsSpace)
		closer := byte(']')
		if text.HasAnyPrefix(line[next:], "(out of", "(may be out") {
			closer = ')'
		} else if !text.HasPrefix(line[next:], "[") {
			return end
		}
		length := bytes.IndexByte(text.Head(line[next:], 60), closer)
		if length < 0 {
			return end
		}
		end = next + length + 1
	}
}
