package assemble

import (
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// Nearly all lines leave every machine in its state: one more plain frame, or an unmarked line of no open source.
// This file takes those in bulk. Any other goes to the machines by itself.

// Lines are the whole lines of a block, which are known by their places in its index.
type Lines struct {
	Data   []byte
	Index  []vector.Line
	Offset int64 // of Data in the input
	Base   int   // added to the place of a line, it gives its number
	Lex    func(line []byte, span trace.Span, marked bool)
}

func (b *Lines) at(i int) ([]byte, trace.Span) {
	start, end := b.Index[i-1].End, b.Index[i].End
	return b.Data[start : end-1], trace.Span{Line: b.Base + i, Start: b.Offset + int64(start), End: b.Offset + int64(end)}
}

// TakeLines takes the first of the lines [from, to), as far as they move no machine, and returns the place of the next.
func (a *Assembler) TakeLines(b *Lines, from, to int) int {
	l := a.top
	a.Advance(b.Base + from)
	if a.exceptions.Busy() || l.fragment.IsOpen() || len(l.sources.all) > fewSources {
		return from
	}
	if l.last != nil && l.last.name.key == "" && b.Index[from].Frame == 0 { // a source without a key owns every line
		return from
	}
	if len(l.sources.all) == 0 { // any line may open a trace, so none is passed over
		to = min(to, from+token.Context)
	}
	next := from
	for end := from; next == end && next < to; {
		a.Advance(b.Base + next)
		end = min(to, next+sweepLines-(b.Base+next)%sweepLines)
		next = l.addFrames(b, next, l.claimFrames(b, next, end))
	}
	if next > from {
		l.recall(b, l.firstWanted(b, from, next), next)
		a.line, l.adjacent = b.Base+next-1, b.Index[next-1].Frame > 0 || l.adjacent && a.line == b.Base+next-1
	}
	return next
}

// owner is how an index names the source.
func (s *source) owner() uint8 { return uint8(s.index + 1) }

// claimFrames gives each of some frames its owner, and returns the place of the first line that may move a machine.
func (l *log) claimFrames(b *Lines, from, to int) int {
	var ready [fewSources + 1]bool // by owner
	open := len(l.sources.all) > 0
	for _, src := range l.sources.all {
		if src.name.stream != 0 { // its lines are inside carriers
			return from
		}
		to = from + src.prefix.Claim(b.Data, b.Index[from-1:to], src.owner())
		ready[src.owner()] = to > from && src.takesPlain(sweepLines) && src.Stack().Role != trace.Bare
	}
	passes := l.history.held == 0 && l.awaited.Object == "" && (l.last == nil || !l.last.prefixVaries)
	for i, entry := range b.Index[from:to] {
		if entry.Frame == 0 {
			if !passes || entry.Paired || open && dialect.MayBeChatty(text.TrimReturn(b.Data[:entry.End-1])) {
				return from + i
			}
		} else if !ready[entry.Owner] && !ready[l.claimByKey(b, from+i)] {
			return from + i
		}
	}
	return to
}

// claimByKey finds the owner of a frame whose prefix only has the same words, as where times vary in length.
func (l *log) claimByKey(b *Lines, i int) uint8 {
	entry := &b.Index[i]
	line, _ := b.at(i)
	if src := l.sources.withPrefix(0, line[:int(entry.Frame)-len("at ")]); src != nil && isPlain(line) {
		entry.Owner = src.owner()
	}
	return entry.Owner
}

// addFrames adds the frames among some lines to the stacks of their owners, and returns to.
func (l *log) addFrames(b *Lines, from, to int) int {
	for _, src := range l.sources.all {
		count, last := src.Scattered(b.Data, b.Index[from-1:to], src.owner(), trace.Span{Line: b.Base + from - 1, Start: b.Offset})
		if count == 0 {
			continue
		}
		src.streak, src.lastLine, src.prefixVaries = src.streak+count, last, false
		if l.last == nil || last > l.last.lastLine || l.last.lastLine < b.Base+from {
			l.last = src
		}
		l.lend(src)
	}
	return to
}

// firstWanted returns the first of the lines [from, to) that a later line may look back to, as the lexer would skip the others.
func (l *log) firstWanted(b *Lines, from, to int) int {
	const near = 4 // as far as a line looks among those of other sources
	reach := token.Context * (1 + len(l.sources.all))
	if len(l.sources.all) == 0 || to-from <= 2*near { // reading so few is quicker than finding out
		return from
	}
	first := min(to, len(b.Index)-reach)
	for i := to; i < min(len(b.Index), to+reach) && i-reach < first; i++ {
		if !b.Index[i].Paired {
			continue
		}
		line, _ := b.at(i)
		first = min(first, i-near)
		if owner, _ := l.sources.compare(0, line); owner == nil {
			first = i - reach
		}
	}
	return max(from, first)
}

// isPlain reports whether the lexer would find no carrier in a line, and a plain frame.
func isPlain(line []byte) bool {
	start := dialect.PlainStart(text.TrimReturn(line))
	return start > 0 && carrier.HasNone(line[:start])
}

// recall reads those of some lines that are no frames. Most need no lexer, until one has left it in the middle of a record.
func (l *log) recall(b *Lines, from, to int) {
	lexing, bare := false, from < to && carrier.HasNone(b.Data[b.Index[from-1].End:b.Index[to-1].End])
	for i := from; i < to; i++ {
		if b.Index[i].Frame > 0 {
			continue
		}
		line, span := b.at(i)
		// What starts with a space, an `a` or an `=` may be part of a frame or of a mail.
		lexing = lexing || !token.IsQuiet(line) || line[0] == 'a' || line[0] == '=' || text.IsSpace(line[0]) ||
			!bare && !carrier.HasNone(line) || l.history.bytes+len(line) > maxHistoryBytes
		if lexing {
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
