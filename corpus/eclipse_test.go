package corpus

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/corpus/internal/specimen"
	"github.com/whyloop/whyloop/detect"
)

// TestEclipseCopyStack reads one overflow as Eclipse copies it under each of the Debug view's settings.
// COPIED_STACKS names a directory of fresh copies, which integrations/eclipse/test/run.sh makes.
func TestEclipseCopyStack(t *testing.T) {
	c, err := specimen.Load("eclipse-debugger")
	require.NoError(t, err)
	want, printed := c.Findings[0], analyze(t, storedTrace(t, c))[0]
	dir := cmp.Or(os.Getenv("COPIED_STACKS"), filepath.Join(c.Dir, "copied"))

	for _, name := range []string{"default", "qualified", "expanded", "qualified-expanded", "expanded-no-monitors"} {
		t.Run(name, func(t *testing.T) {
			copied, err := os.ReadFile(filepath.Join(dir, name+".txt"))
			require.NoError(t, err)
			findings := analyze(t, copied)
			require.Len(t, findings, 1)
			got := findings[0]

			assert.Equal(t, detect.Overflow, got.Kind)
			assert.Equal(t, "main", got.Example.Thread)
			assert.Contains(t, want.Causes, got.Cause.ID)
			assert.Equal(t, printed.Fingerprint, got.Fingerprint)
			require.NotEmpty(t, got.Blame)
			blamed := simpleName(got.Blame[0].Class) + "." + got.Blame[0].Method
			if strings.Contains(name, "expanded") {
				assert.Equal(t, "Player.toString", blamed)
				assert.Equal(t, new(*want.Period+1), got.Loop.Period, "a debugger also shows the frame of the lambda's class")
			} else {
				// The list's frames are collapsed, and only they tell the owner from the back-reference.
				assert.Contains(t, []string{"Player.toString", "Group.toString"}, blamed)
			}
		})
	}
}
