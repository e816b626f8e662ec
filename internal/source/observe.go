package source

import "github.com/whyloop/whyloop/detect"

// Observe annotates a finding, and returns what its sources say about the loop.
func (t *Tree) Observe(f *detect.Finding) []detect.Fact {
	t.Annotate(f)
	return nil
}
