package dialect

import "strings"

// javacoreFrame matches OpenJ9's `com/shop/Order.total(Order.java:77(Compiled Code))`.
type javacoreFrame struct {
	Class  string `parser:"@Text '.'"`
	Method string `parser:"@Text"`
	File   string `parser:"('(' @(Text | '.')*"`
	Line   string `parser:"(':' @Text?)? ('(' Text? ')'?)?"`
	Closed bool   `parser:"@')'?)?"`
}

var javacore = grammar[javacoreFrame]{marks: "():."}

// isJavacoreSymbol reports whether the slashes in a symbol part its packages, and not a module from its class.
func isJavacoreSymbol(symbol string) bool {
	class, method, _ := strings.Cut(symbol, ".")
	_, afterSlash, slashed := strings.Cut(class, "/")
	return slashed && !strings.ContainsAny(method, "./") && !strings.Contains(class, "//") && !isHiddenSuffix(afterSlash)
}

func (j javacoreFrame) frame() Frame {
	f := Frame{Class: dotted(j.Class), Method: strings.TrimSpace(j.Method)}
	if j.Closed {
		f.Line = lineNumber(j.Line)
		f.setFile(j.File)
	}
	return f
}

// dotted turns the slashes between packages into dots.
func dotted(class string) string {
	hidden := ""
	if slash := strings.LastIndexByte(class, '/'); slash >= 0 && isHiddenSuffix(class[slash+1:]) {
		class, hidden = class[:slash], class[slash:]
	}
	return strings.ReplaceAll(class, "/", ".") + hidden
}
