//go:build integration && linux

// Package integrations tests whyloop against the real systems that it works with. .ci/steps/incident.sh
// and oncall.sh install them. Everything listens on loopback.
package integrations

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

const (
	patience = 2 * time.Minute
	poll     = 100 * time.Millisecond
)

var (
	whyloop  string // the command, built from this tree
	lastPort atomic.Int32
)

func TestMain(m *testing.M) {
	directory, err := os.MkdirTemp("", "whyloop")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(directory)
	lastPort.Store(20000 + rand.Int32N(10000)) // apart from another run on this machine
	whyloop = filepath.Join(directory, "whyloop")
	if output, err := exec.Command("go", "build", "-o", whyloop, "../cmd/whyloop").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, output)
	}
	m.Run()
}

// start runs a program until the test ends, and shows its output if the test fails.
func start(t testing.TB, env []string, name string, args ...string) *exec.Cmd {
	t.Helper()
	var output bytes.Buffer
	command := exec.Command(name, args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), env...), &output, &output
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
		if t.Failed() {
			t.Logf("%s:\n%s", name, &output)
		}
	})
	return command
}

// stop sends SIGTERM, and expects a clean exit.
func stop(t testing.TB, command *exec.Cmd) {
	t.Helper()
	require.NoError(t, command.Process.Signal(syscall.SIGTERM))
	require.NoError(t, command.Wait())
}

func kill(t testing.TB, command *exec.Cmd) {
	t.Helper()
	require.NoError(t, command.Process.Kill())
	require.EqualError(t, command.Wait(), "signal: killed")
	http.DefaultClient.CloseIdleConnections()
}

// freeAddress is for a program that must be told its port. The ports lie below those that Linux hands out,
// so no other listener or connection of these tests takes one before its program does.
func freeAddress(t testing.TB) string {
	t.Helper()
	for port := lastPort.Add(1); port < 32768; port = lastPort.Add(1) {
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			require.NoError(t, listener.Close())
			return listener.Addr().String()
		}
	}
	t.Fatal("no port is free")
	return ""
}

// serve starts `whyloop serve`, and returns its URL once it answers.
func serve(t testing.TB, args ...string) (string, *exec.Cmd) {
	t.Helper()
	return serveAt(t, freeAddress(t), args...)
}

func serveAt(t testing.TB, address string, args ...string) (string, *exec.Cmd) {
	t.Helper()
	command := start(t, []string{"WHYLOOP_TOKEN="}, whyloop, append([]string{"serve", "--listen", address}, args...)...)
	await(t, "http://"+address+"/healthz")
	return "http://" + address, command
}

func await(t testing.TB, url string) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) { fetch(t, url) }, patience, poll)
}

func fetch(t require.TestingT, url string) []byte {
	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode, string(body))
	return body
}

func post(t testing.TB, url, body string) {
	t.Helper()
	response, err := http.Post(url, "text/plain", strings.NewReader(body))
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	require.Equal(t, http.StatusOK, response.StatusCode)
}

func readReport(t require.TestingT, encoded []byte) *detect.Report {
	report, err := detect.ReadReport(bytes.NewReader(encoded))
	require.NoError(t, err)
	return report
}

// analyse is the report of a plain run.
func analyse(t *testing.T, path string) *detect.Report {
	t.Helper()
	encoded, err := exec.Command(whyloop, "--format", "json", path).Output()
	require.NoError(t, err)
	return readReport(t, encoded)
}

// overflowOf prints an overflow of 1,024 frames, which at 61 KB is the size of a real one.
func overflowOf(class string) string {
	turn := fmt.Sprintf("\tat com.shop.billing.%[1]s.total(%[1]s.java:112)\n\tat com.shop.billing.%[1]s.discount(%[1]s.java:131)\n", class)
	return "java.lang.StackOverflowError\n" + strings.Repeat(turn, 512)
}
