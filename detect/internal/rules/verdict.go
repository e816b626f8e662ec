package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// verdict fills in the texts of a rule that claims the scene.
func (c *Catalogue) verdict(r *Rule, s *call.Scene) call.Verdict {
	s = r.view(s)
	blamed := r.blame(s)
	suspects := r.Suspects.find(s)
	if len(suspects) == 0 {
		suspects = slices.Clone(s.Suspects)
	}
	values := c.values(r, s, blamed, suspects)
	return call.Verdict{
		Cause:       r.Cause,
		Rule:        r.ID,
		Tier:        r.tier(),
		Confidence:  cmp.Or(r.Confidence, "medium"),
		Summary:     strings.TrimSuffix(r.Summary.fill(values), "."),
		Why:         r.Why.fill(values),
		Evidence:    r.evidence(s, blamed),
		Fix:         r.Fix.fill(values),
		Alternative: r.Alternative.Cause,
		Check:       r.Alternative.Check.fill(values),
		Blame:       blamed,
		BlameWhy:    r.BlameWhy.fill(values),
		Blameless:   r.Blameless && len(blamed) == 0,
		Suspects:    suspects,
	}
}

// values returns what the scene has for each name of a template.
func (c *Catalogue) values(r *Rule, s *call.Scene, blamed []call.Call, suspects []string) map[string]string {
	own := slices.DeleteFunc(slices.Clone(s.Loop), func(c call.Call) bool { return !inApp(c) })
	values := map[string]string{
		"classes":  names.List(names.Each(own, call.Call.Simple)),
		"methods":  names.List(names.Each(own, call.Call.Short)),
		"suspects": names.List(suspects),
		"suspect":  backReference(suspects),
	}
	if first := slices.Concat(blamed, own); len(first) > 0 {
		values["blame"], values["class"] = first[0].Short(), first[0].Simple()
	}
	if caller, ok := entryPoint(s); ok {
		values["caller"] = caller.Short()
	}
	if i := r.Loop.index(s.Loop); i >= 0 {
		library, _ := c.Library(s.Loop[i].Class)
		values["frame"], values["library"] = s.Loop[i].Short(), library.Name
	}
	return values
}

// evidence states which frames met the rule's conditions. Of a message it quotes the rule's phrase alone.
func (r *Rule) evidence(s *call.Scene, blamed []call.Call) (facts []string) {
	var seen []call.Call
	candidates := slices.Concat(slices.DeleteFunc(slices.Clone(blamed), func(c call.Call) bool { return !slices.Contains(s.Loop, c) }), s.Loop)
	for _, required := range r.required() {
		seen = append(seen, candidates[required.index(candidates)])
	}
	if len(seen) > 0 {
		facts = append(facts, "the loop runs through "+names.List(names.Each(seen, call.Call.Short)))
	}
	for _, e := range r.Calls {
		caller, callee, _ := e.find(s.Loop)
		facts = append(facts, caller.Short()+" calls "+callee.Short())
	}
	if len(s.Loop) > 0 && !slices.ContainsFunc(s.Loop, inApp) {
		facts = append(facts, "no application method is in the loop")
	}
	if r.Turns == "irregular" {
		facts = append(facts, "the turns differ, as they do when the calls follow data")
	}
	if i := r.LeadIn.index(s.LeadIn); i >= 0 {
		facts = append(facts, "the loop was entered through "+s.LeadIn[i].Short())
	}
	if phrase, ok := r.Message.find(s.Messages); ok {
		facts = append(facts, fmt.Sprintf("a message says %q", phrase))
	}
	return facts
}
