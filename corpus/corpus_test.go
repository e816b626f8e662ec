package corpus

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/corpus/internal/specimen"
	"github.com/whyloop/whyloop/detect"
)

func TestStoredTraces(t *testing.T) {
	for _, c := range loadCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			assertDiagnosis(t, c, storedTrace(t, c))
		})
	}
}

func TestEveryCauseHasAProgramAndATwin(t *testing.T) {
	causes := []string{
		"instrumentation-reentry", "class-loading-cycle", "constructor-cycle", "tostring-cycle", "equality-cycle",
		"serialization-cycle", "logging-reentry", "proxy-reentry", "dependency-cycle", "dispatch-loop",
		"listener-reentry", "exception-cycle", "regex-depth", "deep-input", "async-chain",
		"wrapper-chain", "retry-recursion", "self-call", "mutual-recursion", "no-loop",
	}
	var covered []string
	for _, c := range loadCases(t) {
		for _, want := range c.Findings {
			if c.HasTwin() && len(want.Causes) == 1 {
				covered = append(covered, want.Causes[0])
			}
		}
	}
	assert.ElementsMatch(t, causes, asSet(covered))
}

func TestDifferentLoopsHaveDifferentFingerprints(t *testing.T) {
	// These show one loop of JDK frames, whatever led into it.
	sameLoop := map[string]string{"greys-eclipse": "agent-throwable-hook", "agent-throwable-hook-renamed": "agent-throwable-hook"}
	owners := map[string]string{}
	for _, c := range loadCases(t) {
		for _, got := range analyze(t, storedTrace(t, c)) {
			if owner, taken := owners[got.Fingerprint]; taken && got.Loop != nil {
				assert.Equal(t, sameLoop[c.Name], owner, "%s shares a fingerprint with %s", c.Name, owner)
				continue
			}
			owners[got.Fingerprint] = c.Name
		}
	}
}

// TestAccuracy prints, under -v, the table of docs/accuracy.md.
func TestAccuracy(t *testing.T) {
	var table scoreboard
	for _, c := range loadCases(t) {
		table.add(judge(c.Findings, analyze(t, storedTrace(t, c))))
	}
	t.Log("\n" + table.String())

	page, err := os.ReadFile("../docs/accuracy.md")
	require.NoError(t, err)
	page = bytes.ReplaceAll(page, []byte("\r\n"), []byte("\n"))
	assert.Contains(t, string(page), table.String(), "docs/accuracy.md is out of date")
}

func assertDiagnosis(t *testing.T, c specimen.Case, trace []byte) {
	t.Helper()
	for _, m := range judge(c.Findings, analyze(t, trace)) {
		assert.True(t, m.right, "%s: want %v, got %v", m.measure, m.want, m.got)
	}
}

func loadCases(t *testing.T) []specimen.Case {
	t.Helper()
	cases, err := specimen.LoadAll(".")
	require.NoError(t, err)
	return cases
}

func storedTrace(t *testing.T, c specimen.Case) []byte {
	t.Helper()
	trace, err := os.ReadFile(c.TracePath())
	require.NoError(t, err)
	return trace
}

func newDetector(t *testing.T) *detect.Detector {
	t.Helper()
	detector, err := detect.New()
	require.NoError(t, err)
	return detector
}

func analyze(t *testing.T, trace []byte) []detect.Finding {
	t.Helper()
	report, err := newDetector(t).Analyze(bytes.NewReader(trace))
	require.NoError(t, err)
	return report.Findings
}
