package detect

import (
	"maps"
	"slices"
)

// A tally groups findings by fingerprint. Stored findings are never changed in place, so a shallow copy is a snapshot.
type tally struct {
	findings  map[string]Finding
	ungrouped int
	proven    bool // it holds something stronger than recursion, which is then left out
}

// admits makes way for a finding, and reports whether it is to be kept. What there is no room for is counted.
func (t *tally) admits(kind Kind, fingerprint string, count int) bool {
	switch {
	case kind == Recursion && t.proven:
		return false
	case !t.proven && (kind == Overflow || kind == Runaway || kind == Deadlock):
		t.proven = true
		maps.DeleteFunc(t.findings, func(_ string, f Finding) bool { return f.Kind == Recursion })
	}
	if _, known := t.findings[fingerprint]; !known && len(t.findings) >= mostFindings {
		t.ungrouped += count
		return false
	}
	return true
}

// add returns the finding with its new totals, if it is kept.
func (t *tally) add(f Finding) (Finding, bool) {
	if !t.admits(f.Kind, f.Fingerprint, f.Count) {
		return f, false
	}
	if earlier, known := t.findings[f.Fingerprint]; known {
		f = combine(earlier, f)
	}
	t.findings[f.Fingerprint] = f
	return f, true
}

func (t *tally) sorted() []Finding {
	findings := slices.AppendSeq(make([]Finding, 0, len(t.findings)), maps.Values(t.findings))
	slices.SortFunc(findings, compareFindings)
	findings = withoutBareHeaders(withoutPartialLoops(withoutExplainedTests(findings)))
	slices.SortFunc(findings, compareFindings) // counts may have changed
	return findings
}
