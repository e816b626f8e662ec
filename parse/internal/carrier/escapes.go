package carrier

import (
	"bytes"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
)

// An escaping is one way to put many lines into one.
type escaping struct {
	marks  string // with which its breaks start
	breaks []string
	decode func(u *Unwrapper, line []byte) []byte
}

var (
	inJSON     = escaping{`\`, []string{`\n`, `\r\n`, `\u000a`, `\u000A`}, (*Unwrapper).unescape}
	inSyslog   = escaping{"#", []string{"#012"}, func(_ *Unwrapper, line []byte) []byte { return text.Replace(line, syslogCodes) }}
	inURL      = escaping{"%", []string{"%0D%0A", "%0d%0a", "%0A", "%0a"}, unescapeURL}
	inTeamCity = escaping{"|", []string{"|r|n", "|n"}, func(_ *Unwrapper, line []byte) []byte { return text.Replace(line, teamCityCodes) }}
	unescaped  = escaping{"\r\n", []string{"\r\n", "\r", "\n"}, func(_ *Unwrapper, line []byte) []byte { return line }}

	syslogCodes   = strings.NewReplacer("#011", "\t", "#015", "\r", "#033[", "\x1b[")
	teamCityCodes = strings.NewReplacer("|'", "'", "|[", "[", "|]", "]", "||", "|")
)

// lineEnd finds the end of the line at start, and the start of the next.
func (e *escaping) lineEnd(s []byte, start int) (end, next int) {
	for end = start; end < len(s); end++ {
		skipped := bytes.IndexAny(s[end:], e.marks)
		if skipped < 0 {
			break
		}
		end += skipped
		for _, lineBreak := range e.breaks {
			if text.HasPrefix(s[end:], lineBreak) {
				return end, end + len(lineBreak)
			}
		}
		if text.HasPrefix(s[end:], `\\`) {
			end++
		}
	}
	return len(s), len(s)
}

// A line break that is spelled out, with a frame or a caption beside it.
var breakAtFrame = text.Pattern(`[)\]]\\(?:r\\)?n|\\n[ \t]*(?:at |Caused by: |\\t)`)

func hasEscapedLines(line []byte) bool {
	return text.ContainsAny(line, `\tat `, `\u0009at `, `\t... `) || text.Contains(line, `\n`) && text.Has(line, '(') && breakAtFrame().Match(line)
}

var frameInURL = text.Pattern(`%0[Aa](?:%09|%20|[+ \t])*at(?:%20|[+ ])`)

// unescapeURL leaves the words around the URL as they are, and one whose escape was cut.
func unescapeURL(_ *Unwrapper, line []byte) []byte {
	words := strings.Split(string(line), " ")
	for i, word := range words {
		if plain, err := url.QueryUnescape(word); err == nil && strings.Contains(word, "%") {
			words[i] = plain
		}
	}
	return []byte(strings.Join(words, " "))
}

// readEscaped reads text outside JSON that holds frames with their tabs, line breaks or colours spelled out.
func (u *Unwrapper) readEscaped(t *token.Token) bool {
	switch {
	case text.Has(t.Text, '\\') && hasEscapedLines(t.Text):
		u.split(*t, &inJSON)
	case text.ContainsAny(t.Text, "#011", "#033["), text.Contains(t.Text, "#012") && text.Has(t.Text, '('):
		u.split(withRepeatsCounted(*t), &inSyslog)
	case text.ContainsAny(t.Text, "%0A", "%0a") && frameInURL().Match(t.Text):
		u.split(*t, &inURL)
	case text.Contains(t.Text, "##teamcity[") && text.Contains(t.Text, " details='") && text.Contains(t.Text, "|n"):
		// A test's details hold whole traces. They get no spans, since a line that is put in would need its escapes.
		message, record := t.With(t.Text), new(t.Record.Value())
		u.give(token.Token{Kind: token.Open})
		u.split(message, &inTeamCity)
		u.give(token.Token{Kind: token.Shut, Record: record})
	default:
		return false
	}
	return true
}

// split passes on the lines that one holds.
func (u *Unwrapper) split(t token.Token, e *escaping) {
	for start := 0; start < len(t.Text) && !u.isTooDeep(&t); {
		end, next := e.lineEnd(t.Text, start)
		piece := t.Piece(start, end, next)
		if end-start == len(t.Text) {
			piece.Span, piece.Count = t.Span, t.Count
		}
		piece.Rewrite(e.decode(u, piece.Text))
		u.Unwrap(u.inner(piece))
		if e == &inJSON {
			next = u.GiveRuns(&t, start, next, run.Escapes)
		}
		start = next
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
		} else if units := escapedUnits(s); len(units) > 0 {
			out, s = append(out, string(utf16.Decode(units))...), s[len(units)*len(`\u0000`):]
		} else {
			out, s = append(out, '\\'), s[1:]
		}
	}
}

// escapedUnits reads the `\u003c` and its like that s starts with. A character may take two.
func escapedUnits(s []byte) (units []uint16) {
	for width := len(`\u0000`); len(s) >= width && text.HasPrefix(s, `\u`); s = s[width:] {
		unit, err := strconv.ParseUint(string(s[len(`\u`):width]), 16, 16)
		if err != nil {
			break
		}
		units = append(units, uint16(unit))
	}
	return units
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
