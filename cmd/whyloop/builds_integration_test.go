//go:build integration && linux

package main

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

// enterBuild moves into a copy of a project in testdata/builds.
func enterBuild(t testing.TB, name string) {
	project := t.TempDir()
	require.NoError(t, os.CopyFS(project, os.DirFS(filepath.Join("testdata", "builds", name))))
	t.Chdir(project)
}

// addGradleWrapper writes ./gradlew, which takes its distribution from a zip of GRADLE_HOME and unpacks it in the project.
func addGradleWrapper(t *testing.T) {
	parent, name := filepath.Split(os.Getenv("GRADLE_HOME"))
	distribution := filepath.Join(t.TempDir(), name+"-bin.zip")
	for _, command := range [][]string{
		{"jar", "--create", "--no-compress", "--no-manifest", "--file", distribution, "-C", parent, name},
		{"gradle", "--no-daemon", "wrapper", "--gradle-distribution-url", "file://" + distribution},
		{"sed", "-i", "s/GRADLE_USER_HOME/PROJECT/", "gradle/wrapper/gradle-wrapper.properties"},
	} {
		out, err := exec.Command(command[0], command[1:]...).CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
}

func TestBuildUnderGradleIsDiagnosedAtTheFirstAttempt(t *testing.T) {
	enterBuild(t, "gradle")
	addGradleWrapper(t)
	got := runWhyloop(t, "", "--format", "json", "--", "./gradlew", "--no-daemon", "test")
	f := got.onlyFinding(t)
	assert.Equal(t, 1, got.code)
	assert.Equal(t, []string{"com.staff.EmployeeTest.countsLevelsAfterASwap"}, f.Tests)
	assert.Equal(t, 1, f.Count)
	require.NotNil(t, f.Loop)
	assert.Equal(t, []string{"com.staff.Employee.level"}, f.Loop.Members)
	assert.False(t, f.Stack.Capped)
	assert.Contains(t, f.Cause.Basis, detect.FromClasses)
}

func TestBuildUnderGradleLeavesItsLibrariesWhereTheyAreFound(t *testing.T) {
	enterBuild(t, "gradle")
	log, err := exec.Command("gradle", "--no-daemon", "run").CombinedOutput()
	require.Error(t, err, "%s", log)

	home, err := os.UserHomeDir()
	require.NoError(t, err)
	t.Setenv("GRADLE_USER_HOME", cmp.Or(os.Getenv("GRADLE_USER_HOME"), filepath.Join(home, ".gradle")))
	t.Setenv("HOME", t.TempDir()) // hides Maven's copy of the jar
	f := runOutcome{stdout: string(outputOf(t, bytes.NewReader(log), "--format", "json"))}.onlyFinding(t)
	require.Len(t, f.Libraries, 1, "%s", log)
	library := f.Libraries[0]
	assert.Equal(t, []any{"gson", "2.15.0", false}, []any{library.Name, library.Version, library.Guessed})
	assert.Contains(t, library.Path, "/caches/modules-2/")
}

// The recipe runs Maven on a Spring Boot module, and on one whose Surefire trims traces.
func TestBuildUnderMavenWithTheGitHubRecipe(t *testing.T) {
	clone, err := filepath.Abs("../..")
	require.NoError(t, err)
	manual, err := os.ReadFile("../../docs/integrations.md")
	require.NoError(t, err)
	recipe := regexp.MustCompile("(?s)## GitHub Actions\n.*?```yaml\n(.*?)```.*?```sh\n(.*?)```").FindStringSubmatch(string(manual))
	require.NotNil(t, recipe)
	workflow, strictStep := recipe[1], recipe[2]

	lint := exec.Command("actionlint", "-")
	lint.Stdin = strings.NewReader(workflow)
	complaints, err := lint.CombinedOutput()
	require.NoError(t, err, "%s", complaints)

	enterBuild(t, "maven")
	require.NoError(t, os.Symlink(clone, ".whyloop"))
	installed := t.TempDir()
	t.Setenv("GOBIN", installed)
	t.Setenv("PATH", installed+":"+os.Getenv("PATH"))
	t.Setenv("GITHUB_WORKSPACE", "")
	step := func(script string) runOutcome {
		var stdout, stderr strings.Builder
		cmd := exec.Command("bash", "-ec", script)
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		_ = cmd.Run() // the exit code tells
		return runOutcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	}
	steps := regexp.MustCompile(`- run: (.*)`).FindAllStringSubmatch(workflow, -1)
	require.Len(t, steps, 2)
	require.Zero(t, step(steps[0][1]).code)
	require.FileExists(t, filepath.Join(installed, "whyloop"))

	build := step(steps[1][1])
	assert.Equal(t, 1, build.code)
	annotations := strings.Split(strings.TrimSpace(build.stdout), "\n")
	require.Len(t, annotations, 2, build.stderr)
	assert.Regexp(t, `^::error file=domain/src/main/java/com/shop/(Order|Customer)\.java,line=\d+,.*; 2 traces,`+
		`.*Failing tests: com.shop.ReceiptsTest.printsACustomer.* com.shop.ReceiptsTest.printsAnOrder%0A`, annotations[0])
	assert.Regexp(t, `^::error file=stock/src/main/java/com/shop/stock/Shelf\.java,line=7,.*; 1 trace,`+
		`.*Failing tests: com.shop.stock.ShelfTest.hasALabel%0A`, annotations[1])

	strict := step(strictStep)
	assert.Equal(t, 1, strict.code)
	assert.Contains(t, strict.stdout, "2 findings")
}
