package assemble

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A candidate is a remembered line of the source that a frame has just arrived from.
type candidate struct {
	*entry
	sequence int
	body     []byte
}

// candidates returns the source's lines that no trace has used, oldest first.
func (l *log) candidates(t *token.Token, src *source) []candidate {
	h, lines := &l.history, l.above[:0]
	for i := l.horizon(isPrefixed(t, src.name)); i < h.next; i++ {
		e := h.at(i)
		if e.used || e.owner != src.id && (src.state != unopened || !e.mayBeOf(src)) {
			continue
		}
		lines = append(lines, candidate{})
		c := &lines[len(lines)-1]
		if c.entry, c.sequence, c.body = e, i, e.text[e.body:]; e.owner != src.id {
			c.body = src.prefix.Strip(e.text)
		}
	}
	l.above = lines
	return lines
}

// lookBack reads the lines above a frame, a caption or a `... N more`, and starts whatever they announce.
func (l *log) lookBack(t *token.Token, src *source, at *arrival) {
	lines := l.candidates(t, src)
	first := firstDoubtful(lines, at)
	lines, doubtful := lines[:first], lines[first:]
	o := findOpening(lines, src.state == inMessage)
	if o.kind == noOpening && src.state == unopened {
		lines, o = l.withHeaderAbove(t, lines)
		src.prefixVaries = o.kind != noOpening
	}
	if o.kind == throwableOpening && at != nil && src.outlasts(o.header, at) {
		o = opening{}
	}
	if src.namedBelow && o.kind == throwableOpening && lines[o.at].namesFramesAbove {
		src.Stack().Role, src.Stack().Type = trace.Bare, ""
	}
	switch o.kind {
	case threadOpening:
		l.readThread(t, src, lines, o, at)
	case throwableOpening:
		l.readThrowable(t, src, lines, o, at)
	case noOpening:
		l.goOn(t, src, lines, at)
	}
	l.addDoubtful(src, doubtful)
	for i, c := range lines {
		if c.held && (i < o.at || o.kind == noOpening) {
			l.giveUp(c.sequence)
		}
		l.history.use(c.entry)
	}
	clear(l.above)
	src.spaced = false
	src.resume()
}

// withHeaderAbove falls back on the line directly above, for consoles that print a prefix on some lines only.
func (l *log) withHeaderAbove(t *token.Token, lines []candidate) ([]candidate, opening) {
	h := &l.history
	for i := h.next - 1; i >= h.first && h.at(i).span.Line >= t.Span.Line-3; i-- {
		e := h.at(i)
		if isAside(e.text) {
			continue
		}
		above := []candidate{{e, i, e.text}}
		if o := findOpening(above, false); !e.used && o.kind != noOpening && (e.header || o.kind == threadOpening) {
			return above, o
		}
		break
	}
	return lines, opening{}
}

// goOn handles lines that announce nothing: the trace goes on after them, or frames start without a header.
func (l *log) goOn(t *token.Token, src *source, lines []candidate, at *arrival) {
	switch {
	case src.state == inMessage:
		l.readMessage(src, lines)
	case at == nil:
	case src.state == unopened || src.isOverAbove(lines, at) || src.endsListAbove(lines):
		l.beginBare(t, src, lines, at)
	case src.Ended():
		src.Unshare()
	case (src.spaced || src.Stack().Role == trace.Bare) && slices.ContainsFunc(lines, isProse), src.spaced && slices.ContainsFunc(lines, isTitle):
		src.Gap(0, false) // somebody wrote between two parts of a paste
	}
}
