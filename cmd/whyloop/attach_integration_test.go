//go:build integration && linux

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

const serviceSource = "testdata/attach/Service.java"

// A service is a JVM that the test started.
type service struct {
	t      *testing.T
	pid    string
	input  io.WriteCloser
	output *bufio.Scanner
	cmd    *exec.Cmd
}

func startService(t *testing.T, options ...string) *service {
	s := &service{t: t, cmd: exec.CommandContext(t.Context(), "java", append(options, "demo.Service")...)}
	require.NoError(t, os.Unsetenv("JAVA_TOOL_OPTIONS")) // useJDK restores it; even an empty one is announced
	var err error
	s.input, err = s.cmd.StdinPipe()
	require.NoError(t, err)
	output, err := s.cmd.StdoutPipe()
	require.NoError(t, err)
	s.cmd.Stderr, s.output, s.cmd.Cancel = s.cmd.Stdout, bufio.NewScanner(output), s.input.Close
	require.NoError(t, s.cmd.Start())
	t.Cleanup(func() { _ = s.cmd.Wait() })
	s.pid = strconv.Itoa(s.cmd.Process.Pid)
	s.do("start")
	return s
}

// do also checks that the JVM has printed nothing else, such as a thread dump.
func (s *service) do(order string) {
	fmt.Fprintln(s.input, order)
	require.True(s.t, s.output.Scan())
	require.Equal(s.t, order, s.output.Text())
}

func (s *service) logging() string {
	out, err := exec.Command("jcmd", s.pid, "VM.log", "list").Output()
	require.NoError(s.t, err)
	_, outputs, found := strings.Cut(string(out), "Log output configuration:")
	require.True(s.t, found)
	return outputs
}

// An attached is a whyloop that watches a service.
type attached struct {
	t          *testing.T
	cmd        *exec.Cmd
	findings   *json.Decoder
	complaints *bufio.Reader
	greeting   string
}

func attachTo(t *testing.T, s *service) *attached {
	a := &attached{t: t, cmd: whyloopCommand(t, "attach", "--format", "ndjson", "--interval", "300ms", s.pid)}
	stdout, err := a.cmd.StdoutPipe()
	require.NoError(t, err)
	stderr, err := a.cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, a.cmd.Start())
	a.findings, a.complaints = json.NewDecoder(stdout), bufio.NewReader(stderr)
	for !strings.Contains(a.greeting, "watching JVM") {
		line, err := a.complaints.ReadString('\n')
		a.greeting += line
		require.NoError(t, err, a.greeting)
	}
	return a
}

// await returns the next finding that is told as it happens and passes the test.
func (a *attached) await(wanted func(detect.Finding) bool) detect.Finding {
	for {
		var f detect.Finding
		require.NoError(a.t, a.findings.Decode(&f))
		if wanted(f) {
			return f
		}
	}
}

// finish returns the final report, and what else whyloop had to say.
func (a *attached) finish() (report detect.Report, complaints string) {
	for a.findings.More() {
		require.NoError(a.t, a.findings.Decode(&report))
	}
	said, err := io.ReadAll(a.complaints)
	require.NoError(a.t, err)
	require.NoError(a.t, a.cmd.Wait(), "%s", said)
	return report, string(said)
}

func ofKind(kind detect.Kind) func(detect.Finding) bool {
	return func(f detect.Finding) bool { return f.Kind == kind }
}

func caughtIn(report detect.Report) map[string][]string {
	loops := map[string][]string{}
	for _, f := range report.Findings {
		if f.Caught != nil && f.Loop != nil {
			loops[f.Caught.Class+"."+f.Caught.Method] = f.Loop.Members
		}
	}
	return loops
}

func assertBothWereCaught(t *testing.T, report detect.Report) {
	loops := caughtIn(report)
	assert.Len(t, loops, 2)
	assert.ElementsMatch(t, []string{"demo.Service.price", "demo.Service.discount"}, loops["demo.Service.priceQuietly"])
	assert.Equal(t, []string{"demo.Service.weight"}, loops["java.util.concurrent.FutureTask.run"])
}

func TestAttachFindsWhatIsNeverPrintedAndLeavesTheJVMAsItWas(t *testing.T) {
	for version, signal := range map[string]os.Signal{"17": os.Interrupt, "25": syscall.SIGHUP} {
		t.Run("JDK "+version, func(t *testing.T) {
			useJDK(t, version, serviceSource)
			s := startService(t)
			a := attachTo(t, s)
			during := s.logging()
			require.Contains(t, during, "exceptions=info")
			assert.Contains(t, during, "filecount=1,filesize=32")
			log := strings.Fields(during[strings.Index(during, "/tmp/whyloop-"):])[0]
			require.FileExists(t, log)

			for order, kind := range map[string]detect.Kind{"swallow": detect.Overflow, "deadlock": detect.Deadlock, "runaway": detect.Runaway} {
				s.do(order)
				assert.Equal(t, "JVM "+s.pid, a.await(ofKind(kind)).Example.Input)
			}
			s.do("submit")
			a.await(func(f detect.Finding) bool { return f.Caught != nil && f.Caught.Method == "run" })
			require.NoError(t, a.cmd.Process.Signal(signal))
			report, complaints := a.finish()
			assertBothWereCaught(t, report)
			assert.Empty(t, complaints)

			assert.Equal(t, startService(t).logging(), s.logging())
			assert.NoDirExists(t, filepath.Dir(log))
			assert.NoFileExists(t, "/tmp/.attach_pid"+s.pid)
			s.do("swallow")
		})
	}
}

func TestAttachFollowsTheLogAsItRotates(t *testing.T) {
	useJDK(t, "17", serviceSource)
	s := startService(t, "-Xint", "-Xss4m") // about 8 MB of log for each overflow
	a := attachTo(t, s)
	const overflows = 6
	for range overflows {
		s.do("swallow")
	}
	files, err := filepath.Glob(strings.Fields(s.logging()[strings.Index(s.logging(), "/tmp/whyloop-"):])[0] + "*")
	require.NoError(t, err)
	assert.Len(t, files, 2)

	require.NoError(t, s.input.Close())
	report, complaints := a.finish()
	assert.Contains(t, complaints, "has ended")
	require.Len(t, report.Findings, 1)
	assert.Equal(t, overflows, report.Findings[0].Unwound.Logged)
	assert.NoDirExists(t, filepath.Dir(files[0]))
}

func TestAttachToJDK8TakesDumpsAndSaysWhatItCannotDo(t *testing.T) {
	useJDK(t, "8", serviceSource)
	s := startService(t)
	s.do("deadlock")
	a := attachTo(t, s)
	assert.Contains(t, a.greeting, "JDK 8 cannot turn its exception log on")
	a.await(ofKind(detect.Deadlock))
	require.NoError(t, a.cmd.Process.Signal(syscall.SIGTERM))
	a.finish()

	timed := whyloopCommand(t, "attach", "--duration", "5s", "--fail", s.pid)
	out, _ := timed.Output() // the exit code tells
	assert.Equal(t, exitFindings, timed.ProcessState.ExitCode())
	assert.Contains(t, string(out), "Deadlock")
	s.do("go on")
}

func TestAttachLeavesAloneWhatIsNotReadyForIt(t *testing.T) {
	useJDK(t, "17", serviceSource)
	refused := func(pid, why string) {
		cmd := whyloopCommand(t, "attach", pid)
		out, _ := cmd.CombinedOutput() // the exit code tells
		assert.Equal(t, exitTrouble, cmd.ProcessState.ExitCode())
		assert.Contains(t, string(out), why)
	}
	for _, counters := range []string{"-XX:+UsePerfData", "-XX:-UsePerfData"} {
		s := startService(t, "-XX:+DisableAttachMechanism", counters)
		refused(s.pid, "DisableAttachMechanism")
		s.do("go on")
	}

	s := startService(t, "-Xrs") // listens from the start, and would die of SIGQUIT
	require.NoError(t, os.Remove("/tmp/.java_pid"+s.pid))
	refused(s.pid, "does not handle SIGQUIT")
	s.do("go on")

	if os.Geteuid() == 0 {
		other := exec.CommandContext(t.Context(), "sleep", "600")
		other.Dir, other.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		require.NoError(t, other.Start())
		t.Cleanup(func() { _ = other.Wait() })
		refused(strconv.Itoa(other.Process.Pid), "belongs to another user. Run: sudo -u ")
	}
}

func TestExceptionLogOfRealJVMs(t *testing.T) {
	for version, option := range map[string]string{"8": "-XX:+TraceExceptions", "17": "-Xlog:exceptions", "25": "-Xlog:exceptions"} {
		t.Run("JDK "+version, func(t *testing.T) {
			useJDK(t, version, serviceSource)
			java := exec.Command("java", option, "demo.Service")
			java.Stdin = strings.NewReader("swallow\nsubmit\n")
			log, err := java.Output()
			require.NoError(t, err)
			var report detect.Report
			require.NoError(t, json.Unmarshal(outputOf(t, strings.NewReader(string(log)), "--format", "json"), &report))
			assert.Len(t, report.Findings, 2)
			assertBothWereCaught(t, report)
		})
	}
}
