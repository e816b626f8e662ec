package dialect

import (
	"bytes"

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
	Again               // `the last 3 lines repeat`: the last Period frames go on, nobody says how long
	Below               // `the following lines repeat`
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
	if m, ok := ParsePrintedMarker(body); ok {
		return m, true
	}
	if prefix.IsLogged(body) {
		return Marker{}, false
	}
	return parseElision(bytes.ToLower(body))
}

// ParsePrintedMarker reads only those of tools.
func ParsePrintedMarker(body []byte) (Marker, bool) {
	body = bytes.TrimLeft(body, "> \t")
	rest := bytes.TrimLeft(body, ".… ")
	if len(rest) == len(body) {
		return Marker{}, false
	}
	if n, words := numberAfter(rest, "repeated "); string(words) == " times" {
		return Marker{Kind: ARTCount, Frames: n, Repeats: true}, true
	}
	n, words := numberAfter(bytes.TrimRight(rest, " \t\",`|]"), "")
	if string(words) == " more" || string(words) == " common frames omitted" {
		return Marker{Kind: Shared, Frames: n}, true
	}
	const folded = " folded frames: the "
	period, _ := numberAfter(words, folded)
	return Marker{Kind: Repeat, Frames: n, Period: period, Repeats: true}, text.HasPrefix(words, folded)
}

// numberAfter reads the number after the words that b starts with, and returns what follows it, or else 0 and nothing.
func numberAfter(b []byte, words string) (n int, rest []byte) {
	if text.HasPrefix(b, words) {
		if n, length := text.Number(b[len(words):]); length > 0 {
			return n, b[len(words)+length:]
		}
	}
	return 0, nil
}

// ParseSkipped reads the ` [3 skipped]` that Logback appends to the frame below a gap, and measures it.
func ParseSkipped(tail []byte) (frames, length int) {
	if frames, rest := numberAfter(tail, " ["); text.HasPrefix(rest, " skipped]") {
		return frames, len(tail) - len(rest) + len(" skipped]")
	}
	return 0, 0
}

// cutFold removes the `<3 internal lines>` that IntelliJ appends to a line.
func cutFold(body []byte) (rest []byte, frames int) {
	if text.HasAnySuffix(body, " lines>", " line>", " calls>", " call>", " frames>", " frame>") {
		open := max(0, bytes.LastIndexByte(body, '<'))
		if frames, _ = numberAfter(body[open:], "<"); frames > 0 {
			return body[:open], frames
		}
	}
	return body, 0
}

// ParseChatty reads logcat's `chatty: uid=10100(com.shop) identical 37 lines`, which stands for copies of the line above.
func ParseChatty(line []byte) (copies int, ok bool) {
	if !text.HasAnySuffix(line, " lines", " line") || !text.Contains(line, "chatty") {
		return 0, false
	}
	_, after, found := bytes.Cut(line, []byte(" identical "))
	copies, _ = text.Number(after)
	return copies, found
}

// FoldNote starts the diagnoses that `whyloop fold` writes into a log. They are no part of any trace.
const FoldNote = "[whyloop] "
