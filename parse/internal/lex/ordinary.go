package lex

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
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
	prefix *prefix.Prefix
	index  []vector.Line // a copy from its header on, since the flags in the block's are the followers'
	first  int           // the entry of its header
	last   int           // that of the latest line of its source
	lines  []int32       // those of all its lines

	header        dialect.Header // of its latest stack
	frames, outer int            // of that stack, and of the one before
	shared        bool           // the stack has had its `... N more`
	over          bool           // a line that is not the trace's has come
	strays        int
}

// countsTrace reports whether a header starts a trace that is only counted. It does not try where
// the ordered step will be reading every line, since that would then have no runs to go by.
func (b *Block) countsTrace(i int, h dialect.Header) bool {
	busy := b.Index[i].Alone || b.named > 0 && i < b.named+token.LongestMessage || i < b.belowRun+endingLines
	if b.Wants != nil && !busy && b.unmarkOrdinary(i, h) {
		return true
	}
	b.named = i + 1
	return false
}

// unmarkOrdinary reports whether the header at an entry starts such a trace.
func (b *Block) unmarkOrdinary(first int, h dialect.Header) bool {
	if h.Caption != dialect.NoCaption || !mayBeOrdinary(h) || !carrier.HasNone(h.Before) || text.Has(h.Before, '(') {
		return false
	}
	o := &b.ordinary
	*o = ordinary{prefix: b.prefixes.Of(h.Before), first: first, last: first, header: h, index: o.index[:0], lines: o.lines[:0]}
	o.index, o.lines = append(o.index, b.Index[first]), append(o.lines, int32(first))
	if !b.readOrdinary(o) || !o.endStack(b.Wants) {
		return false
	}
	for len(b.Index) <= int(o.lines[len(o.lines)-1])+token.PrefixedContext { // the next block may look back at so many of this one's lines
		if !b.indexMore() {
			return false
		}
	}
	// The first frame of a source that prints no prefix on its header would take this one.
	if next := first + 1; o.index[1].Owner == 0 && b.Index[next].Paired && b.Index[next].Owner == 0 {
		return false
	}
	for _, i := range o.lines {
		b.Index[i].Paired, b.Index[i].Known = false, token.OfOrdinary
	}
	b.unmarked = append(b.unmarked, o.lines...)
	b.Ordinary = append(b.Ordinary, b.unmarked[len(b.unmarked)-len(o.lines):])
	return true
}

// mayBeOrdinary also spares the search through an overflow.
func mayBeOrdinary(h dialect.Header) bool {
	return h.Sure && h.Folded == 0 && !text.HasSuffix(h.Type, "StackOverflowError")
}

// readOrdinary reports whether the trace is seen to end, and all its lines are as they should be.
func (b *Block) readOrdinary(o *ordinary) bool {
	const silence = longestPause + longestPause/4 // after which any trace has ended
	for i := o.first + 1; o.strays <= token.Patience && i-o.last < silence; {
		if i == o.first+len(o.index) && !b.claimMore(o, i) {
			return false
		}
		if i = o.takeFrames(b.data, i); i == o.first+len(o.index) {
			continue
		}
		if o.index[i-o.first].Owner == 0 || i-o.last > longestPause/4 || !b.takeText(o, i) {
			return false
		}
		i, o.last = i+1, i
	}
	return true
}

// claimMore compares some lines from one on with the trace's prefix, if there are any.
func (b *Block) claimMore(o *ordinary, from int) bool {
	const most = 64
	if from == len(b.Index) && !b.indexMore() {
		return false
	}
	o.index = append(o.index, b.Index[from:min(from+most, len(b.Index))]...)
	added := o.index[from-o.first:]
	for i := range added {
		added[i] = vector.Line{End: added[i].End}
	}
	o.prefix.Claim(b.data, o.index[from-o.first-1:], 1)
	return true
}

// takeFrames takes the plain frames from an entry on, and returns the next that may be of the source.
func (o *ordinary) takeFrames(data []byte, from int) int {
	index := o.index
	k := nextFlagged(index, from-o.first)
	for ; k < len(index) && index[k].Owner > 0 && !o.shared && !o.over && o.first+k-o.last <= longestPause/4; k = nextFlagged(index, k+1) {
		body := text.TrimReturn(data[int(index[k-1].End)+o.prefix.Length : index[k].End-1])
		at := text.Skip(body, 0, text.IsSpace)
		if at == 0 || !text.HasPrefix(body[at:], "at ") {
			break
		}
		if frame := body[at+len("at "):]; !dialect.IsPlain(frame, bytes.IndexByte(frame, ')')) {
			break
		}
		o.lines, o.last, o.frames = append(o.lines, int32(o.first+k)), o.first+k, o.frames+1
	}
	return o.first + k
}

// takeText takes a line of the source that is no such frame, and reports whether the trace may still be ordinary.
func (b *Block) takeText(o *ordinary, i int) bool {
	line := text.TrimReturn(b.data[b.Index[i-1].End : b.Index[i].End-1])
	if !o.over && o.takeShared(line[min(o.prefix.Length, len(line)):]) {
		o.lines = append(o.lines, int32(i))
		return true
	}
	marked := b.Index[i].Paired && isTelling(line)
	if before := len(b.Tokens); marked {
		line = b.lexAlone(line, trace.Span{})
		b.Tokens = b.Tokens[:before]
	}
	if line == nil || len(line) < o.prefix.Length {
		return false
	}
	body := line[o.prefix.Length:]
	if !marked || o.over || !text.HasPrefix(body, "Caused by: ") {
		return o.takeStray(body, marked)
	}
	h, _ := dialect.ParseCaption(body)
	if !mayBeOrdinary(h) || !o.endStack(b.Wants) {
		return false
	}
	o.lines, o.header, o.frames, o.outer, o.shared = append(o.lines, int32(i)), h, 0, o.frames, false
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

// MarkAgain reports whether an entry is the header of an ordinary trace, and if so has all of that read after all.
func (b *Block) MarkAgain(entry int) bool {
	at, found := slices.BinarySearchFunc(b.Ordinary, entry, func(lines []int32, entry int) int { return int(lines[0]) - entry })
	if found {
		for _, i := range b.Ordinary[at] {
			b.Index[i].Paired, b.Index[i].Alone, b.Index[i].Known = true, true, token.Unknown
		}
		b.Ordinary = slices.Delete(b.Ordinary, at, at+1)
	}
	return found
}
