package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// intelliJ is its debugger's Copy Stack and exported threads. Android Studio's are the same.
var intelliJ = &Dialect{
	frames:  frameOf[intelliJFrame](around(',', mayEndIntelliJMethod)),
	threads: []form[Thread]{formOf[intelliJThread](contains(", status: '"))},
	details: []form[Detail]{formOf[intelliJWait](startsWith("waiting for ")), passedOver(startsWith("blocks "))},
	typical: followsJavaNaming,
}

// intelliJFrame matches `total(List, int):77, Order (com.shop), Order.java`. The view's settings make most parts optional.
type intelliJFrame struct {
	Method    string `parser:"@(Name ('-' (Name | Number))*)"`
	Arguments string `parser:"('(' @(~('(' | ')'))* ')')?"`
	Line      string `parser:"(':' @('-'? Number))? ', '"`
	Class     string `parser:"@(Name | Number | '.' | '-')+"`
	Package   string `parser:"((' (' | ' {') @(Name | Number | '.' | '-')+ (')' | '}'))?"`
	File      string `parser:"(', ' @('Unknown Source' | (Name | '-')+ ('.' Name)+))?"`
}

// mayEndIntelliJMethod looks for a line number before the comma and a package after it, or for a method that starts the line.
func mayEndIntelliJMethod(before, after []byte) bool {
	if len(before) == 0 || !text.HasPrefix(after, " ") {
		return false
	}
	if text.IsDigit(before[len(before)-1]) && text.HasPrefix(after[text.Skip(after, 1, text.IsSymbol):], " (") {
		return true
	}
	head := text.Head(before, longestFrame)
	end := text.Skip(head, intelliJStart(head), isMethodName)
	return end == len(before) || text.HasPrefix(before[end:], "(") || lineStart(before) == end
}

func isMethodName(c byte) bool { return text.IsName(c) || c == '<' || c == '>' || c == '-' }

// intelliJStart skips indentation, quotation marks, a `[label]` and a `[14]:` offset.
func intelliJStart(line []byte) int {
	i := text.Skip(line, 0, func(c byte) bool { return text.IsSpace(c) || strings.IndexByte(">*-`/", c) >= 0 })
	for range 2 {
		if length := bytes.IndexByte(text.Head(line[i:], 40), ']'); length > 0 && line[i] == '[' {
			i = text.Skip(line, i+length+1, func(c byte) bool { return c == ' ' || c == ':' })
		}
	}
	return i
}

// judge takes the full form anywhere. The shorter ones are common in prose, and must fill their line.
func (j intelliJFrame) judge(before, after []byte) (doubtful, isFrame bool) {
	numbered, qualified, dotted := j.Line != "", j.Package != "", strings.Contains(j.Package+j.File, ".")
	classLike := text.IsUpper(j.Class[0]) || j.Class[0] == '$'
	starts := intelliJStart(before) == len(before) || numbered && qualified
	ends := text.IsBlank(after) || text.HasAnyPrefix(text.TrimLeft(after), "[", "<", "//", "`") || numbered && qualified && (classLike || dotted)
	sure := numbered && (qualified || classLike) || qualified && classLike && dotted
	return !sure, starts && ends
}

func (j intelliJFrame) value() (Frame, bool) {
	f := Frame{
		Class:     j.Class,
		Method:    strings.TrimSuffix(j.Method, "$$$capture"),
		Arguments: j.Arguments,
		Line:      lineNumber(j.Line),
	}
	switch {
	case j.Package != "" && isHiddenSuffix(f.Class): // for a JDK 8 lambda, the "package" is the class
		f.Class = j.Package + "/" + f.Class
	case j.Package != "":
		f.Class = j.Package + "." + f.Class
	}
	f.SetFile(j.File)
	return f, f.Method != ""
}

// intelliJThread matches `w-1@812, prio=5, in group 'main', status: 'RUNNING'`.
type intelliJThread struct {
	Name   string `parser:"@Text (', prio=' Text)?"`
	Status string `parser:"', status: ' @Text EOF"`
}

func (j intelliJThread) value() (Thread, bool) {
	return debuggerThread(j.Name, strings.Trim(j.Status, "'")), true
}

// debuggerThread removes the ID that IntelliJ appends to a name.
func debuggerThread(name, status string) Thread {
	t := Thread{Name: name, Info: ThreadInfo{Status: status}}
	if at := strings.LastIndexByte(name, '@'); at >= 0 {
		t.Name, t.Info.ID = name[:at], name[at+1:]
	}
	return t
}

// intelliJWait matches `waiting for w-2@812 to release lock on <0x32c> (a shop.Order)`.
type intelliJWait struct {
	Owner  string `parser:"'waiting for ' @(~' to release lock on ')+ Mark"`
	Object object `parser:"@@"`
}

func (j intelliJWait) value() (Detail, bool) {
	return Detail{Lock: j.Object.lock(Enters), Owner: debuggerThread(j.Owner, "").Name}, true
}
