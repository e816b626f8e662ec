package dialect

import "github.com/whyloop/whyloop/parse/internal/text"

// CrashLog is HotSpot's hs_err file. It lists the native frames, and then the Java frames among them again.
var CrashLog = &Dialect{
	frames: frameOf[crashLogFrame](around(')', startsReturnType)),
	asides: []form[Detail]{means(Detail{Restarts: true}, startsWith("Java frames:")), passedOver(startsWith("V  ", "C  ", "v  "))},
}

// crashLogFrame matches `j  com.shop.Order.total(Ljava/util/List;I)J+17 shop@1.2`, and `J 14% c1 …` for compiled code.
// The number after the return type is a bytecode index: there are no lines.
type crashLogFrame struct {
	Call   call   `parser:"('j' | 'J' | 'A') ' ' (' ' | Number | '%' | '!' | Name ' ')* @@ '['* Name (~(' ' | '\t'))*"`
	Module string `parser:"(' ' (?= Name ('.' | '@')) @(Name | '.')+ (~' ')*)?"`
}

func startsReturnType(_, after []byte) bool {
	return len(after) > 0 && text.Has([]byte("VZBCSIJFDL["), after[0])
}

// judge refuses `# J 14 …`, the problematic frame, which the stack below shows again.
func (crashLogFrame) judge(before, _ []byte) (doubtful, isFrame bool) {
	return false, !text.HasSuffix(before, "# ")
}

func (c crashLogFrame) value() (Frame, bool) {
	f := c.Call.frame("")
	f.Module = c.Module
	return f, true
}
