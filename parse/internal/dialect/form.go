package dialect

import (
	"github.com/whyloop/whyloop/parse/internal/grammar"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// A sign is a cheap test that keeps most lines from a grammar.
type sign func(line []byte) bool

func always([]byte) bool { return true }

func startsWith(starts ...string) sign {
	return func(line []byte) bool { return text.HasAnyPrefix(line, starts...) }
}

func contains(words string) sign {
	return func(line []byte) bool { return text.Contains(line, words) }
}

// around is the sign of a byte with text on its two sides that fits.
func around(mark byte, fits func(before, after []byte) bool) sign {
	return func(line []byte) bool {
		at := text.IndexFrom(line, 0, mark) // an iterator would allocate here
		for at >= 0 && !fits(line[max(0, at-longestFrame):at], line[at+1:]) {
			at = text.IndexFrom(line, at+1, mark)
		}
		return at >= 0
	}
}

// A syntax is the struct that a participle grammar fills. It may yet refuse what the grammar let through.
type syntax[V any] interface{ value() (V, bool) }

// A form reads one kind of line, and refuses the others.
type form[V any] func(line []byte) (V, bool)

// formOf makes a form of a syntax that starts its line.
func formOf[T syntax[V], V any](mayMatch sign) form[V] {
	var g grammar.Grammar[T]
	return func(line []byte) (none V, ok bool) {
		if !mayMatch(line) {
			return none, false
		}
		if tree, ok := g.Parse(line); ok {
			return tree.value()
		}
		return none, false
	}
}

// means makes the form of a line that says the same whatever else is in it.
func means(d Detail, matches sign) form[Detail] {
	return func(line []byte) (Detail, bool) { return d, matches(line) }
}

// passedOver is the form of a line that belongs to a stack and says nothing of use.
func passedOver(matches sign) form[Detail] { return means(Detail{}, matches) }

func parseFirst[V any](forms []form[V], line []byte) (none V, ok bool) {
	for _, parse := range forms {
		if value, ok := parse(line); ok {
			return value, true
		}
	}
	return none, false
}
