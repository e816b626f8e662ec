package parse_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
	"github.com/whyloop/whyloop/parse/internal/block"
)

func writeInPieces(t testing.TB, input string, size func() int) *result {
	t.Helper()
	var r result
	p := r.parser()
	for rest := []byte(input); len(rest) > 0; {
		piece := rest[:min(size(), len(rest))]
		n, err := p.Write(piece)
		require.NoError(t, err)
		require.Equal(t, len(piece), n)
		clear(piece) // the parser may not keep it
		rest = rest[n:]
	}
	require.NoError(t, p.Close())
	return &r
}

func fileWith(t testing.TB, content string) *os.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "app.log")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	file, err := os.Open(path)
	require.NoError(t, err)
	t.Cleanup(func() { file.Close() })
	return file
}

func TestPendingShowsOpenTracesAndEndsNone(t *testing.T) {
	var r result
	p := r.parser()
	write := func(s string) []*parse.Trace {
		_, err := io.WriteString(p, s)
		require.NoError(t, err)
		return p.Pending()
	}
	header := write("java.lang.StackOverflowError\n")
	first := write("\tat x.A.a(A.java:1)\n\tat x.B.<in")
	assert.Empty(t, r.traces)
	assert.Empty(t, write("it>(B.java:2)\n"+chatter(20)))
	assert.Equal(t, overflow, r.sketch(), "the log went on, so the trace has ended")
	assert.Equal(t, "thrown StackOverflowError:", (&result{traces: header}).sketch())
	assert.Equal(t, "thrown StackOverflowError: x.A.a:1", (&result{traces: first}).sketch())
}

func TestARecordIsEmittedAtItsLineBreak(t *testing.T) {
	var r result
	_, err := io.WriteString(r.parser(), `{"stack_trace":"`+escaped+`"}`+"\n")
	require.NoError(t, err)
	assert.Equal(t, overflow, r.sketch())
}

func TestWhatWasReadBeforeAnErrorCounts(t *testing.T) {
	var r result
	p, broken := r.parser(), errors.New("broken")
	n, err := p.ReadFrom(io.MultiReader(strings.NewReader(clean), iotest.ErrReader(broken)))
	require.ErrorIs(t, err, broken)
	require.NoError(t, p.Close())
	assert.EqualValues(t, len(clean), n)
	assert.Equal(t, overflow, r.sketch())
}

func TestAFileIsReadFromItsPositionToItsEnd(t *testing.T) {
	content := other + chatter(100) + clean
	file := fileWith(t, content)
	_, err := file.Seek(int64(len(other)), io.SeekStart)
	require.NoError(t, err)
	var progress int64
	r := readFrom(t, file, parse.WithInput("app.log"), parse.WithProgress(func(n int64) { progress += n }), parse.WithTuning(512, 3, true))
	assert.Equal(t, overflow, r.sketch())
	assert.Equal(t, "app.log", r.traces[0].Origin().Input)
	assert.EqualValues(t, len(content)-len(other), progress)
	rest, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Empty(t, rest)
}

func TestAFileThatIsTruncatedOrClosedMeanwhile(t *testing.T) {
	for name, c := range map[string]struct {
		disturb func(*os.File) error
		want    error
	}{
		"truncated": {func(file *os.File) error { return os.Truncate(file.Name(), 0) }, block.ErrTruncated},
		"closed":    {(*os.File).Close, os.ErrClosed},
	} {
		t.Run(name, func(t *testing.T) {
			file, traces := fileWith(t, chatter(200)+clean+chatter(5000)+clean), 0
			p := parse.NewParser(func(*parse.Trace) {
				traces++
				assert.NoError(t, c.disturb(file))
			}, parse.WithTuning(4096, 1, true))
			_, err := p.ReadFrom(file)
			assert.ErrorIs(t, err, c.want)
			require.NoError(t, p.Close())
			assert.Equal(t, 1, traces)
		})
	}
}

func TestAClosedParserRefusesInput(t *testing.T) {
	p := new(result).parser()
	require.NoError(t, p.Close())
	require.NoError(t, p.Close())
	_, err := p.Write([]byte(clean))
	assert.Error(t, err)
	_, err = p.ReadFrom(strings.NewReader(clean))
	assert.Error(t, err)
}

func TestAnotherThreadsHeaderDoesNotSplitAnOverflow(t *testing.T) {
	frames := strings.Repeat("\tat x.A.a(A.java:1)\n", 512)
	r := read(t, "java.lang.StackOverflowError\n"+frames+"java.io.IOException: late\n"+frames)
	require.Len(t, r.traces, 2)
	assert.Equal(t, 1024, r.traces[0].Stacks()[0].Len())
	assert.Equal(t, `thrown java.io.IOException "late":`, sketch(r.traces[1]))
}

func TestDeletingASpanLeavesOutJustThatFrame(t *testing.T) {
	loop := "x.AError\n" + strings.Repeat("\tat x.A.a(A.java:1)\n\tat x.Bb.b(Bb.java:2)\n", 40)
	for name, input := range map[string]string{
		"plain":     loop,
		"CRLF, BOM": "\ufeff" + strings.ReplaceAll(loop, "\n", "\r\n"),
		"prefixed":  prefixed("web-1 | ", loop),
		"JSON":      inRecord(nil, loop),
		"Docker":    inDocker(nil, loop),
		"rsyslog":   inSyslog(nil, loop),
		"one line":  strings.ReplaceAll(loop, "\n\t", " "),
	} {
		t.Run(name, func(t *testing.T) {
			stack := only(t, input).Stacks()[0]
			frames := sketchFrames(stack)
			for _, i := range []int{1, 2, 41, 78} {
				span := stack.Span(i)
				left := only(t, input[:span.Start]+input[span.End:]).Stacks()[0]
				assert.Equal(t, slices.Delete(slices.Clone(frames), i, i+1), sketchFrames(left))
				assert.Equal(t, 1+strings.Count(input[:span.Start], "\n"), span.Line)
			}
		})
	}
}

func TestARowThatClosesItsCellHasNoSpan(t *testing.T) {
	for _, closer := range []string{`",main`, "</error>"} {
		span := only(t, strings.TrimSuffix(clean, "\n")+closer+"\n").Stacks()[0].Span(1)
		assert.Equal(t, span.Start, span.End)
	}
}
