package block

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const testBlock = 4096

// lineReader trusts that what it saw in Lex is still there in Assemble, as the real job does.
type lineReader struct {
	data    []byte
	blocks  int
	disturb func()
}

func (w *lineReader) Lex(data []byte) { w.data = data }
func (w *lineReader) Emit()           {}

func (w *lineReader) Assemble(func()) {
	w.blocks++
	if w.blocks == 3 {
		w.disturb()
	}
	if len(w.data) > 0 {
		w.data = w.data[:bytes.IndexByte(w.data, '\n')]
	}
}

func readDisturbed(t *testing.T, disturb func(writer *os.File)) error {
	t.Helper()
	writer, err := os.Create(filepath.Join(t.TempDir(), "app.log"))
	require.NoError(t, err)
	defer writer.Close()
	_, err = writer.Write(bytes.Repeat([]byte("a line\n"), 50_000))
	require.NoError(t, err)
	file, err := os.Open(writer.Name())
	require.NoError(t, err)
	defer file.Close()
	r := Reader{BlockBytes: testBlock, Workers: 1, Progress: func(int64) {}}
	r.NewJob = func() Job { return &lineReader{disturb: func() { disturb(writer) }} }
	_, err = r.Read(file)
	return err
}

func TestAFileThatIsTruncatedUnderABlockIsAnError(t *testing.T) {
	for name, next := range map[string]string{"and stays empty": "", "and its writer goes on behind a hole": "the next line\n"} {
		t.Run(name, func(t *testing.T) {
			assert.ErrorIs(t, readDisturbed(t, func(writer *os.File) {
				require.NoError(t, writer.Truncate(0))
				_, err := writer.WriteString(next)
				require.NoError(t, err)
			}), ErrTruncated)
		})
	}
}

func TestAFileThatGrowsIsNoError(t *testing.T) {
	assert.NoError(t, readDisturbed(t, func(writer *os.File) {
		_, err := writer.WriteString("the next line\n")
		require.NoError(t, err)
	}))
}

func TestAFaultOfOursIsNotHidden(t *testing.T) {
	assert.PanicsWithValue(t, "ours", func() { _ = readDisturbed(t, func(*os.File) { panic("ours") }) })
}
