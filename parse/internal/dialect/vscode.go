package dialect

import (
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// VSCode is its Java debugger's Copy Call Stack.
var VSCode = &Dialect{atCall: locateVSCode, frames: []form[Frame]{grammar[vsCodeFrame](always)}, typical: followsJavaNaming}

// vsCodeFrame matches `Order.total(List,int) (/srv/shop/Order.java:77)` and `Object.wait(long)[native method]`.
type vsCodeFrame struct {
	Name      qualifiedName `parser:"@@"`
	Arguments string        `parser:"'(' @(~')')* ')'"`
	Native    bool          `parser:"@'[native method]'?"`
	Path      string        `parser:"(' (' @(~':' | ':' (?= (~':')* ':'))*"`
	Line      string        `parser:"':' @Text (Text | Mark)*)?"`
}

func (v vsCodeFrame) value() (Frame, bool) {
	f := v.Name.frame()
	f.Arguments, f.Native, f.Line = v.Arguments, v.Native, lineNumber(v.Line)
	f.SetFile(v.Path[strings.LastIndexAny(v.Path, `/\`)+1:])
	return f, true
}

// locateVSCode tests what follows `Class.method(Arguments)`.
func locateVSCode(line []byte, c call) (Match, bool) {
	const native = "[native method]"
	match := Match{From: c.start, Start: c.start, End: c.shut + 1}
	if !c.isPlainCall(line) || text.Skip(line[:c.shut], c.open+1, isTypeList) < c.shut {
		return Match{}, false
	}
	if text.HasPrefix(line[match.End:], native) {
		match.End += len(native)
	}
	if text.HasPrefix(line[match.End:], " (") {
		if shut := groupEnd(line, match.End+1); shut > 0 && lineStart(line[:shut]) < shut {
			match.End = shut + 1
		}
	}
	// With nothing after it, the call could as well be a line of source code.
	match.Doubtful = match.End == c.shut+1
	return match, !match.Doubtful || len(text.Trim(line[match.End:])) == 0
}

func isTypeList(c byte) bool { return text.IsName(c) || strings.IndexByte(",.[]<>", c) >= 0 }
