package lex

import (
	"bytes"
	"math"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// A Mark is some entries of a block's index that must be read.
type Mark struct {
	From, To int
	// Tokens counts those of the block's that stand for the entry. Where there are none, it is left to the ordered step:
	// a carrier joins the line with others, or the index says all that there is to say.
	Tokens int
}

// A Block is a stretch of the input, with its whole lines indexed. Spans count from its start, and lines from the mark's first.
type Block struct {
	// Index starts with the line that began before the block. A run is one entry. Paired is left on for marked lines only.
	Index  []vector.Line
	Marks  []Mark // the last is empty, and stands at the end
	Tokens []token.Token

	lexer      *Lexer
	finder     run.Finder
	runs       []run.Run
	frameStart int // in the latest line with a prefix
}

// Lex replaces the block's index, marks and tokens.
func (b *Block) Lex(data []byte) {
	if b.lexer == nil {
		b.lexer = New(func(t *token.Token) { b.Tokens = append(b.Tokens, *t) })
		b.lexer.Apart, b.lexer.Runs = true, true
	}
	b.lexer.Reset()
	b.Index, b.Marks, b.Tokens = b.Index[:0], b.Marks[:0], b.Tokens[:0]
	if head := bytes.IndexByte(data, '\n') + 1; head > 0 {
		b.Index = append(b.Index, vector.Line{End: int32(head)})
	}
	for next := 1; len(b.Index) > 0 && b.indexMore(data); next = len(b.Index) {
		b.markAll(data, next)
	}
	b.Marks = append(b.Marks, Mark{From: len(b.Index), To: len(b.Index)})
}

// indexMore reports whether there were more lines.
func (b *Block) indexMore(data []byte) bool {
	count := len(b.Index)
	start := int(b.Index[count-1].End)
	b.Index = pairs.AppendLines(b.Index, data, start)
	if len(b.Index) > count {
		return true
	}
	line, _, ended := bytes.Cut(data[start:], []byte("\n"))
	if ended {
		b.Index = append(b.Index, vector.Line{End: int32(start + len(line) + 1), Paired: Marks(line)})
	}
	return ended
}

// markAll looks at the entries from one on that passed the filter's first test.
func (b *Block) markAll(data []byte, from int) {
	index := b.Index[from-1:]
	for i := 1; i < len(index); i++ {
		entry := &index[i]
		if !entry.Paired {
			continue
		}
		if entry.Frame = b.prefixedFrame(data[index[i-1].End : entry.End-1]); entry.Frame > 0 {
			b.leave(from - 1 + i)
		} else if b.mark(data, from-1+i) {
			return
		}
	}
}

// mark lexes a line if it passes the second test. It reports whether runs took the place of the entries after it.
func (b *Block) mark(data []byte, i int) bool {
	entry := &b.Index[i]
	start, end := int(b.Index[i-1].End), int(entry.End)
	line := data[start : end-1]
	if entry.Paired = isTelling(line); !entry.Paired {
		return false
	}
	before := len(b.Tokens)
	b.lexer.NeedsOrder = false
	b.lexer.Line(line, trace.Span{Start: int64(start), End: int64(end)}, true)
	if b.lexer.NeedsOrder || len(b.Tokens) == before {
		b.Tokens = b.Tokens[:before]
		b.leave(i)
	} else {
		b.Marks = append(b.Marks, Mark{i, i + 1, len(b.Tokens) - before})
	}
	if _, plain := run.LineFeeds.Next(data[start:end]); plain == 0 {
		return false
	}
	b.markRuns(data, i)
	return len(b.runs) > 0
}

// prefixedFrame returns where a plain frame starts behind a prefix, or 0. A prefix as long as the last is not searched
// for carriers: the ordered step takes the frame only from a source whose prefix it equals, and else lexes the line.
func (b *Block) prefixedFrame(line []byte) uint16 {
	const marker = "\tat "
	line = text.TrimReturn(line)
	if start := b.frameStart; start > len(marker) && text.HasPrefix(line[min(start-len(marker), len(line)):], marker) {
		if dialect.IsPlain(line[start:], bytes.IndexByte(line[start:], ')')) {
			return uint16(start)
		}
	} else if len(line) > 0 && !text.IsSpace(line[0]) {
		if start = dialect.PlainStart(line); start > 0 && start <= math.MaxUint16 && carrier.HasNone(line[:start]) {
			b.frameStart = start
			return uint16(start)
		}
	}
	return 0
}

// leave marks an entry for the ordered step, in one mark with those shortly before it.
func (b *Block) leave(i int) {
	if last := len(b.Marks) - 1; last >= 0 && b.Marks[last].Tokens == 0 && i-b.Marks[last].To <= token.Context {
		b.Marks[last].To = i + 1
	} else {
		b.Marks = append(b.Marks, Mark{From: i, To: i + 1})
	}
}

// markRuns marks the plain frames below entry i.
func (b *Block) markRuns(data []byte, i int) {
	whole := token.Token{Text: data, Raw: true}
	b.runs, _ = b.finder.Append(b.runs[:0], data, int(b.Index[i].End), run.LineFeeds)
	for _, r := range b.runs {
		i++
		b.Index = append(b.Index[:i], vector.Line{End: int32(r.End), Paired: true})
		b.Tokens = append(b.Tokens, whole.RunOf(r, run.LineFeeds))
		b.Marks = append(b.Marks, Mark{i, i + 1, 1})
	}
}
