package lex

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// pairs is the filter's first test: a line with none of these adjacent bytes is passed over unseen.
var pairs = func() vector.Pairs {
	notSpace := vector.Range(0, 0x1f) + vector.Range(0x30, 0xff)
	rules := [8][2]string{
		{notSpace, "("},               // a call
		{vector.Range('!', '/'), "("}, // one whose name ends in punctuation
		{"E", "rxR"},                  // Error, Exception, Maven's ERROR
		{")\n", "\n\r\\,:<>"},         // the end of a location; a line that is quoted or is markup
		{"\n", "\t\r" + vector.Range(' ', '/') + vector.Range('`', 'o') + vector.Range(0x80, 0xff)}, // a line that is indented, or starts with a method
		{"\n", vector.Range('p', 'z') + "|}"},
		{"{[X", "\n\rM"}, // a record that goes on; a javacore's tag
		{"], ", "\n\r"},  // Clojure's data; a line that may end in any of the above
	}
	var first, second [len(rules)]string
	for i, rule := range rules {
		first[i], second[i] = rule[0], rule[1]
	}
	return vector.Pairs{First: vector.NewClasses(first[:]...), Second: vector.NewClasses(second[:]...)}
}()

// isTelling is the second test.
func isTelling(line []byte) bool {
	return len(line) < token.ShortLine || hasTellingEnds(line) || dialect.HasCall(line) || hasThrowable(line)
}

// Marks is both tests, for a line that comes without the line feeds around it.
func Marks(line []byte) bool {
	return len(line) == 0 || isTelling(line) && (pairs.In([]byte{'\n', line[0]}) || pairs.In([]byte{line[len(line)-1], '\n'}) || pairs.In(line))
}

// hasTellingEnds covers what has neither a call nor a throwable in it: indented lines,
// frames without parentheses, and the starts of records.
func hasTellingEnds(line []byte) bool {
	if line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	last := line[len(line)-1]
	if last == '{' || last == ']' && text.IsDigit(line[len(line)-2]) || last == ')' && text.IsDigit(line[len(line)-2]) && line[len(line)-3] != ' ' {
		return true
	}
	switch first := line[0]; {
	case text.IsDigit(first):
		return text.IsUpper(line[1])
	case first == '{':
		return last != '}' || text.HasPrefix(line, `{"threads"`)
	case text.IsLetter(first):
		name := text.Skip(line, 0, text.IsName)
		return name < len(line)-1 && (line[name] == ',' || line[name] == '.' || line[name] == ':' && line[name+1] != ' ')
	}
	return line[0] != '[' || last == ']'
}

// hasThrowable looks for the name of a throwable, or a tool's report of one.
func hasThrowable(line []byte) bool {
	for {
		i := bytes.IndexByte(line, 'E')
		if i < 0 {
			return false
		}
		if line = line[i+1:]; text.HasPrefix(line, "rror") || text.HasPrefix(line, "xception") || text.HasPrefix(line, "RROR] ") {
			return true
		}
	}
}

// IsBare reports whether an unmarked line is a quiet token as it stands. What starts with a space, an `a` or an `=` may be part of a frame or of a mail.
func IsBare(line []byte) bool {
	return token.IsQuiet(line) && line[0] != 'a' && line[0] != '=' && !text.IsSpace(line[0]) && carrier.HasNone(line)
}
