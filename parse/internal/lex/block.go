package lex

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// A Mark is some entries of a block's index that must be read.
type Mark struct {
	From, To int
	// Tokens counts those of the block's that stand for the entry. Where there are none, it is left to the ordered step:
	// a carrier joins the line with others, or the entries hold scattered frames.
	Tokens int
	Above  int // how many lines above it may matter, while no trace is open
	// HoldsTrace says that the first line is a record with a whole trace, which needs no line above it.
	HoldsTrace bool
}

// A Block is a stretch of the input, with its whole lines indexed. Spans count from its start, and lines from the mark's first.
type Block struct {
	Index     []vector.Line // as in token.Lines
	Marks     []Mark        // the last is empty, and stands at the end
	Tokens    []token.Token
	Scattered []token.Scattered
	Ordinary  [][]int32   // the entries of each trace that is only counted
	Wants     trace.Wants // nil wants every trace

	data   []byte
	paired bool // one of the latest entries may be
	lexer  *Lexer
	finder run.Finder
	runs   []run.Run

	followers []*follower // the first of all
	all       [mostFollowers]*follower
	prefixes  prefix.Known
	seen      []plainFrame // by hash

	ordinary ordinary
	unmarked []int32 // holds those of Ordinary
	named    int     // the entry below the latest header that no frames have followed, or 0

	tested   struct{ from, to int } // the entries that findQuiet was given last
	belowRun int                    // the entry below the latest run
}

// endingLines is how many lines end a trace: an elision, and the strays.
const endingLines = token.Patience + 2

// Lex replaces all that the block holds.
func (b *Block) Lex(data []byte) {
	b.reset(data)
	if head := bytes.IndexByte(data, '\n') + 1; head > 0 {
		b.Index = append(b.Index, vector.Line{End: int32(head)})
	}
	for next := 1; next <= len(b.Index); next = len(b.Index) {
		if len(b.followers) > 0 {
			b.stopFollowers(next)
		}
		if !b.indexMore() {
			break
		}
		if b.paired || len(b.followers) > 0 {
			b.markAll(next)
		}
		if next < b.belowRun+endingLines {
			b.findQuiet(b.belowRun, min(b.belowRun+endingLines, len(b.Index)))
		}
	}
	b.lookFarBack(len(b.Index))
	for len(b.followers) > 0 {
		b.stopFollower(0, len(b.Index))
	}
	b.Marks, b.data = append(b.Marks, Mark{From: len(b.Index), To: len(b.Index), Above: token.PrefixedContext}), nil
}

func (b *Block) reset(data []byte) {
	if b.lexer == nil {
		b.lexer = New(func(t *token.Token) { b.Tokens = append(b.Tokens, *t) })
		b.lexer.Apart, b.lexer.Runs = true, true
	}
	b.lexer.Reset()
	const usualLine = 128
	b.Index = slices.Grow(b.Index[:0], len(data)/usualLine)
	b.Marks, b.Tokens, b.Scattered, b.followers = b.Marks[:0], b.Tokens[:0], b.Scattered[:0], nil
	b.data, b.tested.from, b.tested.to, b.belowRun, b.named = data, 0, 0, 0, 0
	b.Ordinary, b.unmarked = b.Ordinary[:0], b.unmarked[:0]
	for _, f := range b.all {
		if f != nil {
			f.frames = f.frames[:0]
		}
	}
}

// indexMore indexes some more lines, and reports whether there were any.
func (b *Block) indexMore() bool {
	count := len(b.Index)
	start := int(b.Index[count-1].End)
	if b.Index, b.paired = pairs.AppendLines(b.Index, b.data, start); len(b.Index) == count {
		line, _, ended := bytes.Cut(b.data[start:], []byte("\n"))
		if !ended {
			return false
		}
		b.Index, b.paired = append(b.Index, vector.Line{End: int32(start + len(line) + 1), Paired: Marks(line)}), true
	}
	b.compare(count)
	return true
}

// markAll looks at the entries from one on that passed the filter's first test, or may be a follower's.
func (b *Block) markAll(from int) {
	for i := nextFlagged(b.Index, from); i < len(b.Index); i = nextFlagged(b.Index, i+1) {
		if b.Index[i].Paired && b.followFrame(i) {
			b.leave(i)
			b.named = 0
		} else if b.mark(i) {
			return
		}
	}
}

func nextFlagged(index []vector.Line, i int) int {
	for uint(i) < uint(len(index)) && !index[i].Paired && !index[i].Alone {
		i++
	}
	return i
}

// mark lexes a line if it passes the second test. It reports whether runs took the place of the entries after it.
func (b *Block) mark(i int) bool {
	entry := &b.Index[i]
	start, end := int(b.Index[i-1].End), int(entry.End)
	line, reach := b.data[start:end-1], b.reach()
	entry.Owner, entry.Paired = 0, entry.Paired && isTelling(line)
	if entry.Alone {
		reach = b.followText(line, i, entry.Paired)
	}
	if !entry.Paired {
		if entry.Alone {
			b.findQuiet(i-reach, i+1)
		}
		return false
	}
	before := len(b.Tokens)
	h, named := dialect.FindHeader(b.lexAlone(line, trace.Span{Start: int64(start), End: int64(end)}))
	if named && b.countsTrace(i, h) {
		b.Tokens = b.Tokens[:before]
		return false
	}
	own := b.Tokens[before:]
	b.addMark(i, len(own), reach)
	if named && len(h.Before) > 0 || len(own) == 1 && own[0].IsPrefixedFrame() {
		b.lookFarBack(i)
	}
	if _, plain := run.LineFeeds.Next(b.data[start:end]); plain == 0 {
		return false
	}
	b.markRuns(i)
	return len(b.runs) > 0
}

// lexAlone adds the tokens of a marked line, unless a carrier joins it with others. If it is just a line of text, that is returned too.
func (b *Block) lexAlone(line []byte, span trace.Span) (lone []byte) {
	before := len(b.Tokens)
	b.lexer.NeedsOrder = false
	if b.lexer.Line(line, span, true); b.lexer.NeedsOrder {
		b.Tokens = b.Tokens[:before]
	}
	if own := b.Tokens[before:]; len(own) == 1 && own[0].Kind == token.Text && own[0].Depth == 0 {
		return own[0].Text
	}
	return nil
}

// addMark marks an entry with the tokens that it gave.
func (b *Block) addMark(i, tokens, reach int) {
	b.Index[i].Alone = true
	holdsTrace, above := carrier.HoldsTrace(b.data[b.Index[i-1].End:b.Index[i].End]), 0
	if !holdsTrace {
		above = token.Context
		b.findQuiet(i-reach, i)
	}
	if tokens == 0 {
		b.leave(i)
	} else {
		b.Marks = append(b.Marks, Mark{i, i + 1, tokens, above, holdsTrace})
	}
}

// leave marks an entry for the ordered step, in one mark with those shortly before it.
func (b *Block) leave(i int) {
	if last := len(b.Marks) - 1; last >= 0 && b.Marks[last].Tokens == 0 && i-b.Marks[last].To <= token.Context {
		b.Marks[last].To = i + 1
	} else {
		b.Marks = append(b.Marks, Mark{From: i, To: i + 1, Above: token.Context})
	}
}

// markRuns marks the plain frames below entry i.
func (b *Block) markRuns(i int) {
	whole := token.Token{Text: b.data, Raw: true}
	b.runs, _ = b.finder.Append(b.runs[:0], b.data, int(b.Index[i].End), run.LineFeeds)
	for _, r := range b.runs {
		i++
		b.Index = append(b.Index[:i], vector.Line{End: int32(r.End), Paired: true, Alone: true})
		b.Tokens = append(b.Tokens, whole.RunOf(r, run.LineFeeds))
		b.Marks = append(b.Marks, Mark{From: i, To: i + 1, Tokens: 1})
	}
	b.belowRun, b.named = i+1, 0
}
