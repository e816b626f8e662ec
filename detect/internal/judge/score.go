package judge

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/rules"
)

// The families that the judge treats apart from the others.
const (
	namesFamily = "names" // what the application chose to call things
	rolesFamily = "roles" // what frames of a certain sort are for
	rulesFamily = "rules"
	usualFamily = "usual" // what is usually behind such names
)

// A weighed fact has its meaning beside it.
type weighed struct {
	knowledge.Fact
	kind  *knowledge.Kind
	rule  *rules.Rule // set where the fact is that a built-in rule holds
	scale float64
}

// weight returns how far the fact speaks for an activity or a reason.
func (w weighed) weight(target string) float64 { return w.kind.For[target] * w.scale }

func (w weighed) fromTrace() bool { return w.Basis == "frames" || w.Basis == "messages" }

// beyondTrace reports whether the fact comes from code or values, and weighs anything.
func (w weighed) beyondTrace() bool { return !w.fromTrace() && len(w.kind.For) > 0 }

func (w weighed) proves() bool { return w.beyondTrace() && !w.kind.Unproven }

// weighAll leaves out the facts of kinds that another release wrote.
func weighAll(facts []knowledge.Fact) (kept []weighed, disputed bool) {
	var all []weighed
	explained := 0.0
	for _, fact := range facts {
		w := weighed{Fact: fact, scale: 1}
		share, _ := strconv.ParseFloat(fact.Values["share"], 64)
		share = min(1, max(0, share))
		if id, isRule := strings.CutPrefix(fact.Kind, knowledge.RuleKind); isRule {
			if w.rule = rules.BuiltIn(id); w.rule != nil {
				w.kind, explained = kindOfRule(w.rule.WordedFor(fact.Values["variant"]), share), max(explained, share)
			}
		} else {
			w.kind = knowledge.KindOf(fact.Basis, fact.Kind)
		}
		if w.kind == nil {
			continue
		}
		if w.kind.Shares != nil {
			w.kind = kindOfShares(*w.kind, fact.Values)
		}
		if w.kind.Scaled {
			w.scale = min(1, 0.4+1.2*share) // half of a loop is enough to speak for all of it
		}
		all = append(all, w)
	}
	// What a rule knows of a library's frames outweighs what such frames mean in general.
	for i, w := range all {
		if family := w.kind.FamilyName(); family == namesFamily || family == rolesFamily {
			all[i].scale *= 1 - knowledge.Judging().Rule.Explains*explained
		}
	}
	return limitUsual(all)
}

// kindOfRule weighs a rule by how much it asks for, and by how much of the loop it explains.
func kindOfRule(r *rules.Rule, share float64) *knowledge.Kind {
	table := knowledge.Judging()
	const mostConditions = 3
	weights := map[string]float64{r.Cause: table.Rule.Base + table.Rule.Condition*float64(min(r.Specificity(), mostConditions)) + table.Rule.Share*share}
	for _, activity := range table.Activities {
		if activity.ID == r.Cause {
			weights[r.Cause+"/"+activity.Outcomes[0].Reason] = table.Rule.Reason
		}
	}
	advice := knowledge.Advice{Summary: r.Summary.Wording(), Why: r.Why.Wording(), Fix: r.Fix.Wording(), BlameWhy: r.BlameWhy.Wording()}
	return &knowledge.Kind{ID: r.ID, Family: rulesFamily, For: weights, Rule: r.ID, Advice: map[string]knowledge.Advice{r.Cause: advice}}
}

// A hypothesis is one thing that the loop may do, with one reason why it may not stop.
type hypothesis struct {
	activity, reason, cause string
	score                   float64
	solid                   float64 // the part of the score that does not rest on names
	lean                    float64 // the part that speaks of the reason alone
}

// targets returns the keys under which a kind speaks of h.
func (h hypothesis) targets() []string {
	return []string{h.activity, h.reason, h.activity + "/" + h.reason, asCause(h.cause)}
}

// A ranking holds the hypotheses, best first.
type ranking []hypothesis

// rank scores every activity that some fact speaks for, with each of its reasons.
func rank(facts []weighed) ranking {
	table := knowledge.Judging()
	usual := usualOf(facts)
	var all ranking
	for _, activity := range table.Activities {
		score, solid := sum(facts, activity.ID, table.Caps)
		shown := score > table.Usual.Shown
		if score <= 0 && usual[activity.ID] <= 0 {
			continue
		}
		if activity.Refines != "" && solid >= table.Thresholds.Support {
			more, moreSolid := sum(slices.DeleteFunc(slices.Clone(facts), weighed.fromTrace), activity.Refines, table.Caps)
			score, solid = score+max(0, more), solid+max(0, moreSolid)
		}
		for _, outcome := range activity.Outcomes {
			h := hypothesis{activity: activity.ID, reason: outcome.Reason, cause: outcome.Cause, score: score + outcome.Prior, solid: solid}
			for _, target := range []string{h.reason, h.activity + "/" + h.reason} {
				more, moreSolid := sum(facts, target, table.Caps)
				h.score, h.solid, h.lean = h.score+more, h.solid+moreSolid, h.lean+moreSolid
			}
			h.score += usual.weight(h, shown)
			all = append(all, h)
		}
	}
	if len(all) == 0 {
		last := table.Activities[len(table.Activities)-1]
		all = ranking{{activity: last.ID, reason: last.Outcomes[0].Reason, cause: last.ID}}
	}
	slices.SortStableFunc(all, func(a, b hypothesis) int { return cmp.Compare(b.score, a.score) })
	return all
}

// sum adds up the weights for one target. A kind counts once, however many traces or frames showed it,
// and a family adds no more than its cap, since its facts tend to come together.
func sum(facts []weighed, target string, caps map[string]float64) (total, solid float64) {
	byKind := make(map[string]weighed)
	for _, f := range facts {
		key := f.Kind
		if f.rule != nil {
			key = rulesFamily // two rules for one cause see the same frames
		}
		known, seen := byKind[key]
		if weight := f.weight(target); weight != 0 && (!seen || weight > known.weight(target)) {
			byKind[key] = f
		}
	}
	families := make(map[string]float64)
	for _, key := range slices.Sorted(maps.Keys(byKind)) {
		f := byKind[key]
		weight, family := f.weight(target), f.kind.FamilyName()
		if limit, capped := caps[family]; capped && weight > 0 {
			weight = min(weight, limit-families[family])
			families[family] += weight
		}
		total += weight
		if family != namesFamily {
			solid += weight
		}
	}
	return total, solid
}

// rival returns the best hypothesis with another cause. Its cause is empty where there is none.
func (r ranking) rival() hypothesis {
	return r.first(func(h hypothesis) bool { return h.cause != r[0].cause })
}

// alternative returns the cause to name beside the best one. That is its rival, unless the rival says nothing exact
// and a cause that would leave the same frames as the best is not far behind.
func (r ranking) alternative() hypothesis {
	table, rival := knowledge.Judging(), r.rival()
	alike := r.first(func(h hypothesis) bool { return h.cause != r[0].cause && r.byReasonAlone(h) })
	if slices.Contains(table.Usual.General, rival.cause) && alike.cause != "" && rival.score-alike.score < table.Thresholds.Reason {
		return alike
	}
	return rival
}

// byReasonAlone reports whether the best activity would have h's cause, given h's reason.
func (r ranking) byReasonAlone(h hypothesis) bool {
	return slices.ContainsFunc(r, func(other hypothesis) bool {
		return other.activity == r[0].activity && other.reason == h.reason && other.cause == h.cause
	})
}

func (r ranking) first(is func(hypothesis) bool) hypothesis {
	if i := slices.IndexFunc(r, is); i >= 0 && r[i].score > 0 {
		return r[i]
	}
	return hypothesis{}
}

// supportFor lists the facts that speak for h or have advice for it. Code and values know a fix more exactly
// than a rule does, and a rule more exactly than a role or a name.
func supportFor(h hypothesis, facts []weighed) []weighed {
	strength := func(f weighed) (total float64) {
		for _, target := range h.targets() {
			total += f.weight(target)
		}
		return total
	}
	exactness := func(f weighed) int {
		if f.rule != nil {
			return 1
		}
		if !f.fromTrace() {
			return 2
		}
		return 0
	}
	support := slices.DeleteFunc(slices.Clone(facts), func(f weighed) bool {
		_, advises := f.kind.Advice[h.cause]
		return strength(f) < 0 || strength(f) == 0 && !advises
	})
	slices.SortStableFunc(support, func(a, b weighed) int {
		if a.rule != nil && b.rule != nil {
			return rules.Compare(a.rule, b.rule)
		}
		return cmp.Or(cmp.Compare(exactness(b), exactness(a)), cmp.Compare(strength(b), strength(a)))
	})
	return support
}
