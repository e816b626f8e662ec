package dialect

import (
	"io"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A syntax is the tree that a grammar fills.
type syntax interface{ frame() Frame }

// A grammar is built on first use: most runs need one dialect, and none may pay for the others at start-up.
type grammar[T syntax] struct {
	marks  punctuation
	once   sync.Once
	parser *participle.Parser[T]
}

func (g *grammar[T]) parse(frame string) Frame {
	g.once.Do(func() { g.parser = participle.MustBuild[T](participle.Lexer(g.marks), participle.UseLookahead(3)) })
	tree, err := g.parser.ParseString("", frame)
	if err != nil {
		return Frame{}
	}
	if parsed := (*tree).frame(); parsed.Method != "" || parsed.File != "" && parsed.Class == "" {
		return parsed
	}
	return Frame{}
}

// punctuation defines a lexer: each of its characters is a Mark, and whatever lies between them is Text.
// Names may hold nearly anything, so a dialect is told by its punctuation alone.
type punctuation string

const (
	textToken lexer.TokenType = iota + 1
	markToken
)

func (p punctuation) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Text": textToken, "Mark": markToken}
}

func (p punctuation) Lex(name string, r io.Reader) (lexer.Lexer, error) {
	all, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return p.LexString(name, string(all))
}

func (p punctuation) LexString(_, input string) (lexer.Lexer, error) {
	return &tokens{marks: string(p), rest: input}, nil
}

type tokens struct{ marks, rest string }

func (t *tokens) Next() (lexer.Token, error) {
	if t.rest == "" {
		return lexer.Token{Type: lexer.EOF}, nil
	}
	kind, length := textToken, strings.IndexAny(t.rest, t.marks)
	switch length {
	case -1:
		length = len(t.rest)
	case 0:
		kind, length = markToken, 1
	}
	token := lexer.Token{Type: kind, Value: t.rest[:length]}
	t.rest = t.rest[length:]
	return token, nil
}

// splitName cuts `pkg.Class.method` at its last dot.
func splitName(name string) (class, method string) {
	dot := strings.LastIndexByte(name, '.')
	return strings.TrimRight(name[:max(dot, 0)], "."), name[dot+1:]
}

// lineNumber is 0 for anything but a positive number.
func lineNumber(digits string) int {
	line, _ := text.Number([]byte(strings.TrimSpace(digits)))
	return line
}

// isHiddenSuffix recognises what follows the slash in the name of a hidden class.
func isHiddenSuffix(s string) bool { return s != "" && text.IsDigit(s[0]) && !strings.Contains(s, ".") }
