package dialect

import "github.com/whyloop/whyloop/parse/internal/text"

// art is how Android's runtime itself logs a throwable, as when one is pending in native code.
var art = &Dialect{frames: frameOf[artFrame](around(')', func(before, after []byte) bool {
	return text.HasPrefix(after, " (") && text.Contains(before, "at ")
}))}

// artFrame matches `at void com.shop.Order.total(int, java.lang.String) (Order.java:77)`.
type artFrame struct {
	Call call   `parser:"'at ' (Name | '.' | '[]')+ ' ' @@"`
	File string `parser:"' (' @(~':')+ ':'"`
	Line string `parser:"@('-'? Number) ')'"`
}

func (artFrame) judge(_, _ []byte) (doubtful, isFrame bool) { return false, true }

func (a artFrame) value() (Frame, bool) {
	f := a.Call.frame(a.Line)
	if f.Native = a.Line == "-2"; a.File != "(null)" {
		f.SetFile(a.File)
	}
	return f, true
}
