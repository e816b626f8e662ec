package source

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
)

const (
	maxFileSize   = 4 << 20
	maxLineLength = 240 // in characters; the rest of a generated line helps nobody
)

// A file is a source file that the index has found. It is read when first needed.
type file struct {
	root *root
	name string // slash-separated, within the root

	loaded  bool
	info    fs.FileInfo
	lines   []string // nil if it cannot be read
	pkg     string
	imports map[string]string
	classes []*class // for Java and Kotlin alone
	facade  *class   // Kotlin's top-level declarations
}

func (f *file) isKotlin() bool { return path.Ext(f.name) == ".kt" }
func (f *file) isJava() bool   { return path.Ext(f.name) == ".java" }

// isInNamespace reports whether a Clojure file declares a namespace directly below a package.
func (f *file) isInNamespace(pkg string) bool {
	opening := "(ns " + strings.ReplaceAll(pkg, "_", "-") + "."
	return path.Ext(f.name) == ".clj" && slices.ContainsFunc(f.lines, func(line string) bool { return strings.HasPrefix(line, opening) })
}

// path is openable from the working directory, unless the file is in a jar.
func (f *file) path() string {
	if f.root.isJar {
		return f.root.dir + "!/" + f.name
	}
	return filepath.Join(f.root.dir, filepath.FromSlash(f.name))
}

// load reads and outlines the file, and reports whether that worked.
func (f *file) load() bool {
	if !f.loaded {
		f.loaded = true
		if code, ok := f.read(); ok {
			f.outline(code)
		}
	}
	return f.lines != nil
}

// read refuses links that leave the root, and anything that could block or never end.
func (f *file) read() (string, bool) {
	info, err := fs.Stat(f.root.files, f.name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return "", false
	}
	f.info = info
	code, err := fs.ReadFile(f.root.files, f.name)
	return string(code), err == nil
}

func (f *file) outline(text string) {
	f.lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	code := tokenize(text, f.isKotlin())
	f.pkg, f.imports = packageOf(code), importsOf(code)
	switch {
	case f.isJava():
		f.outlineJava(nil, code)
	case f.isKotlin():
		f.facade = &class{file: f, name: strings.TrimSuffix(path.Base(f.name), ".kt") + "Kt"}
		f.outlineKotlin(nil, f.facade, code)
	}
}

// class finds the class with a binary name, or else the nearest named one around it:
// Order for Order$1. It returns nil for neither.
func (f *file) class(name string) (c *class, exact bool) {
	for _, candidate := range f.classes {
		if candidate.name == name {
			return candidate, true
		}
		if strings.HasPrefix(name, candidate.name+"$") {
			c = candidate // inner classes follow outer ones
		}
	}
	return c, false
}

// source quotes a line. Its text is empty past the end of the file.
func (f *file) source(line int) detect.Source {
	s := detect.Source{Path: f.path(), Line: line}
	if line >= 1 && line <= len(f.lines) {
		s.Text = strings.ToValidUTF8(strings.TrimSpace(f.lines[line-1]), "\uFFFD")
	}
	if characters := []rune(s.Text); len(characters) > maxLineLength {
		s.Text = string(characters[:maxLineLength]) + "..."
	}
	return s
}
