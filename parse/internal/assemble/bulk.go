package assemble

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// Nearly all lines leave every machine in its state: one more plain frame, or an unmarked line of no open source.
// This file takes those in bulk, by what the lexer has found and without touching their text. Any other goes to the machines by itself.

// Lines are the whole lines of a block, which are known by their places in its index.
type Lines struct {
	Data      []byte
	Index     []vector.Line
	Scattered []token.Scattered // less those that have been reached
	Offset    int64             // of Data in the input
	Base      int               // added to the place of a line, it gives its number
	Lex       func(line []byte, span trace.Span, marked bool)

	fetched int
}

// Prefetch asks for the text that the machines will look at around a line. It has left the cache since it was lexed.
func (b *Lines) Prefetch(from, line int) {
	const ahead = 24
	if line+ahead/2 < b.fetched {
		return
	}
	from, b.fetched = max(from, b.fetched), min(line+ahead, len(b.Index))
	for i := from; i < b.fetched; i++ {
		if entry, start := b.Index[i], b.Index[i-1].End; entry.Alone || entry.Quiet {
			vector.Prefetch(b.Data[start:min(entry.End, start+192)])
		}
	}
}

// At returns a line without its line feed.
func (b *Lines) At(i int) ([]byte, trace.Span) {
	start, end := b.Index[i-1].End, b.Index[i].End
	return b.Data[start : end-1], trace.Span{Line: b.Base + i, Start: b.Offset + int64(start), End: b.Offset + int64(end)}
}

// A supply is scattered frames that have been reached, less those that have been read.
type supply struct {
	*token.Scattered
	source *source // nil unless they would only lengthen its stack
}

// TakeLines takes the first of the lines [from, to), as far as they move no machine, and returns the place of the next.
func (a *Assembler) TakeLines(b *Lines, from, to int) int {
	l := a.top
	a.Advance(b.Base + from)
	if b.Index[from].Alone || a.exceptions.Busy() || l.fragment.IsOpen() || len(l.sources.all) > fewSources {
		return from
	}
	if l.last != nil && l.last.name.key == "" && b.Index[from].Owner == 0 { // a source without a key owns every line
		return from
	}
	if len(l.sources.all) == 0 { // any line may open a trace, so none is passed over
		to = min(to, from+token.Context)
	}
	next := from
	for end := from; next == end && next < to; {
		a.Advance(b.Base + next)
		end = min(to, next+sweepLines-(b.Base+next)%sweepLines)
		next = l.addFrames(b, next, l.firstAlone(b, next, l.findSupplies(b, next, end)))
	}
	if next > from {
		first := l.firstWanted(b, from, next)
		b.Prefetch(first, next)
		l.recall(b, first, next)
		a.line, l.adjacent = b.Base+next-1, b.Index[next-1].Owner > 0 || l.adjacent && a.line == b.Base+next-1
	}
	return next
}

// findSupplies finds the sources of the frames among some lines, and returns the place of the first frame that may move a machine.
func (l *log) findSupplies(b *Lines, from, to int) int {
	for ; len(b.Scattered) > 0 && b.Scattered[0].From < from; b.Scattered = b.Scattered[1:] {
		l.supplies = append(l.supplies, supply{Scattered: &b.Scattered[0]})
	}
	l.supplies = slices.DeleteFunc(l.supplies, func(s supply) bool { return s.To <= from })
	for i := range l.supplies {
		s := &l.supplies[i]
		s.Frames, s.source = s.Frames[countAbove(s.Frames, from):], nil
		src := l.sources.named(name{key: s.Key})
		if src != nil && src.prefix.Opener == s.Opener {
			src.compared = max(src.compared, b.Offset+int64(b.Index[s.To-1].End))
		}
		if src != nil && src.takesPlain(sweepLines) && src.Stack().Role != trace.Bare {
			s.source = src
		} else if len(s.Frames) > 0 {
			to = min(to, int(s.Frames[0].Line))
		}
	}
	return to
}

// countAbove counts the frames above a line.
func countAbove(frames []trace.Place, line int) int {
	if len(frames) == 0 || int(frames[0].Line) >= line {
		return 0
	}
	count, _ := slices.BinarySearchFunc(frames, line, func(p trace.Place, line int) int { return int(p.Line) - line })
	return count
}

// firstAlone returns the place of the first of some lines that must be read by itself.
func (l *log) firstAlone(b *Lines, from, to int) int {
	passes := l.history.held == 0 && l.awaited.Object == "" && (l.last == nil || !l.last.prefixVaries)
	to = from + countUntilAlone(b.Index[from:to], passes)
	for _, src := range l.sources.all {
		if src.name.stream != 0 { // its lines are inside carriers
			return from
		}
		if end := b.Offset + int64(b.Index[to-1].End); src.compared < end { // the lexer has seen no frame of it lately
			src.prefix.Claim(b.Data, b.Index[from-1:to], 0)
			src.compared, to = end, from+countUntilAlone(b.Index[from:to], passes)
		}
	}
	return to
}

// countUntilAlone counts the first lines that need not be read alone. Unless others may be passed, those are only frames.
func countUntilAlone(lines []vector.Line, passes bool) int {
	for i := range lines {
		if lines[i].Alone || !passes && lines[i].Owner == 0 {
			return i
		}
	}
	return len(lines)
}

// addFrames adds the frames among some lines to the stacks of their sources, and returns to.
func (l *log) addFrames(b *Lines, from, to int) int {
	for _, s := range l.supplies {
		src, count := s.source, countAbove(s.Frames, to)
		if count == 0 {
			continue
		}
		src.Scattered(b.Data, s.Frames[:count], trace.Span{Line: b.Base, Start: b.Offset})
		src.streak, src.lastLine, src.prefixVaries = src.streak+count, b.Base+int(s.Frames[count-1].Line), false
		if l.last == nil || src.lastLine > l.last.lastLine || l.last.lastLine < b.Base+from {
			l.last = src
		}
		s.Frames = s.Frames[count:]
		l.lend(src)
	}
	return to
}

// firstWanted returns the first of the lines [from, to) that a later line may look back to, as the lexer would skip the others.
func (l *log) firstWanted(b *Lines, from, to int) int {
	reach := token.Context * (1 + len(l.sources.all))
	if len(l.sources.all) == 0 || to-from <= 2*token.Near { // reading so few is quicker than finding out
		return from
	}
	first := min(to, len(b.Index)-reach)
	supplied := !slices.ContainsFunc(l.supplies, func(s supply) bool { return s.source == nil && len(s.Frames) > 0 })
	for i := to; i < min(len(b.Index), to+reach) && i-reach < first; i++ {
		if entry := b.Index[i]; !entry.Paired || !entry.Alone && supplied {
			continue
		}
		line, _ := b.At(i)
		first = min(first, i-token.Near)
		if owner, _ := l.sources.compare(0, line); owner == nil {
			first = i - reach
		}
	}
	return max(from, first)
}

// recall reads those of some lines that are no frames. Most need no lexer, until one has left it in the middle of a record.
func (l *log) recall(b *Lines, from, to int) {
	lexing := false
	for i := from; i < to; i++ {
		if b.Index[i].Owner > 0 {
			continue
		}
		line, span := b.At(i)
		if lexing = lexing || !b.Index[i].Quiet || l.history.bytes+len(line) > maxHistoryBytes; lexing {
			l.line = span.Line
			b.Lex(line, span, false)
		} else {
			l.history.push(line, span, span.Line)
			l.adjacent = false
		}
	}
}

// takeRun takes plain frames at once where they simply go on from the line above, and otherwise one by one.
func (l *log) takeRun(t *token.Token) {
	src, count := l.last, int(t.Count)
	if l.adjacent && len(l.sources.all) == 1 && src.name == (name{stream: t.Stream}) && !l.exceptions.Busy() && src.takesRun(t) {
		src.Run(t.Text, count, int(t.Period), t.Breaks, t.Span)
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
