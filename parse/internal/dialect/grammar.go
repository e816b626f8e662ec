package dialect

import (
	"cmp"
	"reflect"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A syntax is the struct that a participle grammar fills. It may yet refuse what the grammar let through.
type syntax[V any] interface{ value() (V, bool) }

// A form is a grammar, behind a cheap test that keeps most lines from it.
type form[V any] struct {
	mayMatch func(line []byte) bool
	parse    func(line string) (V, bool) // nil for lines that are only recognised
}

// grammar makes a form of a syntax. It is built on first use: most runs need one dialect, and none may pay for the others.
func grammar[T syntax[V], V any](mayMatch func([]byte) bool) form[V] {
	build := sync.OnceValues(func() (*marks, *participle.Parser[T]) {
		m := lexerFor(reflect.TypeFor[T]())
		return m, participle.MustBuild[T](participle.Lexer(m), participle.UseLookahead(participle.MaxLookahead))
	})
	trees := cache[*T]{limit: maxShapeBytes} // by shape; nil for one that was refused
	return form[V]{mayMatch, func(line string) (none V, ok bool) {
		m, parser := build()
		shape, texts, ok := m.appendShape(make([]byte, 0, 128), make([]string, 0, 16), line)
		if !ok {
			return none, false
		}
		blank := trees.get(shape, func() *T {
			tree, err := parser.ParseString("", string(shape))
			if err != nil {
				return nil
			}
			return tree
		})
		if blank == nil {
			return none, false
		}
		var tree T
		fill(reflect.ValueOf(&tree).Elem(), reflect.ValueOf(blank).Elem(), texts)
		return tree.value()
	}}
}

// passedOver is the form of a line that belongs to a stack and says nothing of use.
func passedOver(matches func([]byte) bool) form[Detail] { return form[Detail]{mayMatch: matches} }

func parseFirst[V any](forms []form[V], line []byte) (none V, ok bool) {
	const longest = 1 << 16 // as class files limit a name
	for _, f := range forms {
		if len(line) > longest || !f.mayMatch(line) {
			continue
		}
		if f.parse == nil {
			return none, true
		}
		if value, ok := f.parse(string(line)); ok {
			return value, true
		}
	}
	return none, false
}

func always([]byte) bool { return true }

func startsWith(starts ...string) func([]byte) bool {
	return func(line []byte) bool { return text.HasAnyPrefix(line, starts...) }
}

func contains(words string) func([]byte) bool {
	return func(line []byte) bool { return text.Contains(line, words) }
}

// qualifiedName matches `com.shop.Order.total`.
type qualifiedName struct {
	Class  string `parser:"@(Text? '.')+"`
	Method string `parser:"@Text"`
}

// frame also restores the slash of a hidden class, for which the JVM's own tools print a plus.
func (n qualifiedName) frame() Frame {
	return Frame{Class: strings.Replace(strings.TrimRight(n.Class, "."), "+0x", "/0x", 1), Method: n.Method}
}

// lineNumber is 0 for anything but a positive number.
func lineNumber(digits string) int {
	line, _ := text.Number([]byte(strings.TrimSpace(digits)))
	return line
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// isHiddenSuffix recognises what follows the slash in the name of a hidden class.
func isHiddenSuffix(s string) bool { return s != "" && text.IsDigit(s[0]) && !strings.Contains(s, ".") }

// A cache remembers what a grammar made of a text. It is shared by all parsers, since the files of one run,
// and the requests of one server, hold the same frames.
type cache[V any] struct {
	mutex  sync.RWMutex
	values map[string]*V
	bytes  int
	limit  int // 0 for maxCacheBytes
}

const (
	maxCacheBytes = 8 << 20
	maxShapeBytes = 256 << 10 // for each grammar
)

func (c *cache[V]) get(key []byte, parse func() V) V {
	c.mutex.RLock()
	known := c.values[string(key)]
	c.mutex.RUnlock()
	if known != nil {
		return *known
	}
	value := parse()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	const entryBytes = 200
	c.bytes += 2*len(key) + entryBytes
	if c.values == nil || c.bytes > cmp.Or(c.limit, maxCacheBytes) {
		c.values, c.bytes = map[string]*V{}, 0
	}
	c.values[string(key)] = &value
	return value
}
