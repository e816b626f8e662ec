package detect

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/whyloop/whyloop/detect/internal/observe"
	"github.com/whyloop/whyloop/detect/internal/split"
	"github.com/whyloop/whyloop/parse"
)

// A Session diagnoses the traces of one input in their context: the other threads of a dump,
// earlier dumps, and the traces logged just before and after. It is not safe for concurrent use.
type Session struct {
	detector *Detector
	turns    *knownTurns
	novelty  *novelty
	tally    tally
	traces   int
	warnings []Warning
	hints    []string
	bursts   map[burst]time.Time // when each was last continued
	raised   []Finding           // by the trace in hand
	neighbourhood
	dumps
	provisional bool // a copy that Report makes, which must leave no mark on the session
	thorough    bool // diagnose repeats too; the findings must be the same
}

// A burst is one thread logging one bug again and again, as when an error is logged at every level that it unwinds.
type burst struct{ fingerprint, source, thread string }

const (
	burstPause = time.Second
	mostBursts = 4096
)

// NewSession starts on an input.
func (d *Detector) NewSession() *Session {
	return &Session{detector: d, turns: newKnownTurns(), novelty: newNovelty(d), tally: tally{findings: make(map[string]Finding)}, bursts: make(map[burst]time.Time)}
}

// mayMatter reports whether Add could do more than count a throwable that has all its frames.
func mayMatter(class, message string, frames int) bool {
	return frames == split.FrameCap || message == "Stack trace" || overflowClass(class) || tellsOfOverflow(message) ||
		strings.HasSuffix(class, failedInitialiser) || strings.HasSuffix(class, missingClass)
}

// Add takes the next trace, and returns the findings that it made or raised, with their totals so far.
// They share memory with the session: Clone one before changing it.
// What later traces may still explain, such as a header without frames, shows only in Report until they have had their turn.
func (s *Session) Add(trace *parse.Trace) []Finding { return s.addOccurrence(s.Identify(trace)) }

func (s *Session) addOccurrence(o Occurrence) []Finding {
	trace := o.Trace
	s.traces++
	s.raised = nil
	s.addThread(trace)
	_, unwound := trace.Unwinding()
	switch seen := o.seen; {
	case seen == nil:
		s.addConsequence(trace)
	case unwound:
		s.addUnwound(seen)
	case seen.kind == Overflow:
		s.addOverflow(s.withLoopAbove(seen))
	case seen.origin.Dump > 0:
		s.addLoopingThread(seen)
	case seen.kind == Recursion:
		s.addRecursion(seen)
	case seen.kind != "":
		s.count(seen)
	}
	if len(s.held) > 0 {
		s.release(func(h held) bool { return !near(h.last, placeOf(trace.Origin())) })
	}
	return s.raised
}

// count adds one occurrence. A bug that is known is not diagnosed again, unless this trace shows more of it.
func (s *Session) count(seen *identification) {
	known, ok := s.tally.findings[seen.fingerprint]
	switch {
	case ok && !s.thorough && seen.addsNothingTo(&known):
		known = s.countedIn(known, seen)
		if seen.kind == Overflow {
			known = known.withBroken(brokenBy(seen.trace, nil)...)
		}
		s.store(known)
	case s.tally.admits(seen.kind, seen.fingerprint, 1):
		s.add(s.diagnosed(seen))
	}
}

// furtherFacts returns what one more trace of a known bug shows, unless one like it has been observed.
func (s *Session) furtherFacts(seen *identification) []Fact {
	newMessages, newTip := s.novelty.compare(seen, !s.provisional)
	if !newMessages && !newTip {
		return nil
	}
	whole := s.detector.identify(seen.trace) // that of a known turn has no frames
	if whole == nil || whole.fingerprint != seen.fingerprint {
		return nil
	}
	if newMessages {
		return s.detector.facts(s.detector.excerpt(whole))
	}
	return factsOf(observe.TipFacts(s.detector.excerpt(whole), s.detector.library))
}

func (s *Session) diagnosed(seen *identification) Finding {
	s.novelty.compare(seen, !s.provisional)
	f := s.detector.diagnose(seen)
	if s.continuesBurst(f.Fingerprint+seen.site.ID, seen.origin) {
		f.Seen.Repeats++
	}
	return f.withSiteTotals()
}

func (s *Session) countedIn(f Finding, seen *identification) Finding {
	repeat := s.continuesBurst(f.Fingerprint+seen.site.ID, seen.origin)
	facts := s.furtherFacts(seen)
	return f.counting(seen.site.ID, func(f *Finding) {
		f.learn(facts)
		f.addOccurrences(seen.occurrence())
		f.Seen = f.Seen.at(seen.origin)
		if repeat {
			f.Seen.Repeats++
		}
	})
}

func (s *Session) continuesBurst(fingerprint string, origin parse.Origin) bool {
	if origin.Time.IsZero() || origin.Thread == "" || origin.Dump > 0 {
		return false
	}
	key := burst{fingerprint, origin.Source, origin.Thread}
	last, known := s.bursts[key]
	if !known && len(s.bursts) >= mostBursts {
		clear(s.bursts)
	}
	s.bursts[key] = origin.Time
	return known && origin.Time.Sub(last).Abs() <= burstPause
}

func (s *Session) add(f Finding) {
	if total, ok := s.tally.add(f); ok {
		s.store(total)
	}
}

// store replaces a finding that the tally has room for.
func (s *Session) store(f Finding) {
	s.tally.findings[f.Fingerprint] = f
	s.raised = append(slices.DeleteFunc(s.raised, func(earlier Finding) bool { return earlier.Fingerprint == f.Fingerprint }), f)
}

// Warn records a parser's warning for the report.
func (s *Session) Warn(input string, w parse.Warning) {
	if len(s.warnings) < mostWarnings {
		s.warnings = append(s.warnings, Warning{Input: input, Line: w.Line, Message: w.Message})
	}
}

// Report returns the findings as if the input ended after the pending traces, and leaves the session as it was.
// They share memory with the session: Clone one before changing it.
func (s *Session) Report(pending ...*parse.Trace) *Report {
	end := *s
	end.provisional = true
	end.tally.findings, end.bursts = maps.Clone(s.tally.findings), maps.Clone(s.bursts)
	end.hints, end.raised = slices.Clone(s.hints), nil
	end.neighbourhood, end.dumps = s.neighbourhood.clone(), s.dumps.clone()
	for _, trace := range pending {
		end.Add(trace)
	}
	end.release(func(held) bool { return true })
	end.closeDumps()
	end.doubtIdle()

	report := NewReport()
	report.Findings, report.Ungrouped, report.Traces = end.tally.sorted(), end.tally.ungrouped, end.traces
	report.Warnings, report.Hints = append(report.Warnings, end.warnings...), append(report.Hints, end.hints...)
	return report
}
