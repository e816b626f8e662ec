package testreports

import (
	"cmp"
	"slices"

	"github.com/whyloop/whyloop/detect"
)

// Merge adds what a build's reports show to what its console showed. The two are accounts of the same events,
// in which a test may go by different names, so each bug is taken from the account that names more of its tests.
func Merge(console, reports *detect.Report) {
	if countTests(reports.Findings) >= countTests(console.Findings) {
		console.Findings = slices.DeleteFunc(console.Findings, func(f detect.Finding) bool {
			return f.Loop == nil && len(f.Tests) == f.Count
		})
	}
	rest := *reports
	rest.Findings = nil
	for _, reported := range reports.Findings {
		at := slices.IndexFunc(console.Findings, func(f detect.Finding) bool {
			return f.Fingerprint == reported.Fingerprint && f.Unwound == nil && reported.Unwound == nil
		})
		if at < 0 {
			rest.Findings = append(rest.Findings, reported)
			continue
		}
		printed := &console.Findings[at]
		if cmp.Or(cmp.Compare(len(reported.Tests), len(printed.Tests)), cmp.Compare(reported.Count, printed.Count)) >= 0 {
			*printed = reported
		}
	}
	// Merging into an empty report sorts the findings by their new counts.
	sum := detect.NewReport()
	sum.Merge(console)
	sum.Merge(&rest)
	*console = *sum
}

func countTests(findings []detect.Finding) (tests int) {
	for _, f := range findings {
		tests += len(f.Tests)
	}
	return tests
}
