package dialect

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// jdb is the JDK's debugger. Its frames, `[12] shop.Order.total (Order.java:77)`, are Printed.
var jdb = &Dialect{threads: []form[Thread]{formOf[jdbEvent](contains("Exception occurred: "))}}

// jdbEvent matches `Exception occurred: java.lang.StackOverflowError (uncaught)"thread=main", shop.Order.total(), line=7 bci=3`.
type jdbEvent struct {
	Throwable string `parser:"Text? (' ' Text?)* 'Exception occurred: ' @Text (~Quote)*"`
	Thread    string `parser:"(Quote 'thread=' @(~Quote)*)?"`
}

func (e jdbEvent) value() (Thread, bool) {
	return Thread{Name: e.Thread, Throwable: e.Throwable, Alone: true}, true
}

// jdbMarkerStart finds the `[12]` that a text ends in, with the prompt `main[1]` that the first frame has before it.
func jdbMarkerStart(before []byte) (from int, found bool) {
	before, closed := bytes.CutSuffix(before, []byte("]"))
	if !closed {
		return 0, false
	}
	digits := text.SkipBack(before, len(before), func(c byte) bool { return text.IsDigit(c) || c == ',' || c == '.' })
	prompt, opened := bytes.CutSuffix(before[:digits], []byte("["))
	if !text.HasSuffix(text.TrimRight(prompt), "[1]") {
		from = len(prompt)
	}
	return from, opened && digits < len(before) && (len(prompt) == 0 || text.IsSpace(prompt[len(prompt)-1]))
}
