package dialect

import "cmp"

// jshell is the frames of the methods and expressions that were typed at its prompt. Those of classes are Printed.
var jshell = &Dialect{frames: frameOf[jshellFrame](contains(" (#"))}

// jshellFrame matches `at total (#3:1)` and `at (#4:1)`, which name a snippet and a line in it.
type jshellFrame struct {
	Method  string `parser:"'at' (' ' @Name)?"`
	Snippet string `parser:"' (#' @Number ':'"`
	Line    string `parser:"@Number ')'"`
}

func (jshellFrame) judge(before, after []byte) (doubtful, isFrame bool) {
	return false, fillsRow(before, after)
}

func (j jshellFrame) value() (Frame, bool) {
	return Frame{Class: "JShell", Method: cmp.Or(j.Method, "snippet"), File: "#" + j.Snippet, Line: lineNumber(j.Line)}, true
}
