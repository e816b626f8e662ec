// Package call describes the frames that causes and rules reason about.
package call

import "strings"

// An Owner says whose code a call runs.
type Owner int

// The owners, from the least to the most likely to hold a fix.
const (
	Platform Owner = iota // the JDK, Android, or a language's runtime
	Library
	App
)

// A Call is one frame, with its class spelled as the input does.
// Debuggers may leave the package out.
type Call struct {
	Class    string
	Method   string
	File     string
	Line     int // 0 where unknown
	Native   bool
	Receiver string // the object's own class, where the input gives it and it differs
	Jar      string
	Owner    Owner
}

// Name returns pkg.Class.method. A debugger shows a JSP by its file alone.
func (c Call) Name() string {
	if c.Class == "" {
		return c.File
	}
	return c.Class + "." + c.Method
}

// Short returns Class.method, as it is written in a sentence.
func (c Call) Short() string { return c.Simple() + "." + c.Method }

// Simple returns the class without its package.
func (c Call) Simple() string { return SimpleName(c.Class) }

// Package returns the class's package, or "" where the input has none.
func (c Call) Package() string {
	return c.Class[:max(strings.LastIndexByte(c.Class, '.'), 0)]
}

// SimpleName returns a class name without its package.
func SimpleName(class string) string {
	return class[strings.LastIndexByte(class, '.')+1:]
}
