package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// columns is the tables of crash reporters.
var columns = &Dialect{frames: frameOf[columnsFrame](func(line []byte) bool {
	return EndsInLocation(bytes.TrimSuffix(text.TrimRight(line), []byte(")"))) && startsRowWithName(line)
})}

// columnsFrame matches `com.shop.Order total (Order.java:77)` and `com.shop.Order.total Order.java:77`.
type columnsFrame struct {
	Class  string `parser:"@(Name ('.' Name (?= '.' | ' '+ Name ' '))*)"`
	Joined bool   `parser:"(@'.' | ' '+)"`
	Method string `parser:"@Name (' ' | '\t')+ '('?"`
	File   string `parser:"@(Name ('.' Name)+) ':'"`
	Line   string `parser:"@Number ')'?"`
}

// judge asks a row whose method stands apart for its number.
func (c columnsFrame) judge(before, after []byte) (doubtful, isFrame bool) {
	named := c.Joined && (strings.Contains(c.Class, ".") || text.IsUpper(c.Class[0])) || !c.Joined && bytes.ContainsAny(before, "0123456789")
	return false, named && fillsRow(before, after)
}

func (c columnsFrame) value() (Frame, bool) {
	return Frame{Class: c.Class, Method: c.Method, File: c.File, Line: lineNumber(c.Line)}, true
}

// rowStart skips the number of a table's row, and the signs that draw the table.
func rowStart(line []byte) int {
	return text.Skip(line, 0, func(c byte) bool {
		return text.IsDigit(c) || text.IsSpace(c) || c == '-' || c == '>' || c == '|' || c == '^' || c == '#'
	})
}

func startsRowWithName(line []byte) bool { return isQualified(leadingName(line[rowStart(line):])) }

func fillsRow(before, after []byte) bool {
	return rowStart(before) == len(before) && text.IsBlank(after)
}
