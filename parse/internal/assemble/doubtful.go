package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// endsMessage reports whether a frame is the last word of a logger's line, as where a layout prints the caller.
func endsMessage(prefix []byte, m dialect.Match) bool {
	words := bytes.TrimSuffix(prefix, []byte(" "))
	if len(words) == 0 || text.IsSpace(words[len(words)-1]) || m.Dialect != dialect.Printed || !row.HasWords(words) || !row.IsLogged(words) {
		return false
	}
	last := words[len(words)-1]
	return m.From == m.Start || text.IsLetter(last) && !text.IsUpper(last) || text.IsDigit(last)
}

// admits reports whether a doubtful frame is in the company of others, or directly below a header.
func (s *sorter) admits(src *source, prefix, frame []byte, m dialect.Match) bool {
	if src != nil && src.strays == 0 {
		return src.dialect == m.Dialect || src.Len() == 0
	}
	if m.Dialect != dialect.Printed {
		return s.isThirdOfAKind(prefix, m.Dialect, frame)
	}
	above := s.recent.latest()
	if m.From == m.Start && !m.Cut || above == nil || !above.held && string(text.Trim(above.text)) != "at" {
		return false
	}
	_, named := row.FindHeader(prefix)
	return !named && above.startsWith(above.stream, row.AppendKey(nil, prefix, row.MaxKey))
}

// isThirdOfAKind reports whether this row and the two above it are all typical of a debugger that prints nothing but names.
func (s *sorter) isThirdOfAKind(prefix []byte, d dialect.Dialect, frame []byte) bool {
	q := &s.recent
	if q.next-q.first < 2 || len(text.Trim(prefix)) > 0 || !dialect.IsTypical(d, frame) {
		return false
	}
	for i := q.next - 2; i < q.next; i++ {
		above := text.Trim(q.at(i).text)
		if m, found := dialect.Locate(above); q.at(i).used || !found || m.Dialect != d || m.End-m.Start < len(above) || !dialect.IsTypical(d, above) {
			return false
		}
	}
	return true
}
