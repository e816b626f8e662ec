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
	at    int   // how far the text is read
	line  int32 // how many line feeds that has passed
	cut   bool  // the text ended, or stopped being JSON, before the value did
}

// A node is followed by its descendants, up to next.
type node struct {
	key, text  span // strings without their quotes; a list or an object has no text
	line, next int32
	kind       byte // its first byte
}

type span struct{ start, end int32 }

// parse reads the value at start, and returns where it ends.
func (t *tree) parse(s []byte, start int) int {
	t.text, t.nodes, t.at, t.cut = s, t.nodes[:0], start, false
	t.value(span{}, 0)
	return t.at
}

func (t *tree) value(key span, depth int) {
	const maxNesting, maxNodes = 4096, 1 << 21 // a chain of causes nests once for each
	kind, index := t.peek(), len(t.nodes)
	if t.cut = t.cut || depth > maxNesting || index == maxNodes; t.cut {
		return
	}
	t.nodes = append(t.nodes, node{key: key, line: t.line, kind: kind})
	switch start := t.at; kind {
	case '{', '[':
		t.members(kind, depth)
	case '"':
		t.nodes[index].text = t.quoted()
	default:
		t.at = text.Skip(t.text, start, func(c byte) bool { return text.IsName(c) || c == '.' || c == '-' || c == '+' })
		t.nodes[index].text, t.cut = span{int32(start), int32(t.at)}, t.at == start
	}
	t.nodes[index].next = int32(len(t.nodes))
}

func (t *tree) members(opener byte, depth int) {
	const closerDistance = ']' - '[' // the same for braces
	for t.at++; !t.cut && !t.take(opener+closerDistance); {
		switch {
		case t.take(','):
		case opener == '[':
			t.value(span{}, depth+1)
		case t.peek() == '"':
			key := t.quoted()
			t.cut = !t.take(':')
			t.value(key, depth+1)
		default:
			t.cut = true
		}
	}
}

// peek returns the next byte that is no space.
func (t *tree) peek() byte {
	for ; t.at < len(t.text); t.at++ {
		if c := t.text[t.at]; c > ' ' {
			return c
		} else if c == '\n' {
			t.line++
		}
	}
	t.cut = true
	return 0
}

func (t *tree) take(c byte) (taken bool) {
	if taken = t.peek() == c; taken {
		t.at++
	}
	return taken
}

func (t *tree) quoted() span {
	start, end := t.at+1, stringEnd(t.text, t.at+1)
	t.at, t.cut = min(end+1, len(t.text)), end == len(t.text)
	return span{int32(start), int32(end)}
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

// missing has no kind, text or descendants.
var missing node

func (v value) node() *node {
	if !v.exists() {
		return &missing
	}
	return &v.tree.nodes[v.at]
}

func (v value) kind() byte { return v.node().kind }

func (v value) key() []byte { return v.tree.text[v.node().key.start:v.node().key.end] }

// raw returns a string as it is escaped, or the text of a number. It is empty for null and for what is missing.
func (v value) raw() []byte {
	if n := v.node(); v.exists() && n.kind != 'n' {
		return v.tree.text[n.text.start:n.text.end]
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
