//go:build integration

package corpus

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/corpus/internal/specimen"
)

// The stack runs out at another place in each run, so a fresh trace tests more than the stored one.
func TestProgramsOnRealJVMs(t *testing.T) {
	known := readText(t, knownMissesFile)
	for _, c := range loadCases(t) {
		if c.Program == nil {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			trace, err := c.Trace(t.Context())
			require.NoError(t, err)
			for _, m := range judge(c.Findings, analyze(t, trace)) {
				assert.True(t, m.right || mayMissOnAFreshTrace(c, m, known), m.String())
			}
			if t.Failed() {
				t.Logf("the trace begins:\n%.6000s", trace)
			}
		})
	}
}

// The tip is evidence, so the level of confidence moves with it. A wrong cause or reason fails at any level.
func mayMissOnAFreshTrace(c specimen.Case, m mark, knownMisses string) bool {
	dependsOnTip := func(label specimen.Finding) bool { return slices.Contains(label.DependsOnTip, m.measure) }
	return m.measure == notOverconfident || m.measure == notUnderconfident ||
		slices.ContainsFunc(c.Findings, dependsOnTip) ||
		strings.Contains("\n"+knownMisses, "\n"+c.Name+": "+m.measure+": ")
}

func TestFixedTwinsFinish(t *testing.T) {
	for _, c := range loadCases(t) {
		if !c.HasTwin() {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			output, err := c.RunTwin(t.Context())
			require.NoError(t, err)
			assert.NotEmpty(t, output, "every program ends by printing its result")
			// A program that catches the error still exits with 0.
			assert.NotContains(t, string(output), "StackOverflowError")
		})
	}
}
