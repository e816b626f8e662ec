package judge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/rules"
)

// word fills in the verdict's blame and texts. How much they claim follows the confidence.
func (t *judgement) word(v *Verdict) {
	cause := knowledge.CauseOf(v.Cause)
	var pointed []*frame
	var rule *weighed
	for i, fact := range t.support {
		if !fact.kind.NeverBlame && (fact.rule == nil || rule == nil) {
			pointed = append(pointed, t.named(fact.Fact)...)
		}
		if _, advises := fact.kind.Advice[v.Cause]; advises && v.Rule == "" && fact.kind.Rule != "" {
			v.Rule, rule = fact.kind.Rule, &t.support[i]
		}
	}
	v.Rule = cmp.Or(v.Rule, v.Cause)
	blameless := false
	if rule != nil && rule.rule != nil {
		v.Suspects, blameless = strings.Fields(rule.Values["names"]), rule.rule.Blameless
	}
	if blameless {
		pointed = t.named(rule.Fact)
	}
	blamed := t.candidates(pointed[:min(len(pointed), mostBlamed)], cause, rule != nil, blameless || len(t.turn) == 0)
	values := t.values(blamed, v.Suspects)
	advice := t.advice(v.Cause, values)
	v.CallerHelps = !blameless && !slices.ContainsFunc(t.turn, (*frame).App)
	v.Evidence = t.evidence(values)
	v.Summary, v.Why, v.Fix = strings.TrimSuffix(advice.summary, "."), advice.why, advice.fix
	if v.Confidence != high && t.rival.cause != "" {
		v.Alternative, v.Check = t.rival.cause, knowledge.CauseOf(t.rival.cause).Check.Fill(values)
	}
	if rule != nil && rule.rule != nil && v.Confidence != high && rule.rule.Alternative.Cause != "" {
		v.Alternative, v.Check = rule.rule.Alternative.Cause, rule.rule.Alternative.Check.Wording().Fill(with(values, rule.Values))
	}
	blameWhy := t.hedge(v, cause, values, advice.blameWhy, rule != nil)
	v.Blame = t.blame(blamed, blameWhy, values)
}

// hedge rewords a verdict that is not certain, and returns what the first blamed frame is then said to do.
func (t *judgement) hedge(v *Verdict, cause *knowledge.Cause, values map[string]string, blameWhy string, known bool) string {
	texts := knowledge.Judging().Wordings
	values["summary"], values["guess"] = v.Summary, cause.Guess.Fill(values)
	if v.Alternative != "" {
		values["other"] = knowledge.CauseOf(v.Alternative).Guess.Fill(values)
	}
	switch {
	case len(t.turn) == 0 && v.Confidence == low:
		return blameWhy
	case v.Confidence == low:
		v.Summary, v.Why, v.Fix = values["circling"], texts["low-why"].Fill(values), cause.Check.Fill(values)
		blameWhy = ""
	case v.Confidence == medium:
		v.Summary = texts["medium-summary"].Fill(values)
		if t.alike && v.Reason == unknown {
			v.Why = strings.TrimSpace(v.Why + " " + texts["reason-open"].Fill(values))
			values["fix"] = midSentence(v.Fix, values["class"])
			v.Fix = texts["fix-if"].Fill(values)
		}
	}
	if inLibrary := !slices.ContainsFunc(t.turn, (*frame).App) && slices.ContainsFunc(t.turn, (*frame).Own); inLibrary && !known {
		v.Why = strings.TrimSpace(v.Why + " " + texts["library-"+cause.Fault].Fill(values))
	}
	return blameWhy
}

func (t *judgement) blame(blamed []candidate, why string, values map[string]string) []Blame {
	texts := knowledge.Judging().Wordings
	var all []Blame
	for i, c := range blamed {
		switch {
		case c.place != "":
			all = append(all, Blame{c.Call, texts["blame-"+c.place].Fill(values)})
		case i > 0:
			all = append(all, Blame{c.Call, texts["blame-member"].Fill(values)})
		default:
			all = append(all, Blame{c.Call, cmp.Or(why, texts["blame-closer"].Fill(values))})
		}
	}
	return all
}

type advice struct{ summary, why, fix, blameWhy string }

// advice takes each text from the most exact fact that has one, and else from the cause's own.
func (t *judgement) advice(cause string, values map[string]string) advice {
	var a advice
	take := func(from knowledge.Advice, values map[string]string) {
		fix := from.Fix
		if own, has := from.FixIn[values["language"]]; has {
			fix = own
		}
		for text, wording := range map[*string]rules.Wording{&a.summary: from.Summary, &a.why: from.Why, &a.fix: fix, &a.blameWhy: from.BlameWhy} {
			if *text == "" {
				*text = wording.Fill(values)
			}
		}
	}
	ruleTaken := false
	for _, fact := range t.support {
		if from, has := fact.kind.Advice[cause]; has && (fact.rule == nil || !ruleTaken) {
			take(from, t.namesFor(fact, values))
			ruleTaken = ruleTaken || fact.rule != nil
		}
	}
	take(knowledge.CauseOf(cause).Advice, values)
	return a
}

// namesFor returns the values for a fact's advice. A rule speaks of the user's code, so where it sees none
// and blames nothing, it gets no library's frame in its place.
func (t *judgement) namesFor(fact weighed, values map[string]string) map[string]string {
	all := with(values, fact.Values)
	if fact.rule != nil && len(fact.Frames) == 0 && !slices.ContainsFunc(t.turn, (*frame).App) {
		for _, name := range []string{"blame", "class", "methods", "classes"} {
			delete(all, name)
		}
	}
	return all
}

// evidence states the facts that speak for the verdict, the most exact first.
// Of those that say what the loop does, the trace's best is enough: the others see the same frames.
// What is usual is stated only where nothing else speaks for the cause.
func (t *judgement) evidence(values map[string]string) []string {
	const most = 4
	lines := []string{}
	activityShown := false
	causeShown := slices.ContainsFunc(t.support, func(f weighed) bool { return f.weight(t.best.cause) > 0 || f.weight(t.best.reason) > 0 })
	for _, fact := range t.support {
		text := cmp.Or(fact.Text, fact.kind.Says.Fill(with(values, fact.Values)))
		ofActivity := fact.fromTrace() && fact.weight(t.best.reason) <= 0
		if text == "" || ofActivity && activityShown || fact.usual() && causeShown {
			continue
		}
		activityShown = activityShown || fact.usual() || fact.weight(t.best.activity) > 0
		for line := range strings.SplitSeq(text, "\n") {
			if len(lines) < most && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func with(values, more map[string]string) map[string]string {
	all := maps.Clone(values)
	maps.Copy(all, more)
	return all
}

// midSentence lowers the first word of a sentence, unless it is a name.
func midSentence(sentence, class string) string {
	word, rest, _ := strings.Cut(sentence, " ")
	if len(word) < 2 || word == class || strings.ContainsFunc(word[1:], func(r rune) bool { return r < 'a' || r > 'z' }) {
		return sentence
	}
	return strings.ToLower(word) + " " + rest
}
