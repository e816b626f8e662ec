package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// ClojureData is the vectors of Throwable->map. Clojure's other printers are Printed.
var ClojureData = &Dialect{
	frames: frameOf[clojureDataFrame](around(']', func(before, _ []byte) bool {
		return text.HasAnySuffix(before[:text.SkipBack(before, len(before), text.IsDigit)], `" `, `" -`, "nil ", "nil -")
	})),
	Wrapping: &Wrapping{
		Joins:    func(_, line []byte) (string, bool) { return " ", !text.Has(line, '(') },
		Suffices: func([]byte) bool { return false },
	},
}

// clojureClass returns the class that the function `shop.core/add-item!` is compiled to, so that all its printers agree.
func clojureClass(function string) string { return munge.Replace(strings.TrimSpace(function)) }

var munge = strings.NewReplacer(
	"/", "$", "-", "_", "?", "_QMARK_", "!", "_BANG_", "*", "_STAR_", ">", "_GT_", "<", "_LT_", "+", "_PLUS_", "=", "_EQ_",
)

// clojureDataFrame matches `[shop.core$total invoke "core.clj" 3]`, from Throwable->map.
type clojureDataFrame struct {
	Class  string `parser:"(':trace' ' '*)? '['+ @(Name | '-')+ ' '+"`
	Method string `parser:"@(Name | '-')+ ' '+"`
	File   string `parser:"(Quote @(~Quote)* Quote | 'nil') ' '+"`
	Line   string `parser:"@('-'? Number) ']'"`
}

func (clojureDataFrame) judge(before, _ []byte) (doubtful, isFrame bool) {
	return false, !QuotesFrame(before)
}

func (c clojureDataFrame) value() (Frame, bool) {
	return Frame{Class: c.Class, Method: c.Method, File: c.File, Line: lineNumber(c.Line), Native: c.Line == "-2"}, true
}

// QuotesFrame reports whether the frame after this text is the `:at` of a cause, which repeats one of the trace.
func QuotesFrame(before []byte) bool { return text.HasSuffix(text.TrimRight(before), ":at") }

// clojureListStart goes back over what opens the list of frames, which is no part of a prefix.
func clojureListStart(line []byte, vector int) int {
	return len(bytes.TrimSuffix(bytes.TrimRight(line[:vector], " ["), []byte(":trace")))
}
