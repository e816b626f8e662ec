//go:build integration && linux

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
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/bench/synth"
)

const header = "java.lang.StackOverflowError\n"

// A hostileInput is followed by an ordinary overflow, which must still be found.
type hostileInput struct {
	write     func(w io.Writer)
	megabytes int    // the cap on resident memory
	warning   string // part of the warning that it must give, if any
	check     func(t *testing.T, r *detect.Report)
}

func frame(class string, n int) string {
	return fmt.Sprintf("\tat com.acme.%s%d.call(%[1]s%[2]d.java:7)\n", class, n)
}

func times(n int, text func(i int) string) func(io.Writer) {
	return func(w io.Writer) {
		for i := range n {
			_, _ = io.WriteString(w, text(i))
		}
	}
}

// first returns text for the first round alone.
func first(i int, text string) string {
	if i == 0 {
		return text
	}
	return ""
}

// interleaved writes one overflow from each source, a line from each in turn.
func interleaved(sources, lines int) func(io.Writer) {
	return times(sources*lines, func(i int) string {
		line := header
		if i >= sources {
			line = frame("Loop", i/sources%2)
		}
		return fmt.Sprintf("[pod/web-%d/app] %s", i%sources, line)
	})
}

var hostileInputs = map[string]hostileInput{
	"a line without end": {
		write:     times(300, func(int) string { return strings.Repeat("x", 1<<20) }),
		megabytes: 128, warning: "16 MiB",
	},
	"a stack past the limit": {
		write:     times(2_100_000, func(i int) string { return first(i, header) + frame("Loop", i%2) }),
		megabytes: 256, warning: "2,000,000",
	},
	"carriers nested too deeply": {
		write: times(1, func(int) string {
			text := header + frame("Loop", 1)
			for range 10 {
				text = `{"log":` + strconv.Quote(text) + "}\n"
			}
			return text
		}),
		megabytes: 64, warning: "8",
	},
	"too many distinct findings": {
		write:     times(10_500, func(i int) string { return header + strings.Repeat(frame("Bug", i), 30) }),
		megabytes: 192,
		check: func(t *testing.T, r *detect.Report) {
			assert.Len(t, r.Findings, 10_000)
			assert.Equal(t, 501, r.Ungrouped, "the bug around them takes one place")
		},
	},
	"millions of distinct frames": {
		write:     times(3_000_000, func(i int) string { return first(i%50, "java.io.IOException\n") + frame("Step", i) }),
		megabytes: 64,
	},
	"endless causes": {
		write: times(500_000, func(i int) string {
			return first(i, header+frame("Main", 0)) + "Caused by: java.lang.RuntimeException\n" + frame("Wrap", i%3) + "\t... 1 more\n"
		}),
		megabytes: 256,
	},
	"thousands of interleaved sources": {
		write:     interleaved(4000, 200),
		megabytes: 192,
		check: func(t *testing.T, r *detect.Report) {
			require.Len(t, r.Findings, 2)
			assert.Equal(t, 4000, r.Findings[0].Count)
			assert.Equal(t, 199, r.Findings[0].Stack.Depth)
		},
	},
	"more open traces than the limit": {
		write:     interleaved(9000, 20),
		megabytes: 192, warning: "8,192",
	},
	"a stack that is almost periodic": {
		write: times(500_000, func(i int) string {
			return first(i, header) + frame("Loop", i%3) + first(i%997, frame("Odd", i))
		}),
		megabytes: 192,
	},
}

// capped runs whyloop on a file, and fails where it takes more memory than allowed.
// GNU time measures that, since a direct child would start with this process's own peak.
func capped(t *testing.T, megabytes int, stdin io.Reader, stdout io.Writer, args ...string) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // quadratic work would take hours
	defer cancel()
	peak := filepath.Join(t.TempDir(), "peak")
	cmd := exec.CommandContext(ctx, "/usr/bin/time", append([]string{"-o", peak, "-f", "%M", "whyloop"}, args...)...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &stderr
	require.NoError(t, cmd.Run(), "%s", &stderr)
	measured, err := os.ReadFile(peak)
	require.NoError(t, err)
	kilobytes, err := strconv.Atoi(strings.TrimSpace(string(measured)))
	require.NoError(t, err)
	t.Logf("%v: %d MB", args, kilobytes>>10)
	assert.LessOrEqual(t, kilobytes>>10, megabytes, "peak megabytes of %v", args)
}

func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
	const foldsBuffer = 64 // megabytes: the text that fold may hold back, and the room to grow it
	for name, input := range hostileInputs {
		t.Run(name, func(t *testing.T) {
			path := input.save(t)
			var fromFile, fromPipe bytes.Buffer
			capped(t, input.megabytes, nil, &fromFile, "--format=json", path)
			capped(t, input.megabytes, piped(t, path), &fromPipe, "--format=json")
			capped(t, input.megabytes+foldsBuffer, piped(t, path), io.Discard, "fold")
			for _, output := range []io.Reader{&fromFile, &fromPipe} {
				report, err := detect.ReadReport(output)
				require.NoError(t, err)
				input.verify(t, report)
			}
		})
	}
}

// save writes the input between two overflows of one bug.
func (h hostileInput) save(t *testing.T) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "hostile.log"))
	require.NoError(t, err)
	defer file.Close()
	w := bufio.NewWriter(file)
	fmt.Fprint(w, synth.Overflow(1024), "before\n")
	h.write(w)
	fmt.Fprint(w, "\nafter\n", synth.Overflow(1024))
	require.NoError(t, w.Flush())
	return file.Name()
}

func (h hostileInput) verify(t *testing.T, report *detect.Report) {
	around := 0
	for _, f := range report.Findings {
		if f.Example.Line == 1 {
			around = f.Count
		}
	}
	assert.Equal(t, 2, around, "the overflows before and after")
	if h.warning != "" && assert.NotEmpty(t, report.Warnings) {
		assert.Contains(t, report.Warnings[0].Message, h.warning)
		assert.Greater(t, report.Warnings[0].Line, 1026)
	}
	if h.check != nil {
		h.check(t, report)
	}
}

// piped hides that its reader is a file, so that a command gets a pipe.
func piped(t *testing.T, path string) io.Reader {
	file, err := os.Open(path)
	require.NoError(t, err)
	t.Cleanup(func() { file.Close() })
	return bufio.NewReader(file)
}
