package source

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
)

const constructor = "<init>"

// A place is where a frame lies in one file.
type place struct {
	file     *file
	class    *class // nil without an outline, and for anonymous and local classes
	line     int    // 0 where no line stands for the frame
	code     tokens // the method around the line; nil where it is generated
	mismatch string // how the file contradicts the trace
}

// locate returns the places that fit a frame best. More than one means that the trace cannot tell.
// Names from the trace are only ever looked up in the index, never opened.
func (t *Tree) locate(frame *detect.Frame, callee string) []place {
	pkg, binary := splitClass(frame.Class)
	var fitting, stale []place
	for _, f := range t.candidates(frame, binary) {
		if pkg != "" && pkg != f.pkg && !f.isInNamespace(pkg) {
			continue
		}
		if p := f.place(binary, frame, callee); p.mismatch == "" {
			fitting = append(fitting, p)
		} else {
			stale = append(stale, p)
		}
	}
	// Without packages, the JDK's Method or Pattern is easily taken for the project's own.
	if len(fitting) == 0 && (pkg != "" || frame.App) {
		return stale
	}
	if written := where(fitting, func(p place) bool { return p.code != nil }); len(written) > 0 {
		return written // a method that is spelt out fits better than one that may be generated
	}
	return fitting
}

func (t *Tree) candidates(frame *detect.Frame, binary string) []*file {
	switch {
	case frame.Native, strings.Contains(binary, "$$") && !strings.Contains(binary, "$$inlined"):
		return nil // a proxy or a lambda's class has no source
	case frame.File != nil && slices.Contains(extensions, path.Ext(*frame.File)):
		return t.named(path.Base(*frame.File))
	case frame.App:
		return t.filesFor(binary)
	}
	return nil
}

func (f *file) place(binary string, frame *detect.Frame, callee string) place {
	p := place{file: f}
	if frame.Line != nil {
		p.line = max(*frame.Line, 0)
	}
	c, exact := f.class(binary)
	if c == nil && f.facade != nil && (!isTypeName(binary) || strings.Contains(binary, "Kt") || f.renamesFacade()) {
		c, exact = f.facade, !strings.Contains(binary, "$")
	}
	if exact {
		p.class = c
	}
	switch {
	case f.isKotlin() && (p.line > len(f.lines) || strings.HasPrefix(frame.Method, "access$")):
		p.line = 0 // Kotlin numbers inlined code past the end of the file, and accessors anyhow
	case p.line > len(f.lines):
		p.mismatch = fmt.Sprintf("it ends before line %d", p.line)
	case !f.isJava() && !f.isKotlin():
	case c == nil:
		p.mismatch = "it declares no class " + binary
	case p.line == 0 && exact:
		p.line, p.code = c.declarationOf(frame.Method)
	case p.line != 0:
		p.code, p.mismatch = c.check(frame.Method, p.line, exact)
	}
	if p.mismatch == "" && frame.Line != nil && f.isJava() && callsElsewhere(p.code, p.line, callee) {
		p.mismatch = fmt.Sprintf("%s calls %s, but not on line %d", frame.Method, callee, p.line)
	}
	return p
}

func (f *file) renamesFacade() bool {
	return slices.ContainsFunc(f.lines, func(line string) bool { return strings.HasPrefix(line, "@file:JvmName") })
}

// declarationOf stands in for a frame without a line. It gives 0 where overloads leave a doubt.
func (c *class) declarationOf(name string) (line int, code tokens) {
	matches := slices.DeleteFunc(slices.Clone(c.methods), func(m method) bool { return m.name != name || len(m.code) == 0 })
	switch {
	case len(matches) == 1:
		_, plain := takeAnnotations(matches[0].code)
		return plain[0].line, matches[0].code
	case len(matches) == 0 && c.generates(name):
		return c.line, nil
	}
	return 0, nil
}

// check returns the code of a method around a line, or says why the line cannot belong to it.
// With exact false, the frame is of an anonymous or local class somewhere within c.
func (c *class) check(name string, line int, exact bool) (code tokens, mismatch string) {
	written, _, _ := strings.Cut(name, "-") // Kotlin mangles names with - and $
	written, _, synthetic := strings.Cut(written, "$")
	anywhere := !exact || synthetic && (written == "lambda" || !c.declares(written))
	initialises := name == constructor || name == "<clinit>"
	for _, m := range c.methods {
		if m.code.covers(line) && (anywhere || m.name == name || m.name == written || initialises && m.name == constructor) {
			return m.code, ""
		}
	}
	for _, f := range c.fields {
		if f.code.covers(line) && (anywhere || initialises) {
			return f.code, ""
		}
		if f.code.covers(line) && !c.declares(name) && (f.hasAccessor(written) || len(f.annotations) > 0 && !isObjectMethod(name)) {
			return nil, ""
		}
	}
	// Generated methods and bridges carry the line of the class, or of an annotation on it.
	if c.header.covers(line) || (anywhere || initialises && c.file.isKotlin()) && c.code.covers(line) || c.file.isMovedOnJVM(line) {
		return nil, ""
	}
	return nil, fmt.Sprintf("line %d is not in %s", line, strings.Replace(name, constructor, "a constructor", 1))
}

// isMovedOnJVM reports whether a line is in a Kotlin function that has another name or class on the JVM.
func (f *file) isMovedOnJVM(line int) bool {
	return slices.ContainsFunc(append([]*class{f.facade}, f.classes...), func(c *class) bool {
		return c != nil && slices.ContainsFunc(c.methods, func(m method) bool {
			return m.code.covers(line) && (m.code.has("JvmName") || m.code.has("JvmStatic"))
		})
	})
}

// implicitCalls are made by concatenation, loops, boxing and try, without being written.
var implicitCalls = []string{"append", "valueOf", "toString", "iterator", "hasNext", "next", "close", "hashCode", "equals", "loadClass"}

// callsElsewhere notices lines that have moved within their method.
func callsElsewhere(code tokens, line int, callee string) bool {
	body := code.index("{")
	if body == len(code) || slices.Contains(implicitCalls, callee) {
		return false
	}
	return code[body].inner.calls(callee) && !code.statementAt(line).calls(callee)
}
