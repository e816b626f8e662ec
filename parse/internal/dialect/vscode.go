package dialect

import (
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// vsCodeFrame matches `Order.total(List,int) (/srv/shop/Order.java:77)` and `Object.wait(long)[native method]`.
type vsCodeFrame struct {
	Name      string   `parser:"@Text"`
	Arguments string   `parser:"'(' @Text? ')'"`
	Flag      string   `parser:"@Text?"`
	Source    []string `parser:"('(' @(Text | ':' | '(' | ')')+)?"` // a path may hold colons and parentheses
}

var vsCode = grammar[vsCodeFrame]{marks: "():"}

func (v vsCodeFrame) frame() Frame {
	f := Frame{Arguments: v.Arguments, Native: strings.Contains(v.Flag, "native")}
	f.Class, f.Method = splitName(v.Name)
	if n := len(v.Source); n >= 4 && v.Source[n-3] == ":" {
		path := strings.Join(v.Source[:n-3], "")
		f.Line = lineNumber(v.Source[n-2])
		f.setFile(path[strings.LastIndexAny(path, `/\`)+1:])
	}
	return f
}

// locateVSCode tests what follows `Class.method(Arguments)`.
func locateVSCode(row []byte, c call) (Match, bool) {
	const native = "[native method]"
	match := Match{Dialect: VSCode, From: c.start, Start: c.start, End: c.shut + 1}
	if text.Skip(row[:c.shut], c.open+1, isTypeList) < c.shut {
		return Match{}, false
	}
	if text.HasPrefix(row[match.End:], native) {
		match.End += len(native)
	}
	if text.HasPrefix(row[match.End:], " (") {
		if shut := groupEnd(row, match.End+1); shut > 0 && lineStart(row[:shut]) < shut {
			match.End = shut + 1
		}
	}
	// With nothing after it, the call could as well be a line of source code.
	match.Weak = match.End == c.shut+1
	return match, !match.Weak || len(text.Trim(row[match.End:])) == 0
}

func isTypeList(c byte) bool { return text.IsName(c) || strings.IndexByte(",.[]<>", c) >= 0 }
