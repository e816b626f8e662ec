// Package lex turns lines into tokens. A filter first marks the lines that can start a trace, so that the others
// need not be read. A Block keeps no state from line to line, and so blocks are lexed on all cores.
package lex

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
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
	l.line.Text, l.line.Span, l.line.Raw, l.line.Quiet = line, span, true, !marked && isQuiet(line)
	l.Unwrap(&l.line)
}

// A Mark is a line that the filter let through, or a run of plain frames below one.
type Mark struct {
	Start, End  int
	Line, Lines int  // how many lines of the block lie above it, and in it
	Tokens      int  // how many of the block's are its own
	NeedsOrder  bool // it has none, because a carrier joins it with other lines
}

// A Block is the tokens of some whole lines. Their spans count from its start.
type Block struct {
	Marks  []Mark // the last is empty, and stands at the end
	Tokens []token.Token

	lexer  *Lexer
	finder run.Finder
	runs   []run.Run
}

// Lex replaces the block's marks and tokens.
func (b *Block) Lex(lines []byte) {
	if b.lexer == nil {
		b.lexer = New(func(t *token.Token) { b.Tokens = append(b.Tokens, *t) })
		b.lexer.Apart, b.lexer.Runs = true, true
	}
	b.lexer.Reset()
	b.Marks, b.Tokens = b.Marks[:0], b.Tokens[:0]
	start, number := 0, 0
	for start < len(lines) {
		paired := false
		if start > 0 {
			var next, passed int
			next, passed, paired = pairs.SkipLines(lines[start-1:])
			start, number = start-1+next, number+passed
		}
		if start == len(lines) {
			break
		}
		end := start + bytes.IndexByte(lines[start:], '\n')
		if line := lines[start:end]; paired && isTelling(line) || !paired && Marks(line) {
			b.mark(line, start, number)
			start, number = b.markRuns(lines, start, end+1, number+1)
		} else {
			start, number = end+1, number+1
		}
	}
	b.Marks = append(b.Marks, Mark{Start: start, End: start, Line: number})
}

func (b *Block) mark(line []byte, start, number int) {
	before, end := len(b.Tokens), start+len(line)+1
	b.lexer.NeedsOrder = false
	b.lexer.Line(line, trace.Span{Line: number + 1, Start: int64(start), End: int64(end)}, true)
	if b.lexer.NeedsOrder {
		b.Tokens = b.Tokens[:before]
	}
	b.Marks = append(b.Marks, Mark{start, end, number, 1, len(b.Tokens) - before, b.lexer.NeedsOrder})
}

// markRuns marks the frames from next on, if the line at start is a plain frame itself.
func (b *Block) markRuns(lines []byte, start, next, number int) (end, endNumber int) {
	if !text.IsSpace(lines[start]) {
		return next, number
	}
	if _, length := run.LineFeeds.Next(lines[start:next]); length == 0 {
		return next, number
	}
	whole := token.Token{Text: lines, Raw: true}
	b.runs, end = b.finder.Append(b.runs[:0], lines, next, run.LineFeeds)
	for _, r := range b.runs {
		whole.Span.Line = number + 1
		b.Tokens = append(b.Tokens, whole.RunOf(r, run.LineFeeds))
		b.Marks = append(b.Marks, Mark{r.Start, r.End, number, r.Count, 1, false})
		number += r.Count
	}
	return end, number
}
