// Package rules holds what whyloop knows about particular libraries: which packages are theirs,
// and which loops they are known for. The knowledge is data; docs/rules.md describes its format.
package rules

import (
	"cmp"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// A File is a user's rules file.
type File struct {
	Name string
	YAML []byte
}

// A Catalogue is the embedded rules and libraries with a user's own.
// It is immutable and safe for concurrent use.
type Catalogue struct {
	rules     []*Rule            // the user's
	libraries map[string]Library // the user's, by package
}

// Load reads the user's files. Its errors give the file, the line and the cause.
func Load(user ...File) (*Catalogue, error) {
	c := &Catalogue{libraries: map[string]Library{}}
	for _, file := range user {
		if err := c.add(file); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Match returns the verdict of every rule that claims the scene, best first:
// the user's rules in their order, then the embedded ones by tier and by how much they ask for.
func (c *Catalogue) Match(s *call.Scene) []call.Verdict {
	var claims []*Rule
	for _, entry := range embedded() {
		if entry.mayClaim(s) && entry.rule().claims(s) {
			claims = append(claims, entry.rule())
		}
	}
	slices.SortStableFunc(claims, func(a, b *Rule) int {
		return cmp.Or(cmp.Compare(a.tier(), b.tier()), cmp.Compare(b.specificity(), a.specificity()))
	})

	var verdicts []call.Verdict
	for _, rule := range c.rules {
		if rule.claims(s) {
			verdict := c.verdict(rule, s)
			verdict.Tier = call.Instrumentation
			verdicts = append(verdicts, verdict)
		}
	}
	for _, rule := range claims {
		verdicts = append(verdicts, c.verdict(rule, s))
	}
	return verdicts
}

// Rules returns the user's rules, then the embedded ones. It decodes them all.
func (c *Catalogue) Rules() []*Rule {
	all := slices.Clone(c.rules)
	for _, entry := range embedded() {
		all = append(all, entry.rule())
	}
	return all
}
