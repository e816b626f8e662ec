package parse_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

const shortTrace = "java.lang.StackOverflowError\n\tat a.B.c(B.java:1)\n\tat a.B.d(B.java:2)\n"

// ship gives a parser JSON records one by one, as the server does.
func ship(t *testing.T, records string) *result {
	t.Helper()
	var r result
	var reader parse.RecordReader
	p := r.parser()
	for record := range strings.Lines(records) {
		require.NoError(t, p.WriteRecord(reader.Read([]byte(record))))
	}
	require.NoError(t, p.Close())
	return &r
}

func stamped(stamp, text string) string {
	return eachLine(text, func(line string) string { return `{` + stamp + `,"pod":"shop-1","message":` + quote(line) + "}" })
}

func TestARecordGivesOneOriginWhetherShippedOrInAFile(t *testing.T) {
	const noon, day = "2026-12-25 12:00:00 ERROR failed\n", `"time":"2026-12-25T03:00:00Z"`
	for name, c := range map[string]struct {
		records, want string
		zoned         bool
	}{
		"milliseconds":        {stamped(`"timestamp":1798167600000`, shortTrace), "2026-12-25 03:00:00", true},
		"journald":            {stamped(`"__REALTIME_TIMESTAMP":"1798167600000000"`, shortTrace), "2026-12-25 03:00:00", true},
		"an offset":           {stamped(`"time":"2026-12-25T04:00:00+0100"`, shortTrace), "2026-12-25 03:00:00", true},
		"no zone":             {stamped(`"time":"2026-12-25 10:00:00"`, shortTrace), "2026-12-25 10:00:00", false},
		"text without a zone": {stamped(day, noon+shortTrace), "2026-12-25 03:00:00", true},
		"text with a zone":    {stamped(day, "2026-12-24T12:00:00Z ERROR failed\n"+shortTrace), "2026-12-24 12:00:00", true},
		"a whole trace":       {`{` + day + `,"pod":"shop-1","message":` + quote(noon+shortTrace) + "}\n", "2026-12-25 03:00:00", true},
		"an old line above": {
			stamped(`"time":"2026-12-20T03:00:00Z"`, "2026-12-20T03:00:00Z INFO up\n") + stamped(day, shortTrace), "2026-12-25 03:00:00", true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			shipped := ship(t, c.records)
			require.Equal(t, "thrown StackOverflowError: a.B.c:1 a.B.d:2", shipped.sketch())
			origin := shipped.traces[0].Origin()
			assert.Equal(t, c.want, origin.Time.Format(time.DateTime))
			assert.Equal(t, c.zoned, shipped.traces[0].Zoned())
			assert.Equal(t, "shop-1", origin.Source)
			assert.Equal(t, only(t, c.records).Origin(), origin)
		})
	}
}

func TestRecordsOfDifferentWritersStayApart(t *testing.T) {
	var r result
	p, arrival := r.parser(), time.Unix(1798167600, 0)
	for _, record := range []parse.Record{
		{Thread: "w-1", Text: []byte("java.lang.StackOverflowError\n\tat a.B.c(B.ja"), Partial: true, Received: arrival},
		{Thread: "w-2", Text: []byte("java.io.IOException")},
		{Thread: "w-1", Text: []byte("va:1)"), Received: arrival},
		{Thread: "w-2", Text: []byte("\tat x.Y.z(Y.java:9)")},
		{Thread: "w-1", Text: []byte("java.lang.AssertionError\n\tat t.T.t(T.java:5)"), Whole: true, Message: "lost"},
		{Thread: "w-1", Text: []byte("\tat a.B.d(B.java:2)")},
	} {
		require.NoError(t, p.WriteRecord(record))
	}
	require.NoError(t, p.Close())
	require.Equal(t, "thrown StackOverflowError: a.B.c:1 a.B.d:2\nthrown java.io.IOException: x.Y.z:9\nthrown AssertionError: t.T.t:5", r.sketch())
	assert.Equal(t, parse.Origin{Input: "-", Line: 1, Thread: "w-1"}, r.traces[0].Origin())
	assert.Equal(t, arrival, r.traces[0].Received())
	assert.Equal(t, "lost", r.traces[2].Origin().Message)
}

func TestNewTraceGivesBackWhatItWasGiven(t *testing.T) {
	origin := parse.Origin{Input: "pid 7", Line: 3, Thread: "main", Service: "shop", Time: time.Unix(1798167600, 0).UTC(), Message: "x"}
	c, d := parse.Frame{Class: "a.B", Method: "c", Line: 1}, parse.Frame{Class: "a.B", Method: "d", Line: 2}
	trace := parse.NewTrace(origin,
		parse.StackData{Type: "a.Failure", Frames: []parse.Frame{d}},
		parse.StackData{Role: parse.Cause, Type: "java.lang.StackOverflowError", Frames: []parse.Frame{c, d, c}, Gaps: []parse.Gap{{At: 3, Frames: 9}}})
	assert.Equal(t, "thrown a.Failure: a.B.d:2 | cause StackOverflowError: a.B.c:1 a.B.d:2 a.B.c:1 (…9)", sketch(trace))
	assert.Equal(t, origin, trace.Origin())
	assert.Equal(t, trace.Stacks()[0].ID(0), trace.Stacks()[1].ID(1))
	assert.Equal(t, parse.Span{Line: 3}, trace.Stacks()[1].Span(2))
}

func TestALineThatItsShipperJoinedIsNoPiece(t *testing.T) {
	var reader parse.RecordReader
	line := `{"stack_trace":` + quote(shortTrace) + "}"
	assert.False(t, reader.Read([]byte(`{"_p":"P","log":`+quote(line)+"}")).Partial)
	assert.True(t, reader.Read([]byte(`{"_p":"P","log":`+quote(line[:40])+"}")).Partial)
}

func TestARecordOfManyLinesIsReadAsItsLinesAre(t *testing.T) {
	loop := "java.lang.StackOverflowError\n" + strings.Repeat("\tat a.B.c(B.java:1)\n\tat a.B.d(B.java:2)\n", 100)
	var r result
	p := r.parser()
	for range 2 {
		require.NoError(t, p.WriteRecord(parse.Record{Text: []byte(loop)}))
	}
	require.NoError(t, p.Close())
	require.Equal(t, read(t, loop+loop).sketch(), r.sketch())
	assert.Equal(t, 202, r.traces[1].Origin().Line)
	assert.Equal(t, parse.Span{Line: 402}, r.traces[1].Stacks()[0].Span(199))
}
