package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Eclipse is its debugger's Copy Stack. The words around the names may be in any language.
var Eclipse = &Dialect{
	frames: slices.Concat(
		frameOf[eclipseFrame](around(')', mayEndEclipseCall)),
		frameOf[eclipseSource](mayBeEclipseSource),
	),
	threads: []form[Thread]{formOf[eclipseThread](mayBeEclipseThread)},
	details: []form[Detail]{formOf[eclipseMonitor](startsWith("owns: ", "waiting for: ", "owned by: ")), passedOver(startsWith("waited by: "))},
	asides:  []form[Detail]{passedOver(areWrappedFlags)},
	Wrapping: &Wrapping{
		starts:   locateEclipseStart,
		cutAfter: []string{":", ": not"},
		Joins:    joinsEclipse,
		Suffices: contains(") l"),
		Spaces:   true,
	},
}

// eclipseFrame matches `RushOrder(Order<T>).total(Map<K,V>, int[]) line: 77 [native method]`.
type eclipseFrame struct {
	Receiver  []eclipseName   `parser:"(@@ ('.' @@)* '(' (?= (~('(' | ')'))+ ')' '.'))?"`
	Names     []eclipseName   `parser:"@@ (')'? '.' @@)+"` // of the package, the class and the method
	Arguments string          `parser:"'(' @(~('(' | ')'))* ')'"`
	Position  eclipsePosition `parser:"@@"`
}

// eclipseName matches `Order<T>`, `<init>` and `<unknown receiving type>`. Type arguments are left out.
type eclipseName struct {
	Name    string `parser:"@((Name | Number)+ | '<' Name '>' (?= '(') | '<unknown ' (Name | ' ')+ '>')"`
	Generic bool   `parser:"(@'<' (~('(' | ')' | '>' ('.' | '(' | ')')))* '>')?"`
}

// eclipsePosition matches ` line: 77 [flags]`. Where there is no line, any words may say so.
type eclipsePosition struct {
	Label string   `parser:"( ' <unknown line number>' | ' ' @Name ' '? (':' | '：') (' ' | '\t')*"`
	Line  string   `parser:"  (@Number | 'not available' | (~('[' | '\t' | '('))+)? )"`
	Flags []string `parser:"((' ' | '\t')* ('[' (@Name | ~']')* ']' | '(' ('out of' | 'may be out') (~')')* ')'))*"`
}

var lineLabels = []string{"line", "Zeile", "ligne", "línea", "linha", "riga", "linea", "wiersz", "regel", "строка", "行", "行号", "列", "행", "라인"}

func (p eclipsePosition) isFamiliar() bool {
	return p.Label == "" || slices.Contains(lineLabels, p.Label)
}

// mayEndEclipseCall looks for a word and a colon after the arguments of a call.
func mayEndEclipseCall(before, after []byte) bool {
	if !text.HasPrefix(after, " ") {
		return false
	}
	end := text.Skip(after, 1, func(c byte) bool { return text.IsLetter(c) || c >= 0x80 })
	if !text.HasAnyPrefix(after[end:], ":", " :", "<unknown line") && !text.Contains(after[:end], "：") {
		return false
	}
	open := bytes.LastIndexByte(before, '(')
	return open > 0 && before[open-1] != ' '
}

// judge doubts a strange word without the tabs that Eclipse writes, since `Cache.load() took: 15` has the same shape.
func (e eclipseFrame) judge(before, after []byte) (doubtful, isFrame bool) {
	tabbed := text.HasSuffix(before, "\t") && text.IsBlank(after)
	return !e.Position.isFamiliar() && !tabbed, true
}

func (e eclipseFrame) value() (Frame, bool) {
	last := len(e.Names) - 1
	f := Frame{Class: eclipseClass(e.Names[:last]), Method: e.Names[last].Name, Arguments: e.Arguments, Line: lineNumber(e.Position.Line)}
	if receiver := eclipseClass(e.Receiver); receiver != f.Class {
		f.Receiver = receiver
	}
	flags := strings.ToLower(strings.Join(e.Position.Flags, " "))
	for _, native := range []string{"nativ", "natif", "ネイティブ", "本机", "本地方法", "原生", "원시"} {
		f.Native = f.Native || strings.Contains(flags, native)
	}
	return f, true
}

// eclipseClass also restores the slash of a hidden class, for which Eclipse prints a dot.
func eclipseClass(names []eclipseName) (class string) {
	for i, n := range names {
		if i > 0 && isHiddenSuffix(n.Name) {
			class += "/"
		} else if i > 0 {
			class += "."
		}
		class += n.Name
	}
	return class
}

// eclipseSource matches the frames without a signature: `order.jsp line: 12`, or a method lost in a hot swap.
type eclipseSource struct {
	Obsolete bool            `parser:"  @'<obsolete method in' (~'\t')*"`
	File     string          `parser:"| @Name"`
	Position eclipsePosition `parser:"  @@"`
}

func mayBeEclipseSource(line []byte) bool {
	line = text.TrimLeft(line)
	end := text.Skip(line, 0, text.IsSymbol)
	return text.HasPrefix(line, "<obsolete method in") || text.Has(line[:end], '.') && text.HasAnyPrefix(text.TrimLeft(line[end:]), lineLabels...)
}

func (e eclipseSource) judge(before, _ []byte) (doubtful, isFrame bool) {
	return !e.Obsolete && !strings.HasSuffix(e.File, ".jsp"), text.IsBlank(before) && e.Position.isFamiliar()
}

func (e eclipseSource) value() (Frame, bool) {
	if e.Obsolete {
		return Frame{Class: "<unknown declaring type>", Method: "<obsolete method>"}, true
	}
	return Frame{File: e.File, Line: lineNumber(e.Position.Line)}, strings.Contains(e.File, ".")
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
	ID    string         `parser:"  ('(id=' @Text)?"`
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

// locateEclipseStart finds a line that begins as an Eclipse frame does, and may be the first part of one that was wrapped.
func locateEclipseStart(line []byte) (Match, bool) {
	start := text.Skip(line, 0, text.IsSpace)
	name := text.Skip(line, start, text.IsName)
	line = text.TrimRight(line)
	begins := name > start && name < len(line) && strings.IndexByte(".(<", line[name]) >= 0 && text.Has(line, '(') && !text.Has(line, ';')
	return Match{From: start, Start: start, End: len(line), Doubtful: true, Cut: true}, begins
}
