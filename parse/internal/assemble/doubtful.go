package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

var endOfSentence = text.Pattern(`\pL \p{Ll}+ $`)

// endsMessage reports whether a frame is the last word of a sentence or a logger's line, as where a program prints its caller.
func endsMessage(before []byte, m dialect.Match) bool {
	words := bytes.TrimSuffix(before, []byte(" "))
	if len(words) == 0 || text.IsSpace(words[len(words)-1]) || m.Dialect != dialect.Printed || !prefix.HasWords(words) {
		return false
	}
	if !prefix.IsLogged(words) {
		return endOfSentence().Match(before)
	}
	last := words[len(words)-1]
	return m.From == m.Start || text.IsLetter(last) && !text.IsUpper(last) || text.IsDigit(last)
}

// admits reports whether a doubtful frame is in the company of others, or directly below a header.
func (l *log) admits(src *source, line []byte, m dialect.Match) bool {
	before := line[:m.From]
	if src != nil && !src.isInterrupted() {
		return src.dialect == m.Dialect || src.Len() == 0 && m.Dialect != dialect.Guessed || src.isOverflow() && src.streak > 0 && src.dialect != dialect.Printed
	}
	mayBeCode := m.Dialect == dialect.VSCode && !dialect.NamesPackage(line[m.Start:m.End])
	if !mayBeCode && !prefix.HasWords(before) && text.IsBlank(line[m.End:]) && l.isBelowOverflowHeader() {
		return true
	}
	if m.Dialect != dialect.Printed {
		return len(text.Trim(before)) == 0 && l.isThirdOfAKind(m.Dialect, line[m.Start:m.End])
	}
	above := l.history.latest()
	if m.From == m.Start && !m.Cut || above == nil || !above.held && string(text.Trim(above.text)) != "at" {
		return false
	}
	_, named := dialect.FindHeader(before)
	return !named && above.mayHave(l.sources.nameOf(above.stream, before))
}

// isBelowOverflowHeader allows for one line between, since crash consoles print the message by itself.
func (l *log) isBelowOverflowHeader() bool {
	h := &l.history
	for i := h.next - 1; i >= max(h.first, h.next-2) && !text.IsMarkup(h.at(i).text); i-- {
		if e := h.at(i); e.held && text.Contains(e.text, "StackOverflowError") {
			header, _ := dialect.FindHeader(e.text)
			return header.Sure
		}
	}
	return false
}

// isThirdOfAKind reports whether this line and the two above it are all typical frames of one dialect.
func (l *log) isThirdOfAKind(d *dialect.Dialect, frame []byte) bool {
	h := &l.history
	if h.next-h.first < 2 {
		return false
	}
	for i := h.next - 2; i < h.next; i++ {
		above := text.Trim(h.at(i).text)
		if m, found := dialect.Locate(above); h.at(i).used || !found || m.Dialect != d || m.End-m.Start < len(above) || !d.IsTypical(above) {
			return false
		}
	}
	return d.IsTypical(frame)
}

// firstDoubtful finds the lines directly above a frame that were frames of its dialect after all.
func firstDoubtful(lines []candidate, at *arrival) int {
	first := len(lines)
	for ; first > 0 && at != nil && at.dialect != dialect.Printed; first-- {
		body := lines[first-1].body
		if m, found := dialect.Locate(body); !found || m.Dialect != at.dialect || prefix.HasWords(body[:m.From]) {
			break
		}
	}
	return first
}

func (l *log) addDoubtful(src *source, lines []candidate) {
	for _, c := range lines {
		m, _ := dialect.Locate(c.body)
		src.Clues.Line = min(src.Clues.Line, c.span.Line)
		l.addFrame(src, &arrival{frame: c.body[m.Start:m.End], dialect: m.Dialect}, nil, c.span)
		l.history.use(c.entry)
	}
}

// isAnnotation reports whether a line with a frame in it is one of Reactor's annotations.
func (l *log) isAnnotation(t *token.Token) bool {
	src := l.last
	return src != nil && src.state == inAnnotation && l.sources.ownerOf(t.Stream, t.Text) == src &&
		!text.HasPrefix(text.TrimLeft(src.prefix.Strip(t.Text)), "at ")
}

// isQuoted reports whether the words before a frame, which may stand on a line above, say that it repeats another.
func (l *log) isQuoted(before []byte) bool {
	h := &l.history
	for i := h.next - 1; i >= max(h.first, h.next-2) && !prefix.HasWords(before); i-- {
		before = h.at(i).text
	}
	return dialect.QuotesFrame(before)
}
