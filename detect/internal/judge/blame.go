package judge

import (
	"slices"
	"strconv"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
)

type frame = knowledge.Frame

// A candidate is a frame to open, and how it came to be one.
type candidate struct {
	*frame
	place string // a key of the wordings in judge.yaml; "" where the advice says why
}

const mostBlamed = 3

// candidates ranks what the facts point at, then the application's frames in the loop, and then
// the caller below it or the library's own frame, whichever is likelier at fault.
func (t *judgement) candidates(pointed []*frame, cause *knowledge.Cause, known, blameless bool) []candidate {
	var ranked []candidate
	add := func(frames []*frame, place string) {
		for _, f := range frames {
			known := slices.ContainsFunc(ranked, func(c candidate) bool { return c.Name() == f.Name() })
			if !known && len(ranked) < mostBlamed && f.Class != "" && !t.excused(f) {
				ranked = append(ranked, candidate{t.callSite(f), place})
			}
		}
	}
	add(pointed, "")
	if blameless {
		return ranked
	}
	app := knowledge.Where(t.turn, (*frame).App)
	preferred := knowledge.Pick(cause.Blame, t.turn, t.leadIn)
	if len(app) > 0 && len(ranked) == 0 {
		add(slices.Concat(knowledge.Where(preferred, (*frame).App), knowledge.Rank(app, t.turn))[:1], "")
	}
	const mostRunnersUp = 8 // of more frames than this, a few would be picked by chance
	others := knowledge.Rank(knowledge.Where(knowledge.Main(t.turn), (*frame).App), t.turn)
	if len(others) <= mostRunnersUp || len(ranked) == 0 {
		add(others, "member")
	}
	if len(ranked) > 0 {
		return ranked
	}
	library := slices.Concat(preferred, knowledge.Rank(knowledge.Where(t.turn, (*frame).Own), t.turn))
	if len(library) == 0 && !known && cause.Fault == "code" && !slices.ContainsFunc(t.leadIn, (*frame).Own) {
		library = knowledge.Rank(knowledge.Main(t.turn), t.turn) // the platform has bugs too
	}
	library = library[:min(1, len(library))]
	if known && cause.Obeys {
		library = nil
	}
	callers := knowledge.Where(t.leadIn, (*frame).App)
	callers = callers[:min(1, len(callers))]
	test := knowledge.Role("test")
	switch {
	case cause.Fault == "code":
		add(library, "library")
		add(callers, "caller")
	case len(callers) > 0 && !test.Matches(callers[0]):
		add(callers, "caller")
	case len(library) > 0 && cause.Fault == "data":
		add(library, "library")
		add(callers, "caller")
	case len(t.Suspects) == 0:
		add(callers, "caller")
		if below := knowledge.Where(t.leadIn, (*frame).Own); len(ranked) == 0 && !slices.ContainsFunc(t.turn, (*frame).Own) {
			add(below[:min(1, len(below))], "caller")
		}
	}
	return ranked
}

// named returns the frames that a fact names, in its order.
func (t *judgement) named(fact knowledge.Fact) []*frame {
	var found []*frame
	for _, name := range fact.Frames {
		frames := knowledge.Where(slices.Concat(t.turn, t.leadIn, t.tip), func(f *frame) bool { return f.Name() == name && f.Own() })
		found = append(found, frames[:min(1, len(frames))]...)
	}
	return found
}

// excused reports whether a fact says that a frame cannot hold the fix, as a bridge method cannot.
func (t *judgement) excused(f *frame) bool {
	return !slices.ContainsFunc(slices.Concat(t.turn, t.leadIn, t.tip), func(site *frame) bool { return site.Name() == f.Name() && !t.excusedAt(site) })
}

func (t *judgement) excusedAt(site *frame) bool {
	return slices.ContainsFunc(t.facts, func(fact weighed) bool {
		return fact.kind.NeverBlame && about(fact.Fact, site)
	})
}

// about reports whether a fact is about a frame: its method, and its line if the fact gives one.
func about(fact knowledge.Fact, site *frame) bool {
	line := fact.Values["line"]
	return slices.Contains(fact.Frames, site.Name()) && (line == "" || line == strconv.Itoa(site.Line))
}

// callSite picks among the lines of a method that is in the turn more than once. A bridge or a convenience
// overload only passes the call to its namesake, and a bridge has the class's first line.
func (t *judgement) callSite(f *frame) *frame {
	best, bestScore := f, -1
	for i, site := range t.turn {
		if site.Name() != f.Name() || t.excusedAt(site) {
			continue
		}
		score := 0
		if callee := t.turn[(i+len(t.turn)-1)%len(t.turn)]; callee.Name() != site.Name() {
			score++
		}
		if slices.ContainsFunc(t.support, func(fact weighed) bool { return fact.Values["line"] != "" && about(fact.Fact, site) }) {
			score += 2
		}
		if score > bestScore || score == bestScore && site.Line > best.Line {
			best, bestScore = site, score
		}
	}
	return best
}
