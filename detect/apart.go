package detect

import (
	"slices"

	"github.com/whyloop/whyloop/parse"
)

// Posters often paste an overflow in two parts with words between them: the error with its top frames, and the frames that repeat.
// Alone, one has no loop and the other proves nothing. Close together, in either order, they are one overflow.

// arePartsOfOne reports whether an overflow and some frames without a header are close enough to be one paste.
func arePartsOfOne(a, b place) bool {
	const mostLines = 150
	sameSource := a.source == b.source || a.source == "" || b.source == "" // a paste may have kept some prefixes only
	return sameSource && near(a, b) && max(a.line-b.line, b.line-a.line) <= mostLines
}

// addRecursion takes a loop that nothing in its own trace proves to have overflowed.
func (s *Session) addRecursion(seen *identification) {
	if seen.trace.Stacks()[0].Role() != parse.Bare {
		s.count(seen)
		return
	}
	at := slices.IndexFunc(s.held, func(h held) bool {
		return h.Loop == nil && h.Count == 1 && arePartsOfOne(h.last, placeOf(seen.origin))
	})
	if at < 0 {
		s.headerless = seen
		s.count(seen)
		return
	}
	thrown := s.held[at].Example.Error
	s.held = slices.Delete(s.held, at, at+1)
	s.addOverflow(seen.asOverflow(thrown))
}

// withLoopAbove returns the loop that was pasted just above an overflow that shows none, or else that overflow.
func (s *Session) withLoopAbove(seen *identification) *identification {
	above := s.headerless
	if seen.stack.Loop != nil || above == nil || !arePartsOfOne(placeOf(above.origin), placeOf(seen.origin)) {
		return seen
	}
	s.headerless = nil
	return above.asOverflow(seen.thrown)
}

func (s identification) asOverflow(thrown string) *identification {
	s.kind, s.thrown, s.apart = Overflow, thrown, true
	return &s
}
