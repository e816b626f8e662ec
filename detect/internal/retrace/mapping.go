// Package retrace gives frames their original names, from a ProGuard or R8 mapping file.
package retrace

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Mapping is a mapping file. It is safe for concurrent use.
type Mapping struct {
	id         string
	byNewName  map[string]*class
	byOriginal map[string]*class
}

// Mapping files run to millions of rows, so a class's rows are parsed when a frame first needs them.
type class struct {
	original string
	members  func() members
}

type members struct {
	file    string
	methods map[string][]method // by new name, in file order
}

type method struct {
	class, name string
	from, to    int   // the numbers seen in traces; both 0 for any
	original    []int // no, one or two original lines
	synthetic   bool
	outline     bool
	positions   map[int]int // of an outline's call site
}

// Read indexes a mapping file.
func Read(data []byte) (*Mapping, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("decode: %w", err)
	}
	text := string(decoded)
	m := &Mapping{byNewName: make(map[string]*class), byOriginal: make(map[string]*class)}
	var open *class
	start, offset, number := 0, 0, 0
	finish := func() {
		if body := text[start:offset]; open != nil {
			open.members = sync.OnceValue(func() members { return readMembers(body) })
		}
	}
	for line := range strings.Lines(text) {
		number++
		row := strings.TrimSpace(line)
		original, renamed, isMapping := strings.Cut(row, " -> ")
		switch {
		case strings.HasPrefix(row, "# pg_map_id:"):
			m.id = strings.TrimSpace(strings.TrimPrefix(row, "# pg_map_id:"))
		case row == "" || row[0] == '#':
		case !isMapping || open == nil && !strings.HasSuffix(row, ":"):
			return nil, fmt.Errorf(`line %d: expected a row such as "com.shop.Order -> a.b:"`, number)
		case strings.HasSuffix(row, ":"):
			finish()
			open, start = &class{original: original}, offset+len(line)
			m.byNewName[strings.TrimSuffix(renamed, ":")], m.byOriginal[original] = open, open
		}
		offset += len(line)
	}
	finish()
	if open == nil {
		return nil, errors.New("no class is mapped in it")
	}
	return m, nil
}

// methodRow matches `4:4:long com.shop.Line.price(int):12:12 -> d`.
type methodRow struct {
	Range    []string `parser:"(@Number ':' @Number ':')?"`
	Name     string   `parser:"Word @Word '(' Word? ')'"`
	Original []string `parser:"(':' @Number)*"`
	Renamed  string   `parser:"Arrow @Word"`
}

var methodGrammar = sync.OnceValue(func() *participle.Parser[methodRow] {
	return participle.MustBuild[methodRow](participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "space", Pattern: `\s+`},
		{Name: "Arrow", Pattern: `->`},
		{Name: "Number", Pattern: `\d+\b`},
		{Name: "Word", Pattern: `[^\s():]+`},
		{Name: "Punctuation", Pattern: `[():]`},
	})))
})

// R8's comments look like JSON, but may have single quotes and bare keys.
var (
	fileName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`fileName["']?\s*:\s*["']([^"']+)`) })
	position = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`["'](\d+)["']\s*:\s*(\d+)`) })
)

func readMembers(body string) members {
	found := members{methods: make(map[string][]method)}
	var above *method
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "#") {
			if match := fileName().FindStringSubmatch(line); match != nil {
				found.file = match[1]
			} else if above != nil {
				above.annotate(line)
			}
			continue
		}
		above = nil
		if row, err := methodGrammar().ParseString("", line); err == nil { // fields are of no use to a trace
			rows := append(found.methods[row.Renamed], row.method())
			found.methods[row.Renamed], above = rows, &rows[len(rows)-1]
		}
	}
	return found
}

func (r *methodRow) method() method {
	m := method{name: r.Name, original: numbers(r.Original)}
	if dot := strings.LastIndexByte(r.Name, '.'); dot >= 0 {
		m.class, m.name = r.Name[:dot], r.Name[dot+1:]
	}
	if span := numbers(r.Range); len(span) == 2 {
		m.from, m.to = span[0], span[1]
	}
	return m
}

func (m *method) annotate(comment string) {
	switch {
	case strings.Contains(comment, "r8.synthesized"):
		m.synthetic = true
	case strings.Contains(comment, "r8.outlineCallsite"):
		m.positions = make(map[int]int)
		for _, match := range position().FindAllStringSubmatch(comment, -1) {
			pair := numbers(match[1:])
			m.positions[pair[0]] = pair[1]
		}
	case strings.Contains(comment, "r8.outline"):
		m.outline = true
	}
}

func numbers(digits []string) []int {
	values := make([]int, len(digits))
	for i, text := range digits {
		values[i], _ = strconv.Atoi(text) // out of range reads as the largest, which matches no line
	}
	return values
}
