package prove

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/evidence"
	"github.com/whyloop/whyloop/internal/prove/values"
)

func TestObstacle(t *testing.T) {
	const agent = "-agentlib:jdwp=transport=dt_socket,server=y"
	assert.Empty(t, Obstacle([]string{"mvn", "test"}, []string{"MAVEN_OPTS=-Xmx1g", "NOTES=" + agent}))
	assert.Contains(t, Obstacle([]string{"mvn", "test"}, []string{"MAVEN_OPTS=" + agent}), "MAVEN_OPTS already")
	for _, command := range []string{"java " + agent + " Main", "mvnDebug test", "mvn -Dmaven.surefire.debug test", "gradle test --debug-jvm"} {
		assert.Contains(t, Obstacle(strings.Fields(command), nil), "already sets up a debugger", command)
	}

	home := t.TempDir()
	java := filepath.Join(home, "bin", "java.exe")
	require.NoError(t, os.Mkdir(filepath.Dir(java), 0o700))
	require.NoError(t, os.WriteFile(java, nil, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(home, "release"), []byte(`MODULES="java.base"`), 0o600))
	assert.Contains(t, Obstacle([]string{java}, nil), "lacks the module")
}

func TestFailureToStartIsNoticedWhereverItIsCut(t *testing.T) {
	const printed = "ERROR: Cannot load this JVM TI agent twice, check your java command line for duplicate jdwp options.\n"
	for cut := range len(printed) {
		var w Watcher
		var passed strings.Builder
		out := w.Tap(&passed)
		for _, part := range []string{printed[:cut], printed[cut:]} {
			_, err := io.WriteString(out, part)
			require.NoError(t, err)
		}
		assert.Equal(t, printed, passed.String())
		assert.Equal(t, []string{secondAgent}, w.Remarks())
	}
}

func TestPeerThatIsNoJVMIsDropped(t *testing.T) {
	w, err := Start(Options{})
	require.NoError(t, err)
	_, address, _ := strings.Cut(w.JVMOption(), "address=")
	assert.Regexp(t, `^127\.0\.0\.1:\d+$`, address)
	peer, err := net.Dial("tcp", address)
	require.NoError(t, err)
	defer peer.Close()
	_, err = io.WriteString(peer, "SSH-2.0-Other\n")
	require.NoError(t, err)
	said, err := io.ReadAll(peer)
	require.NoError(t, err)
	assert.Equal(t, "JDWP-Handshake", string(said))
	w.Close()
	assert.Equal(t, []string{unwatched}, w.Remarks())
}

func TestOverflowThatWasAlsoPrintedIsOneFinding(t *testing.T) {
	const header, frame = "java.lang.StackOverflowError\n", "\tat shop.Node.size(Node.java:4)\n"
	whole := header + strings.Repeat(frame, 2000) + "\tat shop.Main.main(Main.java:9)\n"
	other := header + strings.Repeat("\tat shop.Cart.total(Cart.java:7)\n", 1024)
	tests := map[string]struct {
		printed   string
		findings  int
		swallowed bool
	}{
		"whole":       {whole, 1, false},
		"capped":      {header + strings.Repeat(frame, 1024), 1, false},
		"one frame":   {header + frame, 1, false},
		"the header":  {header, 1, false},
		"not at all":  {"", 1, true},
		"another bug": {other, 2, true},
	}
	detector, err := detect.New()
	require.NoError(t, err)
	analyse := func(text string) *detect.Report {
		report, err := detector.Analyze(strings.NewReader(text))
		require.NoError(t, err)
		return report
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			proof := &detect.Proof{Text: "the same Node", Proved: true, Fields: []string{"shop.Node.next"}}
			w := &Watcher{overflows: []*overflow{{
				Result:  values.Result{Proof: proof, Facts: []detect.Fact{{Kind: "values-cycle", Basis: detect.FromValues}}},
				finding: analyse(whole).Findings[0], count: 2, caught: &detect.Frame{Class: "shop.Main", Method: "main"},
			}}}
			report := analyse(test.printed)
			w.AddTo(report)
			require.Len(t, report.Findings, test.findings)
			f := evidence.Providers{w}.Apply(report.Findings[0])
			assert.Equal(t, proof, f.Proof)
			assert.Equal(t, 2, f.Count)
			assert.Equal(t, 1, f.Stack.LeadInDepth)
			assert.Equal(t, detect.ReasonCyclic, f.Cause.Reason)
			assert.Equal(t, test.swallowed, f.Caught != nil)
		})
	}
}
