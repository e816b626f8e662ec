package judge

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
)

const (
	high    = "high"
	medium  = "medium"
	low     = "low"
	unknown = "unknown"
)

// confidence is the one place that sets the level, from the lead of the best cause over the next.
// High must hold without the facts that only lean, and needs evidence that is more than names.
// Names that nothing else bears out need a longer lead for medium.
func confidence(facts []weighed, oneTurn, partial bool) string {
	limits := knowledge.Judging().Thresholds
	lead := func(r ranking) float64 {
		if oneTurn {
			return r[0].score - r.rival().score - limits.OneTurn
		}
		return r[0].score - r.rival().score
	}
	all := rank(facts)
	proven := rank(slices.DeleteFunc(slices.Clone(facts), func(f weighed) bool { return f.kind.Unproven }))
	corroborated := all[0].solid >= limits.Support || all[0].named && all[0].solid >= limits.BesideNames
	switch {
	case partial && !slices.ContainsFunc(facts, func(f weighed) bool { return !f.fromTrace() && !f.kind.Unproven && len(f.kind.For) > 0 }):
		return low
	case proven[0].cause == all[0].cause && min(lead(all), lead(proven)) >= limits.High && proven[0].solid >= limits.Support:
		return high
	case lead(all) >= limits.ByNames, lead(all) >= limits.Medium && corroborated:
		return medium
	}
	return low
}

// reason is told where facts speak for it, or where a cause that is certain has no other.
func reason(r ranking, confidence string) string {
	best, limit := r[0], knowledge.Judging().Thresholds.Reason
	other := r.first(func(h hypothesis) bool { return h.reason != best.reason })
	if best.score-other.score >= limit && (confidence == high || best.lean >= limit) {
		return best.reason
	}
	return unknown
}
