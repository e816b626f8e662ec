package judge

import (
	"math"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
)

const (
	high    = "high"
	medium  = "medium"
	low     = "low"
	unknown = "unknown"
)

// confidence is the one place that sets the level, from the lead of the best cause over the next, and over all others together.
// Names that nothing else bears out reach medium at most, and need a longer lead for it.
func confidence(facts []weighed, oneTurn, inDoubt bool) string {
	table, all := knowledge.Judging(), rank(facts)
	best, limits := all[0], table.Thresholds
	if oneTurn {
		best.score -= limits.OneTurn
	}
	lead, overAll := best.score-all.rival().score, best.score-all.others(limits.Odds)
	// That names suggest nothing exact is no sign that a base case is missing.
	onlyGeneral := slices.Contains(table.Usual.General, best.cause)
	byCodeOrValues := slices.ContainsFunc(facts, weighed.proves)
	besideCode := slices.ContainsFunc(facts, weighed.beyondTrace)
	if besideCode {
		limits.ByNames = limits.BesideCode // the vocabulary weighs little there, so every lead is shorter
	}
	// Medium says "probably". Roles and shapes earn that only for a cause that is likelier than not.
	byRule := slices.ContainsFunc(facts, func(f weighed) bool { return f.rule != nil && f.weight(best.activity) > 0 })
	supported := best.solid >= limits.Support && (overAll >= 0 || byRule || besideCode)
	switch {
	case inDoubt && !byCodeOrValues:
		return low
	case lead >= limits.High && (byCodeOrValues || overAll >= limits.HighOverAll) && proven(best.cause, facts):
		return high
	case lead >= limits.Medium && (supported || overAll >= limits.ByNames && !onlyGeneral):
		return medium
	}
	return low
}

// proven reports whether a cause holds without the facts that only lean, and on more than names.
// It must lead by most where only the reason tells it from another, as with cyclic and deep data.
func proven(cause string, facts []weighed) bool {
	limits := knowledge.Judging().Thresholds
	r := rank(slices.DeleteFunc(slices.Clone(facts), func(f weighed) bool { return f.kind.Unproven }))
	best := r[0]
	byReason := r.first(func(h hypothesis) bool { return h.activity == best.activity && h.cause != cause })
	return best.cause == cause && best.solid >= limits.Support && best.score-r.rival().score >= limits.Proven && best.score-byReason.score >= limits.High
}

// others returns the score of one cause that is as likely as all but the best together, where unit points multiply the odds by e.
// A cause that no fact speaks for is always among them. The general ones are only if the best is one of them for another reason:
// that the loop prints does not contradict a missing base case, but that its data has a cycle does.
func (r ranking) others(unit float64) float64 {
	general := knowledge.Judging().Usual.General
	counted, odds := []string{r[0].cause}, 1.0
	if !slices.ContainsFunc(r, func(h hypothesis) bool { return h.cause == r[0].cause && slices.Contains(general, h.activity) }) {
		counted = append(counted, general...)
	}
	for _, h := range r {
		if !slices.Contains(counted, h.cause) {
			counted, odds = append(counted, h.cause), odds+math.Exp(h.score/unit)
		}
	}
	return unit * math.Log(odds)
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
