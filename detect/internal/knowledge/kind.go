package knowledge

import (
	"cmp"

	"github.com/whyloop/whyloop/detect/internal/rules"
)

// A Fact is one thing that was observed. Package detect has its public twin.
type Fact struct {
	Kind, Basis string
	Frames      []string // pkg.Class.method, the likeliest to hold the fix first
	Text        string
	Values      map[string]string
}

// A Kind says what one kind of fact means.
type Kind struct {
	ID     string             `json:"id"`
	Basis  string             `json:"-"`
	Family string             `json:"family"` // kinds that are not independent of each other; by default the basis
	For    map[string]float64 `json:"for"`    // by activity or reason; a negative weight speaks against it
	Says   rules.Wording      `json:"says"`   // the line of evidence, unless the fact brings its own
	Note   rules.Wording      `json:"note"`   // shown beside each call that Calls matches
	Rule   string             `json:"rule"`   // the topic of `explain` that it stands for, if it has its own
	Advice map[string]Advice  `json:"advice"` // by cause

	Scaled     bool `json:"scaled"`      // it weighs less the smaller its part of the loop is
	NeverBlame bool `json:"never-blame"` // its frames cannot hold the fix
	Unproven   bool `json:"unproven"`    // it may lean to a verdict, but never makes one certain

	// Shares is set where the fact's values give the share of each cause among loops that are like this one.
	// A cause then weighs Most plus Slope times the logarithm of its share, or nothing.
	Shares *struct{ Most, Slope float64 } `json:"shares"`

	When
}

// The kinds of the facts that a rule's conditions hold are one of these and the rule's id.
const (
	RuleKind    = "rule:"
	OwnRuleKind = "own-rule:" // from a user's file
)

// Uses reports whether a value is needed to weigh or to word the kind.
func (k *Kind) Uses(name string) bool {
	if name == "share" {
		return k.Scaled
	}
	for _, advice := range k.Advice {
		if advice.Summary.Uses(name) || advice.Why.Uses(name) || advice.Fix.Uses(name) {
			return true
		}
	}
	return k.Says.Uses(name)
}

// FamilyName returns the family that the kind is weighed in.
func (k *Kind) FamilyName() string { return cmp.Or(k.Family, k.Basis) }

// When holds the conditions under which frames or messages give a fact. All must hold.
type When struct {
	Shape   []string   `json:"shape"`   // facts about the form of the loop; a leading ! denies one
	Has     Selector   `json:"has"`     // some frame of the loop; those frames are the fact's subject
	With    []Selector `json:"with"`    // for each, some frame of the loop
	Without Selector   `json:"without"` // no frame of the loop
	Every   Selector   `json:"every"`   // each of the loop's main frames
	Calls   *Edge      `json:"calls"`   // one frame calls another directly; the callee is the subject
	Tip     Selector   `json:"tip"`     // some frame that the last turn had called when the stack ran out
	Message []string   `json:"message"` // one of these phrases
	Blame   []Pointer  `json:"blame"`
}

// Advice is what to tell the user. A text that is left out is taken from the next best advice.
type Advice struct {
	Summary  rules.Wording            `json:"summary"`
	Why      rules.Wording            `json:"why"`
	Fix      rules.Wording            `json:"fix"`
	FixIn    map[string]rules.Wording `json:"fix-in"` // by language, in place of Fix
	BlameWhy rules.Wording            `json:"blame-why"`
}
