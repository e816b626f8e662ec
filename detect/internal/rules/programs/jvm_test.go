//go:build integration

package programs_test

import (
	"flag"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect/internal/rules/programs"
)

var only = flag.String("only", "", "run the programs whose names match this regular expression")

// overflow returns what a program prints. A stack that runs out inside a static initialiser spoils that class,
// and the frames may be lost with it, so such a run is made again with the stack's end moved by a page.
func overflow(t *testing.T, b build, r repository) (trace string) {
	t.Helper()
	for _, pages := range []string{"20", "21", "22"} {
		trace, _ = b.run(t, r, "-XX:StackShadowPages="+pages)
		if !strings.Contains(trace, "Could not initialize class") {
			break
		}
	}
	return trace
}

func TestProgramsOverflowAndTheirTwinsEnd(t *testing.T) {
	work, wanted := t.TempDir(), regexp.MustCompile(*only)
	var builds []build
	var artifacts []programs.Artifact
	for _, program := range programs.All() {
		if _, fresh := storedTrace(program); *update && fresh || !wanted.MatchString(program.Name) {
			continue
		}
		broken := build{program, programs.Broken, filepath.Join(work, program.Name, "broken")}
		fixed := build{program, programs.Fixed, filepath.Join(work, program.Name, "fixed")}
		builds = append(builds, broken, fixed)
		artifacts = append(append(artifacts, broken.artifacts()...), fixed.artifacts()...)
	}
	repository := resolve(t, artifacts)
	for _, b := range builds {
		b.unpack(t, repository)
	}
	compile(t, repository, builds)

	for i := 0; i < len(builds); i += 2 {
		broken, fixed := builds[i], builds[i+1]
		t.Run(broken.Name, func(t *testing.T) {
			t.Parallel()
			trace := overflow(t, broken, repository)
			require.NotEmpty(t, findingsOf(t, trace), "the program does not overflow:\n%s", excerpt(trace))

			output, err := fixed.run(t, repository)
			require.NoError(t, err, "the twin fails:\n%s", excerpt(output))
			require.Zero(t, len(findingsOf(t, output)), "the twin overflows:\n%s", excerpt(output))
			assert.NotContains(t, output, "StackOverflow", "the twin overflows")

			if *update {
				write(t, tracePath(broken.Program), traceFile(broken.Program, trace))
			}
			assertClaimed(t, broken.Program, trace)
		})
	}
}
