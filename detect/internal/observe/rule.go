package observe

import (
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/rules"
)

// ruleFact states that a rule's conditions hold. A user's rule brings its words, since a later merge lacks the file.
func ruleFact(claim rules.Claim) knowledge.Fact {
	fact := knowledge.Fact{Kind: knowledge.RuleKind + claim.ID, Basis: "frames", Text: strings.Join(claim.Evidence, "\n")}
	if claim.Loop == nil {
		fact.Basis = "messages"
	}
	for _, c := range claim.Blamed {
		fact.Frames = append(fact.Frames, c.Name())
	}
	fact.Values = map[string]string{
		"share": strconv.FormatFloat(claim.Share, 'f', 2, 64), "names": strings.Join(claim.Suspects, " "),
		"frame": claim.Values["frame"], "library": claim.Values["library"], "variant": claim.Variant,
	}
	if claim.Position > 0 {
		fact.Kind = knowledge.OwnRuleKind + claim.ID
		for name, value := range claim.Verdict() {
			fact.Values[name] = value
		}
	}
	for name, value := range fact.Values {
		if value == "" {
			delete(fact.Values, name)
		}
	}
	return fact
}
