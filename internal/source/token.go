package source

import (
	"strings"
	"text/scanner"
	"unicode"
)

// maxNesting bounds the depth of the token tree. Brackets past it are plain tokens.
const maxNesting = 200

// A token is a word, a punctuation mark, a literal, or a bracketed group of tokens.
// The outline needs no more grammar than this, so code that does not compile is still read.
type token struct {
	text      string // for a group its opening bracket; for a literal its opening quote
	word      bool
	inner     tokens // of a group; of a literal, the words in it
	line, end int
}

type tokens []token

// A tokenizer reads the syntax that Java, Kotlin and their kin share.
type tokenizer struct {
	scanner.Scanner
	kotlin bool
}

func tokenize(code string, kotlin bool) tokens {
	t := tokenizer{kotlin: kotlin}
	t.Init(strings.NewReader(code))
	t.Mode = scanner.ScanIdents | scanner.ScanComments | scanner.SkipComments
	t.Error = func(*scanner.Scanner, string) {} // a comment in another encoding does no harm
	t.IsIdentRune = func(r rune, _ int) bool { return isWordRune(r) || r == '$' }
	return t.group(scanner.EOF, 0)
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (t *tokenizer) group(closer rune, depth int) tokens {
	var list tokens
	for r := t.Scan(); r != closer && r != scanner.EOF; r = t.Scan() {
		next := token{text: t.TokenText(), word: r == scanner.Ident, line: t.Line}
		switch bracket := strings.IndexRune("({[", r); {
		case bracket >= 0 && depth < maxNesting:
			next.inner = t.group(rune(")}]"[bracket]), depth+1)
		case r == '"' || r == '\'':
			next.inner = t.literal(r, depth+1)
		case r == '`':
			next.text, next.word = t.quotedName(), true
		}
		next.end = t.Pos().Line
		list = append(list, next)
	}
	return list
}

func (t *tokenizer) quotedName() string {
	var name strings.Builder
	for r := t.Next(); r != '`' && r != '\n' && r != scanner.EOF; r = t.Next() {
		name.WriteRune(r)
	}
	return name.String()
}

// literal reads to the end of a string. Its words are returned as tokens that are no words,
// save those of a Kotlin template, which are code.
func (t *tokenizer) literal(quote rune, depth int) tokens {
	block := false
	if quote == '"' && t.accept('"') {
		if block = t.accept('"'); !block {
			return nil
		}
	}
	var inner tokens
	for t.Peek() != scanner.EOF && (block || t.Peek() != '\n') {
		if isWordRune(t.Peek()) {
			inner = append(inner, t.wordInLiteral(false))
			continue
		}
		switch r := t.Next(); {
		case r == quote && !block:
			return inner
		case r == quote && t.accept('"') && t.accept('"'):
			for t.accept('"') { // Kotlin lets a block end in further quotes
			}
			return inner
		case r == '\\' && (!block || !t.kotlin):
			t.Next()
		case r == '$' && t.kotlin && depth < maxNesting && t.accept('{'):
			inner = append(inner, t.group('}', depth)...)
		case r == '$' && t.kotlin:
			inner = append(inner, t.wordInLiteral(true))
		}
	}
	return inner
}

func (t *tokenizer) wordInLiteral(isCode bool) token {
	var text strings.Builder
	for isWordRune(t.Peek()) {
		text.WriteRune(t.Next())
	}
	return token{text: text.String(), word: isCode, line: t.Pos().Line, end: t.Pos().Line}
}

func (t *tokenizer) accept(r rune) bool {
	return t.Peek() == r && t.Next() == r
}

// text returns the text of token i, or "" where there is none.
func (list tokens) text(i int) string {
	if i < 0 || i >= len(list) {
		return ""
	}
	return list[i].text
}

// index finds the first of the given texts outside of brackets; it returns len(list) for none.
func (list tokens) index(texts ...string) int {
	for i, t := range list {
		for _, text := range texts {
			if t.text == text {
				return i
			}
		}
	}
	return len(list)
}

func (list tokens) has(text string) bool { return list.index(text) < len(list) }

// any reports whether some token, at any depth, satisfies match.
func (list tokens) any(match func(siblings tokens, i int) bool) bool {
	for i := range list {
		if match(list, i) || list[i].inner.any(match) {
			return true
		}
	}
	return false
}

// mentions reports whether the code uses a name.
func (list tokens) mentions(name string) bool {
	return list.any(func(in tokens, i int) bool { return in[i].word && in[i].text == name })
}

// calls reports whether the code calls, or declares, a method.
func (list tokens) calls(method string) bool {
	return list.any(func(in tokens, i int) bool { return in[i].word && in[i].text == method && in.text(i+1) == "(" })
}

// words returns the names outside of brackets.
func (list tokens) words() []string {
	var words []string
	for _, t := range list {
		if t.word {
			words = append(words, t.text)
		}
	}
	return words
}

func (list tokens) covers(line int) bool {
	return len(list) > 0 && list[0].line <= line && line <= list[len(list)-1].end
}

// splitAtCommas splits a list of declarations, minding the commas between type arguments.
func (list tokens) splitAtCommas() []tokens {
	var parts []tokens
	start, angles := 0, 0
	for i, t := range list {
		switch {
		case t.text == "<":
			angles++
		case t.text == ">" && angles > 0 && list.text(i-1) != "-":
			angles--
		case t.text == "," && angles == 0:
			parts, start = append(parts, list[start:i]), i+1
		}
	}
	if start < len(list) {
		parts = append(parts, list[start:])
	}
	return parts
}

// statementAt returns the Java statement, or statements, that touch a line.
func (list tokens) statementAt(line int) tokens {
	var found tokens
	start := 0
	for i, t := range list {
		if t.text != ";" && t.text != "{" && i < len(list)-1 {
			continue
		}
		statement := list[start : i+1]
		start = i + 1
		if t.text == "{" {
			statement = statement[:len(statement)-1]
			found = append(found, t.inner.statementAt(line)...)
		}
		if statement.covers(line) {
			found = append(found, statement...)
		}
	}
	return found
}
