package judge

import (
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
)

// ownRule returns the first of the user's rules that holds. It is not weighed: they wrote it to be obeyed.
func ownRule(facts []knowledge.Fact) (first knowledge.Fact, found bool) {
	position := func(f knowledge.Fact) int {
		n, _ := strconv.Atoi(f.Values["position"])
		return n
	}
	for _, fact := range facts {
		if strings.HasPrefix(fact.Kind, knowledge.OwnRuleKind) && knowledge.IsCause(fact.Values["cause"]) && (!found || position(fact) < position(first)) {
			first, found = fact, true
		}
	}
	return first, found
}

// byOwnRule gives a user's rule its cause, confidence and words. The judge's reason stays if it is for the same cause.
func (t *judgement) byOwnRule(rule knowledge.Fact, judged Verdict) Verdict {
	said := rule.Values
	v := Verdict{
		Cause: said["cause"], Rule: strings.TrimPrefix(rule.Kind, knowledge.OwnRuleKind), Confidence: said["confidence"],
		Reason: unknown, Basis: judged.Basis, Summary: said["summary"], Why: said["why"], Fix: said["fix"],
		Evidence: strings.Split(rule.Text, "\n"), Alternative: said["alternative"], Check: said["check"], Suspects: strings.Fields(said["names"]),
	}
	if judged.Cause == v.Cause {
		v.Reason = judged.Reason
	}
	if t.Weak {
		v.Confidence = map[string]string{high: medium, medium: low, low: low}[v.Confidence]
	}
	t.support = nil
	blameless := said["blameless"] != ""
	blamed := t.candidates(t.named(rule), knowledge.CauseOf(v.Cause), true, blameless)
	v.Blame = t.blame(blamed, said["blame-why"], t.values(blamed, v.Suspects))
	v.CallerHelps = !blameless && len(knowledge.Where(t.turn, (*frame).App)) == 0
	return v
}
