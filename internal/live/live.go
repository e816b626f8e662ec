// Package live decides when the findings of an input that is still open are worth showing.
package live

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render"
	"github.com/whyloop/whyloop/internal/stream"
)

const (
	// A finding is held back this long. A pipe that ends meanwhile gets the ordinary report alone,
	// and a finding that the next lines take back is never shown.
	settleTime = 150 * time.Millisecond
	startTime  = 550 * time.Millisecond // nothing is shown earlier in a run, for the same reason
	// repeatEvery is the least time between two counts of one finding.
	repeatEvery = 10 * time.Second
)

// A Monitor turns the snapshots of live inputs into news. Its exported fields are set before its first use.
type Monitor struct {
	Stream   render.Stream                       // where news goes; nil where the format cannot stream
	Annotate func(detect.Finding) detect.Finding // completes a finding that is about to be written or observed
	Observe  func(detect.Finding)                // told of every change of a settled count, however soon after the last
	Failed   func(error)                         // told when Stream cannot be written to
	Started  time.Time

	mu      sync.Mutex
	inputs  map[string]stream.Review
	totals  *detect.Report    // of what the inputs show
	states  map[string]*state // by fingerprint
	written bool
}

// A state is what has been told of one finding.
type state struct {
	found, told time.Time
	kind        detect.Kind
	written     int // the count last written; 0 before that
	observed    int
}

// Watch takes all that the named input has shown up to now. It is safe for concurrent use.
func (m *Monitor) Watch(name string, soFar stream.Review, now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.addUp(name, soFar)
	for _, f := range m.settled() {
		if s := m.stateOf(&f, now); m.isDue(s, now) && f.Count != s.observed {
			s.observed = f.Count
			m.Observe(m.Annotate(f))
		}
	}
	for i := range m.totals.Findings {
		f := &m.totals.Findings[i]
		s := m.stateOf(f, now)
		if m.Stream == nil || !m.isDue(s, now) {
			continue
		}
		if err := m.write(f, s, now); err != nil {
			m.Failed(err)
			return
		}
	}
}

func (m *Monitor) stateOf(f *detect.Finding, now time.Time) *state {
	if m.states[f.Fingerprint] == nil {
		m.states[f.Fingerprint] = &state{found: now}
	}
	return m.states[f.Fingerprint]
}

func (m *Monitor) isDue(s *state, now time.Time) bool {
	return now.Sub(s.found) >= settleTime && now.Sub(m.Started) >= startTime
}

func (m *Monitor) addUp(name string, soFar stream.Review) {
	if m.inputs == nil {
		m.inputs, m.states = map[string]stream.Review{}, map[string]*state{}
	}
	unchanged := m.inputs[name].Shown == soFar.Shown
	m.inputs[name] = soFar
	if !unchanged {
		m.totals = m.sum(func(r stream.Review) *detect.Report { return r.Shown })
	}
}

func (m *Monitor) settled() []detect.Finding {
	return m.sum(func(r stream.Review) *detect.Report { return &detect.Report{Findings: r.Settled} }).Findings
}

// sum adds up one part of each input's review. A single input needs no copy.
func (m *Monitor) sum(part func(stream.Review) *detect.Report) *detect.Report {
	names := slices.Sorted(maps.Keys(m.inputs))
	if len(names) == 1 {
		return part(m.inputs[names[0]])
	}
	var total stream.Sum
	for _, name := range names {
		total.Add(part(m.inputs[name]))
	}
	return total.Report()
}

// write tells a finding in full when it is new or of a new kind, and else its count, if that has not been told lately.
func (m *Monitor) write(f *detect.Finding, s *state, now time.Time) error {
	var err error
	switch {
	case s.written == 0 || f.Kind != s.kind:
		err = m.Stream.Found(new(m.Annotate(*f)))
	case f.Count > s.written && now.Sub(s.told) >= repeatEvery:
		err = m.Stream.Raised(new(m.Annotate(*f)))
	default:
		return nil
	}
	s.told, s.kind, s.written, m.written = now, f.Kind, f.Count, true
	return err
}

// Written reports whether any news has been written. If not, the ordinary report should end the run instead of Finish.
func (m *Monitor) Written() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.written
}

// Finish writes the findings of the final report that have not been told yet, and then the totals.
func (m *Monitor) Finish(final *detect.Report) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range final.Findings {
		f := &final.Findings[i]
		if s := m.states[f.Fingerprint]; s != nil && s.written > 0 && s.kind == f.Kind {
			continue
		}
		if err := m.Stream.Found(f); err != nil {
			return err
		}
	}
	return m.Stream.Totals(final)
}
