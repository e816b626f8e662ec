package parse_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

// A flood is a hostile input, made a piece at a time so that the test itself holds none of it.
type flood struct {
	head   string
	piece  func(i int) string
	pieces int
	tail   string
}

func same(piece string) func(int) string { return func(int) string { return piece } }

type outcome struct {
	traces, deepest int
	last            *parse.Trace
	warnings        []parse.Warning
	peakMegabytes   int // that the parser held, at eight points of the input
}

func liveMegabytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc >> 20)
}

func (f flood) pour(t testing.TB) (o outcome) {
	before := liveMegabytes()
	p := parse.NewParser(func(trace *parse.Trace) {
		o.traces, o.deepest, o.last = o.traces+1, max(o.deepest, trace.Stacks()[0].Len()), trace
	}, parse.WithWarnings(func(w parse.Warning) { o.warnings = append(o.warnings, w) }))
	write := func(s string) {
		if _, err := io.WriteString(p, s); err != nil {
			t.Fatal(err)
		}
	}
	write(f.head)
	for i := range f.pieces {
		if write(f.piece(i)); i%(f.pieces/8+1) == f.pieces/8 {
			o.peakMegabytes = max(o.peakMegabytes, liveMegabytes()-before)
		}
	}
	write(f.tail)
	require.NoError(t, p.Close())
	return o
}

func rows(count int, row func(i int) string) func(int) string {
	return func(piece int) string {
		var b strings.Builder
		for i := range count {
			b.WriteString(row(piece*count + i))
		}
		return b.String()
	}
}

func TestPastALimitTheRestIsStillRead(t *testing.T) {
	megabyte := strings.Repeat("x", 1<<20)
	nested := `"` + escaped + `"`
	for range 9 {
		nested = quote(`{"log":` + nested + "}")
	}
	for name, c := range map[string]struct {
		flood
		line      int
		warning   string
		megabytes int
	}{
		"a line without end": {flood{"\n", same(megabyte), 64, "\n"}, 2, "a line is longer than the limit of 16 MiB", 24},
		"endless pieces": {flood{"", same("2025-03-01T10:00:00Z stdout P " + megabyte + "\n"), 40, "2025-03-01T10:00:00Z stdout F\n"},
			1, "a line in pieces is longer than the limit of 16 MiB", 32},
		"an endless record": {flood{"{\n", same(`"key": "` + megabyte + "\",\n"), 20, ""}, 1, "a record is longer than the limit of 16 MiB", 48},
		"too many frames": {flood{"x.AError\n", same(strings.Repeat("\tat x.A.a(A.java:1)\n", 10_000)), 201, ""},
			2_000_002, "a stack is over the limit of 2,000,000 frames", 8},
		"a marker for too many frames": {flood{head: "x.AError\n\tat x.A.a(A.java:1)\n\t... 99999999999999999999 folded frames: the 1 above, over and over\n"},
			3, "a stack is over the limit of 2,000,000 frames", 8},
		"endless causes": {flood{"x.AError\n", same(strings.Repeat("Caused by: x.BError\n\tat x.B.b(B.java:2)\n\t... 1 more\n", 1000)), 61, ""},
			59_999, "a chain of causes is over the limit of 20,000 throwables", 32},
		"too many sources": {flood{"", func(i int) string { return fmt.Sprintf("web-%d | x.AError\nweb-%d | \tat x.A.a(A.java:1)\n", i, i) }, 9000, ""},
			16_386, "more than 8,192 traces are open at once", 24},
		"carriers in carriers": {flood{head: `{"log":` + nested + "}\n"}, 1, "carriers are nested more than 8 deep", 8},
	} {
		t.Run(name, func(t *testing.T) {
			c.tail += chatter(20) + clean
			o := c.pour(t)
			require.NotEmpty(t, o.warnings)
			assert.Equal(t, c.line, o.warnings[0].Line)
			assert.Contains(t, o.warnings[0].Message, c.warning)
			assert.Equal(t, overflow, sketch(o.last))
			assert.LessOrEqual(t, o.deepest, 2_000_000)
			assert.LessOrEqual(t, o.peakMegabytes, c.megabytes)
		})
	}
}

func TestMemoryDoesNotGrowWithTheInput(t *testing.T) {
	for name, c := range map[string]struct {
		flood
		traces int
	}{
		"distinct frames": {flood{piece: rows(1000, func(i int) string {
			return fmt.Sprintf("%s\tat x.Class%d.run(Class.java:1)\n", map[bool]string{true: "x.AError\n"}[i%100 == 0], i)
		}), pieces: 300}, 3000},
		"headers alone":    {flood{piece: same(strings.Repeat("java.lang.NullPointerException\n", 1000)), pieces: 60}, 60_000},
		"distinct threads": {flood{piece: rows(100, func(i int) string { return fmt.Sprintf("\"w-%d\" #%d prio=5\n\tat x.A.a(A.java:1)\n", i, i) }), pieces: 400}, 40_000},
	} {
		t.Run(name, func(t *testing.T) {
			o := c.pour(t)
			assert.Equal(t, c.traces, o.traces)
			assert.Empty(t, o.warnings)
			assert.LessOrEqual(t, o.peakMegabytes, 12)
		})
	}
}

func TestThousandsOfSourcesAreKeptApart(t *testing.T) {
	var logs []string
	for i := range 2000 {
		logs = append(logs, prefixed(fmt.Sprintf("[pod/shop-%d/app] ", i), fmt.Sprintf("x.AError: %d\n\tat x.A.a(A.java:%d)\n\tat x.B.b(B.java:%[1]d)\n", i+1, i+1)))
	}
	r := read(t, interleaved(logs...))
	require.Len(t, r.traces, len(logs))
	for i, trace := range r.traces {
		require.Equal(t, fmt.Sprintf(`thrown x.AError "%d": x.A.a:%[1]d x.B.b:%[1]d`, i+1), sketch(trace))
	}
}

func TestALineOverTheLimitLosesNoRecordAndNoHeader(t *testing.T) {
	record := `{"padding":"` + strings.Repeat("x", 1<<20) + `","nested":[{"a":1},{"b":2}],"message":"` + escaped + `"}`
	for name, c := range map[string]struct {
		flood
		traces int
	}{
		"an export on one line": {flood{"[", same(record + ","), 35, record + "]\n"}, 36},
		"a hole":                {flood{"", same(strings.Repeat("\x00", 1<<20)), 20, clean}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			o := c.pour(t)
			assert.Equal(t, c.traces, o.traces)
			assert.Empty(t, o.warnings)
			assert.Equal(t, overflow, sketch(o.last))
		})
	}
}

func TestATraceIsFoundAtTheEndOfAnEndlessLineOfCalls(t *testing.T) {
	line := strings.Repeat("Cache.load(int) took: 15 ", 1000) + "java.lang.StackOverflowError\tat a.B.c(B.java:1)\tat a.B.d(B.java:2)\n"
	assert.Equal(t, "thrown StackOverflowError: a.B.c:1 a.B.d:2", read(t, line).sketch())
}

func TestBlocksOfTinyTracesAreEmittedInOrder(t *testing.T) {
	const count, block = 30_000, 256 << 10
	r := read(t, strings.Repeat("x.AError\n\tat x.A.a(A.java:1)\n", count), parse.WithTuning(block, 3, true))
	require.Len(t, r.traces, count)
	for i, trace := range r.traces {
		require.Equal(t, 2*i+1, trace.Origin().Line)
	}
}
