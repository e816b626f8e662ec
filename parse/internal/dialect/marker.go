package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// A MarkerKind says what a line that stands for frames means.
type MarkerKind uint8

// The kinds of marker.
const (
	Gap      MarkerKind = iota
	Shared              // `... 12 more`
	Repeat              // Frames more frames that repeat the last Period
	ARTCount            // `... repeated 96 times`, which ART means exactly and others roughly
)

// A Marker is a line that stands for frames.
type Marker struct {
	Kind    MarkerKind
	Frames  int // 0 where unknown
	Period  int
	Repeats bool
}

// ParseMarker reads the markers that tools print, and elisions in people's own words.
func ParseMarker(body []byte) (Marker, bool) {
	const longestElision = 240
	body = text.Trim(body)
	if len(body) == 0 || len(body) > longestElision {
		return Marker{}, false
	}
	if m, ok := parsePrintedMarker(body); ok {
		return m, true
	}
	if prefix.IsLogged(body) {
		return Marker{}, false
	}
	return parseElision(strings.ToLower(string(body)))
}

func parsePrintedMarker(body []byte) (Marker, bool) {
	body = bytes.TrimLeft(body, "> \t")
	rest := bytes.TrimLeft(body, ".… ")
	if len(rest) == len(body) {
		return Marker{}, false
	}
	if after, found := bytes.CutPrefix(rest, []byte("repeated ")); found {
		n, length := text.Number(after)
		return Marker{Kind: ARTCount, Frames: n, Repeats: true}, length > 0 && string(after[length:]) == " times"
	}
	n, length := text.Number(rest)
	words := bytes.TrimRight(rest[length:], " \t\",`|]")
	switch {
	case length == 0:
	case string(words) == " more" || string(words) == " common frames omitted":
		return Marker{Kind: Shared, Frames: n}, true
	case text.HasPrefix(words, " folded frames: the "):
		if period, length := text.Number(words[len(" folded frames: the "):]); length > 0 {
			return Marker{Kind: Repeat, Frames: n, Period: period, Repeats: true}, true
		}
		return Marker{Frames: n, Repeats: true}, true
	}
	return Marker{}, false
}

// ParseSkipped reads the ` [3 skipped]` that Logback appends to the frame below a gap, and measures it.
func ParseSkipped(tail []byte) (frames, length int) {
	const open, shut = " [", " skipped]"
	if !text.HasPrefix(tail, open) {
		return 0, 0
	}
	if frames, length = text.Number(tail[len(open):]); !text.HasPrefix(tail[len(open)+length:], shut) {
		return 0, 0
	}
	return frames, len(open) + length + len(shut)
}

// cutFold removes the `<3 internal lines>` that IntelliJ appends to a line.
func cutFold(body []byte) (rest []byte, frames int) {
	if !text.HasAnySuffix(body, " lines>", " line>", " calls>", " call>", " frames>", " frame>") {
		return body, 0
	}
	open := bytes.LastIndexByte(body, '<')
	if frames, _ = text.Number(body[open+1:]); open < 0 || frames == 0 {
		return body, 0
	}
	return body[:open], frames
}

// MayBeChatty is the cheap half of ParseChatty.
func MayBeChatty(line []byte) bool {
	return text.HasSuffix(line, " lines") || text.HasSuffix(line, " line")
}

// ParseChatty reads logcat's `chatty: uid=10100(com.shop) identical 37 lines`, which stands for copies of the line above.
func ParseChatty(line []byte) (copies int, ok bool) {
	if !MayBeChatty(line) || !text.Contains(line, "chatty") {
		return 0, false
	}
	_, after, found := bytes.Cut(line, []byte(" identical "))
	copies, _ = text.Number(after)
	return copies, found
}

// FoldNote starts the diagnoses that `whyloop fold` writes into a log. They are no part of any trace.
const FoldNote = "[whyloop] "
