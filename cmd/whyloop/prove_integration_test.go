//go:build integration && linux

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

// A loopCase is a method of a class in testdata/prove, and what its values must show.
type loopCase struct {
	name   string
	reason detect.Reason
	proved bool
	text   string
}

const (
	cyclic, deep, inCode = detect.ReasonCyclic, detect.ReasonDeep, detect.ReasonCode
	anyReason            = ""
)

var onEveryJDK = []loopCase{
	{"Cycles printing", cyclic, true, `^the same Order comes back every turn: Order.customer -> Customer.orders\[0\] -> Order$`},
	{"Cycles longRing", cyclic, true, `Folder comes back every 300 turns: Folder.parent`},
	{"Depths list", deep, true, `along Node.next ends after 6,000 objects`},
	{"Mistakes steppedOver", inCode, true, `goes 7, 5, 3 .* stepped over the exit at .* == 0`},
}

var onOneJDK = []loopCase{
	{"Cycles mapping", cyclic, true, `Order.customer -> Customer.orders\[0\] -> Order`},
	{"Cycles reflection", cyclic, true, `Order.customer`},
	{"Cycles freshWrappers", cyclic, true, `every 2 turns: Folder.parent`},
	{"Cycles ownDelegate", cyclic, true, `Cached.source -> Cached`},
	{"Cycles nestedMaps", cyclic, true, `the same (HashMap|ArrayList) comes back`},
	{"Cycles names", cyclic, false, `every 150 turns: .* Cycles.ALIASES`},
	{"Cycles ownName", cyclic, false, `name = "home", which it has looked up`},
	{"Cycles objectsInATable", cyclic, false, `Job comes back every 3 turns.* Plan.needs`},
	{"Cycles indexes", cyclic, false, `every 3 turns`},
	{"Depths serialized", deep, true, `Node.next ends after 6,000`},
	{"Depths ringBesideChain", deep, true, `Node.next ends after 6,000`},
	{"Depths eachNodeTwice", deep, true, `Node.next ends after 6,000`},
	{"Depths tree", deep, true, `Tree.(left|right) ends after 6,000`},
	{"Depths composed", deep, true, `ends at a Pipeline lambda`},
	{"Depths nestedMaps", deep, true, `HashMap\[\*\] ends`},
	{"Depths visitedRing", deep, false, `ring of 6,000, but the loop marks`},
	{"Depths countedRing", deep, false, `the exit at steps == 0 comes after`},
	{"Depths countedSelfRing", deep, false, `the exit at steps <= 0 comes after`},
	{"Depths ringWithState", deep, false, `Depths.passesLeft is \d+`},
	{"Depths ringWithHiddenLimit", anyReason, false, `but steps of stroll goes 0, 1, 2`},
	{"Depths names", deep, false, `Depths.PARENTS has 6,000 entries`},
	{"Depths sorted", deep, false, `high of sort goes 5999, 5998`},
	{"Depths subtraction", deep, false, `a of gcd goes 18001, 17998`},
	{"Depths grid", deep, false, `marks where it has been`},
	{"Depths parsing", deep, false, `Lexer.at is \d+`},
	{"Depths callbacks", deep, false, `calls next\(\)`},
	{"Mistakes beganBeyond", inCode, true, `began beyond the exit at exponent == 0`},
	{"Mistakes mutual", inCode, true, `began beyond the exit at n == 0`},
	{"Mistakes wrongWay", inCode, false, `away from the exit at n <= 0`},
	{"Mistakes stuck", inCode, false, `low = 7 and high = 8`},
	{"Mistakes swapped", inCode, false, `Person comes back every 2 turns`},
	{"Mistakes ringThatIsNotWalked", inCode, false, `the same receiver and arguments`},
	{"Mistakes builtAsItGoes", inCode, false, `makes the Sequence for the next`},
	{"Mistakes backAndForth", inCode, false, `Point.x comes back`},
	{"Mistakes startingOver", inCode, false, `Node comes back every 200 turns`},
	{"Mistakes startingOverLate", anyReason, false, `the loop may go on from there`},
}

func useLoops(t testing.TB, version string, javacArgs ...string) {
	sources, err := filepath.Glob("testdata/prove/*.java")
	require.NoError(t, err)
	useJDK(t, version, append(javacArgs, sources...)...)
}

// proveCommand allows for a slow machine, on which a chain takes long to follow.
func proveCommand(t testing.TB, command ...string) runOutcome {
	return runWhyloop(t, "", append([]string{"--prove", "--prove-time", "2m", "--format", "json", "--"}, command...)...)
}

func proveLoop(t testing.TB, name string) runOutcome {
	return proveCommand(t, strings.Fields("java -Xss256k "+name)...)
}

func (o runOutcome) findings(t *testing.T) []detect.Finding {
	report, err := detect.ReadReport(strings.NewReader(o.stdout))
	require.NoError(t, err, o.stderr)
	return report.Findings
}

func checkLoops(t *testing.T, cases []loopCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := proveLoop(t, c.name)
			f := got.onlyFinding(t)
			assert.Equal(t, 1, got.code)
			assert.Equal(t, 1, f.Count)
			assert.Nil(t, f.Caught)
			require.NotNil(t, f.Proof)
			assert.Regexp(t, c.text, f.Proof.Text)
			assert.Equal(t, c.proved, f.Proof.Proved, f.Proof.Text)
			if c.reason != anyReason {
				assert.Equal(t, c.reason, f.Cause.Reason)
				assert.Contains(t, f.Cause.Basis, detect.FromValues)
			}
			if option := regexp.MustCompile(`-Xss\d+m`).FindString(f.Proof.Text); option != "" && c.proved {
				out, err := exec.Command("java", strings.Fields(option+" "+c.name)...).CombinedOutput()
				assert.NoError(t, err, "%s does not hold it: %.300s", option, out)
			}
		})
	}
}

func TestProveOnEveryJDK(t *testing.T) {
	for _, version := range []string{"8", "17", "25"} {
		t.Run("JDK "+version, func(t *testing.T) {
			useLoops(t, version) // without variable tables
			checkLoops(t, onEveryJDK)
			t.Run("swallowed", testSwallowed)
			if version == "25" {
				assert.True(t, proveLoop(t, "Mistakes virtual").onlyFinding(t).Proof.Proved)
			}
		})
	}
}

func testSwallowed(t *testing.T) {
	got := proveLoop(t, "Mistakes swallowed")
	assert.Equal(t, "done\n", got.stderr)
	assert.Zero(t, got.code)
	findings := got.findings(t)
	require.Len(t, findings, 2)
	for i, caught := range []string{"java.util.concurrent.FutureTask.run", "Mistakes.swallowed"} {
		assert.Equal(t, 3-i, findings[i].Count)
		assert.True(t, findings[i].Proof.Proved)
		require.NotNil(t, findings[i].Caught)
		assert.Contains(t, findings[i].Caught.String(), caught)
	}

	rethrown := proveLoop(t, "Mistakes throughFinally").onlyFinding(t)
	assert.Equal(t, 1, rethrown.Count)
	require.NotNil(t, rethrown.Caught)
	assert.Equal(t, "throughFinally", rethrown.Caught.Method)
}

func TestProveEachKindOfLoop(t *testing.T) {
	useLoops(t, "17", "-g")
	checkLoops(t, onOneJDK)

	t.Run("in a child JVM", func(t *testing.T) {
		assert.Equal(t, []string{"Cycles$Order.customer", "Cycles$Customer.orders"}, proveLoop(t, "Mistakes forked").onlyFinding(t).Proof.Fields)
	})
	t.Run("with no time to follow a chain", func(t *testing.T) {
		f := runWhyloop(t, "", "--prove", "--prove-time=0", "--format=json", "java", "-Xss256k", "Depths", "list").onlyFinding(t)
		assert.False(t, f.Proof.Proved)
		assert.Equal(t, deep, f.Cause.Reason)
		assert.Equal(t, detect.Medium, f.Cause.Confidence)
	})
	t.Run("with secrets", func(t *testing.T) {
		got := proveLoop(t, "Cycles secrets")
		assert.Contains(t, got.onlyFinding(t).Proof.Text, "AKIA0123...")
		assert.Equal(t, strings.Count(got.onlyFinding(t).Proof.Text, "AKIA0123..."), strings.Count(got.stdout, "AKIA"), "only the proof quotes it")
		assert.NotContains(t, got.stdout, "ann:pw")
	})
}

func TestProveNeverBreaksTheCommand(t *testing.T) {
	const debugger = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0"
	useLoops(t, "17")

	t.Run("a healthy program", func(t *testing.T) {
		got := runWhyloop(t, "", "--prove", "java", "Mistakes", "healthy")
		assert.Equal(t, runOutcome{"healthy\n", "whyloop: no stack overflowed in the JVM that --prove watched.\n", 0}, got)
	})
	t.Run("a debugger on the command line", func(t *testing.T) {
		got := runWhyloop(t, "", "--prove", "java", debugger, "Mistakes", "healthy")
		assert.Equal(t, "healthy\n", got.stdout)
		assert.Contains(t, got.stderr, "running without --prove")
	})
	t.Run("a debugger in a script", func(t *testing.T) {
		script := filepath.Join(t.TempDir(), "start.sh")
		require.NoError(t, os.WriteFile(script, []byte("java "+debugger+" Mistakes healthy"), 0o600))
		assert.Contains(t, runWhyloop(t, "", "--prove", "sh", script).stderr, "or run without --prove")
	})
	t.Run("a JVM without the agent", func(t *testing.T) {
		image := filepath.Join(t.TempDir(), "image")
		out, err := exec.Command("jlink", "--add-modules", "java.base", "--output", image).CombinedOutput()
		require.NoError(t, err, "%s", out)
		java := filepath.Join(image, "bin", "java")
		assert.Equal(t, "healthy\n", runWhyloop(t, "", "--prove", java, "Mistakes", "healthy").stdout)
		assert.Contains(t, runWhyloop(t, "", "--prove", "sh", "-c", java+" Mistakes healthy").stderr, "add the module jdk.jdwp.agent")
	})
	t.Run("a JVM that starts after the end", func(t *testing.T) {
		t.Chdir(t.TempDir())
		runWhyloop(t, "", "--prove", "sh", "-c", "(until [ -e ended ]; do sleep 0.1; done; java Mistakes healthy >late) >/dev/null 2>&1 &")
		require.NoError(t, os.WriteFile("ended", nil, 0o600))
		awaitFile(t, "late", "healthy\n")
	})
	t.Run("whyloop is killed", func(t *testing.T) {
		t.Chdir(t.TempDir())
		cmd := whyloopCommand(t, "run", "--prove", "--prove-time", "2m", "sh", "-c", "java Mistakes pausedForLong && java Mistakes healthy >next 2>/dev/null")
		pipe, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		_, err = bufio.NewReader(pipe).ReadString('\n')
		require.NoError(t, err)
		time.Sleep(time.Second) // into the pause, though any moment must do
		require.NoError(t, cmd.Process.Kill())
		require.Error(t, cmd.Wait())
		awaitFile(t, "next", "healthy\n")
	})
}

func awaitFile(t *testing.T, name, want string) {
	assert.Eventually(t, func() bool {
		got, _ := os.ReadFile(name)
		return string(got) == want
	}, 2*time.Minute, 50*time.Millisecond)
}

func TestProveInASpringBootTestUnderMaven(t *testing.T) {
	enterBuild(t, "maven")
	got := proveCommand(t, "mvn", "-B", "-q", "-fae", "test")
	assert.Equal(t, 1, got.code)
	findings := got.findings(t)
	require.Len(t, findings, 2, got.stderr)
	f := findings[0]
	assert.Equal(t, []string{"com.shop.ReceiptsTest.printsACustomer", "com.shop.ReceiptsTest.printsAnOrder"}, f.Tests)
	assert.Equal(t, 2, f.Count)
	require.NotNil(t, f.Proof)
	assert.True(t, f.Proof.Proved)
	assert.ElementsMatch(t, []string{"com.shop.Order.customer", "com.shop.Customer.orders"}, f.Proof.Fields)
	assert.Equal(t, 1, findings[1].Count)
}

func TestProveUnderAGradleDaemonThatLivesOn(t *testing.T) {
	enterBuild(t, "gradle")
	ownDaemons := "-Dorg.gradle.daemon.registry.base=" + t.TempDir()
	t.Cleanup(func() { assert.NoError(t, exec.Command("gradle", ownDaemons, "--stop").Run()) })

	got := proveCommand(t, "gradle", ownDaemons, "--daemon", "test")
	f := got.onlyFinding(t)
	assert.Equal(t, []string{"com.staff.EmployeeTest.countsLevelsAfterASwap"}, f.Tests)
	assert.Equal(t, 1, f.Count)
	assert.Equal(t, &detect.Proof{
		Text: "the same Employee comes back every 2 turns: Employee.manager -> Employee", Proved: true, Fields: []string{"com.staff.Employee.manager"},
	}, f.Proof)
	assert.Contains(t, got.stderr, "gradle --stop")

	out, err := exec.Command("gradle", ownDaemons, "--daemon", "test", "--tests", "*startsAtTheTop").CombinedOutput()
	assert.NoError(t, err, "a later build on that daemon: %s", out)
	assert.NotContains(t, string(out), "Starting a Gradle Daemon")
}
