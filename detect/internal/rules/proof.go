package rules

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/rules/programs"
)

// examples returns the broken and the fixed code of a rule, from its program where it has one.
func (r *Rule) examples() (broken, fixed string) {
	if proofs := programs.Of(r.ID); len(proofs) > 0 {
		return proofs[0].Example(programs.Broken), proofs[0].Example(programs.Fixed)
	}
	return r.Broken, r.Fixed
}

// proofText says what a built-in rule was proved with, or why it was not, in Markdown.
func (r *Rule) proofText() string {
	var versions []string
	for _, program := range programs.Of(r.ID) {
		if !slices.Contains(versions, program.Versions()) {
			versions = append(versions, program.Versions())
		}
	}
	if versions == nil {
		return paragraph("Not proved by a program: ", r.Unproved)
	}
	return paragraph("Proved with ", strings.Join(versions, "; ")+".")
}
