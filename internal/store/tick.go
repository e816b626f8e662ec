package store

import (
	"cmp"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

// The values of detect.Seen.Clock.
const (
	clockUTC      = "utc"
	clockReceived = "received"
	clockUnzoned  = ""
)

// A tick is a run of traces that were logged in one hour.
type tick struct {
	count       int
	first, last time.Time
	clock       string
	request     string // OpenTelemetry's trace ID, for a run of one
}

func tickOf(trace *parse.Trace, logged time.Time, request string) tick {
	clock := clockOf(trace)
	if !dated(&logged) {
		logged, clock = cmp.Or(trace.Received(), time.Now()), clockReceived
	}
	return tick{1, logged, logged, clock, request}
}

func clockOf(trace *parse.Trace) string {
	if trace.Zoned() {
		return clockUTC
	}
	return clockUnzoned
}

// dated reports whether a log's time has a year, and one that JSON can hold.
func dated(logged *time.Time) bool {
	return logged != nil && logged.Year() > 1 && logged.Year() <= 9999
}

func withTick(ticks []tick, next tick) []tick {
	if len(ticks) == 0 {
		return append(ticks, next)
	}
	run := &ticks[len(ticks)-1]
	if run.request != "" || next.request != "" || run.clock != next.clock || hourOf(run.last) != hourOf(next.last) {
		return append(ticks, next)
	}
	run.count++
	if next.first.Before(run.first) {
		run.first = next.first
	}
	if next.last.After(run.last) {
		run.last = next.last
	}
	return ticks
}

func tracesIn(ticks []tick) (count int) {
	for _, run := range ticks {
		count += run.count
	}
	return count
}

// takeTicks splits off the ticks of count traces. What no single trace shows, such as a deadlock, has none,
// and takes its times from the finding.
func takeTicks(ticks []tick, count int, seen detect.Seen, clock string, isNew bool) (taken, left []tick) {
	for count > 0 && len(ticks) > 0 {
		run := ticks[0]
		run.count = min(run.count, count)
		taken, count = append(taken, run), count-run.count
		if ticks[0].count -= run.count; ticks[0].count == 0 {
			ticks = ticks[1:]
		}
	}
	switch {
	case count == 0:
	case len(taken) > 0 && taken[len(taken)-1].request == "":
		taken[len(taken)-1].count += count
	case dated(seen.First) && dated(seen.Last) && isNew:
		taken = append(taken, tick{count: count, first: *seen.First, last: *seen.Last, clock: clock})
	case dated(seen.Last):
		taken = append(taken, tick{count: count, first: *seen.Last, last: *seen.Last, clock: clock})
	default:
		now := time.Now()
		taken = append(taken, tick{count: count, first: now, last: now, clock: clockReceived})
	}
	return taken, ticks
}
