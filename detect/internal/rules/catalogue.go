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

// Match returns the claim of every rule whose conditions hold: the user's in their order, then the built-in ones.
func (c *Catalogue) Match(s *call.Excerpt) []Claim {
	var builtIn []*Rule
	for _, entry := range embedded() {
		if entry.mayClaim(s) {
			builtIn = append(builtIn, entry.rule())
		}
	}
	slices.SortFunc(builtIn, Compare)
	var claims []Claim
	for _, rule := range slices.Concat(c.rules, builtIn) {
		if rule.claims(s) {
			claims = append(claims, c.claim(rule, s))
		}
	}
	return claims
}

// Phrases returns all that the rules look for in messages.
func (c *Catalogue) Phrases() (all []string) {
	for _, rule := range c.rules {
		all = slices.Concat(all, rule.Message, rule.OrMessage)
	}
	for _, entry := range embedded() {
		all = append(all, entry.message...)
	}
	return all
}

// BuiltIn returns nil where the catalogue has no such rule.
func BuiltIn(id string) *Rule {
	if i := position(id); i >= 0 {
		return embedded()[i].rule()
	}
	return nil
}

// Compare orders built-in rules from the one that asks for the most, and so has the most exact advice.
func Compare(a, b *Rule) int {
	return cmp.Or(cmp.Compare(b.Specificity(), a.Specificity()), cmp.Compare(position(a.ID), position(b.ID)))
}

func position(id string) int {
	return slices.IndexFunc(embedded(), func(e entry) bool { return e.id == id })
}

// Rules returns the user's rules, then the embedded ones. It decodes them all.
func (c *Catalogue) Rules() []*Rule {
	all := slices.Clone(c.rules)
	for _, entry := range embedded() {
		all = append(all, entry.rule())
	}
	return all
}
