package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Rule recognises one way to loop, and says what to do about it.
type Rule struct {
	ID         string `yaml:"id"`
	Title      string `yaml:"title"`
	Cause      string `yaml:"cause"`
	Tier       string `yaml:"tier"` // allowed by version 1 of the format, and of no effect
	Confidence string `yaml:"confidence"`

	Loop      frameSet   `yaml:"loop"`
	With      []frameSet `yaml:"with"`
	Without   frameSet   `yaml:"without"`
	Only      frameSet   `yaml:"only"`
	Calls     []edge     `yaml:"calls"`
	LeadIn    frameSet   `yaml:"lead-in"`
	Message   phrases    `yaml:"message"`
	OrMessage phrases    `yaml:"or-message"`
	Turns     string     `yaml:"turns"`

	Summary     template    `yaml:"summary"`
	Why         template    `yaml:"why"`
	Fix         template    `yaml:"fix"`
	Variants    []variant   `yaml:"variants"`
	Alternative alternative `yaml:"alternative"`
	Blame       []pointer   `yaml:"blame"`
	BlameWhy    template    `yaml:"blame-why"`
	Blameless   bool        `yaml:"blameless"`
	Suspects    captures    `yaml:"suspects"`

	Broken   string  `yaml:"broken"`
	Fixed    string  `yaml:"fixed"`
	Unproved string  `yaml:"unproved"`
	Confirm  string  `yaml:"confirm"`
	Example  *Sample `yaml:"example"`
	NearMiss *Sample `yaml:"near-miss"`
}

type alternative struct {
	Cause string   `yaml:"cause"`
	Check template `yaml:"check"`
}

// Causes lists the ids of the causes, in the order in which the reference presents them.
var Causes = []string{
	"instrumentation-reentry", "class-loading-cycle", "constructor-cycle", "tostring-cycle",
	"equality-cycle", "serialization-cycle", "logging-reentry", "proxy-reentry", "dependency-cycle",
	"dispatch-loop", "listener-reentry", "exception-cycle", "regex-depth", "deep-input",
	"async-chain", "wrapper-chain", "retry-recursion", "cyclic-data", "recursive-type",
	"lazy-init-reentry", "layout-feedback", "wrong-target", "self-call", "mutual-recursion", "no-loop",
}

var (
	tiers       = []string{"instrumentation", "mechanism", "role", "shape"}
	confidences = []string{"high", "medium", "low"}
	turnShapes  = []string{"regular", "irregular", "none"}
)

// SeesOnlyNames reports whether the rule asks for nothing but frames of the loop.
func (r *Rule) SeesOnlyNames() bool { return r.LeadIn == nil && r.Message == nil }

// Specificity counts the things that the rule must see.
func (r *Rule) Specificity() int {
	count := len(r.With) + len(r.Calls)
	for _, asked := range []bool{r.Loop != nil, r.LeadIn != nil, r.Message != nil} {
		if asked {
			count++
		}
	}
	return count
}

// check returns the rule's first fault, and the key that holds it.
func (r *Rule) check() (key string, err error) {
	for _, choice := range []struct {
		key, value string
		allowed    []string
	}{
		{"cause", r.Cause, Causes},
		{"tier", r.Tier, tiers},
		{"confidence", r.Confidence, confidences},
		{"turns", r.Turns, turnShapes},
		{"alternative", r.Alternative.Cause, Causes},
	} {
		if choice.value != "" && !slices.Contains(choice.allowed, choice.value) {
			return choice.key, fmt.Errorf("%s %q is not one of %s", choice.key, choice.value, strings.Join(choice.allowed, ", "))
		}
	}
	for _, v := range r.Variants {
		if err := v.check(); err != nil {
			return "variants", err
		}
	}
	switch {
	case r.ID == "" || strings.Trim(r.ID, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		return "id", errors.New("a rule needs an id of lower-case letters, digits and hyphens")
	case r.Cause == "":
		return "cause", errors.New("a rule needs a cause")
	case r.Summary == nil:
		return "summary", errors.New("a rule needs a summary")
	case r.Fix == nil:
		return "fix", errors.New("a rule needs a fix")
	case r.Loop == nil && r.Message == nil:
		return "loop", errors.New("a rule needs a loop or a message to look for")
	case r.Loop != nil && r.Turns == "none":
		return "turns", errors.New("a rule that looks into the loop cannot ask for turns: none")
	case (r.Alternative.Cause == "") != (r.Alternative.Check == nil):
		return "alternative", errors.New("an alternative needs a cause and a check")
	}
	return "", nil
}
