package stream

import (
	"slices"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

// How long an open trace must not have grown. Half a trace can show another loop than the whole, or none,
// and an alert cannot be taken back. So the likelier it is that more will come, the longer an alert waits.
const (
	// ShortPause is enough to show a trace, and to alert one whose frames are complete.
	ShortPause = 150 * time.Millisecond
	// LongPause is for a loop whose frames just stop: a logger may have shortened them, or a shipper may be between two batches.
	LongPause = 6 * time.Second
	// LongestPause is for a trace that has shown no loop yet, and for an input that stops in the middle of a line.
	LongestPause = 30 * time.Second
)

// An OpenTrace is a copy of a trace that its writer may still add to.
type OpenTrace struct {
	*parse.Trace
	Frames int           // in all its stacks
	Idle   time.Duration // since a call of Open first saw it at this size

	occurrence *detect.Occurrence // nil until it is needed
}

// An extent tells whether an open trace has grown.
type extent struct{ line, stacks, frames int }

// Open returns the open traces, in the order of their first lines. They are valid until the next call of any method.
func (s *Stream) Open(now time.Time) []OpenTrace {
	if s.openIsOld {
		for _, trace := range s.parser.Pending() {
			s.open = append(s.open, OpenTrace{Trace: trace, Frames: Frames(trace)})
		}
		s.openIsOld = false
	}
	grew := make(map[extent]time.Time, len(s.open))
	s.usage.openFrames = 0
	for i := range s.open {
		open := &s.open[i]
		size := extent{open.Origin().Line, len(open.Stacks()), open.Frames}
		since, known := s.grew[size]
		if !known {
			since = now
		}
		grew[size], open.Idle = since, now.Sub(since)
		s.usage.openFrames += open.Frames
	}
	s.grew = grew
	return s.open
}

// Frames counts the frames in all stacks of a trace.
func Frames(trace *parse.Trace) int {
	frames := 0
	for _, stack := range trace.Stacks() {
		frames += stack.Len()
	}
	return frames
}

// A Review is what a live input has shown so far. The caller must not change it.
type Review struct {
	Shown   *detect.Report   // counts the open traces that have paused. Later lines may still correct it
	Settled []detect.Finding // what has stood long enough to be alerted, with the totals so far
}

// Review looks at the open traces. Pauses are measured between calls, so call it at least once a second.
func (s *Stream) Review(now time.Time) Review {
	var paused, firm []*parse.Trace
	for i := range s.Open(now) {
		open := &s.open[i]
		if open.Idle < ShortPause {
			continue
		}
		paused = append(paused, open.Trace)
		if open.Idle >= s.pauseBeforeAlert(open) {
			firm = append(firm, open.Trace)
		}
	}
	shown := s.paused.of(s.session, paused)
	settled := shown
	if len(firm) < len(paused) {
		settled = s.firm.of(s.session, firm)
	}
	s.noteLoopless(shown, now)
	return Review{Shown: shown, Settled: slices.DeleteFunc(slices.Clone(settled.Findings), func(f detect.Finding) bool {
		return f.Kind == detect.Recursion || s.awaitsFrames(&f, now)
	})}
}

func (s *Stream) pauseBeforeAlert(open *OpenTrace) time.Duration {
	if open.occurrence == nil {
		open.occurrence = new(s.session.Identify(open.Trace))
	}
	switch o := open.occurrence; {
	case o.Kind == "" || o.Complete:
		return ShortPause
	case o.Loops && s.usage.partialLine == 0:
		return LongPause
	}
	return LongestPause
}

// noteLoopless remembers since when each overflow without a loop has been reported.
func (s *Stream) noteLoopless(report *detect.Report, now time.Time) {
	seen := map[string]time.Time{}
	for i := range report.Findings {
		if f := &report.Findings[i]; loopless(f) {
			since, known := s.noLoopSeen[f.Fingerprint]
			if !known {
				since = now
			}
			seen[f.Fingerprint] = since
		}
	}
	s.noLoopSeen = seen
}

// awaitsFrames reports whether an overflow may be a bare header, which the next trace prints again with its frames.
func (s *Stream) awaitsFrames(f *detect.Finding, now time.Time) bool {
	since, known := s.noLoopSeen[f.Fingerprint]
	return loopless(f) && (!known || now.Sub(since) < LongestPause-ShortPause)
}

func loopless(f *detect.Finding) bool { return f.Kind == detect.Overflow && f.Loop == nil }
