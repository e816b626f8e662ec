package grammar

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// The kinds of token. Each literal of a grammar is a Mark, the longest first, and a double quote is a Quote.
// What lies between them is one Text, since the names of threads and methods may hold nearly anything.
// For a grammar that speaks of a Name, it is split further into Names, Numbers and single Marks.
const (
	textToken lexer.TokenType = iota + 1
	markToken
	quoteToken
	nameToken
	numberToken
)

type token struct {
	start   int // it ends where the next starts
	kind    lexer.TokenType
	literal bool // the grammar spells it out
}

// A vocabulary is the lexer of one grammar.
type vocabulary struct {
	literals [256][]string // by their first byte, the longest first
	names    bool
}

func vocabularyOf(syntax reflect.Type) *vocabulary {
	v := new(vocabulary)
	v.collect(syntax)
	for i, list := range v.literals {
		slices.SortFunc(list, func(a, b string) int { return len(b) - len(a) })
		v.literals[i] = slices.Compact(list)
	}
	return v
}

func (v *vocabulary) collect(t reflect.Type) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return
	}
	for field := range t.Fields() {
		for i, part := range strings.Split(field.Tag.Get("parser"), "'") {
			if i%2 == 1 {
				v.literals[part[0]] = append(v.literals[part[0]], part)
			} else if strings.Contains(part, "Quote") {
				v.literals['"'] = []string{`"`}
			}
			v.names = v.names || i%2 == 0 && strings.Contains(part, "Name")
		}
		v.collect(field.Type)
	}
}

// literalAt measures the literal that s starts with, or returns 0.
func (v *vocabulary) literalAt(s []byte) int {
	for _, literal := range v.literals[s[0]] {
		if text.HasPrefix(s, literal) {
			return len(literal)
		}
	}
	return 0
}

// split appends the tokens of a line and an EOF. Their limit bounds the backtracking on a hostile line.
func (v *vocabulary) split(tokens []token, line []byte) []token {
	const maxTokens = 512
	at := 0
	for at < len(line) && len(tokens) < maxTokens {
		kind, length, literal := v.next(line[at:])
		tokens, at = append(tokens, token{at, kind, literal}), at+length
	}
	return append(tokens, token{start: at, kind: lexer.EOF})
}

func (v *vocabulary) next(s []byte) (kind lexer.TokenType, length int, literal bool) {
	length = v.literalAt(s)
	switch kind, word := v.wordAt(s); {
	case word > 0 && word >= length:
		return kind, word, word == length // a keyword is still a Name
	case length > 0 && s[0] == '"':
		return quoteToken, length, true
	case length > 0 || v.names:
		return markToken, max(1, length), length > 0
	}
	for length < len(s) && (v.literals[s[length]] == nil || v.literalAt(s[length:]) == 0) {
		length++
	}
	return textToken, length, false
}

// wordAt measures a Number, or a Name such as `com.shop.Order.<init>` as far as the first sign that is a literal.
func (v *vocabulary) wordAt(s []byte) (kind lexer.TokenType, end int) {
	if !v.names || !text.IsName(s[0]) && s[0] != '<' {
		return 0, 0
	}
	end = text.Skip(s, 0, text.IsDigit)
	if text.HasPrefix(s, "0x") {
		end = text.Skip(s, len("0x"), func(c byte) bool { return text.IsDigit(c) || c-'a' < 6 })
	}
	if end > 0 && (end == len(s) || !text.IsName(s[end]) || s[end] >= utf8.RuneSelf) {
		return numberToken, end
	}
	for end < len(s) && (text.IsLetter(s[end]) || text.IsSymbol(s[end]) && v.literalAt(s[end:]) == 0) {
		end++
	}
	return nameToken, end
}

func appendShape(shape, line []byte, tokens []token) []byte {
	for i, t := range tokens {
		shape = append(shape, byte(t.kind))
		if t.literal {
			shape = append(shape, line[t.start:tokens[i+1].start]...)
		}
	}
	return shape
}

// The placeholder of token i is the ith character of Unicode's private area, of which no literal makes use.
const (
	firstPlaceholder = '\ue000'
	placeholderByte  = 0xee // with which each starts in UTF-8
)

// placeholders returns the tokens of a line's shape.
func placeholders(line []byte, tokens []token) (list tokenList) {
	for i, t := range tokens {
		value := string(firstPlaceholder + rune(i))
		if t.literal {
			value = string(line[t.start:tokens[i+1].start])
		}
		list = append(list, lexer.Token{Type: t.kind, Value: value})
	}
	return list
}

// captured returns the stretch of a line that a capture from its shape stands for.
func captured(capture, line string, tokens []token) string {
	from, to := strings.IndexByte(capture, placeholderByte), strings.LastIndexByte(capture, placeholderByte)
	if from < 0 {
		return capture
	}
	first, _ := utf8.DecodeRuneInString(capture[from:])
	last, size := utf8.DecodeRuneInString(capture[to:])
	return line[tokens[first-firstPlaceholder].start-from : tokens[last-firstPlaceholder+1].start+len(capture)-to-size]
}

// continuesName reports whether the token after these is in the middle of a dotted name, where no match starts.
func continuesName(before tokenList) bool {
	n := len(before)
	return n >= 2 && before[n-1].Value == "." && before[n-2].Type >= nameToken
}

type tokenList []lexer.Token

func (l *tokenList) Next() (next lexer.Token, _ error) {
	next, *l = (*l)[0], (*l)[1:]
	return next, nil
}

func (*vocabulary) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Text": textToken, "Mark": markToken, "Quote": quoteToken, "Name": nameToken, "Number": numberToken,
	}
}

// Lex is never called, since participle is handed its tokens.
func (*vocabulary) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }
