//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/internal/bench/synth"
)

// A follower is a whyloop whose input stays open.
type follower struct {
	*exec.Cmd
	in     io.WriteCloser
	out    io.ReadCloser
	lines  *bufio.Scanner
	stderr bytes.Buffer
}

func follow(t *testing.T, args ...string) *follower {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // turns a hang into a failure
	t.Cleanup(cancel)
	f := &follower{Cmd: exec.CommandContext(ctx, "whyloop", args...)}
	f.Stderr = &f.stderr
	var err error
	f.in, err = f.StdinPipe()
	require.NoError(t, err)
	f.out, err = f.StdoutPipe()
	require.NoError(t, err)
	f.lines = bufio.NewScanner(f.out)
	require.NoError(t, f.Start())
	return f
}

func (f *follower) send(t *testing.T, text string) {
	_, err := io.WriteString(f.in, text)
	require.NoError(t, err)
}

// await reads the output up to a line that holds text.
func (f *follower) await(t *testing.T, text string) string {
	for f.lines.Scan() {
		if strings.Contains(f.lines.Text(), text) {
			return f.lines.Text()
		}
	}
	require.Fail(t, "the output ended without "+text)
	return ""
}

func TestALivePipeShowsAFindingAtOnceAndTheTotalsOnASignal(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			f := follow(t)
			f.send(t, synth.Overflow(1024))
			f.await(t, "whyloop explain")
			require.NoError(t, f.Process.Signal(signal))
			f.await(t, "1 finding in 1 stack trace")
			assert.NoError(t, f.Wait())
			assert.Empty(t, f.stderr.String())
		})
	}
}

func TestNDJSONStreamsAndClosesWithTheReport(t *testing.T) {
	t.Parallel()
	f := follow(t, "--format=ndjson", "--fail")
	f.send(t, synth.Overflow(1024))
	assert.Contains(t, f.await(t, `{"type":"finding",`), `"count":1,`)
	f.send(t, strings.Repeat(synth.Overflow(1024), 2))
	require.NoError(t, f.in.Close())
	assert.Contains(t, f.await(t, `{"type":"report",`), `"count":3,`)
	assert.EqualError(t, f.Wait(), "exit status 1")
}

func TestTheTotalsGoToStandardErrorWhenTheSignalEndedTheReaderToo(t *testing.T) {
	t.Parallel()
	f := follow(t)
	f.send(t, synth.Overflow(1024))
	f.await(t, "whyloop explain")
	require.NoError(t, f.out.Close())
	require.NoError(t, f.Process.Signal(os.Interrupt))
	assert.NoError(t, f.Wait())
	assert.Contains(t, f.stderr.String(), "1 finding in 1 stack trace")
}

func TestAClosedPipeIsSilent(t *testing.T) {
	for _, args := range [][]string{{"-"}, {"fold"}} {
		t.Run(args[0], func(t *testing.T) {
			t.Parallel()
			f := follow(t, args...)
			require.NoError(t, f.out.Close())
			f.send(t, synth.Overflow(100))
			if args[0] == "fold" {
				require.NoError(t, f.in.Close())
			}
			assert.NoError(t, f.Wait())
			assert.Empty(t, f.stderr.String())
		})
	}
}

func TestSIGTERMStopsACommandWhoseOutputNobodyReads(t *testing.T) {
	var bugs strings.Builder
	for i := range 300 {
		bugs.WriteString("java.lang.StackOverflowError\n" + strings.Repeat(fmt.Sprintf("\tat com.shop.C%d.go(C.java:5)\n", i), 30))
	}
	for arg, log := range map[string]string{"fold": strings.Repeat("INFO hello\n", 200_000), "--format=json": bugs.String()} {
		t.Run(arg, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "app.log")
			require.NoError(t, os.WriteFile(path, []byte(log), 0o600))
			f := follow(t, arg, path)
			// The first write may fit into the pipe, and a signal just after it would find nothing left to write.
			_, err := io.CopyN(io.Discard, f.out, 96<<10)
			require.NoError(t, err)
			require.NoError(t, f.Process.Signal(syscall.SIGTERM))
			assert.EqualError(t, f.Wait(), "exit status 2")
			assert.Contains(t, f.stderr.String(), "nothing was reading the output")
		})
	}
}

func TestSIGTERMStopsFoldWhileANamedPipeHasNoWriter(t *testing.T) {
	t.Parallel()
	fifo := filepath.Join(t.TempDir(), "fifo")
	require.NoError(t, syscall.Mkfifo(fifo, 0o600))
	f := follow(t, "fold", "-", fifo)
	f.send(t, "started\n")
	f.await(t, "started")
	require.NoError(t, f.in.Close())
	time.Sleep(200 * time.Millisecond) // to reach the pipe; a slower machine only makes the test easier
	require.NoError(t, f.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, f.Wait())
}
