package carrier

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/whyloop/whyloop/parse/internal/scan"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// hasEscapedRows reports whether text outside JSON holds frames with their tabs or line breaks spelled out.
func hasEscapedRows(line []byte) bool {
	hasCall := text.Has(line, '(')
	for from := 0; ; {
		i := bytes.IndexByte(line[from:], '\\')
		if i < 0 {
			return false
		}
		before, after := line[:from+i], line[from+i+1:]
		from += i + 1
		if text.HasAnyPrefix(after, "tat ", "u0009at ", "t... ") {
			return true
		}
		if text.HasAnyPrefix(after, "n", `r\n`) {
			next := text.TrimLeft(text.Head(after[bytes.IndexByte(after, 'n')+1:], 200))
			if hasCall && (text.HasAnyPrefix(next, "at ", "Caused by: ", `\t`) || text.HasAnySuffix(before, ")", "]")) {
				return true
			}
		}
	}
}

func (u *Unwrapper) readEscaped(r *Row) bool {
	if l := u.enter(r); l != nil {
		whole := *r
		u.splitEscaped(l, &whole)
	}
	return true
}

// splitEscaped passes on the rows of a string that is escaped as in JSON.
func (u *Unwrapper) splitEscaped(l *level, r *Row) {
	for start := 0; start < len(r.Text); {
		end, next := escapedBreak(r.Text, start)
		piece := r.Piece(start, end, next)
		if text.Has(piece.Text, '\\') {
			l.unescaped = unescape(l.unescaped[:0], piece.Text)
			piece.Text, piece.Raw = l.unescaped, false
		}
		u.inner(l, piece)
		if _, plain := scan.Escapes.Next(r.Text[start:next]); plain > 0 && u.runs && !u.Busy() {
			next = u.offerRuns(l, r, next)
		}
		start = next
	}
}

// offerRuns passes on the plain frames from start on in bulk, and returns where they end.
func (u *Unwrapper) offerRuns(l *level, r *Row, start int) (end int) {
	l.runs, end = l.runner.Append(l.runs[:0], r.Text, start, scan.Escapes)
	for _, run := range l.runs {
		rows := r.Piece(run.Start, run.End, run.End)
		if !u.sink.Extend(rows.Text, run, scan.Escapes, rows.Span) {
			u.runs = false
			u.splitEscaped(l, &rows)
			u.runs = true
		}
	}
	return end
}

// escapedBreak finds the end of the row at start, and the start of the next.
func escapedBreak(s []byte, start int) (end, next int) {
	for at := start; at < len(s); at += 2 {
		i := bytes.IndexByte(s[at:], '\\')
		if i < 0 {
			break
		}
		at += i
		for _, lineBreak := range [...]string{`\n`, `\r\n`, `\u000a`, `\u000A`} {
			if text.HasPrefix(s[at:], lineBreak) {
				return at, at + len(lineBreak)
			}
		}
	}
	return len(s), len(s)
}

// unescape appends s without JSON's escapes. Unlike a JSON decoder it keeps what it does not know,
// since pastes are cut in mid-escape and hold Windows paths.
func unescape(out, s []byte) []byte {
	for {
		i := bytes.IndexByte(s, '\\')
		if i < 0 || i+1 == len(s) {
			return append(out, s...)
		}
		out, s = append(out, s[:i]...), s[i:]
		if known := bytes.IndexByte([]byte(`tnrbf"/\`), s[1]); known >= 0 {
			out, s = append(out, "\t\n\r\b\f\"/\\"[known]), s[2:]
		} else if r, length := escapedRune(s); length > 0 {
			out, s = utf8.AppendRune(out, r), s[length:]
		} else {
			out, s = append(out, '\\'), s[1:]
		}
	}
}

func escapedRune(s []byte) (r rune, length int) {
	const width = len(`\u0000`)
	unit := func(s []byte) rune {
		if len(s) < width || !text.HasPrefix(s, `\u`) {
			return -1
		}
		n, err := strconv.ParseUint(string(s[2:width]), 16, 16)
		if err != nil {
			return -1
		}
		return rune(n)
	}
	if r = unit(s); r < 0 {
		return 0, 0
	}
	if pair := utf16.DecodeRune(r, unit(s[width:])); pair != utf8.RuneError {
		return pair, 2 * width
	}
	return r, width
}

// readSyslog undoes rsyslog's `#012` and `#011`, and its `message repeated 900 times: [ ...]`.
func (u *Unwrapper) readSyslog(r *Row) bool {
	if !text.Contains(r.Text, "#011") && (!text.Contains(r.Text, "#012") || !text.Has(r.Text, '(')) {
		return false
	}
	l := u.enter(r)
	if l == nil {
		return true
	}
	whole := *r
	whole.expandRepeated()
	for start := 0; start < len(whole.Text); {
		end, next := len(whole.Text), len(whole.Text)
		if i := text.Index(whole.Text[start:], "#012"); i >= 0 {
			end, next = start+i, start+i+len("#012")
		}
		piece := whole.Piece(start, end, next)
		if next-start == len(whole.Text) {
			piece.Span, piece.Copies = whole.Span, whole.Copies
		}
		piece.rewrite(bytes.ReplaceAll(bytes.TrimSuffix(piece.Text, []byte("#015")), []byte("#011"), []byte("\t")))
		u.inner(l, piece)
		start = next
	}
	return true
}

func (r *Row) expandRepeated() {
	prefix, rest, found := bytes.Cut(r.Text, []byte("message repeated "))
	times, length := text.Number(rest)
	if inside, ok := bytes.CutPrefix(rest[length:], []byte(" times: [ ")); found && ok {
		r.rewrite(append(bytes.Clone(prefix), bytes.TrimSuffix(text.TrimRight(inside), []byte("]"))...))
		r.Copies, r.Span = max(times-1, 0), r.Span.Blurred()
	}
}
