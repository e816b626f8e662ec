package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
)

// HiddenCaller stands for the site of the traces that show none, among those that do.
const HiddenCaller = "the caller is not shown"

// BugID is what --ignore takes for one bug: FINGERPRINT.SITE, or the fingerprint where there is no site.
func BugID(fingerprint, site string) string {
	if site == "" {
		return Clean(fingerprint)
	}
	return Clean(fingerprint + "." + site)
}

// SplitBugID undoes BugID, and reports whether id has that form.
func SplitBugID(id string) (fingerprint, site string, ok bool) {
	isHex := func(s string, length int) bool { return len(s) == length && strings.Trim(s, "0123456789abcdef") == "" }
	fingerprint, site, hasSite := strings.Cut(id, ".")
	return fingerprint, site, isHex(fingerprint, 16) && (!hasSite || isHex(site, 8))
}

// Services lists the services, those with the most traces first: "shop (12), billing (3)".
func Services(seen detect.Seen) string {
	if len(seen.ByService) < max(len(seen.Services), 2) { // a report of the first release has no counts
		return List(seen.Services, len(seen.Services))
	}
	var names []string
	mostFirst := func(a, b detect.ServiceCount) int { return cmp.Compare(b.Count, a.Count) }
	for _, c := range slices.SortedStableFunc(slices.Values(seen.ByService), mostFirst) {
		names = append(names, fmt.Sprintf("%s (%s)", Clean(c.Service), Number(c.Count)))
	}
	return strings.Join(names, ", ")
}
