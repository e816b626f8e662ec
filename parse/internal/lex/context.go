package lex

import (
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// This file finds the unmarked lines around a trace that the ordered step will look at, while they are still in the core's cache.

// reach is how many lines the start of a trace may look back. That grows with each open trace, such as that of a recent run.
func (b *Block) reach() int {
	if len(b.followers) > 0 && b.belowRun > max(0, len(b.Index)-longestPause) {
		return token.Context * (2 + len(b.followers))
	}
	return token.Context * (1 + len(b.followers))
}

// findQuiet is given the lines that the ordered step must look at. It finds those that need no lexer, and leaves the others to be read alone.
func (b *Block) findQuiet(from, to int) {
	if from = max(from, 1); from < b.tested.from || from > b.tested.to {
		b.tested.from, b.tested.to = from, from
	}
	if from, b.tested.to = b.tested.to, max(to, b.tested.to); from >= to {
		return
	}
	const mostAtOnce = 4096 // more would be frames, or a run
	all := b.data[b.Index[from-1].End:b.Index[to-1].End]
	bare := len(all) <= mostAtOnce && carrier.HasNone(all)
	for i := from; i < to; i++ {
		entry, line := &b.Index[i], b.data[b.Index[i-1].End:b.Index[i].End-1]
		// What starts with a space, an `a` or an `=` may be part of a frame or of a mail.
		entry.Quiet = entry.Quiet || entry.Owner > 0 || !entry.Paired && token.IsQuiet(line) &&
			line[0] != 'a' && line[0] != '=' && !text.IsSpace(line[0]) && (bare || carrier.HasNone(line))
		entry.Alone = entry.Alone || !entry.Quiet
	}
}

// isLoggedHeader reports whether a line starts with a throwable, has a logger's line above it, and has a frame below it that lacks a prefix.
// That trace looks no further back than its log message, and leaves no line above for another.
func (b *Block) isLoggedHeader(i int) bool {
	if i < 2 || len(b.followers) > 0 || b.Index[i-1].Paired || !text.HasPrefix(b.data[b.Index[i].End:], "\tat ") {
		return false
	}
	above, line := b.data[b.Index[i-2].End:b.Index[i-1].End], b.data[b.Index[i-1].End:b.Index[i].End-1]
	if _, plain := run.LineFeeds.Next(b.data[b.Index[i].End:]); plain == 0 || !prefix.StartsWithTime(above) || text.Contains(above, dialect.FoldNote) {
		return false
	}
	b.findQuiet(i-1, i)
	h, named := dialect.FindHeader(line)
	return named && len(h.Before) == 0 && h.Caption == dialect.NoCaption && h.Thread == nil && b.Index[i-1].Quiet
}
