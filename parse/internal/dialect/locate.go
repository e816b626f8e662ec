package dialect

import (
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
	if start := PlainStart(line); start > 0 {
		return Match{Dialect: Printed, From: start - len("at "), Start: start, End: len(line), Plain: true}, true
	}
	best := locatePrinted(line)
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
