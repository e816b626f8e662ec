package carrier

import (
	"iter"
	"math"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A tree is a JSON value, with its strings left escaped and in place. Decoders will not do here:
// they refuse a record that was cut short, copy every string, and do not say where it stood.
type tree struct {
	text  []byte
	nodes []node
	line  int32 // how many line feeds were passed
	cut   bool  // the text ended, or stopped being JSON, before the value did
}

// A node is followed by its descendants, up to next.
type node struct {
	keyStart, keyEnd int32
	start, end       int32 // a string without its quotes
	line, next       int32
	kind             byte // one of {, [, " or 0 for any other value
}

const (
	maxNesting = 4096 // a chain of causes nests once for each
	maxNodes   = 1 << 21
)

// parse reads the value at start, and returns where it ends.
func (t *tree) parse(s []byte, start int) int {
	t.text, t.nodes, t.cut = s, t.nodes[:0], false
	return t.value(start, node{}, 0)
}

func (t *tree) value(i int, n node, depth int) int {
	if i = t.skipSpace(i); i == len(t.text) || depth > maxNesting || len(t.nodes) == maxNodes {
		t.cut = true
		return i
	}
	at := len(t.nodes)
	t.nodes = append(t.nodes, n)
	n.start, n.line = int32(i), t.line
	switch n.kind = t.text[i]; n.kind {
	case '"':
		end := t.stringEnd(i + 1)
		n.start, n.end, i = int32(i+1), int32(end), min(end+1, len(t.text))
	case '{', '[':
		i = t.members(i+1, n.kind, depth)
		n.end = int32(i)
	default:
		i = text.Skip(t.text, i, func(c byte) bool { return text.IsName(c) || c == '.' || c == '-' || c == '+' })
		n.kind, n.end, t.cut = 0, int32(i), i == int(n.start)
	}
	n.next = int32(len(t.nodes))
	t.nodes[at] = n
	return i
}

func (t *tree) members(i int, opener byte, depth int) int {
	for i = t.skipSpace(i); i < len(t.text) && !t.cut; i = t.skipSpace(i) {
		switch c := t.text[i]; {
		case c == ',':
			i++
		case c == opener+2: // its closer, for both kinds
			return i + 1
		case opener == '[':
			i = t.value(i, node{}, depth+1)
		case c == '"':
			key := node{keyStart: int32(i + 1), keyEnd: int32(t.stringEnd(i + 1))}
			i = t.skipSpace(min(int(key.keyEnd)+1, len(t.text)))
			t.cut = !text.HasPrefix(t.text[i:], ":")
			if !t.cut {
				i = t.value(i+1, key, depth+1)
			}
		default:
			t.cut = true
		}
	}
	t.cut = true
	return i
}

func isSpace(c byte) bool { return c <= ' ' }

func (t *tree) skipSpace(i int) int {
	for ; i < len(t.text) && isSpace(t.text[i]); i++ {
		if t.text[i] == '\n' {
			t.line++
		}
	}
	return i
}

func (t *tree) stringEnd(start int) int {
	end := stringEnd(t.text, start)
	t.cut = t.cut || end == len(t.text)
	return end
}

// stringEnd finds the closing quote of the string whose text begins at start, or the end of s.
func stringEnd(s []byte, start int) int {
	for at := range text.Positions(s[start:], '"') {
		if backslashes := at - text.SkipBack(s[start:], at, func(c byte) bool { return c == '\\' }); backslashes%2 == 0 {
			return start + at
		}
	}
	return len(s)
}

// A value is a node of a tree. The zero value stands for one that is missing.
type value struct {
	tree *tree
	at   int
}

func (v value) exists() bool { return v.tree != nil }

func (v value) node() *node { return &v.tree.nodes[v.at] }

func (v value) kind() byte {
	if !v.exists() {
		return 0
	}
	return v.node().kind
}

func (v value) key() []byte {
	n := v.node()
	return v.tree.text[n.keyStart:n.keyEnd]
}

// raw returns a string as it is escaped, or the text of a number. It is empty for null and for what is missing.
func (v value) raw() []byte {
	if !v.exists() {
		return nil
	}
	n := v.node()
	if s := v.tree.text[n.start:n.end]; n.kind == '"' || n.kind == 0 && string(s) != "null" {
		return s
	}
	return nil
}

// plain returns raw without its escapes.
func (v value) plain() []byte {
	if s := v.raw(); text.Has(s, '\\') {
		return unescape(nil, s)
	}
	return v.raw()
}

func (v value) children() iter.Seq[value] {
	return func(yield func(value) bool) {
		if !v.exists() {
			return
		}
		for at := v.at + 1; at < int(v.node().next); at = int(v.tree.nodes[at].next) {
			if !yield(value{v.tree, at}) {
				return
			}
		}
	}
}

func (v value) first() value {
	for child := range v.children() {
		return child
	}
	return value{}
}

// get returns the member with the first of these keys that the object has.
func (v value) get(keys ...string) value {
	for _, key := range keys {
		for child := range v.children() {
			if string(child.key()) == key {
				return child
			}
		}
	}
	return value{}
}

// nesting counts the brackets that a line opens, less those that it closes.
func nesting(line []byte) int {
	depth, _ := scanBrackets(line)
	return depth
}

// RecordsEnd finds where a line that is too long may be cut: between two of its outermost records, as late as can be.
// It returns 0 where there is no such place.
func RecordsEnd(line []byte) int {
	_, end := scanBrackets(line)
	return end
}

func scanBrackets(line []byte) (depth, recordsEnd int) {
	least := math.MaxInt
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '"':
			i = stringEnd(line, i+1)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth <= least && line[i] == '}' && text.HasAnyPrefix(line[i+1:], `,{"`, `, {"`, `{"`) {
				least, recordsEnd = depth, i+1
			}
		}
	}
	return depth, recordsEnd
}
