package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// ClojureData is the vectors of Throwable->map. Clojure's other printers are Printed.
var ClojureData = &Dialect{
	inLine: locateClojureData,
	frames: []form[Frame]{grammar[clojureDataFrame](always)},
	Wrapping: &Wrapping{
		Joins:    func(_, line []byte) (string, bool) { return " ", !text.Has(line, '(') },
		Suffices: func([]byte) bool { return false },
	},
}

// clojureVarFrame matches `shop.core/add-item! (core.clj:3)`, from clojure.stacktrace and clojure.repl.
type clojureVarFrame struct {
	Namespace string   `parser:"@Text"`
	Names     []string `parser:"('/' @Text)+"`
	File      string   `parser:"'(' @(Text | '/')*"`
	Line      string   `parser:"(':' @Text?)? ')'? (Text | Mark)*"`
}

func isClojureVar(frame []byte) bool {
	symbol, _, _ := bytes.Cut(frame, []byte("("))
	slash := bytes.LastIndexByte(symbol, '/')
	return slash > 0 && !text.Has(symbol[slash:], '.')
}

// value restores the class that Clojure compiles the function to, so that all its printers agree.
func (c clojureVarFrame) value() (Frame, bool) {
	munge := strings.NewReplacer("-", "_", "?", "_QMARK_", "!", "_BANG_", "*", "_STAR_", ">", "_GT_", "<", "_LT_", "+", "_PLUS_", "=", "_EQ_")
	class := strings.TrimSpace(c.Namespace + "$" + strings.Join(c.Names, "$"))
	f := Frame{Class: munge.Replace(class), Method: "invoke", Line: lineNumber(c.Line)}
	f.SetFile(c.File)
	return f, true
}

// clojureDataFrame matches `[shop.core$total invoke "core.clj" 3]`, from Throwable->map.
type clojureDataFrame struct {
	Class  string `parser:"'[' @Text ' '+"`
	Method string `parser:"@Text ' '+"`
	File   string `parser:"(Quote @(~Quote)* Quote | Text) ' '+"` // or nil
	Line   string `parser:"@Text ']'"`
}

func (c clojureDataFrame) value() (Frame, bool) {
	return Frame{Class: c.Class, Method: c.Method, File: c.File, Line: lineNumber(c.Line), Native: c.Line == "-2"}, true
}

// locateClojureData finds the vector of a class, a method, a file and a line.
func locateClojureData(line []byte) (Match, bool) {
	for from := 0; ; {
		i := bytes.IndexByte(line[from:], '[')
		if i < 0 {
			return Match{}, false
		}
		start := from + i
		from = start + 1
		if end := clojureVectorEnd(line, from); end > 0 && !QuotesFrame(line[:start]) {
			return Match{From: clojureListStart(line, start), Start: start, End: end}, true
		}
	}
}

// QuotesFrame reports whether the frame after this text is the `:at` of a cause, which repeats one of the trace.
func QuotesFrame(before []byte) bool { return text.HasSuffix(text.TrimRight(before), ":at") }

// clojureListStart goes back over what opens the list of frames, which is no part of a prefix.
func clojureListStart(line []byte, vector int) int {
	return len(bytes.TrimSuffix(bytes.TrimRight(line[:vector], " ["), []byte(":trace")))
}

func clojureVectorEnd(line []byte, i int) int {
	for range 2 {
		end := text.Skip(line, i, isSymbol)
		if end == i || !text.HasPrefix(line[end:], " ") {
			return 0
		}
		i = end + 1
	}
	switch {
	case text.HasPrefix(line[i:], `"`):
		if i = text.Skip(line, i+1, isSymbol); !text.HasPrefix(line[i:], `"`) {
			return 0
		}
		i += len(`"`)
	case text.HasPrefix(line[i:], "nil"):
		i += len("nil")
	default:
		return 0
	}
	if i >= len(line) || line[i] != ' ' {
		return 0
	}
	end := text.Skip(line, i+1, func(c byte) bool { return text.IsDigit(c) || c == '-' })
	if end == i+1 || !text.HasPrefix(line[end:], "]") {
		return 0
	}
	return end + 1
}
