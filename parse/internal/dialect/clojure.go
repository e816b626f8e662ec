package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// clojureVarFrame matches `shop.core/add-item! (core.clj:3)`, from clojure.stacktrace and clojure.repl.
type clojureVarFrame struct {
	Namespace string   `parser:"@Text"`
	Names     []string `parser:"('/' @Text)+"`
	File      string   `parser:"'(' @(Text | '/')*"`
	Line      string   `parser:"(':' @Text?)? ')'?"`
}

var clojureVar = grammar[clojureVarFrame]{marks: "():/"}

func isClojureVar(symbol string) bool {
	slash := strings.LastIndexByte(symbol, '/')
	return slash > 0 && !strings.Contains(symbol[slash:], ".")
}

// frame restores the class that Clojure compiles the function to, so that all its printers agree.
func (c clojureVarFrame) frame() Frame {
	munge := strings.NewReplacer("-", "_", "?", "_QMARK_", "!", "_BANG_", "*", "_STAR_", ">", "_GT_", "<", "_LT_", "+", "_PLUS_", "=", "_EQ_")
	class := strings.TrimSpace(c.Namespace + "$" + strings.Join(c.Names, "$"))
	f := Frame{Class: munge.Replace(class), Method: "invoke", Line: lineNumber(c.Line)}
	f.setFile(c.File)
	return f
}

// clojureDataFrame matches `[shop.core$total invoke "core.clj" 3]`, from Throwable->map.
type clojureDataFrame struct {
	Class  string `parser:"'[' @Text ' '+"`
	Method string `parser:"@Text ' '+"`
	File   string `parser:"(Mark @(Text | ' ')* Mark | 'nil') ' '+"` // the marks are its quotes
	Line   string `parser:"@Text ']'"`
}

var clojureData = grammar[clojureDataFrame]{marks: `[] "`}

func (c clojureDataFrame) frame() Frame {
	return Frame{Class: c.Class, Method: c.Method, File: c.File, Line: lineNumber(c.Line), Native: c.Line == "-2"}
}

// locateClojureData finds the vector of a class, a method, a file and a line.
func locateClojureData(row []byte) (Match, bool) {
	for from := 0; ; {
		i := bytes.IndexByte(row[from:], '[')
		if i < 0 {
			return Match{}, false
		}
		start := from + i
		from = start + 1
		// The `:at` of each cause repeats a frame of the trace.
		if end := clojureVectorEnd(row, from); end > 0 && !text.HasSuffix(text.TrimRight(row[:start]), ":at") {
			return Match{Dialect: ClojureData, From: start, Start: start, End: end}, true
		}
	}
}

func clojureVectorEnd(row []byte, i int) int {
	for range 2 {
		end := text.Skip(row, i, isSymbol)
		if end == i || !text.HasPrefix(row[end:], " ") {
			return 0
		}
		i = end + 1
	}
	switch {
	case text.HasPrefix(row[i:], `"`):
		if i = text.Skip(row, i+1, isSymbol); !text.HasPrefix(row[i:], `"`) {
			return 0
		}
		i += len(`"`)
	case text.HasPrefix(row[i:], "nil"):
		i += len("nil")
	default:
		return 0
	}
	if i >= len(row) || row[i] != ' ' {
		return 0
	}
	end := text.Skip(row, i+1, func(c byte) bool { return text.IsDigit(c) || c == '-' })
	if end == i+1 || !text.HasPrefix(row[end:], "]") {
		return 0
	}
	return end + 1
}
