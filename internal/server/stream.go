package server

import (
	"bytes"
	"sync"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

const (
	maxMarks = 64 // the times remembered; a trace that began before them all takes the oldest

	// How long a finding from an open trace must stand before it is alerted. A trace that has shown
	// no loop yet may be waiting for its frames, and would then be alerted under two fingerprints.
	openTracePatience = 2 * time.Second
	noLoopPatience    = 30 * time.Second
)

// A listener hears of each occurrence once. It must not block.
type listener interface {
	Add(f detect.Finding, occurrences int)
}

// A stream reads the lines of one source, across requests. Only the next line can end a trace,
// so the last one stays open: it is shown and alerted provisionally, and its end adds nothing.
type stream struct {
	serial   uint64 // counts streams in the order of their opening
	source   source
	listener listener

	mu      sync.Mutex
	closed  bool
	parser  *parse.Parser
	session *detect.Session
	lines   int    // whole lines written
	partial int    // bytes of the line after them
	longest int    // bytes of a line; the parser keeps buffers of that size
	marks   []mark // by line
	tallies map[string]*tally
	view    *detect.Report // with the open traces; nil once more has been written
	frames  int            // in the open traces, when the view was made
}

// A tally is what a stream knows about a fingerprint, beyond what the log's text says.
type tally struct {
	settled     int       // occurrences in traces that have ended
	announced   int       // occurrences that the listener has heard of
	waiting     time.Time // since when an open trace has shown more than that
	first, last time.Time // of the records that held the settled ones
}

func newStream(from source, detector *detect.Detector, listener listener) *stream {
	s := &stream{source: from, listener: listener, session: detector.NewSession(), tallies: map[string]*tally{}}
	warn := func(w parse.Warning) { s.session.Warn(from.input, w) }
	s.parser = parse.NewParser(s.settle, parse.WithInput(from.input), parse.WithWarnings(warn))
	return s
}

// write reads a chunk. It returns false, having read nothing, if the stream was closed first.
func (s *stream) write(c *chunk) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false
	}
	s.view = nil
	for i, m := range c.marks {
		end := len(c.text)
		if i+1 < len(c.marks) {
			end = c.marks[i+1].from
		}
		s.writeAt(m.at, c.text[m.from:end])
	}
	return true
}

func (s *stream) writeAt(at time.Time, text []byte) {
	if len(s.marks) == 0 || !s.marks[len(s.marks)-1].at.Equal(at) {
		s.marks = append(s.marks[max(len(s.marks)+1-maxMarks, 0):], mark{s.lines + 1, at})
	}
	_, _ = s.parser.Write(text) // what an open parser cannot read becomes a warning
	for line := range bytes.Lines(text) {
		s.partial += len(line)
		s.longest = max(s.longest, s.partial)
		if line[len(line)-1] == '\n' {
			s.lines, s.partial = s.lines+1, 0
		}
	}
}

// timeOf is the time of the record that held a line.
func (s *stream) timeOf(line int) time.Time {
	i := len(s.marks) - 1
	for i > 0 && s.marks[i].from > line {
		i--
	}
	return s.marks[i].at
}

// settle counts a trace that has ended.
func (s *stream) settle(trace *parse.Trace) {
	for _, f := range s.session.Add(trace) {
		t := s.tally(f.Fingerprint)
		t.settled = f.Count
		t.include(s.timeOf(trace.Origin().Line))
		s.locate(&f, t)
		s.announce(&f, t)
	}
}

func (s *stream) tally(fingerprint string) *tally {
	if s.tallies[fingerprint] == nil {
		s.tallies[fingerprint] = &tally{}
	}
	return s.tallies[fingerprint]
}

func (t *tally) include(at time.Time) {
	if t.first.IsZero() || at.Before(t.first) {
		t.first = at
	}
	if at.After(t.last) {
		t.last = at
	}
}

// locate adds to a finding what the records said around its text. It replaces fields and changes none in place.
func (s *stream) locate(f *detect.Finding, t *tally) {
	if s.source.service != "" {
		f.Seen.Services = []string{s.source.service}
	}
	if s.source.name != "" {
		f.Seen.Sources = []string{s.source.name}
	}
	if f.Seen.First == nil || f.Seen.First.Year() == 0 {
		f.Seen.First, f.Seen.Last = new(t.first), new(t.last)
	}
}

// announce holds back unproven recursion, which the rest of the same trace may yet prove.
func (s *stream) announce(f *detect.Finding, t *tally) {
	if f.Count > t.announced && f.Kind != detect.Recursion {
		s.listener.Add(*f, f.Count-t.announced)
		t.announced, t.waiting = f.Count, time.Time{}
	}
}

// current is the stream's report as if its input ended here. The caller holds s.mu and must not change it.
func (s *stream) current() *detect.Report {
	if s.view != nil {
		return s.view
	}
	open, lastLine := s.parser.Pending(), s.lines
	s.frames = 0
	for _, trace := range open {
		lastLine = trace.Origin().Line
		for _, stack := range trace.Stacks() {
			s.frames += stack.Len() - stack.Shared()
		}
	}
	s.view = s.session.Report(open...)
	for i := range s.view.Findings {
		f := &s.view.Findings[i]
		seen := *s.tally(f.Fingerprint)
		if f.Count > seen.settled {
			seen.include(s.timeOf(lastLine))
		}
		s.locate(f, &seen)
	}
	return s.view
}

// review announces the provisional findings that have stood long enough, and returns the stream's weight.
func (s *stream) review(now time.Time) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	shown := map[string]bool{}
	for _, f := range s.current().Findings {
		shown[f.Fingerprint] = true
		t := s.tally(f.Fingerprint)
		switch {
		case f.Count <= t.announced:
		case t.waiting.IsZero():
			t.waiting = now
		case now.Sub(t.waiting) >= patience(&f):
			s.announce(&f, t)
		}
	}
	for fingerprint, t := range s.tallies {
		if !shown[fingerprint] {
			t.waiting = time.Time{}
			if t.settled == 0 {
				delete(s.tallies, fingerprint)
			}
		}
	}
	return s.weight()
}

func patience(f *detect.Finding) time.Duration {
	if f.Loop == nil && f.Stall == nil {
		return noLoopPatience
	}
	return openTracePatience
}

// weight estimates the bytes that a stream holds.
func (s *stream) weight() int {
	const perStream, perFrame, perFinding = 32 << 10, 64, 16 << 10
	return perStream + 2*s.longest + perFrame*s.frames + perFinding*len(s.tallies)
}

// report returns a snapshot, which the caller must not change.
func (s *stream) report() *detect.Report {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current()
}

// close ends the open traces, announces all that is left, and returns the final report.
func (s *stream) close() *detect.Report {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.parser.Close() // as with Write
	s.closed, s.view = true, nil
	for _, f := range s.current().Findings {
		s.announce(&f, s.tally(f.Fingerprint))
	}
	return s.view
}
