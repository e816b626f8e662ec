// Package grammar runs participle grammars on single lines, fast enough to try them on a log.
//
// A grammar sees only its own literals and the kinds of the other tokens, so lines that agree in those parse alike.
// That sequence is a line's shape. Participle parses each shape once, with placeholders for the text,
// and every line of that shape fills in its own.
package grammar

import (
	"reflect"
	"strconv"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// A Grammar parses lines into a T, by the tags of its fields. A string field must capture adjacent tokens.
// The zero value is ready, and safe for concurrent use.
// It is built on first use: most runs need one dialect, and none may pay for the others.
type Grammar[T any] struct {
	built      sync.Once
	vocabulary *vocabulary
	parser     *participle.Parser[T]
	shapes     Cache[match[T]]
}

// A match is the tree of a shape, and the tokens [first, end) that it covers. Its tree is nil where the grammar refused.
type match[T any] struct {
	tree       *T
	first, end int
}

// Parse matches the start of a line. A grammar that must fill the line ends in EOF.
func (g *Grammar[T]) Parse(line []byte) (T, bool) {
	tree, _, end := g.read(line, false)
	return tree, end > 0
}

// Find returns the first match in a line, and where it stands. Its end is 0 where there is none.
func (g *Grammar[T]) Find(line []byte) (tree T, start, end int) { return g.read(line, true) }

func (g *Grammar[T]) read(line []byte, anywhere bool) (tree T, start, end int) {
	const longest = 1 << 16 // as class files limit a name
	if len(line) > longest {
		return tree, 0, 0
	}
	g.built.Do(func() {
		g.vocabulary, g.shapes.Limit = vocabularyOf(reflect.TypeFor[T]()), 512<<10
		g.parser = participle.MustBuild[T](participle.Lexer(g.vocabulary), participle.UseLookahead(participle.MaxLookahead))
	})
	tokens := g.vocabulary.split(make([]token, 0, 64), line)
	shape := appendShape(strconv.AppendBool(make([]byte, 0, 128), anywhere), line, tokens)
	m := g.shapes.Get(shape, func() match[T] { return g.parseShape(placeholders(line, tokens), anywhere) })
	if m.tree == nil {
		return tree, 0, 0
	}
	filled := new(T)
	fill(reflect.ValueOf(filled).Elem(), reflect.ValueOf(m.tree).Elem(), string(line), tokens)
	return *filled, tokens[m.first].start, tokens[m.end].start
}

func (g *Grammar[T]) parseShape(tokens tokenList, anywhere bool) match[T] {
	rest, _ := lexer.Upgrade(new(tokens))
	for first := 0; first < len(tokens)-1 && (anywhere || first == 0); first++ {
		if attempt := *rest; !continuesName(tokens[:first]) {
			if tree, err := g.parser.ParseFromLexer(&attempt, participle.AllowTrailing(true)); err == nil {
				return match[T]{tree, first, attempt.Cursor()}
			}
		}
		rest.Next()
	}
	return match[T]{}
}

// fill copies the tree of a shape, with the text of the tokens in place of its placeholders.
func fill(to, from reflect.Value, line string, tokens []token) {
	switch kind := from.Kind(); {
	case from.IsZero():
	case kind == reflect.String:
		to.SetString(captured(from.String(), line, tokens))
	case kind == reflect.Struct:
		for i := range from.NumField() {
			fill(to.Field(i), from.Field(i), line, tokens)
		}
	case kind == reflect.Pointer:
		to.Set(reflect.New(from.Type().Elem()))
		fill(to.Elem(), from.Elem(), line, tokens)
	case kind == reflect.Slice:
		to.Grow(from.Len())
		to.SetLen(from.Len())
		for i := range from.Len() {
			fill(to.Index(i), from.Index(i), line, tokens)
		}
	default:
		to.Set(from)
	}
}
