package dialect

import (
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// CrashLog is HotSpot's hs_err file. It lists the native frames, and then the Java frames among them again.
var CrashLog = &Dialect{
	atCall: locateCrashLog,
	frames: []form[Frame]{grammar[crashLogFrame](always)},
	asides: []form[Detail]{grammar[javaFramesTitle](startsWith("Java frames:")), passedOver(startsWith("V  ", "C  ", "v  "))},
}

// crashLogFrame matches `com.shop.Order.total(Ljava/util/List;I)J+17 shop@1.2`. The number is a bytecode index: there are no lines.
type crashLogFrame struct {
	Name       qualifiedName `parser:"@@"`
	Descriptor string        `parser:"'(' @Text? ')' Text"`
	Module     string        `parser:"(' ' @(Text | '.')*)? ('@' | Text | Mark)*"`
}

func (c crashLogFrame) value() (Frame, bool) {
	f := c.Name.frame()
	f.Arguments, f.Module = c.Descriptor, c.Module
	return f, true
}

type javaFramesTitle struct {
	Legend string `parser:"'Java frames:' @Text?"`
}

func (javaFramesTitle) value() (Detail, bool) { return Detail{Restarts: true}, true }

// crashLogEnd measures the return type and the module after it.
func crashLogEnd(line []byte, i int) int {
	inField := func(c byte) bool { return !text.IsSpace(c) }
	end := text.Skip(line, i, inField)
	if module := text.Skip(line, min(end+1, len(line)), inField); text.Has(line[end:module], '.') {
		return module
	}
	return end
}

// locateCrashLog looks for a return type after the call, and for `j` or `J 14 c1` before it.
func locateCrashLog(line []byte, c call) (Match, bool) {
	if !c.isPlainCall(line) || c.shut+1 == len(line) || strings.IndexByte("VZBCSIJFDL[", line[c.shut+1]) < 0 {
		return Match{}, false
	}
	end := c.start
	for range 4 {
		end = text.SkipBack(line, end, text.IsSpace)
		start := text.SkipBack(line, end, func(c byte) bool { return text.IsName(c) || c == '%' || c == '!' })
		if end-start == 1 && strings.IndexByte("jJA", line[start]) >= 0 {
			// `# J 14 ...` is the problematic frame, which the stack below shows again.
			summary := text.HasSuffix(line[:start], "# ")
			return Match{From: start, Start: c.start, End: crashLogEnd(line, c.shut+1)}, !summary
		}
		end = start
	}
	return Match{}, false
}
