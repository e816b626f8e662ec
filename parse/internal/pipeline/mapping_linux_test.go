package pipeline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse/internal/trace"
)

func TestTruncationBetweenScanningAndReadingIsAnError(t *testing.T) {
	const blockBytes = 4096
	path := filepath.Join(t.TempDir(), "app.log")
	require.NoError(t, os.WriteFile(path, []byte(strings.Repeat("\tat x.A.a(A.java:1)\n", 20_000)), 0o600))
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()

	stage := New(trace.Receiver{Emit: func(*trace.Trace) {}, Warn: func(int, string) {}}, Tuning{BlockBytes: blockBytes})
	c := &crew{stage: stage, progress: func(int64) {}, ready: make([]*block, 1)}
	c.prepare(file)
	defer c.mapping.close()
	b := &block{data: c.mapping.block(1, blockBytes, blockBytes)}
	require.NotNil(t, b.data)
	b.scan()
	require.NoError(t, os.Truncate(path, 0))
	c.deliver(b, 0)

	assert.ErrorIs(t, c.err, errTruncated)
	assert.NotPanics(t, stage.Close)
	assert.PanicsWithValue(t, "a fault of ours", func() { c.mapping.survives(func() { panic("a fault of ours") }) })
}
