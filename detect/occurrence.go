package detect

import (
	"slices"

	"github.com/whyloop/whyloop/parse"
)

// An Occurrence is a trace with the bug that it shows. That is enough to count it, and far cheaper than a diagnosis.
type Occurrence struct {
	Trace       *parse.Trace
	Kind        Kind   // "" where the trace shows no bug by itself
	Fingerprint string // "" likewise
	Site        string // the ID of its site, if it has one
	Loops       bool   // its frames show a loop
	Complete    bool   // they reach the thread's first call or the JVM's cap, so no more of them can follow

	seen *identification
}

// Identify tells which bug a trace shows, without counting it. The trace may be one that is still open.
func (s *Session) Identify(trace *parse.Trace) Occurrence {
	seen := s.identify(trace)
	o := Occurrence{Trace: trace, seen: seen}
	if seen != nil && seen.kind != "" {
		o.Kind, o.Fingerprint, o.Site = seen.kind, seen.fingerprint, seen.site.ID
		o.Loops, o.Complete = seen.stack.Loop != nil, seen.stack.Capped || seen.stack.Rooted
	}
	return o
}

// Describe returns the finding of an occurrence that has a Kind, for its site alone. It diagnoses only a bug that is new.
// The finding shares memory with the session: Clone it before changing it.
func (s *Session) Describe(o Occurrence) Finding {
	if known, ok := s.tally.findings[o.Fingerprint]; ok && o.seen.addsNothingTo(&known) {
		return *known.bugAt(o.Site)
	}
	return s.detector.diagnose(o.seen)
}

// NewParser returns a parser that adds its traces to the session. It is the faster way, since it only counts ordinary exceptions.
func (s *Session) NewParser(options ...parse.Option) *parse.Parser {
	return s.NewParserFunc(func(Occurrence, []Finding) {}, options...)
}

// NewParserFunc is NewParser, and calls added with each trace and what Add returns for it. Ordinary exceptions may be left out.
func (s *Session) NewParserFunc(added func(Occurrence, []Finding), options ...parse.Option) *parse.Parser {
	emit := func(trace *parse.Trace) {
		o := s.Identify(trace)
		added(o, s.addOccurrence(o))
	}
	return parse.NewParser(emit, append(slices.Clip(options), parse.WithSieve(mayMatter, func() { s.traces++ }))...)
}
