package input

import (
	"archive/tar"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func fileOf(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "log")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func countOf(report *detect.Report) (count int) {
	for _, f := range report.Findings {
		count += f.Count
	}
	return count
}

func TestZerosAfterGzipDataAreNoDamage(t *testing.T) {
	member, zeros := gzipOf(t, overflow("depth")), make([]byte, 10_000)
	for name, c := range map[string]struct {
		parts        [][]byte
		count, fault int
	}{
		"after":   {[][]byte{member, zeros}, 1, 0},
		"between": {[][]byte{member, zeros, gzipOf(t, nil), member, member, {0}}, 3, 0},
		"garbage": {[][]byte{member, zeros, []byte("not a gzip header")}, 1, 1},
		"cut":     {[][]byte{member, member[:5]}, 1, 1},
	} {
		report, errs := newReader(t).Read(t.Context(), List([]string{fileOf(t, slices.Concat(c.parts...))}))
		assert.Len(t, errs, c.fault, name)
		assert.Equal(t, c.count, countOf(report), name)
	}
}

// sparseTarOf packs data that follows a hole as GNU tar -S does, which archive/tar can read but not write.
func sparseTarOf(t *testing.T, hole int, data []byte) []byte {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	require.NoError(t, w.WriteHeader(&tar.Header{Name: "app.log", Size: int64(len(data)), Format: tar.FormatGNU}))
	_, err := w.Write(data)
	require.NoError(t, err)
	require.NoError(t, w.Close())

	const checksum, typeFlag, sparseMap, realSize = 148, 156, 386, 483
	header := packed.Bytes()[:512]
	header[typeFlag] = tar.TypeGNUSparse
	copy(header[sparseMap:], fmt.Sprintf("%011o\x00%011o\x00", hole, len(data)))
	copy(header[realSize:], fmt.Sprintf("%011o\x00", hole+len(data)))
	copy(header[checksum:], "        ")
	sum := 0
	for _, b := range header {
		sum += int(b)
	}
	copy(header[checksum:], fmt.Sprintf("%06o\x00", sum))
	return packed.Bytes()
}

func TestASparseMemberOfATarIsRead(t *testing.T) {
	archive := sparseTarOf(t, 1<<20, append([]byte("\n"), overflow("depth")...))
	report, errs := newReader(t).Read(t.Context(), List([]string{fileOf(t, archive)}))
	assert.Empty(t, errs)
	assert.Equal(t, 1, countOf(report))
}

func TestAFileThatChangesUnderTheReaderIsNamedOnlyIfTextWasLost(t *testing.T) {
	log := bytes.Repeat(overflow("depth"), 100)
	size := int64(len(log))
	for name, c := range map[string]struct {
		truncate bool
		writeAt  int64
	}{
		"grown":                    {false, size},
		"truncated":                {true, 0},
		"truncated, then its size": {true, size},
	} {
		path := fileOf(t, log)
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		require.NoError(t, err)
		rotate := sync.OnceFunc(func() {
			if c.truncate {
				assert.NoError(t, file.Truncate(0))
			}
			_, err := file.WriteAt([]byte("INFO next line\n"), c.writeAt)
			assert.NoError(t, err)
		})
		reader := newReader(t)
		reader.Progress = func(int64) { rotate() }
		report, errs := reader.Read(t.Context(), List([]string{path}))
		require.NoError(t, file.Close())
		if !c.truncate {
			assert.Empty(t, errs, name)
			assert.Equal(t, 100, countOf(report), name)
		} else if assert.Len(t, errs, 1, name) {
			assert.ErrorContains(t, errs[0], "truncated while it was being read", name)
		}
	}
}
