package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/bench/synth"
	"github.com/whyloop/whyloop/internal/stream"
)

// overflow returns a trace in which the named method calls itself.
func overflow(method string) []byte {
	return []byte("java.lang.StackOverflowError\n" + strings.Repeat("\tat com.acme.Tree."+method+"(Tree.java:7)\n", 1024))
}

func storm(t *testing.T, seed uint64) []byte {
	var log bytes.Buffer
	_, err := synth.Write(&log, synth.Storm, 1<<20, seed)
	require.NoError(t, err)
	return log.Bytes()
}

func gzipOf(t *testing.T, data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(data)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return packed.Bytes()
}

func zstdOf(t *testing.T, data []byte) []byte {
	w, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	return w.EncodeAll(data, nil)
}

// tarOf and zipOf name their members 0, 1 and so on.
func tarOf(t *testing.T, members ...[]byte) []byte {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for i, data := range members {
		require.NoError(t, w.WriteHeader(&tar.Header{Name: fmt.Sprint(i), Size: int64(len(data))}))
		_, err := w.Write(data)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return packed.Bytes()
}

func zipOf(t *testing.T, members ...[]byte) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i, data := range members {
		entry, err := w.Create(fmt.Sprint(i))
		require.NoError(t, err)
		_, err = entry.Write(data)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return packed.Bytes()
}

func newReader(t *testing.T) *Reader {
	detector, err := detect.New()
	require.NoError(t, err)
	return &Reader{Detector: detector}
}

// bothWays checks data as a file and as a pipe, giving check the name of the input.
func bothWays(t *testing.T, data []byte, check func(name string, report *detect.Report, errs []error)) {
	path := filepath.Join(t.TempDir(), "log")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	for _, name := range []string{path, Stdin} {
		reader := newReader(t)
		reader.Stdin = io.MultiReader(iotest.OneByteReader(bytes.NewReader(data[:3])), bytes.NewReader(data[3:]))
		report, errs := reader.Read(t.Context(), List([]string{name}))
		check(name, report, errs)
	}
}

func TestPackedInputIsToldByItsContent(t *testing.T) {
	trace, other := overflow("depth"), []byte("no stack here\n")
	for name, test := range map[string]struct {
		data   []byte
		count  int
		member string
	}{
		"plain":         {trace, 1, ""},
		"gzip":          {gzipOf(t, trace), 1, ""},
		"joined gzip":   {append(gzipOf(t, trace), gzipOf(t, trace)...), 2, ""},
		"zstd":          {zstdOf(t, trace), 1, ""},
		"tar":           {tarOf(t, other, trace, nil, trace), 2, "!/1"},
		"zip":           {zipOf(t, other, trace, nil, trace), 2, "!/1"},
		"tar in zstd":   {zstdOf(t, tarOf(t, trace)), 1, "!/0"},
		"zip in tar.gz": {gzipOf(t, tarOf(t, other, zipOf(t, gzipOf(t, trace)))), 1, "!/1!/0"},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, test.data, func(name string, report *detect.Report, errs []error) {
				require.Empty(t, errs)
				require.Len(t, report.Findings, 1)
				assert.Equal(t, test.count, report.Findings[0].Count)
				assert.Equal(t, name+test.member, report.Findings[0].Example.Input)
			})
		})
	}
}

func TestADamagedArchiveIsNamedOnceAndReadUpToTheDamage(t *testing.T) {
	trace, log := overflow("early"), storm(t, 1)
	cut := func(data []byte) []byte { return data[:len(data)*2/3] }
	wrongSum := gzipOf(t, tarOf(t, trace))
	wrongSum[len(wrongSum)-6] ^= 0xff
	for name, test := range map[string]struct {
		data []byte
		want string
	}{
		"gzip":     {cut(gzipOf(t, append(trace, log...))), ": damaged gzip data"},
		"zstd":     {cut(zstdOf(t, append(trace, log...))), ": damaged zstd data"},
		"tar":      {cut(tarOf(t, trace, log)), "!/1: damaged tar data"},
		"tar.gz":   {cut(gzipOf(t, tarOf(t, trace, log))), "!/1: damaged gzip data"},
		"checksum": {wrongSum, ": damaged gzip data"},
		"zip":      {cut(zipOf(t, nil, trace, log)), ": damaged zip data"},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, test.data, func(_ string, report *detect.Report, errs []error) {
				require.Len(t, errs, 1)
				assert.ErrorContains(t, errs[0], test.want)
				assert.Contains(t, members(report), "com.acme.Tree.early")
			})
		})
	}
}

func members(report *detect.Report) (names []string) {
	for _, f := range report.Findings {
		if f.Loop != nil {
			names = append(names, f.Loop.Members...)
		}
	}
	return names
}

func TestWhatCannotBeUnpackedIsRefusedByName(t *testing.T) {
	deep := overflow("depth")
	for range deepestPacking + 1 {
		deep = gzipOf(t, deep)
	}
	for want, data := range map[string][]byte{
		"more than 8 layers": deep,
		"this is xz data":    []byte("\xfd7zXZ\x00\x00\x04"),
	} {
		bothWays(t, data, func(_ string, _ *detect.Report, errs []error) {
			require.Len(t, errs, 1)
			assert.ErrorContains(t, errs[0], want)
		})
	}
}

func TestTheReportDoesNotDependOnTheCores(t *testing.T) {
	dir := t.TempDir()
	for i, data := range [][]byte{storm(t, 1), gzipOf(t, storm(t, 1)), overflow("a"), zipOf(t, storm(t, 2), overflow("a"), overflow("b"))} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), data, 0o600))
	}
	read := func(cores int) *detect.Report {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		report, errs := newReader(t).Read(t.Context(), List([]string{dir}))
		require.Empty(t, errs)
		return report
	}
	alone := read(1)
	assert.Greater(t, len(alone.Findings), 3)
	assert.Equal(t, alone, read(8))
}

func TestProgressAddsUpToTheSizeOfTheFiles(t *testing.T) {
	dir, total := t.TempDir(), 0
	for i, data := range [][]byte{storm(t, 1), gzipOf(t, storm(t, 2))} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), data, 0o600))
		total += len(data)
	}
	var read atomic.Int64
	reader := newReader(t)
	reader.Progress = func(bytes int64) { read.Add(bytes) }
	reader.Read(t.Context(), List([]string{dir}))
	assert.EqualValues(t, total, read.Load())
}

func TestAnOpenTraceIsShownWithoutWaitingAndCountedOnce(t *testing.T) {
	in, out := io.Pipe()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	trace := overflow("depth")
	stall := len(trace) - 100*len("\tat com.acme.Tree.depth(Tree.java:7)\n")
	go func() { _, _ = out.Write(trace[:stall]) }()

	reader, resumed := newReader(t), false
	reader.Stdin = in
	reader.Watch = func(_ string, review stream.Review) {
		soFar := review.Shown
		switch {
		case len(soFar.Findings) == 0:
		case !resumed:
			resumed = true
			go func() { _, _ = out.Write(trace[stall:]) }()
		case soFar.Findings[0].Stack.Depth == 1024:
			interrupt()
		}
	}
	report, errs := reader.Read(ctx, List([]string{Stdin}))
	require.Empty(t, errs, "an interrupt is how a live pipe ends")
	require.Len(t, report.Findings, 1)
	assert.Equal(t, 1, report.Findings[0].Count)
}

func TestAnInterruptedFileIsNotPassedOffAsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	require.NoError(t, os.WriteFile(path, overflow("depth"), 0o600))
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, errs := newReader(t).Read(ctx, List([]string{path}))
	assert.Equal(t, []error{errInterrupted}, errs)
}
