package dialect

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Serviceability is the dumps of jstack -F, jstack -m and jhsdb.
var Serviceability = &Dialect{
	atCall:  locateServiceability,
	frames:  []form[Frame]{grammar[serviceabilityFrame](always)},
	threads: []form[Thread]{grammar[serviceabilityThread](startsWith("Thread ", "----------------- "))},
	details: []form[Detail]{passedOver(isNativeFrame)},
}

// serviceabilityFrame matches `com.shop.Order.total(int) @bci=16, line=77 (Compiled frame)`, and mixed mode's `bci:16 line:77`.
type serviceabilityFrame struct {
	Name      qualifiedName `parser:"@@"`
	Arguments string        `parser:"'(' @(~')')* ')' (' @bci=' | ' bci:') Text"`
	Line      string        `parser:"((', line=' | ' line:') @Text)? (Text | Mark)*"`
}

func (s serviceabilityFrame) value() (Frame, bool) {
	f := s.Name.frame()
	f.Arguments, f.Line = s.Arguments, lineNumber(s.Line)
	return f, true
}

// serviceabilityThread matches `Thread 158: (state = BLOCKED)` and `----------------- 158 -----------------`.
type serviceabilityThread struct {
	ID string `parser:"('Thread ' @Text ': (state = ' | '----------------- ' @Text) (' ' | Text | Mark)*"`
}

func (s serviceabilityThread) value() (Thread, bool) {
	return Thread{Name: "Thread " + s.ID, Info: ThreadInfo{ID: s.ID}}, text.IsDigit(s.ID[0])
}

// isNativeFrame recognises mixed mode's address, tab and symbol.
func isNativeFrame(line []byte) bool {
	return text.HasPrefix(line, "0x") && text.Has(text.Head(line, 20), '\t')
}

func locateServiceability(line []byte, c call) (Match, bool) {
	if !c.isPlainCall(line) || !text.HasAnyPrefix(line[c.shut+1:], " @bci=", " bci:") {
		return Match{}, false
	}
	from := text.SkipBack(line, c.start, func(c byte) bool { return text.IsSpace(c) || c == '-' || c == '*' })
	if address := text.SkipBack(line, from, text.IsName); text.HasPrefix(line[address:], "0x") {
		from = address
	}
	end := len(text.TrimRight(line))
	if remark := bytes.IndexByte(text.Head(line[c.shut+1:], maxGroupBytes), ')'); remark >= 0 {
		end = c.shut + 1 + remark + 1
	}
	return Match{From: from, Start: c.start, End: end}, true
}
