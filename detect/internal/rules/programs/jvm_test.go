//go:build integration

package programs_test

import (
	"flag"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect/internal/rules/programs"
)

var only = flag.String("only", "", "run the programs whose names match this regular expression")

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
			trace, _ := broken.run(t, repository)
			findings := findingsOf(t, trace)
			require.NotEmpty(t, findings, "the program does not overflow:\n%s", excerpt(trace))

			output, err := fixed.run(t, repository)
			require.NoError(t, err, "the twin fails:\n%s", excerpt(output))
			require.Empty(t, len(findingsOf(t, output)), "the twin overflows:\n%s", excerpt(output))
			assert.NotContains(t, output, "StackOverflow", "the twin overflows")

			if *update {
				write(t, tracePath(broken.Program), traceFile(broken.Program, trace))
			}
			assertClaimed(t, broken.Program, trace)
		})
	}
}
