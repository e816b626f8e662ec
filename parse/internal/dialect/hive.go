package dialect

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// hive is the list of strings in which HiveServer2 sends a throwable to its clients.
var hive = &Dialect{frames: frameOf[hiveFrame](around(':', mayEndHiveFile))}

// mayEndHiveFile looks for a file between two colons, or for the line that says that there is none.
func mayEndHiveFile(before, after []byte) bool {
	if len(before) == 0 || text.IsDigit(before[len(before)-1]) { // most colons are a clock's
		return false
	}
	return (hasSourceExtension(before) || text.HasPrefix(after, "-1")) && text.HasSuffix(before[:text.SkipBack(before, len(before), text.IsSymbol)], ":")
}

// hiveFrame matches `com.shop.Order:total:Order.java:77`.
type hiveFrame struct {
	Class  string `parser:"@Name ':'"`
	Method string `parser:"@Name ':'"`
	File   string `parser:"@Name? ':'"`
	Line   string `parser:"@('-'? Number)"`
}

// judge asks for an item of a list, since loggers print their caller in this way too.
func (h hiveFrame) judge(before, after []byte) (doubtful, isFrame bool) {
	before, after = bytes.TrimRight(before, `'"`), bytes.TrimLeft(after, `'"`)
	starts, ends := text.IsBlank(before) || text.HasSuffix(before, ", "), text.IsBlank(after) || text.HasAnyPrefix(after, ",", "]")
	return false, starts && ends && isQualified([]byte(h.Class))
}

func (h hiveFrame) value() (Frame, bool) {
	return Frame{Class: h.Class, Method: h.Method, File: h.File, Line: lineNumber(h.Line), Native: h.Line == "-2"}, true
}

// hiveCounts is the end of a header, `*java.lang.StackOverflowError:null:1024:1023`, which counts its frames.
var hiveCounts = text.Pattern(`:\d+:-?\d+['", ]*$`)
