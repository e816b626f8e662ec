package judge

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
)

// anyShown stands, among the usual causes, for each exact one that other facts show.
const anyShown = "shown"

// kindOfShares weighs each cause by its share among similar loops, on top of the kind's own weights.
func kindOfShares(kind knowledge.Kind, shares map[string]string) *knowledge.Kind {
	weights := make(map[string]float64)
	for cause, text := range shares {
		if share, err := strconv.ParseFloat(text, 64); err == nil && share > 0 && share <= 1 {
			weights[asCause(cause)] = max(0, kind.Shares.Most+kind.Shares.Slope*math.Log(share)+kind.For[asCause(cause)])
		}
	}
	usual := knowledge.Judging().Usual
	for _, general := range usual.General {
		weights[asCause(anyShown)] = max(weights[asCause(anyShown)], weights[asCause(general)]-usual.Margin)
	}
	kind.For = weights
	return &kind
}

// asCause is the key of a weight for a cause, by whichever activity it comes about.
func asCause(id string) string { return "=" + id }

func (w weighed) usual() bool { return w.kind.FamilyName() == usualFamily }

// limitUsual puts what is known of this very loop before what is usual for its names. That weighs less
// beside code or values, and nothing where they prove something. It may bear out a rule, but never overturns one.
// It disputes one that sees no more than names either, and gives a cause that is all but unknown for these.
func limitUsual(facts []weighed) (kept []weighed, disputed bool) {
	others := slices.DeleteFunc(slices.Clone(facts), weighed.usual)
	if slices.ContainsFunc(facts, weighed.proves) {
		return others, false
	}
	if i := slices.IndexFunc(facts, weighed.usual); i >= 0 && slices.ContainsFunc(facts, weighed.beyondTrace) {
		facts[i].scale *= knowledge.Judging().Usual.BesideCode
	}
	best := rank(others)[0]
	ruling := slices.DeleteFunc(slices.Clone(others), func(f weighed) bool { return f.kind.Rule == "" || f.weight(best.activity) <= 0 })
	if len(ruling) == 0 || rank(facts)[0].cause == best.cause {
		return facts, false
	}
	seesMore := slices.ContainsFunc(ruling, func(f weighed) bool { return f.rule == nil || !f.rule.SeesOnlyNames() })
	return others, !seesMore && usualOf(facts)[best.cause] == 0
}

// usualCauses holds, by cause, the weight of its being usual for loops with such names.
type usualCauses map[string]float64

func usualOf(facts []weighed) usualCauses {
	usual := make(usualCauses)
	for _, f := range facts {
		for target := range f.kind.For {
			if cause, is := strings.CutPrefix(target, asCause("")); is {
				usual[cause] = max(usual[cause], f.weight(target))
			}
		}
	}
	return usual
}

// weight returns what h gets for being usual. Names are no argument against a reason that other facts tell,
// and those that suggest nothing exact are none against an activity that other facts show.
func (u usualCauses) weight(h hypothesis, shown bool) float64 {
	table, weight := knowledge.Judging(), u[h.cause]
	if h.lean >= table.Thresholds.Reason {
		weight = max(weight, u[h.activity])
	}
	if shown && !slices.Contains(table.Usual.General, h.activity) {
		weight = max(weight, u[anyShown])
	}
	return weight
}
