package rules

import (
	"errors"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// A variant words a rule's advice for one library or language, which its frames show.
type variant struct {
	For    string   `yaml:"for"`
	Frames frameSet `yaml:"frames"`
	Why    template `yaml:"why"`
	Fix    template `yaml:"fix"`
}

func (v variant) check() error {
	if v.For == "" || v.Frames == nil || v.Fix == nil {
		return errors.New("a variant needs for, frames and fix")
	}
	return nil
}

// variantOf names the first variant that the loop shows, or else the lead-in.
func (r *Rule) variantOf(s *call.Excerpt) string {
	for _, calls := range [][]call.Call{s.Loop, s.LeadIn} {
		for _, v := range r.Variants {
			if v.Frames.index(calls) >= 0 {
				return v.For
			}
		}
	}
	return ""
}

// WordedFor returns the rule with the texts of the variant of that name, if it has one.
func (r *Rule) WordedFor(name string) *Rule {
	at := slices.IndexFunc(r.Variants, func(v variant) bool { return v.For == name })
	if at < 0 {
		return r
	}
	worded, v := *r, r.Variants[at]
	worded.Fix = v.Fix
	if v.Why != nil {
		worded.Why = v.Why
	}
	return &worded
}

// variantsText lists the advice of each variant, in Markdown.
func (r *Rule) variantsText() (paragraphs []string) {
	for _, v := range r.Variants {
		paragraphs = append(paragraphs, paragraph("With "+v.For+": ", v.Why.fill(nil)+" "+v.Fix.fill(nil)))
	}
	return paragraphs
}
