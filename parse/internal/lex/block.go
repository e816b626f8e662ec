package lex

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// A Block is a stretch of the input, with its whole lines indexed and the marked ones lexed.
type Block struct {
	Data []byte
	// Index starts with the line that began before the block. A run is one entry.
	Index []vector.Line
	// Tokens are those of the marked entries, with spans that count entries and bytes from the block's start.
	// The other marked entries are left to the ordered step: single plain frames, plain headers, and lines that a carrier joins.
	Tokens []token.Token
	// Prefixed says that some frame has a prefix.
	Prefixed bool
	// Ordinary has the entries of each trace that is only counted, by its first. With no Wants there are none.
	Ordinary map[int][]int32
	Wants    trace.Wants

	counted      []int32 // holds those of Ordinary
	frameAt      int     // where the latest prefix of a plain frame ended. Lines with an `at` there are left untested
	awaitedUntil int     // the entry up to which the latest header may get its frames, unless some have come
	prefixes     prefix.Known
	lexer        *Lexer
	finder       run.Finder
	runs         []run.Run
}

// Lex replaces all that the block holds. Unless it is filtered, every line is marked and none is lexed.
func (b *Block) Lex(data []byte, filtered bool) {
	b.reset(data)
	if head := bytes.IndexByte(data, '\n') + 1; head > 0 {
		b.Index = append(b.Index, vector.Line{End: int32(head)})
	}
	// A few lines at a time, so that they are lexed while they are in the core's cache.
	for next := 1; next <= len(b.Index); next = len(b.Index) {
		marked := b.indexMore()
		if next == len(b.Index) {
			return
		}
		for i := next; !filtered && i < len(b.Index); i++ {
			b.Index[i].Marked = true
		}
		if marked && filtered {
			b.lexFrom(next)
		}
	}
}

func (b *Block) reset(data []byte) {
	if b.lexer == nil {
		b.lexer = New(func(t *token.Token) { b.Tokens = append(b.Tokens, *t) })
		b.lexer.Apart, b.lexer.Runs, b.Ordinary = true, true, map[int][]int32{}
	}
	b.lexer.Reset()
	b.finder.Reset()
	clear(b.Ordinary)
	b.counted, b.frameAt, b.awaitedUntil = b.counted[:0], 0, 0
	const usualLine = 128
	b.Data, b.Index, b.Tokens, b.Prefixed = data, slices.Grow(b.Index[:0], len(data)/usualLine), b.Tokens[:0], false
}

// Line returns an entry without its last line feed.
func (b *Block) Line(i int) []byte { return b.Data[b.Index[i-1].End : b.Index[i].End-1] }

// NextMarked returns the first marked entry from one on, or their count.
func (b *Block) NextMarked(i int) int {
	index := b.Index
	for ; i+4 <= len(index); i += 4 { // nearly all are unmarked, so the loop itself is much of the cost
		if four := index[i : i+4]; four[0].Marked || four[1].Marked || four[2].Marked || four[3].Marked {
			break
		}
	}
	for uint(i) < uint(len(index)) && !index[i].Marked {
		i++
	}
	return i
}

// indexMore indexes some more lines, if there are any, and marks those that pass the filter's first test. It reports whether some may have.
func (b *Block) indexMore() (marked bool) {
	count := len(b.Index)
	start := int(b.Index[count-1].End)
	if b.Index, marked = pairs.AppendLines(b.Index, b.Data, start); len(b.Index) > count {
		return marked
	}
	if line, _, ended := bytes.Cut(b.Data[start:], []byte("\n")); ended {
		b.Index = append(b.Index, vector.Line{End: int32(start + len(line) + 1), Marked: Marks(line)})
	}
	return true
}

// has reports whether the block has an entry, and indexes up to it.
func (b *Block) has(i int) bool {
	for count := 0; count < len(b.Index) && i >= len(b.Index); b.indexMore() {
		count = len(b.Index)
	}
	return i < len(b.Index)
}

// lexFrom lexes the marked entries from one on, and unmarks those that fail the filter's second test.
func (b *Block) lexFrom(from int) {
	for i := b.NextMarked(from); i < len(b.Index); i = b.NextMarked(i + 1) {
		line := b.Line(i)
		if b.frameAt > 0 && text.HasPrefix(line[min(b.frameAt, len(line)):], "at ") {
			b.awaitedUntil = 0
			continue
		}
		switch start := dialect.PlainStart(text.TrimReturn(line)); {
		case start > 0 && text.IsSpace(line[0]):
			if b.awaitedUntil = 0; b.addRuns(i) {
				return
			}
		case start > 0 && carrier.HasNone(line[:start]):
			b.frameAt, b.Prefixed = start-len("at "), true
		case isTelling(line):
			before := len(b.Tokens)
			if lone := b.addTokens(i); b.Wants != nil && b.unmarkOrdinary(i, lone) {
				b.Tokens = b.Tokens[:before]
			}
		default:
			b.Index[i].Marked = false
		}
	}
}

func (b *Block) span(i int) trace.Span {
	return trace.Span{Line: i, Start: int64(b.Index[i-1].End), End: int64(b.Index[i].End)}
}

// addTokens lexes an entry, unless a carrier joins it with others. If it is just a line of text, that is returned.
// One that plainly is, and may be a header, gets no token: most start a trace that is only counted, and the ordered step lexes the others.
func (b *Block) addTokens(i int) (lone []byte) {
	const longestHeader = 512 // spares a long record a second pass
	if line := b.Line(i); b.Wants != nil && len(line) < longestHeader && carrier.HasNone(line) && hasThrowable(line) && dialect.ShowsNoFrame(line) {
		return line
	}
	before := len(b.Tokens)
	b.lexer.NeedsOrder = false
	if b.lexer.Line(b.Line(i), b.span(i), true); b.lexer.NeedsOrder {
		b.Tokens = b.Tokens[:before]
	}
	for k := before; k < len(b.Tokens); k++ {
		b.Tokens[k].Span.Line, b.Prefixed = i, b.Prefixed || b.Tokens[k].IsPrefixedFrame()
	}
	if own := b.Tokens[before:]; len(own) == 1 && own[0].Kind == token.Text && own[0].Depth == 0 {
		return own[0].Text
	}
	return nil
}

// addRuns reports whether runs start below an entry. They take the place of all entries after it.
func (b *Block) addRuns(i int) bool {
	b.runs, _ = b.finder.Append(b.runs[:0], b.Data, int(b.Index[i].End), run.LineFeeds)
	for _, r := range b.runs {
		i++
		whole := token.Token{Text: b.Data, Span: trace.Span{Line: i}, Raw: true}
		b.Index = append(b.Index[:i], vector.Line{End: int32(r.End), Marked: true})
		b.Tokens = append(b.Tokens, whole.RunOf(r, run.LineFeeds))
	}
	return len(b.runs) > 0
}
