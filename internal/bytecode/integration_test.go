//go:build integration

package bytecode_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each javac compiles lambdas, concatenation and inner classes in its own way, and each JDK has other frames between them.
func TestProgramsFromEachCompiler(t *testing.T) {
	for _, build := range []struct{ jdk, debug string }{{"8", "-g"}, {"17", "-g:none"}, {"25", "-g:source,lines"}} {
		t.Run("JDK"+build.jdk+build.debug, func(t *testing.T) {
			home := os.Getenv("JAVA" + build.jdk + "_HOME")
			require.NotEmpty(t, home)
			jar := filepath.Join(t.TempDir(), "programs.jar")
			script := exec.Command("testdata/build.sh", home, jar, build.debug)
			script.Env = append(os.Environ(), "COMPILER_JARS=")
			out, err := script.CombinedOutput()
			require.NoError(t, err, "%s", out)
			assert.Greater(t, len(checkPrograms(t, jar, build.debug == "-g")), len(programs)/2)
		})
	}
}
