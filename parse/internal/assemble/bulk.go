package assemble

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// Nearly all lines leave every machine in its state: one more plain frame, or an unmarked line of no open source.
// This file takes those in bulk, by what the lexer has found and without touching their text. Any other goes to the machines by itself.

// A supply is scattered frames that have been reached, less those that have been read.
type supply struct {
	*token.Scattered
	source *source // nil unless they would only lengthen its stack
}

// TakeLines takes the first of the lines [from, to), as far as they move no machine, and returns the place of the next.
func (a *Assembler) TakeLines(b *token.Lines, from, to int) int {
	l := a.top
	a.Advance(b.Base + from)
	if b.Index[from].Alone || a.exceptions.Busy() || l.fragment.IsOpen() || len(l.sources.all) > fewSources {
		return from
	}
	if l.last != nil && l.last.name.key == "" && b.Index[from].Owner == 0 { // a source without a key owns every line
		return from
	}
	next := from
	for end := from; next == end && next < to; {
		a.Advance(b.Base + next)
		end = min(to, next+sweepLines-(b.Base+next)%sweepLines)
		next = l.addFrames(b, next, l.firstAlone(b, next, end))
	}
	if next > from {
		l.recall(b, from, next)
		a.line, l.adjacent = b.Base+next-1, b.Index[next-1].Owner > 0
	}
	return next
}

// firstAlone returns the place of the first of some lines that may move a machine.
func (l *log) firstAlone(b *token.Lines, from, to int) int {
	to, followed := l.findSupplies(b, from, to)
	passes := followed && l.history.held == 0 && l.awaited.Object == "" && (l.last == nil || !l.last.prefixVaries)
	skips := passes && len(l.sources.all) > 0 // else any line may open a trace
	for i, entry := range b.Index[from:to] {
		if entry.Alone || !skips && entry.Owner == 0 && (!passes || entry.Known == token.Unknown) {
			return from + i
		}
	}
	return to
}

// findSupplies finds the sources of the frames among some lines, and returns the place of the first frame that may move a machine.
// It also reports whether the lexer has followed every open source so far.
func (l *log) findSupplies(b *token.Lines, from, to int) (end int, followed bool) {
	for ; len(b.Scattered) > 0 && b.Scattered[0].From < from; b.Scattered = b.Scattered[1:] {
		l.supplies = append(l.supplies, supply{Scattered: &b.Scattered[0]})
	}
	l.supplies = slices.DeleteFunc(l.supplies, func(s supply) bool { return s.To <= from })
	count := 0
	for i := range l.supplies {
		s := &l.supplies[i]
		s.Frames, s.source = s.Frames[countAbove(s.Frames, from):], nil
		src := l.sources.named(name{key: s.Key})
		if src != nil && src.prefix.Opener == s.Opener {
			count, to = count+1, min(to, s.To)
		}
		if src != nil && src.takesPlain(sweepLines) && src.Stack().Role != trace.Bare {
			s.source = src
		} else if len(s.Frames) > 0 {
			to = min(to, int(s.Frames[0].Line))
		}
	}
	return to, count == len(l.sources.all)
}

// countAbove counts the frames above a line.
func countAbove(frames []trace.Place, line int) (count int) {
	for count < len(frames) && int(frames[count].Line) < line {
		count++
	}
	return count
}

// addFrames adds the frames among some lines to the stacks of their sources, and returns to.
func (l *log) addFrames(b *token.Lines, from, to int) int {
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

// recall remembers the last of some lines, as far up as a later one may look back.
func (l *log) recall(b *token.Lines, from, to int) {
	first := to
	for first > from && b.Index[first-1].Known != token.Unknown {
		first--
	}
	for i := first; i < to; i++ {
		if b.Index[i].Owner == 0 && b.Index[i].Known == token.QuietLine {
			line, span := b.At(i)
			l.history.push(line, span, span.Line)
		}
	}
	l.trimHistory()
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
