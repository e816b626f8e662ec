package assemble

import (
	"math/bits"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// Nearly all lines leave every machine in its state: an unmarked line of no open source, or one more plain frame.
// This file spares those the way through the machines.

// mostCompared counts sources. With more, working out a line's key is faster than comparing it with each.
const mostCompared = 16

// Sort compares some lines of an index, below its first, with the open sources. It returns a bit for each that must be read.
// The others would only be remembered. They may be passed over, and recalled if they prove to be within Reach.
func (a *Assembler) Sort(data []byte, index []vector.Line) (heeded uint64) {
	l, all := a.top, uint64(1)<<(len(index)-1)-1
	a.owners = a.owners[:0]
	if a.exceptions.Busy() || l.fragment.IsOpen() || len(l.sources.all) > mostCompared {
		return all
	}
	if l.waits() || l.last != nil && l.last.prefixVaries {
		heeded = all
	}
	for _, src := range l.sources.all {
		if src.name.key == "" || src.name.stream != 0 { // any line may be its own
			heeded = all
			continue
		}
		maybe, own := src.prefix.Sort(data, index)
		heeded, a.owners = heeded|maybe, append(a.owners, owner{src, own})
	}
	for k, entry := range index[1:] {
		if entry.Marked {
			heeded |= 1 << (k % vector.MostSorted)
		}
	}
	return heeded
}

// An owner is a source, with a bit for each of the sorted lines that has its prefix.
type owner struct {
	*source
	lines uint64
}

// TakePlain takes the first of the sorted lines that are heeded, as far as they are plain frames that only lengthen one stack.
// It returns the bits of the others. The index's first entry is the line of origin, and data starts at its offset.
func (a *Assembler) TakePlain(heeded uint64, data []byte, index []vector.Line, origin trace.Span) (left uint64) {
	a.Advance(origin.Line + 1 + bits.TrailingZeros64(heeded))
	for _, o := range a.owners {
		if !o.hasFirst(heeded) || !o.takesPlain(bits.OnesCount64(o.lines)) || o.Stack().Role == trace.Bare {
			continue
		}
		for left = heeded; o.hasFirst(left); left &= left - 1 {
			k := 1 + bits.TrailingZeros64(left)
			start, end := int64(index[k-1].End), int64(index[k].End)
			if !index[k].Marked || !o.takePlain(data[start:end-1], trace.Span{Line: origin.Line + k, Start: origin.Start + start, End: origin.Start + end}) {
				break
			}
		}
		if left != heeded {
			a.lend(o.source)
			a.top.last, a.top.adjacent = o.source, true
			return left
		}
	}
	return heeded
}

func (o owner) hasFirst(lines uint64) bool { return o.lines&lines&-lines != 0 }

// takePlain reports whether a line with the source's prefix was a plain frame.
func (s *source) takePlain(line []byte, span trace.Span) bool {
	frame := run.AfterAt(line, s.prefix.Length)
	if !s.Again(frame, span) {
		if !dialect.IsPlain(frame) {
			return false
		}
		s.Frame(frame, dialect.Printed, span)
	}
	s.streak, s.lastLine, s.prefixVaries = s.streak+1, span.Line, false
	return true
}

// Reach returns how many lines the next may look back, if it opens a source with or without a prefix.
func (a *Assembler) Reach(prefixed bool) int { return reach(prefixed, len(a.top.sources.all)+1) }

// Recall takes a quiet line that was passed over, and has no carrier.
func (a *Assembler) Recall(line []byte, span trace.Span) {
	l := a.top
	l.history.push(line, span, span.Line)
	l.trimHistory()
	l.adjacent = false
}

// RecallTaken stands for a line among those that needs no reading: a frame that has been taken, or part of a trace that is only counted.
func (a *Assembler) RecallTaken(frame bool) { a.top.adjacent = frame && a.top.last != nil }

// takeRun takes plain frames at once where they simply go on from the line above, and otherwise one by one.
func (l *log) takeRun(t *token.Token) {
	src, count := l.last, int(t.Count)
	if l.adjacent && len(l.sources.all) == 1 && src.name == (name{stream: t.Stream}) && !l.exceptions.Busy() && src.takesRun(t) {
		src.Run(t.Text, run.Run{Count: count, Period: int(t.Period), Lines: t.Lines}, t.Breaks, t.Span)
		l.lend(src)
		src.streak, src.lastLine = src.streak+count, t.Span.Line
		if t.Breaks == run.LineFeeds {
			src.lastLine += count - 1
			l.line = src.lastLine
		}
		return
	}
	for frame := range t.Frames() {
		if t.Breaks == run.LineFeeds && frame.Span.Line > l.line {
			l.Advance(frame.Span.Line)
		}
		l.Take(frame)
	}
}

// takesPlain reports whether so many plain frames would only lengthen the stack.
func (s *source) takesPlain(count int) bool {
	return s.streak > 0 && s.state == inFrames && !s.spaced && s.dialect == dialect.Printed && !s.full &&
		s.Len()+count <= trace.MaxFrames && s.Bytes() <= maxTraceBytes/2
}

// takesRun also makes sure that no frame ends the stack. Bare frames may hold a bottom, unless they repeat some that did not.
func (s *source) takesRun(t *token.Token) bool {
	return s.takesPlain(int(t.Count)) && s.streak >= int(t.Period) && (s.Stack().Role != trace.Bare || t.Period > 0 && !s.isAtBottom())
}
