package dialect

import "github.com/whyloop/whyloop/parse/internal/text"

// serviceability is the dumps of jstack -F, jstack -m and jhsdb.
var serviceability = &Dialect{
	frames:  frameOf[serviceabilityFrame](around(')', func(_, after []byte) bool { return text.HasAnyPrefix(after, " @bci=", " bci:") })),
	threads: []form[Thread]{formOf[serviceabilityThread](startsWith("Thread ", "----------------- "))},
	details: []form[Detail]{passedOver(isNativeFrame)},
}

// serviceabilityFrame matches `- com.shop.Order.total(int) @bci=16, line=77 (Compiled frame)`.
// Mixed mode starts with an address, and writes `bci:16 line:77`.
type serviceabilityFrame struct {
	Call call   `parser:"(Number '\t')? (('-' | '*') ' '*)? @@ (' @bci=' | ' bci:') Number?"`
	Line string `parser:"((', line=' | ' line:') @Number)? (~')')* ')'?"`
}

func (serviceabilityFrame) judge(_, _ []byte) (doubtful, isFrame bool) { return false, true }

func (s serviceabilityFrame) value() (Frame, bool) { return s.Call.frame(s.Line), true }

// serviceabilityThread matches `Thread 158: (state = BLOCKED)` and `----------------- 158 -----------------`.
type serviceabilityThread struct {
	ID string `parser:"'Thread ' @Text ': (state = ' | '----------------- ' @Text ' '?"`
}

func (s serviceabilityThread) value() (Thread, bool) {
	return Thread{Name: "Thread " + s.ID, Info: ThreadInfo{ID: s.ID}}, text.IsDigit(s.ID[0])
}

// isNativeFrame recognises mixed mode's address, tab and symbol.
func isNativeFrame(line []byte) bool {
	return text.HasPrefix(line, "0x") && text.Has(text.Head(line, 20), '\t')
}
