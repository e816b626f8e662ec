package carrier

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// hasEscapedLines reports whether text outside JSON holds frames with their tabs or line breaks spelled out.
func hasEscapedLines(line []byte) bool {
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

func (u *Unwrapper) readEscaped(t *token.Token) bool {
	if l := u.enter(t); l != nil {
		whole := *t
		u.splitEscaped(l, &whole)
	}
	return true
}

// splitEscaped passes on the lines of a string that is escaped as in JSON.
func (u *Unwrapper) splitEscaped(l *level, t *token.Token) {
	for start := 0; start < len(t.Text); {
		end, next := escapedBreak(t.Text, start)
		piece := t.Piece(start, end, next)
		piece.Rewrite(u.unescape(piece.Text))
		u.inner(l, piece)
		start = u.GiveRuns(t, start, next, run.Escapes)
	}
}

// GiveRuns passes on the plain frames from next on in bulk, if the line at start is one too, and returns where they end.
// Real line breaks move t's line on.
func (u *Unwrapper) GiveRuns(t *token.Token, start, next int, breaks run.Breaks) (end int) {
	if _, plain := breaks.Next(t.Text[start:next]); plain == 0 || !u.Runs || u.Busy() {
		return next
	}
	u.runs, end = u.finder.Append(u.runs[:0], t.Text, next, breaks)
	for _, r := range u.runs {
		u.give(t.RunOf(r, breaks))
		if breaks == run.LineFeeds {
			t.Span.Line += r.Count
		}
	}
	return end
}

// unescape returns a text that is valid until Reset.
func (u *Unwrapper) unescape(s []byte) []byte {
	if !text.Has(s, '\\') {
		return s
	}
	start := len(u.text)
	u.text = unescape(u.text, s)
	return slices.Clip(u.text[start:])
}

// escapedBreak finds the end of the line at start, and the start of the next.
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

// readSyslog undoes rsyslog's `#012`, `#011` and `#033`, and its `message repeated 900 times: [ ...]`.
func (u *Unwrapper) readSyslog(t *token.Token) bool {
	if !text.Contains(t.Text, "#011") && !text.Contains(t.Text, "#033[") && (!text.Contains(t.Text, "#012") || !text.Has(t.Text, '(')) {
		return false
	}
	l := u.enter(t)
	if l == nil {
		return true
	}
	whole := *t
	expandRepeated(&whole)
	for start := 0; start < len(whole.Text); {
		end, next := len(whole.Text), len(whole.Text)
		if i := text.Index(whole.Text[start:], "#012"); i >= 0 {
			end, next = start+i, start+i+len("#012")
		}
		piece := whole.Piece(start, end, next)
		if next-start == len(whole.Text) {
			piece.Span, piece.Count = whole.Span, whole.Count
		}
		piece.Rewrite(bytes.ReplaceAll(bytes.TrimSuffix(piece.Text, []byte("#015")), []byte("#011"), []byte("\t")))
		if text.Contains(piece.Text, "#033[") {
			piece.Rewrite(text.WithoutColours(bytes.ReplaceAll(piece.Text, []byte("#033"), []byte{text.Escape})))
		}
		u.inner(l, piece)
		start = next
	}
	return true
}

func expandRepeated(t *token.Token) {
	before, rest, found := bytes.Cut(t.Text, []byte("message repeated "))
	times, length := text.Number(rest)
	if inside, ok := bytes.CutPrefix(rest[length:], []byte(" times: [ ")); found && ok {
		t.Rewrite(append(bytes.Clone(before), bytes.TrimSuffix(text.TrimRight(inside), []byte("]"))...))
		t.Count, t.Span = int32(max(times-1, 0)), t.Span.Blurred()
	}
}
