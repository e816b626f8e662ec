package lex

import (
	"math/bits"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// Nearly all traces of a log are only counted. This file unmarks such a one if it is printed just as the JVM does,
// and so many of a logger's lines follow that it must have ended. The ordered step then passes over it,
// unless something that is open there makes it read the header.

// An ordinary is a trace that may be of that kind, as far as its lines have been seen.
type ordinary struct {
	header        dialect.Header // of its latest stack
	frames, outer int            // of that stack, and of the one before
	shared        bool           // the stack has had its `... N more`
	over          bool           // a line that is not the trace's has come
	strays        int
}

// unmarkOrdinary reports whether the line at an entry starts such a trace.
func (b *Block) unmarkOrdinary(first int, line []byte) bool {
	h, named := dialect.FindHeader(line)
	if !named {
		return false
	}
	// Below a header that awaits its frames the ordered step reads every line, and is faster with runs.
	awaited := first < b.awaitedUntil
	if b.awaitedUntil = first + token.LongestMessage; awaited || h.Caption != dialect.NoCaption || !mayBeOrdinary(h) || !isBarePrefix(h.Before) {
		return false
	}
	before := len(b.counted)
	b.counted = append(b.counted, int32(first))
	// The next block may look back at the last lines of this one, and knows nothing of their flags.
	if !b.readOrdinary(first, h) || !b.has(int(b.counted[len(b.counted)-1])+token.PrefixedContext) {
		b.counted = b.counted[:before]
		return false
	}
	b.awaitedUntil = 0
	b.Ordinary[first], b.Prefixed = b.counted[before:], b.Prefixed || len(h.Before) > 0
	for _, i := range b.Ordinary[first] {
		b.Index[i].Marked, b.Index[i].Counted = false, true
	}
	return true
}

// MarkAgain reports whether an entry is the header of an ordinary trace, and if so has all of that read after all.
func (b *Block) MarkAgain(first int) bool {
	if !b.Index[first].Counted {
		return false
	}
	entries, found := b.Ordinary[first]
	for _, i := range entries {
		b.Index[i].Marked, b.Index[i].Counted = true, false
	}
	delete(b.Ordinary, first)
	return found
}

// isBarePrefix also refuses indentation: runs could pass for the lines of other sources, and they renumber the entries.
func isBarePrefix(before []byte) bool {
	return carrier.HasNone(before) && !text.Has(before, '(') && text.Indent(before) == 0
}

// mayBeOrdinary also spares the search through an overflow.
func mayBeOrdinary(h dialect.Header) bool {
	return h.Sure && h.Folded == 0 && !text.HasSuffix(h.Type, "StackOverflowError")
}

// readOrdinary reports whether the trace is seen to end, and all its lines are as they should be. It adds them to those counted.
func (b *Block) readOrdinary(first int, h dialect.Header) bool {
	const longestPause, silence = token.Silence / 2, token.Silence * 5 / 2 // well before and well after a trace ends
	o, source, last := ordinary{header: h}, b.prefixes.Of(h.Before), first
	for from, to := first+1, 0; from-last < silence; from = to {
		if !b.has(from) {
			return false
		}
		to = min(from+vector.MostSorted, len(b.Index))
		for maybe, own := source.Sort(b.Data, b.Index[from-1:to]); maybe != 0; maybe &= maybe - 1 {
			k := bits.TrailingZeros64(maybe)
			if own>>k&1 == 0 || from+k-last > longestPause {
				return false
			}
			last = from + k
			if !o.takeFrame(b.Line(last), source.Length) && !b.takeText(&o, last, source.Length) {
				return false
			}
			if !o.over {
				b.counted = append(b.counted, int32(last))
			} else if o.strays > token.Patience {
				return o.endStack(b.Wants)
			}
		}
	}
	return o.endStack(b.Wants)
}

// takeFrame reports whether a line is an indented plain frame that goes on with the stack.
func (o *ordinary) takeFrame(line []byte, prefixLength int) bool {
	at := text.Skip(line, prefixLength, text.IsSpace)
	if o.shared || o.over || at == prefixLength || !dialect.IsPlain(run.AfterAt(line, at)) {
		return false
	}
	o.frames++
	return true
}

// takeText takes a line of the source that is no such frame, and reports whether the trace may still be ordinary.
func (b *Block) takeText(o *ordinary, i, prefixLength int) bool {
	line := text.TrimReturn(b.Line(i))
	if !o.over && o.takeShared(line[min(prefixLength, len(line)):]) {
		return true
	}
	marked := b.Index[i].Marked && isTelling(line)
	if before := len(b.Tokens); marked {
		line = b.addTokens(i)
		b.Tokens = b.Tokens[:before]
	}
	if line == nil || len(line) < prefixLength {
		return false
	}
	body := line[prefixLength:]
	if !marked || o.over || !text.HasPrefix(body, "Caused by: ") {
		return o.takeStray(body, marked)
	}
	h, _ := dialect.ParseCaption(body)
	if !mayBeOrdinary(h) || !o.endStack(b.Wants) {
		return false
	}
	*o = ordinary{header: h, outer: o.frames}
	return true
}

func (o *ordinary) takeShared(body []byte) bool {
	m, found := dialect.ParsePrintedMarker(body)
	if !found || m.Kind != dialect.Shared || m.Frames == 0 || m.Frames > o.outer || o.shared {
		return false
	}
	o.frames, o.shared = o.frames+m.Frames, true
	return true
}

// takeStray reports whether a line is blank, or a logger's that names no throwable.
func (o *ordinary) takeStray(body []byte, marked bool) bool {
	if o.over = true; text.IsBlank(body) {
		return true
	}
	o.strays++
	if !marked && prefix.StartsWithTime(body) {
		return true
	}
	_, caption := dialect.ParseCaption(body)
	return prefix.IsLogged(body) && !text.HasAnyPrefix(text.TrimLeft(body), "{", "at ") && !caption && !dialect.IsHeader(body)
}

// endStack reports whether the latest stack has frames, and is not wanted.
func (o *ordinary) endStack(wants trace.Wants) bool {
	return o.frames > 0 && o.frames <= trace.MaxFrames && !wants(string(o.header.Type), string(o.header.Message), o.frames)
}
