package store

import (
	"cmp"
	"slices"
	"sync"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/stream"
	"github.com/whyloop/whyloop/parse"
)

// A Feed turns the running totals of one reading into changes of the store, which Flush commits.
// It is safe for concurrent use.
type Feed struct {
	Shipped bool // its lines came in records, so their numbers mean nothing to a reader

	store *Store

	mu                sync.Mutex
	bugs              map[bugKey]*fedBug
	totals            map[sightingKey]*total
	traces, ungrouped int
	unsettled         int // traces, in all totals
	remarks           int
	clock             string // of the last trace, for a finding that takes several to see
}

type bugKey struct{ fingerprint, site string }

type sightingKey struct {
	bugKey
	service string
}

type fedBug struct {
	diagnosis    *diagnosis
	sample       []byte
	sampleFrames int
}

// A total is what the store has been told of one sighting.
type total struct {
	count, settled, repeats int
	unproven                int // all of count while it is mere recursion, which has no effect on status or alerts
	names                   names
	hour                    int64 // of the last trace

	ticks   []tick // of the traces that are not in count yet
	input   string // where the last of them began
	line    int
	untimed int // traces that were counted while open, and whose ticks are to be dropped
}

// NewFeed starts on a reading.
func (s *Store) NewFeed() *Feed {
	return &Feed{store: s, bugs: map[bugKey]*fedBug{}, totals: map[sightingKey]*total{}}
}

// Trace notes when a trace was logged, and keeps it as a sample, before the totals that count it come.
// A trace that is still open may be given again. Those of one request count once for each bug and service.
func (f *Feed) Trace(o detect.Occurrence, request string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if o.Kind != "" || o.Trace.Stacks()[0].Role() == parse.Thread {
		f.clock = clockOf(o.Trace)
	}
	if o.Kind == "" {
		return
	}
	origin := o.Trace.Origin()
	key := sightingKey{bugKey{o.Fingerprint, o.Site}, origin.Service}
	if bug, frames := f.bug(key.bugKey), min(stream.Frames(o.Trace), sampleHead); bug.sample == nil || frames > bug.sampleFrames {
		bug.sample, bug.sampleFrames = f.store.compress(sampleOf(o.Trace)), frames
	}
	if t := f.total(key); origin.Input != t.input || origin.Line > t.line || request != "" {
		t.input, t.line = origin.Input, origin.Line
		if t.untimed > 0 {
			t.untimed--
		} else {
			t.ticks = withTick(t.ticks, tickOf(o.Trace, origin.Time, request))
		}
	}
}

func (f *Feed) bug(key bugKey) *fedBug {
	if f.bugs[key] == nil {
		f.bugs[key] = &fedBug{}
	}
	return f.bugs[key]
}

func (f *Feed) total(key sightingKey) *total {
	if f.totals[key] == nil {
		f.totals[key] = &total{}
	}
	return f.totals[key]
}

// Settle takes a finding whose totals no later line can lower. Only settled traces alert, or reopen a bug.
func (f *Feed) Settle(finding detect.Finding) {
	f.mu.Lock()
	defer f.mu.Unlock()
	eachSighting(&finding, func(key sightingKey, bug *detect.Finding, count int) {
		t := f.total(key)
		f.move(key, bug, max(count, t.count), max(count, t.settled))
	})
}

// Show takes all that the reading has found, with its open traces. What an earlier report had more of is taken back.
func (f *Feed) Show(report *detect.Report) {
	f.mu.Lock()
	defer f.mu.Unlock()
	shown := make(map[sightingKey]bool, len(f.totals))
	for i := range report.Findings {
		eachSighting(&report.Findings[i], func(key sightingKey, bug *detect.Finding, count int) {
			shown[key] = true
			f.move(key, bug, count, min(count, f.total(key).settled))
		})
	}
	for key, t := range f.totals {
		t.ticks, t.untimed = nil, 0 // of echoes, which count under another key
		if !shown[key] {
			f.move(key, nil, 0, 0)
			delete(f.totals, key)
		}
	}
	f.summarise(report)
}

// Settled reports whether every trace that was shown has been settled too.
func (f *Feed) Settled() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.unsettled == 0
}

// Finish takes the final report.
func (f *Feed) Finish(report *detect.Report) {
	f.Show(report)
	for _, finding := range report.Findings {
		f.Settle(finding)
	}
}

func eachSighting(finding *detect.Finding, visit func(key sightingKey, bug *detect.Finding, count int)) {
	for _, bug := range finding.Bugs() {
		key, unnamed := bugKey{bug.Fingerprint, bug.SiteID()}, bug.Count
		for _, c := range bug.Seen.ByService {
			count := min(c.Count, unnamed) // a failing test counts once, however often it was printed
			visit(sightingKey{key, c.Service}, &bug, count)
			unnamed -= count
		}
		if unnamed > 0 {
			visit(sightingKey{key, ""}, &bug, unnamed)
		}
	}
}

// move queues the change that brings a sighting to new totals. The bug is nil for one that is no longer shown.
func (f *Feed) move(key sightingKey, bug *detect.Finding, count, settled int) {
	t := f.total(key)
	c := change{sightingKey: key, count: count - t.count, hour: t.hour}
	c.service = cmp.Or(key.service, f.store.options.Service)
	c.improved = bug != nil && f.diagnose(f.bug(key.bugKey), bug)
	unproven := 0
	if bug != nil && bug.Kind == detect.Recursion {
		unproven, settled = count, 0
	}
	if c.count == 0 && settled == t.settled && unproven == t.unproven && !c.improved {
		return
	}
	if c.count > 0 {
		t.untimed += max(0, c.count-tracesIn(t.ticks))
		c.ticks, t.ticks = takeTicks(t.ticks, c.count, bug.Seen, f.clock, t.count == 0)
		t.hour = hourOf(c.ticks[len(c.ticks)-1].last)
		for _, tick := range c.ticks {
			if tick.request != "" && unproven == 0 { // its record held it whole
				settled = min(count, settled+tick.count)
			}
		}
		c.repeats = min(max(0, bug.Seen.Repeats*count/bug.Count-t.repeats), c.count) // a service's share of them
		c.names, t.names = namesOf(bug.Seen).without(t.names), namesOf(bug.Seen)
	}
	c.diagnosis = f.bug(key.bugKey).diagnosis
	c.unproven = unproven - t.unproven
	c.unsettled = c.count - (settled - t.settled) - c.unproven
	t.count, t.settled, t.unproven, t.repeats = count, settled, unproven, t.repeats+c.repeats
	f.unsettled += c.unsettled
	f.store.enqueue(c.apply)
}

// diagnose keeps the diagnosis that shows most, and reports whether that is a new one.
func (f *Feed) diagnose(b *fedBug, bug *detect.Finding) bool {
	if b.diagnosis != nil && detailOf(bug) <= b.diagnosis.detail && (b.diagnosis.sample != nil || b.sample == nil) {
		return false
	}
	shown := *bug
	if f.Shipped {
		shown.Example.Line = 0
	}
	b.diagnosis = f.store.newDiagnosis(&shown, b.sample)
	return true
}

// summarise queues what a report says of the input as a whole.
func (f *Feed) summarise(report *detect.Report) {
	if traces, ungrouped := report.Traces-f.traces, report.Ungrouped-f.ungrouped; traces != 0 || ungrouped != 0 {
		f.traces, f.ungrouped = report.Traces, report.Ungrouped
		f.store.enqueue(func(t *tx) {
			t.exec(`UPDATE totals SET traces = traces + ?, ungrouped = ungrouped + ?`, traces, ungrouped)
		})
	}
	if remarks := len(report.Warnings) + len(report.Hints); remarks != f.remarks {
		f.remarks = remarks
		for _, warning := range report.Warnings {
			f.store.Warn(warning.Input, warning.Message)
		}
		for _, hint := range report.Hints {
			f.store.Warn("", hint)
		}
	}
}

// names are the threads, sources and inputs of a sighting, by their sort.
type names map[string][]string

func namesOf(seen detect.Seen) names {
	return names{"thread": seen.Threads, "source": seen.Sources, "input": seen.Inputs}
}

func (n names) without(known names) names {
	for sort, list := range n {
		n[sort] = slices.DeleteFunc(slices.Clone(list), func(name string) bool { return slices.Contains(known[sort], name) })
	}
	return n
}
