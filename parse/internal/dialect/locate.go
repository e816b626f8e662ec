package dialect

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// A Match says where a frame stands in a line.
type Match struct {
	Dialect    *Dialect
	From       int  // where its marker, such as `at`, begins. What comes before is a prefix
	Start, End int  // the text for the grammar
	Doubtful   bool // prose or code may look the same, so it is a frame only among others
	Plain      bool // see PlainStart
	Cut        bool // it stops short, and may go on in the next line
}

// maxGroupBytes bounds each search around a sign, which keeps Locate linear.
const maxGroupBytes = 1024

// Locate finds the first frame in a line.
func Locate(line []byte) (Match, bool) {
	if m, found := LocatePlain(line); found {
		return m, true
	}
	best, _ := LocatePrinted(line)
	for _, d := range dialects {
		// Far from the end of a line a doubtful frame will do, or the rest would be searched anew for each.
		if best.End > 0 && (!best.Doubtful || len(line)-best.End > maxGroupBytes/2) {
			break
		}
		for i := 0; i < len(d.frames) && d.frames[i].sign != nil; i++ {
			if at := d.frames[i].sign(line); at >= 0 {
				best = d.better(line, d.frames[i].search(line, at), best)
			}
		}
	}
	return best, best.End > 0
}

// better returns the dialect's match m if it should replace an earlier one.
// A doubtful call may be only the end of a guessed frame, whose file and line stand before it.
func (d *Dialect) better(line []byte, m, earlier Match) Match {
	takesInMore := d == Guessed && earlier.From == earlier.Start && prefix.HasWords(line[:earlier.From])
	if m.End == 0 || earlier.End > 0 && (!earlier.Doubtful || m.Doubtful && !takesInMore) {
		return earlier
	}
	m.Dialect, m.Cut = d, d.Wrapping != nil && text.HasAnySuffix(text.TrimRight(line[:m.End]), d.Wrapping.cutAfter...)
	return m
}

// IsOnlyHeader reports whether a line is surely a header, and shows no sign of a frame that lost its line break.
func IsOnlyHeader(line []byte) bool {
	if text.HasSuffix(line, "]") || EndsInLocation(line) || HasCall(line) {
		return false
	}
	h, _ := FindHeader(line)
	return h.Sure
}

// HasCall looks for a parenthesis that may open the location or the arguments of a frame.
func HasCall(line []byte) bool {
	for from := 0; ; {
		i := bytes.IndexByte(line[from:], '(')
		if i < 0 {
			return false
		}
		if from += i + 1; from < 2 || line[from-2] != ' ' || isSpacedLocation(line[:from], line[from:]) {
			return true
		}
	}
}

// isSpacedLocation tests what follows ` (`. Prose has words there; a frame has a file, or says why it has none.
// The title of a dump and the lines of its deadlock section pass too.
func isSpacedLocation(before, inside []byte) bool {
	end := text.Skip(inside, 0, func(c byte) bool { return text.IsName(c) || c == '-' })
	if end < len(inside) && bytes.IndexByte([]byte(`.:/\<@`), inside[end]) >= 0 {
		return true
	}
	if text.HasPrefix(inside[end:], ")") && followsComma(before[:len(before)-len(" (")]) {
		return true
	}
	return text.HasAnyPrefix(inside, "Native ", "native ", "Unknown S", "SourceFile", "unknown)", "null)", "object 0x", "a ") ||
		text.HasAnySuffix(before, "VM (", "thread (")
}

// followsComma reports whether the last word stands as the class does in IntelliJ's `total:12, Order (shop)`.
func followsComma(before []byte) bool {
	return text.HasSuffix(before[:bytes.LastIndexByte(before, ' ')+1], ", ")
}
