package retrace

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// members are the rows under one class.
type members struct {
	file    string
	methods map[string][]chain // by new name, in file order
	traits  map[string]traits  // by signature: R8 states them once for a method, under any one of its rows
}

type traits struct{ synthetic, outline bool }

// A chain is the rows for one range of numbers: the methods that were inlined there, innermost first, and last the one that holds them.
type chain []methodRow

func (c chain) outermost() methodRow { return c[len(c)-1] }

// continuesWith reports whether the next row of the same new name is a caller of this chain, and not another candidate.
func (c chain) continuesWith(row methodRow) bool {
	return c[0].ranged && row.ranged && row.from == c[0].from && row.to == c[0].to && len(row.original) > 0
}

type methodRow struct {
	class, name string // class is empty for the one that the row stands under
	signature   string
	ranged      bool
	from, to    int         // the numbers seen in traces
	original    []int       // no, one or two original lines
	positions   map[int]int // at an outline's call site: from the outline's numbers to this method's
}

// line returns the original line for a number seen in a trace, or 0 where the row leaves a choice.
func (r methodRow) line(seen int) int {
	switch {
	case len(r.original) == 0:
		return seen
	case len(r.original) == 1 || r.original[0] == r.original[1]:
		return r.original[0]
	case r.ranged && r.original[1]-r.original[0] == r.to-r.from:
		return r.original[0] + seen - r.from
	}
	return 0
}

// methodSyntax matches `4:4:long com.shop.Line.price(int):12:12 -> d`.
type methodSyntax struct {
	Range      []string `parser:"(@Number ':')*"`
	Result     string   `parser:"@Word"`
	Name       string   `parser:"@Word"`
	Parameters string   `parser:"'(' @Word* ')'"`
	Original   []string `parser:"(':' @Number)*"`
	Renamed    string   `parser:"Arrow @Word"`
}

var methodGrammar = sync.OnceValue(func() *participle.Parser[methodSyntax] {
	return participle.MustBuild[methodSyntax](participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "space", Pattern: `\s+`},
		{Name: "Arrow", Pattern: `->`},
		{Name: "Number", Pattern: `\d+\b`},
		{Name: "Word", Pattern: `[^\s():]+`},
		{Name: "Punctuation", Pattern: `[():]`},
	})))
})

func (s *methodSyntax) row() methodRow {
	r := methodRow{name: s.Name, signature: s.Result + " " + s.Name + " " + s.Parameters, original: numbers(s.Original)}
	if dot := strings.LastIndexByte(s.Name, '.'); dot >= 0 {
		r.class, r.name = s.Name[:dot], s.Name[dot+1:]
	}
	if span := numbers(s.Range); len(span) > 0 {
		r.ranged, r.from, r.to = true, span[0], span[len(span)-1]
	}
	return r
}

// R8's comments look like JSON, but may have single quotes and bare keys.
var (
	fileName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`fileName["']?\s*:\s*(?:("[^"]+")|'([^']+)')`) })
	position = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`["'](\d+)["']\s*:\s*(\d+)`) })
)

func readMembers(body string) members {
	m := members{methods: make(map[string][]chain), traits: make(map[string]traits)}
	var above *methodRow
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "#") {
			m.addComment(line, above)
			continue
		}
		above = nil
		if syntax, err := methodGrammar().ParseString("", line); err == nil { // fields are of no use to a trace
			above = m.addMethod(syntax.Renamed, syntax.row())
		}
	}
	return m
}

// addMethod returns where the row is kept, until the next is added.
func (m *members) addMethod(renamed string, row methodRow) *methodRow {
	chains := m.methods[renamed]
	if len(chains) == 0 || !chains[len(chains)-1].continuesWith(row) {
		chains = append(chains, nil)
		m.methods[renamed] = chains
	}
	last := &chains[len(chains)-1]
	*last = append(*last, row)
	return &(*last)[len(*last)-1]
}

// addComment takes what a comment says about the class, or about the method row above it, if there is one.
func (m *members) addComment(comment string, above *methodRow) {
	if match := fileName().FindStringSubmatch(comment); match != nil {
		if json.Unmarshal([]byte(match[1]), &m.file) != nil {
			m.file = match[2]
		}
		return
	}
	if above == nil {
		return
	}
	traits := m.traits[above.signature]
	switch {
	case strings.Contains(comment, "r8.synthesized"):
		traits.synthetic = true
	case strings.Contains(comment, "r8.outlineCallsite"):
		above.positions = make(map[int]int)
		for _, match := range position().FindAllStringSubmatch(comment, -1) {
			pair := numbers(match[1:])
			above.positions[pair[0]] = pair[1]
		}
	case strings.Contains(comment, "r8.outline"):
		traits.outline = true
	}
	m.traits[above.signature] = traits
}

func numbers(digits []string) []int {
	values := make([]int, len(digits))
	for i, text := range digits {
		values[i], _ = strconv.Atoi(text) // out of range reads as the largest, which matches no line
	}
	return values
}
