package carrier

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// An escaping is one way to put many lines into one.
type escaping struct {
	lineEnd func(s []byte, start int) (end, next int) // of the line at start, and the start of the next
	decode  func(u *Unwrapper, line []byte) []byte
}

var (
	inJSON    = escaping{escapedBreak, (*Unwrapper).unescape}
	inSyslog  = escaping{syslogBreak, func(_ *Unwrapper, line []byte) []byte { return []byte(syslogCodes.Replace(string(line))) }}
	unescaped = escaping{plainBreak, func(_ *Unwrapper, line []byte) []byte { return line }}

	syslogCodes = strings.NewReplacer("#011", "\t", "#015", "\r", "#033[", "\x1b[")
)

// split passes on the lines that one holds.
func (u *Unwrapper) split(t token.Token, e *escaping) {
	for start := 0; start < len(t.Text) && !u.isTooDeep(&t); {
		end, next := e.lineEnd(t.Text, start)
		piece := t.Piece(start, end, next)
		if end-start == len(t.Text) {
			piece.Span, piece.Count = t.Span, t.Count
		}
		piece.Rewrite(e.decode(u, piece.Text))
		u.inner(piece)
		if e == &inJSON {
			next = u.GiveRuns(&t, start, next, run.Escapes)
		}
		start = next
	}
}

func plainBreak(s []byte, start int) (end, next int) {
	end = text.Skip(s, start, func(c byte) bool { return c != '\n' && c != '\r' })
	if text.HasPrefix(s[end:], "\r\n") {
		return end, end + len("\r\n")
	}
	return end, min(end+1, len(s))
}

// hasEscapedLines reports whether text outside JSON holds frames with their tabs or line breaks spelled out.
func hasEscapedLines(line []byte) bool {
	hasCall := text.Has(line, '(')
	for at := range text.Positions(line, '\\') {
		before, after := line[:at], line[at+1:]
		if text.HasAnyPrefix(after, "tat ", "u0009at ", "t... ") {
			return true
		}
		if hasCall && text.HasAnyPrefix(after, "n", `r\n`) {
			next := text.TrimLeft(text.Head(after[bytes.IndexByte(after, 'n')+1:], 200))
			if text.HasAnyPrefix(next, "at ", "Caused by: ", `\t`) || text.HasAnySuffix(before, ")", "]") {
				return true
			}
		}
	}
	return false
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

// hasSyslogCodes looks for what rsyslog writes for a tab, a colour and a line feed.
func hasSyslogCodes(line []byte) bool {
	return text.Contains(line, "#011") || text.Contains(line, "#033[") || text.Contains(line, "#012") && text.Has(line, '(')
}

func syslogBreak(s []byte, start int) (end, next int) {
	line, rest, _ := bytes.Cut(s[start:], []byte("#012"))
	return start + len(line), len(s) - len(rest)
}

// withRepeatsCounted undoes rsyslog's `message repeated 900 times: [ ...]`.
func withRepeatsCounted(t token.Token) token.Token {
	before, rest, _ := bytes.Cut(t.Text, []byte("message repeated "))
	times, length := text.Number(rest)
	if inside, found := bytes.CutPrefix(rest[length:], []byte(" times: [ ")); found {
		t.Rewrite(slices.Concat(before, bytes.TrimSuffix(text.TrimRight(inside), []byte("]"))))
		t.Count, t.Span = int32(max(times-1, 0)), t.Span.Blurred()
	}
	return t
}
