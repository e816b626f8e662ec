package repair

import (
	"bytes"
	"iter"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// NextFrame finds the next frame from a position on. It looks nearby first, so that a line of many frames takes linear time.
func NextFrame(b []byte, from int) (dialect.Match, bool) { return next(b, from, dialect.Locate) }

// NextPrinted is NextFrame for the frames of throwables, which need no grammar to be found.
func NextPrinted(b []byte, from int) (dialect.Match, bool) {
	return next(b, from, dialect.LocatePrinted)
}

func next(b []byte, from int, locate func([]byte) (dialect.Match, bool)) (dialect.Match, bool) {
	const shortestFrame = len("a.b(:1)")
	for window := 1024; len(b)-from >= shortestFrame; window *= 4 {
		rest := text.Head(b[from:], window)
		whole := len(rest) == len(b)-from
		if m, found := locate(rest); found && (whole || m.End < window/2) {
			m.From, m.Start, m.End = m.From+from, m.Start+from, m.End+from
			return m, m.End > from
		}
		if whole {
			break
		}
	}
	return dialect.Match{}, false
}

// PrefixedLines returns where each line starts in a log that has lost its line breaks, if its first two frames have the same prefix.
func PrefixedLines(line []byte, first, second dialect.Match) (starts []int) {
	between := text.Trim(TrimSeparators(line[first.End:second.From]))
	const shortestPrefix = len("[x]")
	if len(between) < shortestPrefix || len(between) > prefix.MaxKey {
		return nil
	}
	var p prefix.Prefix
	p.Learn(between)
	if before := text.TrimRight(line[:first.From]); len(before) < len(between) || !p.Starts(line[len(before)-len(between):]) {
		return nil
	}
	starts = []int{0}
	for space := range text.Positions(line, ' ') {
		if p.Starts(line[space+1:]) {
			starts = append(starts, space+1)
		}
	}
	return starts
}

// LostLines yields the lines in text that stands between frames.
func LostLines(between []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := TrimSeparators(between); len(rest) > 0; {
			end := lineLength(rest)
			line, _, _ := bytes.Cut(rest[:end], []byte(dialect.FoldNote))
			if !yield(TrimSeparators(line)) {
				return
			}
			rest = TrimSeparators(rest[end:])
		}
	}
}

// IsLostLine reports whether the text after a line's last frame belongs to the trace. Layouts may add their own to every line.
func IsLostLine(tail []byte) bool {
	h, _ := dialect.FindHeader(tail)
	_, marker := dialect.ParseMarker(tail)
	return marker || h.Sure || dialect.StartsWithCaption(tail) || lineLength(tail) < len(tail)
}

// lineLength finds where the first line ends in text that has lost its line breaks.
func lineLength(b []byte) int {
	if text.HasPrefix(b, "... ") {
		if shared := sharedFrames().FindSubmatch(b); shared != nil && shared[1] == nil {
			return len(shared[0])
		}
	}
	for i := 1; i < len(b); i++ {
		if dialect.StartsWithCaption(b[i:]) || b[i-1] != '.' && i+4 < len(b) && text.HasPrefix(b[i:], "... ") && text.IsDigit(b[i+4]) {
			return i
		}
	}
	return len(b)
}

// sharedFrames is a `... 12 more`, and any word that makes it part of an elision.
var sharedFrames = text.Pattern(`^\.\.\. \d+ (?:more|common frames omitted) (lines|frames|times|of )?`)

// TrimSeparators drops what layouts put in place of line breaks.
func TrimSeparators(b []byte) []byte {
	if b = bytes.Trim(b, " \t|,;"); string(b) == `", "` || string(b) == "', '" { // of a list of strings
		return nil
	}
	return b
}
