// Package prose shortens and joins text for sentences. It imports nothing of whyloop's, so every package may use it.
package prose

import (
	"fmt"
	"strings"
)

// Clip cuts text to at most limit bytes, the last three of which are dots where it was cut.
func Clip(text string, limit int) string {
	const dots = "..."
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:max(limit-len(dots), 0)], "") + dots
}

// List writes "a, b and c". Of more than most items, the last place counts those that are left out.
func List(items []string, conjunction string, most int) string {
	if len(items) <= 1 {
		return strings.Join(items, "")
	}
	named, last := items[:len(items)-1], items[len(items)-1]
	if len(items) > most {
		named, last = items[:most-1], fmt.Sprintf("%d more", len(items)-most+1)
	}
	return strings.Join(named, ", ") + " " + conjunction + " " + last
}
