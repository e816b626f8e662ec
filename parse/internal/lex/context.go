package lex

import (
	"github.com/whyloop/whyloop/parse/internal/carrier"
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

// lookFarBack has the lines read that a trace behind a prefix may look back to from an entry.
func (b *Block) lookFarBack(i int) {
	first := i - max(b.reach(), token.PrefixedContext)
	b.findQuiet(first, i)
	for m := len(b.Marks) - 1; m >= 0 && b.Marks[m].To > first && !b.Marks[m].HoldsTrace; m-- {
		b.Marks[m].Above = max(b.Marks[m].Above, b.Marks[m].From-first)
	}
}

// findQuiet is given the lines that the ordered step must look at. It finds those that need no lexer, and leaves the others to be read alone.
func (b *Block) findQuiet(from, to int) {
	if from = max(from, 1); from < b.tested.from || from > b.tested.to {
		b.tested.from, b.tested.to = from, from
	}
	if from, b.tested.to = b.tested.to, max(to, b.tested.to); from >= to {
		return
	}
	const mostAtOnce = 16 << 10 // more would be frames, or a run
	all := b.data[b.Index[from-1].End:b.Index[to-1].End]
	bare := len(all) <= mostAtOnce && carrier.HasNone(all)
	for i := from; i < to; i++ {
		entry, line := &b.Index[i], b.data[b.Index[i-1].End:b.Index[i].End-1]
		// What starts with a space, an `a` or an `=` may be part of a frame or of a mail.
		if entry.Known == token.Unknown && (entry.Owner > 0 || !entry.Paired && token.IsQuiet(line) &&
			line[0] != 'a' && line[0] != '=' && !text.IsSpace(line[0]) && (bare || carrier.HasNone(line))) {
			entry.Known = token.QuietLine
		}
		entry.Alone = entry.Alone || entry.Known == token.Unknown
	}
}
