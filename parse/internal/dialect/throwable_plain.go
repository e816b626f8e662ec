package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// PlainStart returns where the frame starts if the line is as a JVM or its logger prints one: indentation, `at`,
// a call, and perhaps a jar. A prefix may stand before a tab or several spaces. Otherwise it returns 0. Nearly all frames of a large log are plain.
func PlainStart(line []byte) int {
	if len(line) == 0 || strings.IndexByte(")]}", line[len(line)-1]) < 0 {
		return 0
	}
	const longestPrefix = 256
	start, head := text.Skip(line, 0, text.IsSpace), text.Head(line, longestPrefix)
	if start == 0 {
		start = bytes.IndexByte(head, '\t') + 1
	}
	if start == 0 {
		if at := bytes.Index(head, []byte("  at ")); at > 0 && !pointsAtCaller(head[:at]) {
			start = at + len("  ")
		}
	}
	if start == 0 || !text.HasPrefix(line[start:], "at ") || text.Has(line[:start], '(') {
		return 0
	}
	start += len("at ")
	if !IsPlain(line[start:]) {
		return 0
	}
	return start
}

// IsPlain is PlainStart for the text after the `at`.
func IsPlain(frame []byte) bool {
	shut := bytes.IndexByte(frame, ')')
	if shut < len("a.b(:1") || !text.IsName(frame[0]) {
		return false
	}
	if digits := text.SkipBack(frame, shut, text.IsDigit); digits < shut {
		if digits < 2 || frame[digits-1] != ':' || !text.IsLetter(frame[digits-2]) {
			return false
		}
	} else if !text.HasSuffix(frame[:shut], "Native Method") && !text.HasSuffix(frame[:shut], "Unknown Source") {
		return false
	}
	return shut+1 == len(frame) || packagingEnd(frame, shut+1) == len(frame)
}

// LocatePlain is Locate for the lines that PlainStart describes.
func LocatePlain(line []byte) (Match, bool) {
	if start := PlainStart(line); start > 0 {
		return Match{Dialect: Printed, From: start - len("at "), Start: start, End: len(line), Plain: true}, true
	}
	return Match{}, false
}

// packagingEnd skips the jar and the braces that loggers append. `[3 skipped]` is a gap and `[10:00:01 WARN]` starts another line, so they are left.
func packagingEnd(line []byte, end int) int {
	for range 2 {
		open := text.Skip(line, end, func(c byte) bool { return c == ' ' || c == '~' })
		if open == len(line) || line[open] != '[' && line[open] != '{' {
			break
		}
		const closerDistance = ']' - '[' // the same for braces
		length := bytes.IndexByte(text.Head(line[open:], 16*longestFrame), line[open]+closerDistance)
		if length < 0 && line[open-1] == '~' && len(line)-open < longestFrame && !text.Has(line[open:], '(') { // the line was wrapped or cut
			return len(line)
		}
		if length < 0 || line[open] == '[' && (!text.Has(line[open:open+length], ':') || prefix.StartsWithTime(line[open+1:])) {
			break
		}
		end = open + length + 1
	}
	return end
}
