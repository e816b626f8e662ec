package names

import (
	"strings"
	"unicode"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/internal/prose"
)

// Plain reports whether text from a message is a Java name and nothing more,
// so that a finding may quote it without quoting the log.
func Plain(text string) bool {
	const longest = 200
	return text != "" && len(text) <= longest && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_$.-", r)
	})
}

// Each returns the different names of calls, in order.
func Each(calls []call.Call, name func(call.Call) string) []string {
	var all []string
	seen := make(map[string]bool)
	for _, c := range calls {
		if text := name(c); !seen[text] {
			all, seen[text] = append(all, text), true
		}
	}
	return all
}

// List writes "a, b and c", and counts the names that would make it too long.
func List(items []string) string {
	const most = 3
	return prose.List(items, "and", most)
}

// Article puts "a" or "an" before a class name.
func Article(noun string) string {
	if strings.ContainsAny(noun[:min(1, len(noun))], "AEIO") {
		return "an " + noun
	}
	return "a " + noun
}
