// Package evidence runs the providers that are too slow for every trace: sources, class files and live values.
package evidence

import "github.com/whyloop/whyloop/detect"

// A Provider states facts about a bug, and never a cause. One that has nothing to go on says nothing.
// It may also fill in what the finding shows of its evidence, such as source lines and notes.
type Provider interface {
	Observe(*detect.Finding) []detect.Fact
}

// Providers are asked in order.
type Providers []Provider

// Apply returns f judged with all that the providers know. It leaves f alone, as a finding shares memory with its session.
func (providers Providers) Apply(f detect.Finding) detect.Finding {
	if len(providers) == 0 {
		return f
	}
	f = f.Clone()
	providers.observe(&f)
	for _, site := range f.Sites {
		providers.observe(site.Finding)
	}
	providers.observe(f.Unsited)
	return f
}

func (providers Providers) observe(f *detect.Finding) {
	if f == nil {
		return
	}
	for _, provider := range providers {
		f.AddFacts(provider.Observe(f)...)
	}
}
