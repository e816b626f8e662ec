package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// VSCode is its Java debugger's Copy Call Stack.
var VSCode = &Dialect{frames: frameOf[vsCodeFrame](around(')', mayEndVSCodeCall)), typical: followsJavaNaming}

// vsCodeFrame matches `Order.total(List,int) (/srv/shop/Order.java:77)` and `Object.wait(long)[native method]`.
type vsCodeFrame struct {
	Call   call   `parser:"@@"`
	Native bool   `parser:"@'[native method]'?"`
	Path   string `parser:"(' (' @(~(':' '-'? Number ')'))*"`
	Line   string `parser:"':' @('-'? Number) ')')?"`
}

func mayEndVSCodeCall(before, after []byte) bool {
	if !text.IsBlank(after) && !text.HasAnyPrefix(after, " (", "[native method]") {
		return false
	}
	name, opens := bytes.CutSuffix(before[:text.SkipBack(before, len(before), isTypeList)], []byte("("))
	return opens && isQualified(name[text.SkipBack(name, len(name), text.IsSymbol):])
}

func isTypeList(c byte) bool { return text.IsName(c) || strings.IndexByte(",.[]<>", c) >= 0 }

// judge doubts a call with nothing after it, which could as well be a line of source code.
func (v vsCodeFrame) judge(_, after []byte) (doubtful, isFrame bool) {
	bare, arguments := !v.Native && v.Line == "", []byte(v.Call.Arguments)
	return bare, text.Skip(arguments, 0, isTypeList) == len(arguments) && (!bare || text.IsBlank(after))
}

func (v vsCodeFrame) value() (Frame, bool) {
	f := v.Call.frame(v.Line)
	f.Native = v.Native
	f.SetFile(v.Path[strings.LastIndexAny(v.Path, `/\`)+1:])
	return f, true
}
