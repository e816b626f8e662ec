package observe

import (
	"slices"
	"strconv"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/rules"
	"github.com/whyloop/whyloop/detect/internal/vocabulary"
)

// Terms describes a turn as the vocabulary sees it in a trace.
func Terms(turn []call.Call, library func(class string) rules.Library) []vocabulary.Term {
	t := newTrace(&call.Excerpt{Loop: turn}, library)
	return t.terms(slices.DeleteFunc(slices.Clone(knowledge.Kinds("frames")), func(kind *knowledge.Kind) bool {
		_, holds := t.meets(&kind.When)
		return !holds
	}))
}

// terms leaves out the kinds that depend on the tip, so that all traces of a loop give the same shares.
func (t *trace) terms(holding []*knowledge.Kind) []vocabulary.Term {
	var kinds []string
	for _, kind := range holding {
		if kind.Shares == nil && !slices.Contains(tipKinds(), kind) {
			kinds = append(kinds, kind.ID)
		}
	}
	return vocabulary.Terms(t.turn, kinds)
}

// shares gives each cause that is not rare its share among the loops that have names and kinds of fact like this one's.
func (t *trace) shares(holding []*knowledge.Kind) map[string]string {
	const rare = 0.03
	values := make(map[string]string)
	for cause, share := range vocabulary.Shares(t.terms(holding)) {
		if share >= rare {
			values[cause] = strconv.FormatFloat(share, 'f', 2, 64)
		}
	}
	return values
}
