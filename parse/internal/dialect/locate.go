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

// maxGroupBytes bounds each search for a closing bracket or around a sign, which keeps Locate linear.
const maxGroupBytes = 1024

// Locate finds the first frame in a line.
func Locate(line []byte) (Match, bool) {
	if start := PlainStart(line); start > 0 {
		return Match{Dialect: Printed, From: start - len("at "), Start: start, End: len(line), Plain: true}, true
	}
	best, found := locatePrinted(line)
	if found && !best.Doubtful {
		return best, true
	}
	if m := locateByGrammar(line); m.End > 0 && (!found || !m.Doubtful) {
		best, found = m, true
	}
	// A doubtful call may be only the end of a frame, whose file and line stand before it.
	if !found || best.Doubtful && best.From == best.Start && prefix.HasWords(line[:best.From]) {
		if m, is := locateGuessed(line); is {
			return m, true
		}
	}
	return best, found
}

// locateByGrammar returns the match of the first dialect that has one.
func locateByGrammar(line []byte) Match {
	for _, d := range dialects {
		for i := 0; i < len(d.frames) && d.frames[i].sign != nil; i++ {
			at := d.frames[i].sign(line)
			if at < 0 {
				continue
			}
			if m := d.frames[i].search(line, at); m.End > 0 {
				m.Dialect, m.Cut = d, d.Wrapping != nil && text.HasAnySuffix(text.TrimRight(line[:m.End]), d.Wrapping.cutAfter...)
				return m
			}
		}
	}
	return Match{}
}
