package dialect

import (
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// crashLogFrame matches `com.shop.Order.total(Ljava/util/List;I)J+17 shop@1.2`, from an hs_err file.
// The number is a bytecode index: these frames have no lines.
type crashLogFrame struct {
	Name       string `parser:"@Text"`
	Descriptor string `parser:"'(' @Text? ')' Text"`
	Module     string `parser:"(' ' @Text?)? (Text | Mark)*"`
}

var crashLog = grammar[crashLogFrame]{marks: "() "}

func (c crashLogFrame) frame() Frame {
	f := Frame{Arguments: c.Descriptor}
	f.Class, f.Method = splitName(c.Name)
	f.Class = strings.Replace(f.Class, "+0x", "/0x", 1)
	f.Module, _, _ = strings.Cut(c.Module, "@")
	return f
}

// crashLogEnd measures the return type and the module after it.
func crashLogEnd(row []byte, i int) int {
	inField := func(c byte) bool { return !text.IsSpace(c) }
	end := text.Skip(row, i, inField)
	if module := text.Skip(row, min(end+1, len(row)), inField); text.Has(row[end:module], '.') {
		return module
	}
	return end
}

// locateCrashLog looks for a return type after the call, and for `j` or `J 14 c1` before it.
func locateCrashLog(row []byte, c call) (Match, bool) {
	if c.shut+1 == len(row) || strings.IndexByte("VZBCSIJFDL[", row[c.shut+1]) < 0 {
		return Match{}, false
	}
	end := c.start
	for range 4 {
		end = text.SkipBack(row, end, text.IsSpace)
		start := text.SkipBack(row, end, func(c byte) bool { return text.IsName(c) || c == '%' || c == '!' })
		if end-start == 1 && strings.IndexByte("jJA", row[start]) >= 0 {
			// `# J 14 ...` is the problematic frame, which the stack below shows again.
			summary := text.HasSuffix(row[:start], "# ")
			return Match{Dialect: CrashLog, From: start, Start: c.start, End: crashLogEnd(row, c.shut+1)}, !summary
		}
		end = start
	}
	return Match{}, false
}
