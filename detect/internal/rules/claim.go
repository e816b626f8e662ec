package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A Claim is a rule whose conditions hold for an excerpt, with what it found there.
type Claim struct {
	*Rule
	Position int     // among the user's rules, from 1; 0 for a built-in one
	Share    float64 // the part of the loop's frames that the conditions name
	Variant  string  // the library or language that its advice is worded for
	Blamed   []call.Call
	Suspects []string
	Evidence []string
	Values   map[string]string // for the names of a template
}

func (c *Catalogue) claim(r *Rule, s *call.Excerpt) Claim {
	s = r.view(s)
	claim := Claim{Position: slices.Index(c.rules, r) + 1, Variant: r.variantOf(s)}
	r = r.conditionsFor(s).WordedFor(claim.Variant)
	claim.Rule = r
	claim.Blamed, claim.Suspects = r.blame(s), r.Suspects.find(s)
	if len(claim.Suspects) == 0 {
		claim.Suspects = slices.Clone(s.Suspects)
	}
	claim.Values, claim.Evidence = c.values(r, s, claim.Blamed, claim.Suspects), r.evidence(s, claim.Blamed)
	for _, frame := range s.Loop {
		if r.requires(frame) || r.Only.matches(frame) {
			claim.Share += 1 / float64(len(s.Loop))
		}
	}
	return claim
}

// Verdict returns all that the rule says of the excerpt, by the keys of a rules file.
func (c Claim) Verdict() map[string]string {
	said := map[string]string{
		"position": strconv.Itoa(c.Position), "cause": c.Cause, "confidence": cmp.Or(c.Confidence, "medium"),
		"summary": strings.TrimSuffix(c.Summary.fill(c.Values), "."), "why": c.Why.fill(c.Values), "fix": c.Fix.fill(c.Values),
		"alternative": c.Alternative.Cause, "check": c.Alternative.Check.fill(c.Values), "blame-why": c.BlameWhy.fill(c.Values),
	}
	if c.Blameless {
		said["blameless"] = "true"
	}
	return said
}

// values returns what the excerpt has for each name of a template.
func (c *Catalogue) values(r *Rule, s *call.Excerpt, blamed []call.Call, suspects []string) map[string]string {
	own := slices.DeleteFunc(slices.Clone(s.Loop), func(c call.Call) bool { return !inApp(c) })
	values := map[string]string{
		"classes":  names.List(names.Each(own, call.Call.Simple)),
		"methods":  names.List(names.Each(own, call.Call.Short)),
		"suspects": names.List(suspects),
		"suspect":  BackReference(suspects),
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
func (r *Rule) evidence(s *call.Excerpt, blamed []call.Call) (facts []string) {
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
