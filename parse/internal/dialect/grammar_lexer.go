package dialect

import (
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// Names may hold nearly anything, so a line is told by its fixed words and punctuation alone. Each literal
// of a grammar is a Mark, the longest first; a double quote is a Quote where the grammar speaks of one;
// and whatever lies between them is Text.
const (
	textToken lexer.TokenType = iota + 1
	markToken
	quoteToken
)

// marks defines the lexer of one grammar. It lists the marks by their first byte.
type marks [256][]string

func lexerFor(syntax reflect.Type) *marks {
	m := new(marks)
	m.collect(syntax)
	for _, list := range m {
		slices.SortFunc(list, func(a, b string) int { return len(b) - len(a) })
	}
	return m
}

func (m *marks) collect(t reflect.Type) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return
	}
	for _, field := range reflect.VisibleFields(t) {
		for i, part := range strings.Split(field.Tag.Get("parser"), "'") {
			if i%2 == 1 {
				m.add(part)
			} else if strings.Contains(part, "Quote") {
				m.add(`"`)
			}
		}
		m.collect(field.Type)
	}
}

func (m *marks) add(mark string) {
	if !slices.Contains(m[mark[0]], mark) {
		m[mark[0]] = append(m[mark[0]], mark)
	}
}

// lengthAt measures the mark that s starts with, or returns 0.
func (m *marks) lengthAt(s string) int {
	for _, mark := range m[s[0]] {
		if strings.HasPrefix(s, mark) {
			return len(mark)
		}
	}
	return 0
}

func (m *marks) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Text": textToken, "Mark": markToken, "Quote": quoteToken}
}

func (m *marks) Lex(name string, r io.Reader) (lexer.Lexer, error) {
	all, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return m.LexString(name, string(all))
}

func (m *marks) LexString(_, input string) (lexer.Lexer, error) {
	return &tokens{marks: m, rest: input}, nil
}

type tokens struct {
	marks *marks
	rest  string
}

func (t *tokens) Next() (lexer.Token, error) {
	if t.rest == "" {
		return lexer.Token{Type: lexer.EOF}, nil
	}
	kind, length := t.marks.next(t.rest)
	token := lexer.Token{Type: kind, Value: t.rest[:length]}
	t.rest = t.rest[length:]
	return token, nil
}

// next measures the token that s starts with.
func (m *marks) next(s string) (kind lexer.TokenType, length int) {
	switch length = m.lengthAt(s); {
	case length > 0 && s[0] == '"':
		return quoteToken, length
	case length > 0:
		return markToken, length
	}
	for length < len(s) && (m[s[length]] == nil || m.lengthAt(s[length:]) == 0) {
		length++
	}
	return textToken, length
}
