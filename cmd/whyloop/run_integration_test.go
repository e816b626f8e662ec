//go:build integration && linux

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

const scenarios = "demo.Scenarios"

// useJDK puts a JDK first on the PATH, and a program that it has compiled on the CLASSPATH.
func useJDK(t testing.TB, version string, javacArgs ...string) {
	home := os.Getenv("JAVA" + version + "_HOME")
	require.NotEmpty(t, home, "set JAVA%s_HOME, or run .ci/steps/ide.sh", version)
	classes := t.TempDir()
	t.Setenv("PATH", filepath.Join(home, "bin")+":"+os.Getenv("PATH"))
	t.Setenv("CLASSPATH", classes)
	t.Setenv("JAVA_TOOL_OPTIONS", "")
	out, err := exec.Command("javac", append([]string{"-d", classes}, javacArgs...)...).CombinedOutput()
	require.NoError(t, err, "%s", out)
}

type runOutcome struct {
	stdout, stderr string
	code           int
}

func runWhyloop(t testing.TB, stdin string, args ...string) runOutcome {
	var stdout, stderr strings.Builder
	cmd := whyloopCommand(t, append([]string{"run"}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	require.NoError(t, cmd.Start())
	_ = cmd.Wait() // the exit code tells
	return runOutcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (o runOutcome) onlyFinding(t *testing.T) detect.Finding {
	report, err := detect.ReadReport(strings.NewReader(o.stdout))
	require.NoError(t, err, o.stderr)
	require.Len(t, report.Findings, 1, o.stderr)
	return report.Findings[0]
}

func TestRunJVMNamesTheCallerOfARegex(t *testing.T) {
	for _, version := range []string{"8", "17", "25"} {
		t.Run("JDK "+version, func(t *testing.T) {
			useJDK(t, version, "testdata/run/plain/Scenarios.java")
			for scenario, code := range map[string]int{"regex": 1, "fork": 41} {
				got := runWhyloop(t, "", "--format", "json", "--source", "testdata/run", "--", "java", scenarios, scenario)
				finding := got.onlyFinding(t)
				assert.Equal(t, "regex-depth", finding.Cause.ID)
				require.NotEmpty(t, finding.Blame)
				assert.Equal(t, "isWords", finding.Blame[0].Method)
				require.NotNil(t, finding.Blame[0].Source)
				assert.Contains(t, finding.Blame[0].Source.Text, "text.matches(")
				assert.Equal(t, code, got.code)
				assert.Less(t, strings.Count(got.stderr, "\n"), 100, "the trace is folded")
				assert.NotContains(t, got.stderr, "Picked up")
				assert.NotContains(t, got.stderr, "still cut")
			}
		})
	}
}

func TestRunJVM(t *testing.T) {
	useJDK(t, "17", "testdata/run/plain/Scenarios.java")

	t.Run("warns of a cap on the command line", func(t *testing.T) {
		got := runWhyloop(t, "", "java", "-XX:MaxJavaStackTraceDepth=1024", scenarios, "regex")
		assert.Contains(t, got.stdout, "regex-depth")
		assert.Contains(t, got.stderr, "a trace is still cut")
	})
	t.Run("says that a swallowed overflow was not printed", func(t *testing.T) {
		got := runWhyloop(t, "", "java", scenarios, "swallow")
		assert.Equal(t, runOutcome{stderr: "whyloop: " + nonePrinted + "\n"}, got)
	})
	t.Run("keeps the user's options and passes on the input", func(t *testing.T) {
		t.Setenv("JAVA_TOOL_OPTIONS", "-Dgreeting=Ahoy")
		got := runWhyloop(t, "Ada\n", "java", scenarios, "greet")
		assert.Equal(t, "Name: Ahoy, Ada\n", got.stdout)
		assert.Contains(t, got.stderr, "Picked up JAVA_TOOL_OPTIONS: -Dgreeting=Ahoy\n")
	})
	t.Run("shows a prompt before its line ends", func(t *testing.T) {
		c := startConsole(t, "run", "java", scenarios, "greet")
		c.await("Name: ")
		c.send("Ada\r")
		assert.Zero(t, c.finish())
		assert.Contains(t, c.text(), "Hello, Ada")
	})
	t.Run("takes Ctrl-Backslash once and outlives Ctrl-C", func(t *testing.T) {
		c := startConsole(t, "run", "java", scenarios, "wait")
		c.await("ready")
		c.send("\x1c")
		c.await("JNI global refs")
		c.send("\x03")
		assert.Equal(t, 130, c.finish())
		assert.Equal(t, 1, strings.Count(c.text(), "Full thread dump"))
		assert.Contains(t, c.text(), "shut down")
	})
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		t.Run("forwards "+signal.String(), func(t *testing.T) { testForwardedSignal(t, signal) })
	}
}

func testForwardedSignal(t *testing.T, signal syscall.Signal) {
	cmd := whyloopCommand(t, "run", "java", scenarios, "wait")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	pipe, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	stdout := bufio.NewReader(pipe)
	_, err = stdout.ReadString('\n')
	require.NoError(t, err)

	require.NoError(t, cmd.Process.Signal(signal))
	rest, err := io.ReadAll(stdout)
	require.NoError(t, err)
	assert.Equal(t, "shut down\n", string(rest))
	require.Error(t, cmd.Wait())
	assert.Equal(t, 128+int(signal), cmd.ProcessState.ExitCode())
}

func TestRunJVMFindsFieldsOfGeneratedMethods(t *testing.T) {
	useJDK(t, "17", "-cp", "/usr/share/java/lombok.jar", "testdata/run/lombok/Library.java")
	finding := runWhyloop(t, "", "--format", "json", "--source", "testdata/run", "java", "demo.Library").onlyFinding(t)
	var fields []string
	for _, field := range finding.Fields {
		fields = append(fields, field.Class+"."+field.Name)
	}
	assert.ElementsMatch(t, []string{"demo.Library$Book.author", "demo.Library$Author.books"}, fields)
	assert.NotContains(t, strings.Join(finding.Notes, "\n"), "does not match")
}
