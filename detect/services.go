package detect

import (
	"slices"
	"strings"
)

// A ServiceCount is the number of a finding's traces that came from one service.
type ServiceCount struct {
	Service string `json:"service"`
	Count   int    `json:"count"`
}

// mostServices bounds Seen.ByService, which keeps the first in sorted order, as the lists of names do.
const mostServices = 500

// withCounts returns sorted with more traces in it, and leaves its array alone.
func withCounts(sorted []ServiceCount, more ...ServiceCount) []ServiceCount {
	if len(more) == 0 || len(more) == 1 && more[0].Service == "" {
		return sorted
	}
	sorted = slices.Clone(sorted)
	for _, c := range more {
		if len(c.Service) > longestText {
			c.Service = clip(c.Service)
		}
		at, found := slices.BinarySearchFunc(sorted, c.Service, func(a ServiceCount, name string) int { return strings.Compare(a.Service, name) })
		if found {
			sorted[at].Count += c.Count
		} else {
			sorted = slices.Insert(sorted, at, ServiceCount{strings.Clone(c.Service), c.Count})
		}
	}
	return sorted[:min(len(sorted), mostServices)]
}
