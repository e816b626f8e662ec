//go:build integration

package corpus

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The stack runs out at another place in each run, so a fresh trace tests more than the stored one.
func TestProgramsOnRealJVMs(t *testing.T) {
	for _, c := range loadCases(t) {
		if c.Program == nil {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			trace, err := c.Trace(t.Context())
			require.NoError(t, err)
			assertDiagnosis(t, c, trace)
			if t.Failed() {
				t.Logf("the trace begins:\n%.6000s", trace)
			}
		})
	}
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
