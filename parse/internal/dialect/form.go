package dialect

import (
	"github.com/whyloop/whyloop/parse/internal/grammar"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// A syntax is the struct that a participle grammar fills. It may yet refuse what the grammar let through.
type syntax[V any] interface{ value() (V, bool) }

// A form is one kind of line: a grammar, behind a cheap test that keeps most lines from it.
type form[V any] struct {
	mayMatch func(line []byte) bool
	parse    func(line []byte) (V, bool)

	// For a frame: its sign, and the search that starts at the first. The End of the match is 0 where there is none.
	sign   sign
	search func(line []byte, at int) Match
}

// formOf makes a form of a syntax that starts its line.
func formOf[T syntax[V], V any](mayMatch func([]byte) bool) form[V] {
	g := new(grammar.Grammar[T])
	return form[V]{mayMatch: mayMatch, parse: func(line []byte) (none V, ok bool) {
		if tree, ok := g.Parse(line); ok {
			return tree.value()
		}
		return none, false
	}}
}

// means makes the form of a line that says the same whatever else is in it.
func means(d Detail, matches func([]byte) bool) form[Detail] {
	return form[Detail]{mayMatch: matches, parse: func([]byte) (Detail, bool) { return d, true }}
}

// passedOver is the form of a line that belongs to a stack and says nothing of use.
func passedOver(matches func([]byte) bool) form[Detail] { return means(Detail{}, matches) }

func parseFirst[V any](forms []form[V], line []byte) (none V, ok bool) {
	for _, f := range forms {
		if !f.mayMatch(line) {
			continue
		}
		if value, ok := f.parse(line); ok {
			return value, true
		}
	}
	return none, false
}

func always([]byte) bool { return true }

func startsWith(starts ...string) func([]byte) bool {
	return func(line []byte) bool { return text.HasAnyPrefix(line, starts...) }
}

func contains(words string) func([]byte) bool {
	return func(line []byte) bool { return text.Contains(line, words) }
}

// A frameSyntax may stand anywhere in a line. Prose and code can look the same, so it is judged by the text around it.
type frameSyntax interface {
	syntax[Frame]
	judge(before, after []byte) (doubtful, isFrame bool)
}

// A sign is a cheap search for a place where a dialect's frame may be. It returns -1 where there is none.
type sign func(line []byte) int

// frameForm makes the form of a frame, which its grammar looks for near each sign.
func frameForm[T frameSyntax](next sign) []form[Frame] {
	f := &frameFinder[T]{next: next, known: grammar.Cache[Match]{Limit: 1 << 20}}
	return []form[Frame]{{mayMatch: always, parse: f.parse, sign: next, search: f.search}}
}

type frameFinder[T frameSyntax] struct {
	grammar grammar.Grammar[T]
	next    sign
	known   grammar.Cache[Match] // since a loop repeats its lines
}

func (f *frameFinder[T]) parse(frame []byte) (Frame, bool) {
	if tree, _, end := f.grammar.Find(frame); end > 0 {
		return tree.value()
	}
	return Frame{}, false
}

func (f *frameFinder[T]) search(line []byte, at int) Match {
	return f.known.Get(line, func() Match {
		for from := 0; at >= 0; at = f.next(line[from:]) {
			near := text.Skip(line, max(from, from+at-maxGroupBytes), text.IsSpace)
			tree, start, end := f.grammar.Find(text.TrimRight(line[near:max(near, min(from+at+maxGroupBytes, len(line)))]))
			if end == 0 {
				from = min(from+at+maxGroupBytes/2, len(line))
				continue
			}
			start, from = near+start, near+end
			if doubtful, isFrame := tree.judge(line[:start], line[from:]); isFrame {
				return Match{From: start, Start: start, End: from, Doubtful: doubtful}
			}
		}
		return Match{}
	})
}

// signAt makes a sign of a byte, where the text on its two sides fits.
func signAt(mark byte, fits func(before, after []byte) bool) sign {
	return func(line []byte) int {
		at := text.IndexFrom(line, 0, mark) // an iterator would allocate here
		for at >= 0 && !fits(line[max(0, at-maxGroupBytes):at], line[at+1:]) {
			at = text.IndexFrom(line, at+1, mark)
		}
		return at
	}
}

// signOfLine makes a sign of a test on the whole line.
func signOfLine(fits func(line []byte) bool) sign {
	return func(line []byte) int {
		if len(line) > 0 && len(line) <= maxGroupBytes && fits(line) {
			return 0
		}
		return -1
	}
}
