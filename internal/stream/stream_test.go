package stream

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

const (
	header = "java.lang.StackOverflowError\n"
	turn   = "\tat com.shop.Order.total(Order.java:7)\n\tat com.shop.Line.price(Line.java:9)\n"
	walk   = "\tat com.shop.Tree.walk(Tree.java:3)\n"
	bottom = "\tat java.lang.Thread.run(Thread.java:833)\n"
)

// A watched stream is reviewed five times a second, on a clock of its own.
type watched struct {
	*Stream
	t       *testing.T
	now     time.Time
	shown   *detect.Report
	alerted map[string]int
}

func watch(t *testing.T, config Config) *watched {
	detector, err := detect.New()
	require.NoError(t, err)
	return &watched{Stream: New(detector, config), t: t, alerted: map[string]int{}}
}

// send writes text, and then lets time pass.
func (w *watched) send(text string, pause time.Duration) {
	_, err := io.WriteString(w, text)
	require.NoError(w.t, err)
	for end := w.now.Add(pause); w.now.Before(end); w.now = w.now.Add(200 * time.Millisecond) {
		review := w.Review(w.now)
		w.shown = review.Shown
		for _, f := range review.Settled {
			w.alerted[f.Fingerprint] = f.Count
		}
	}
}

func TestAStallInsideATraceIsNotAlertedAsAnotherBug(t *testing.T) {
	trace := header + strings.Repeat(walk, 300) + strings.Repeat(turn, 362)
	for name, stall := range map[string]struct {
		at    int
		pause time.Duration
	}{
		"after the header": {len(header), 25 * time.Second},
		"between lines":    {len(header) + 250*len(walk), 5 * time.Second},
		"inside a line":    {8192, 25 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			w := watch(t, Config{})
			w.send(trace[:stall.at], stall.pause)
			assert.Len(t, w.shown.Findings, 1)
			assert.Empty(t, w.alerted)

			w.send(trace[stall.at:], time.Second)
			require.NoError(t, w.Close())
			require.Len(t, w.Report().Findings, 1)
			assert.Equal(t, map[string]int{w.Report().Findings[0].Fingerprint: 1}, w.alerted)
		})
	}
}

func TestEveryOpenOverflowIsAlertedInTheEnd(t *testing.T) {
	for text, pause := range map[string]time.Duration{
		header + strings.Repeat(turn, 512):           ShortPause,
		header + strings.Repeat(turn, 20) + bottom:   ShortPause,
		header + strings.Repeat(turn, 20):            LongPause,
		header + strings.Repeat(turn, 20) + "\tat c": LongestPause,
		header:                        LongestPause,
		header + "INFO still alive\n": LongestPause,
	} {
		w := watch(t, Config{})
		w.send(text, pause)
		assert.Empty(t, w.alerted, text)
		w.send("", time.Second)
		assert.Len(t, w.alerted, 1, text)
	}
}

func TestAGrowingTraceIsReportedOnlyOnRequest(t *testing.T) {
	w := watch(t, Config{})
	w.send(header, 0)
	for range 20 {
		w.send(turn, time.Millisecond)
		assert.Empty(t, w.shown.Findings)
	}
	assert.Len(t, w.Report().Findings, 1)
}

func TestUnprovenRecursionIsNeverAlerted(t *testing.T) {
	w := watch(t, Config{})
	w.send(strings.Repeat(turn, 20), time.Minute)
	require.Len(t, w.shown.Findings, 1)
	assert.Empty(t, w.alerted)
}

func TestEachTraceIsCountedOnceHoweverOftenItWasReviewed(t *testing.T) {
	var counts []int
	w := watch(t, Config{Input: "app.log", Counted: func(o detect.Occurrence, raised []detect.Finding) {
		require.Len(t, raised, 1)
		assert.Equal(t, o.Fingerprint, raised[0].Fingerprint)
		counts = append(counts, raised[0].Count)
	}})
	for range 3 {
		w.send(header+strings.Repeat(turn, 512), time.Second)
	}
	require.NoError(t, w.Close())
	assert.Equal(t, []int{1, 2, 3}, counts)
	assert.Equal(t, []string{"app.log"}, w.Report().Findings[0].Seen.Inputs)
}

func TestRecordsBringTheirOriginAndEndTheirLines(t *testing.T) {
	w, logged := watch(t, Config{}), time.Date(2026, 3, 1, 10, 0, 0, 0, time.UTC)
	for line := range strings.Lines(header + strings.Repeat(turn, 20)) {
		text := []byte(strings.TrimSuffix(line, "\n"))
		require.NoError(t, w.WriteRecord(parse.Record{Text: text, Source: "pod-1", Service: "shop", Time: logged}))
	}
	w.send("", LongPause+time.Second)
	require.Len(t, w.alerted, 1)
	seen := w.shown.Findings[0].Seen
	assert.Equal(t, []string{"pod-1"}, seen.Sources)
	assert.Equal(t, []string{"shop"}, seen.Services)
	assert.Equal(t, &logged, seen.First)
}

func TestSizeCountsLongLinesOpenFramesAndDumps(t *testing.T) {
	var dump strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&dump, "\"w-%d\" #%d prio=5 tid=0x%x nid=0x1 runnable\n%s\n", i, i, i+1, bottom)
	}
	for _, text := range []string{strings.Repeat("x", 1<<20), header + strings.Repeat(turn, 10_000), dump.String()} {
		w := watch(t, Config{})
		w.send(text, time.Second)
		assert.Greater(t, w.Size(), 1<<20)
	}
}
