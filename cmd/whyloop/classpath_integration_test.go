//go:build integration

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func TestClassesOfASpringBootApplication(t *testing.T) {
	jar := os.Getenv("BOOT_JAR")
	require.FileExists(t, jar, "BOOT_JAR is set by .ci/steps/classes.sh")
	java := filepath.Join(os.Getenv("JAVA17_HOME"), "bin", "java")
	trace, _ := exec.Command(java, "-XX:TieredStopAtLevel=1", "-jar", jar).CombinedOutput() // it dies of the overflow

	check := func(t *testing.T, dir, place string, args ...string) {
		command := exec.Command("whyloop", args...)
		command.Dir, command.Stdin = dir, strings.NewReader(string(trace))
		out, _ := command.Output() // run exits as the JVM does
		var report detect.Report
		require.NoError(t, json.Unmarshal(out, &report))
		require.Len(t, report.Findings, 1)
		f := report.Findings[0]
		assert.Equal(t, []any{"lazy-init-reentry", detect.High}, []any{f.Cause.ID, f.Cause.Confidence})
		assert.Contains(t, f.Cause.Summary, "`Shop.banner`")
		require.Len(t, f.Libraries, 1)
		assert.Equal(t, "spring-core", f.Libraries[0].Name)
		assert.True(t, f.Libraries[0].Version == "6.2.11" || f.Libraries[0].Guessed, f.Libraries[0])
		assert.Contains(t, f.Libraries[0].Path, place)
	}
	t.Run("named", func(t *testing.T) { check(t, t.TempDir(), "!/BOOT-INF/lib/", "--format=json", "--classpath", jar) })
	t.Run("run", func(t *testing.T) {
		check(t, t.TempDir(), "!/BOOT-INF/lib/", "run", "--format=json", java, "-XX:TieredStopAtLevel=1", "-Xss256k", "-jar", jar)
	})
	t.Run("project", func(t *testing.T) { check(t, filepath.Dir(filepath.Dir(jar)), "springframework", "--format=json") })
}
