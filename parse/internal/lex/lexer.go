// Package lex turns lines into tokens. A filter first marks the lines that can start a trace, so that the others
// need not be read. What a Block finds depends on no other, and so blocks are lexed on all cores.
package lex

import (
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A Lexer turns lines into tokens one by one. It joins those that a carrier has split, and so must see them in order.
type Lexer struct {
	*carrier.Unwrapper
	line token.Token
}

// New returns a Lexer that calls emit, which may change the token but not keep it.
func New(emit func(*token.Token)) *Lexer {
	return &Lexer{Unwrapper: carrier.New(func(t *token.Token) {
		t.Locate()
		emit(t)
	})}
}

// Line lexes a line of the input, without its line feed.
func (l *Lexer) Line(line []byte, span trace.Span, marked bool) {
	l.line = token.Token{}
	l.line.Text, l.line.Span, l.line.Raw, l.line.Quiet = line, span, true, !marked && token.IsQuiet(line)
	l.Unwrap(&l.line)
}
