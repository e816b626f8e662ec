package corpus

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/corpus/internal/specimen"
	"github.com/whyloop/whyloop/detect"
)

func TestEveryCauseHasAProgramAndATwin(t *testing.T) {
	var causes, covered []string
	for _, topic := range newDetector(t).Topics() {
		if topic.ID == topic.Cause {
			causes = append(causes, topic.ID)
		}
	}
	for _, c := range loadCases(t) {
		for _, want := range c.Findings {
			if c.HasTwin() && len(want.Causes) == 1 {
				covered = append(covered, want.Causes[0])
			}
		}
	}
	assert.ElementsMatch(t, causes, asSet(covered))
}

func TestEveryLoopIsLabelledWithAReasonAndAConfidence(t *testing.T) {
	reasons := []detect.Reason{detect.ReasonCyclic, detect.ReasonDeep, detect.ReasonCode}
	for _, c := range loadCases(t) {
		for _, label := range c.Findings {
			if label.Kind == string(detect.Deadlock) {
				continue
			}
			assert.Contains(t, reasons, detect.Reason(label.Reason), c.Name)
			assert.Contains(t, levels, label.Confidence, c.Name)
			assert.Subset(t, measures, label.DependsOnTip, c.Name)
		}
	}
}

// Labels that accepted every frame of a loop would pass any ranking.
func TestAReversedRankingFailsTheBlameLabels(t *testing.T) {
	var right, stillRight []string
	for _, c := range loadCases(t) {
		for i, finding := range analyze(t, storedTrace(t, c)) {
			label := c.Findings[i]
			if len(finding.Blame) < 2 || !judgeBlame(label, finding.Blame).right {
				continue
			}
			right = append(right, c.Name)
			slices.Reverse(finding.Blame)
			if judgeBlame(label, finding.Blame).right {
				stillRight = append(stillRight, c.Name)
			}
		}
	}
	t.Logf("%d of %d right rankings stay right when reversed: %v", len(stillRight), len(right), stillRight)
	// Some bugs are symmetric, such as two listeners that set each other: there either end is right.
	assert.Less(t, 2*len(stillRight), len(right), "most should fail")
}

func TestDifferentLoopsHaveDifferentFingerprints(t *testing.T) {
	sameLoop := map[string]string{
		// These show one loop of JDK frames, whatever led into it.
		"greys-eclipse":                "agent-throwable-hook",
		"agent-throwable-hook-renamed": "agent-throwable-hook",

		"long-period-two-turns": "long-period",
		"self-call-compiled":    "self-call",
	}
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
