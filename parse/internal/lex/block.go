package lex

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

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
	leads  leads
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
		if line := lines[start:end]; b.markLikeEarlier(line, start, number) {
			start, number = end+1, number+1
		} else if paired && isTelling(line) || !paired && Marks(line) {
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
	} else if len(b.Tokens) == before+1 {
		b.leads.learn(&b.Tokens[before], line)
	}
	b.Marks = append(b.Marks, Mark{start, end, number, 1, len(b.Tokens) - before, b.lexer.NeedsOrder})
}

// markLikeEarlier spares a line the search for carriers and frames, if it is a plain frame behind a prefix that had none.
func (b *Block) markLikeEarlier(line []byte, start, number int) bool {
	frame := b.leads.match(line)
	if frame == 0 || !dialect.IsPlain(line[frame:], bytes.IndexByte(line[frame:], ')')) {
		return false
	}
	end := start + len(line) + 1
	b.Tokens = append(b.Tokens, token.Token{})
	t := &b.Tokens[len(b.Tokens)-1]
	t.Kind, t.Text, t.Raw, t.Span = token.Frame, line, true, trace.Span{Line: number + 1, Start: int64(start), End: int64(end)}
	t.Match.Dialect, t.Match.From, t.Match.Start, t.Match.End, t.Match.Plain = dialect.Printed, frame-len("at "), frame, len(line), true
	b.Marks = append(b.Marks, Mark{start, end, number, 1, 1, false})
	return true
}

// leads remembers all that stood before the latest plain frames with a prefix.
type leads struct {
	all     [4]prefix.Template
	learned int
}

func (l *leads) learn(t *token.Token, line []byte) {
	if t.Match.Plain && t.Depth == 0 && len(t.Text) == len(line) && !text.IsSpace(line[0]) && carrier.HasNone(line[:t.Match.Start]) {
		l.all[l.learned%len(l.all)].Learn(line[:t.Match.Start])
		l.learned++
	}
}

// match returns the length of the lead that a line starts with, or 0.
func (l *leads) match(line []byte) int {
	for i := range min(l.learned, len(l.all)) {
		if length := l.all[i].Match(line); length > 0 {
			return length
		}
	}
	return 0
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
