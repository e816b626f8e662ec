package dialect

import (
	"github.com/whyloop/whyloop/parse/internal/grammar"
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

// longestFrame bounds each search around a place in a line, which keeps Locate linear.
const longestFrame = 1024

// Locate finds the first frame in a line.
func Locate(line []byte) (Match, bool) {
	if m, found := LocatePlain(line); found {
		return m, true
	}
	var best Match
	for _, d := range dialects {
		// Far from the end of a line a doubtful frame will do, or the rest would be searched anew for each.
		if best.End > 0 && (!best.Doubtful || len(line)-best.End > longestFrame/2) {
			break
		}
		for _, f := range d.frames {
			if !f.mayMatch(line) {
				continue
			}
			if m := f.find(line); m.End > 0 && d.replaces(m, best, line) {
				m.Dialect, m.Cut = d, m.Cut || d.Wrapping != nil && text.HasAnySuffix(text.TrimRight(line[:m.End]), d.Wrapping.cutAfter...)
				best = m
			}
		}
	}
	return best, best.End > 0
}

// replaces reports whether the dialect's match m is better than an earlier one.
// A doubtful call may be only the end of a guessed frame, whose file and line stand before it.
func (d *Dialect) replaces(m, earlier Match, line []byte) bool {
	takesInMore := d == Guessed && earlier.From == earlier.Start && prefix.HasWords(line[:earlier.From])
	return earlier.End == 0 || earlier.Doubtful && (!m.Doubtful || takesInMore)
}

// A frameForm finds a dialect's frame in a line, and reads the text that it found.
type frameForm struct {
	mayMatch sign
	find     func(line []byte) Match // its End is 0 where there is none
	parse    form[Frame]
}

// A frameSyntax may stand anywhere in a line. Prose and code can look the same, so it is judged by the text around it.
type frameSyntax interface {
	syntax[Frame]
	judge(before, after []byte) (doubtful, isFrame bool)
}

// frameOf makes the form of a frame that its grammar searches for.
func frameOf[T frameSyntax](mayMatch sign) []frameForm {
	var g grammar.Grammar[T]
	known := grammar.Cache[Match]{Limit: 1 << 20} // since a loop repeats its lines
	return []frameForm{{
		mayMatch: mayMatch,
		find: func(line []byte) Match {
			return known.Get(line, func() Match { return search(&g, mayMatch, line) })
		},
		parse: func(frame []byte) (Frame, bool) {
			if tree, _, end := g.Find(frame); end > 0 {
				return tree.value()
			}
			return Frame{}, false
		},
	}}
}

// search returns the first match that is judged a frame. The grammar is given a long line in windows that overlap.
func search[T frameSyntax](g *grammar.Grammar[T], mayMatch sign, line []byte) Match {
	const step = longestFrame / 2
	for from := 0; from < len(line); {
		window := text.Head(line[from:], 2*longestFrame)
		if !mayMatch(window) {
			from += longestFrame
			continue
		}
		from = text.Skip(line, from, text.IsSpace)
		tree, start, end := g.Find(text.Trim(window))
		if end == 0 || start > longestFrame { // the window may have cut it
			from += step
			continue
		}
		start, from = from+start, from+end
		if doubtful, isFrame := tree.judge(line[:start], line[from:]); isFrame {
			return Match{From: start, Start: start, End: from, Doubtful: doubtful}
		}
	}
	return Match{}
}
