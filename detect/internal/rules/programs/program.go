// Package programs holds the programs that prove the built-in rules. Each overflows with a real library,
// and has a twin that follows the rule's advice and ends normally. docs/rules.md describes their format.
package programs

import (
	"cmp"
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed source/*.txtar
var sources embed.FS

// A Variant is one of the two programs in a source. Its value is the mark on the lines that only it has.
type Variant byte

// The two variants.
const (
	Broken Variant = '-'
	Fixed  Variant = '+'
)

// shown marks a line that both variants have and that belongs in the example.
const shown = '='

// A Program is a txtar archive: settings, and then the files of both variants.
type Program struct {
	Name string // a rule's id, or the id, a dot and what sets this program apart
	Text string
}

// All returns every program.
func All() []Program { return matching("*") }

// Of returns the programs that prove a rule. The first gives its example.
func Of(rule string) []Program { return append(matching(rule), matching(rule+".*")...) }

func matching(pattern string) (programs []Program) {
	files, _ := fs.Glob(sources, "source/"+pattern+".txtar") // no id holds a character that spoils a pattern
	for _, file := range files {
		text, _ := sources.ReadFile(file)
		programs = append(programs, Program{Name: strings.TrimSuffix(path.Base(file), ".txtar"), Text: string(text)})
	}
	return programs
}

// Rule returns the id of the rule that the program proves.
func (p Program) Rule() string {
	id, _, _ := strings.Cut(p.Name, ".")
	return id
}

// cutMark returns a line's mark, or 0, and the line with a space in the mark's place.
func cutMark(line string) (mark byte, text string) {
	if len(line) < 2 || line[1] != ' ' || !strings.ContainsRune("-+=", rune(line[0])) {
		return 0, line
	}
	return line[0], " " + line[1:]
}

func (v Variant) has(mark byte) bool { return mark == 0 || mark == shown || mark == byte(v) }

// Archive returns the text of one variant, without marks.
func (p Program) Archive(v Variant) string {
	var archive strings.Builder
	for line := range strings.Lines(p.Text) {
		if mark, text := cutMark(line); v.has(mark) {
			archive.WriteString(text)
		}
	}
	return archive.String()
}

// Setting returns the words of all the lines "key: ..." that stand before the first file.
func (p Program) Setting(v Variant, key string) (words []string) {
	settings, _, _ := strings.Cut("\n"+p.Archive(v), "\n-- ")
	for line := range strings.Lines(settings) {
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), key+":"); ok {
			words = append(words, strings.Fields(value)...)
		}
	}
	return words
}

// JDK returns the version of Java that a variant runs on.
func (p Program) JDK(v Variant) string {
	return cmp.Or(strings.Join(p.Setting(v, "jdk"), ""), currentJDK)
}

const currentJDK = "25"

// Example returns the marked lines of a variant. Each run of them is moved to the left margin.
func (p Program) Example(v Variant) string {
	var example strings.Builder
	var run []string
	for line := range strings.Lines(p.Text + "\n") {
		mark, text := cutMark(line)
		switch {
		case mark == 0:
			example.WriteString(dedent(run))
			run = nil
		case v.has(mark):
			run = append(run, text)
		}
	}
	return example.String()
}

func dedent(lines []string) string {
	for len(lines) > 0 && allIndented(lines) {
		for i := range lines {
			lines[i] = lines[i][1:]
		}
	}
	return strings.Join(lines, "")
}

func allIndented(lines []string) bool {
	for _, line := range lines {
		if !strings.HasPrefix(line, " ") {
			return false
		}
	}
	return true
}
