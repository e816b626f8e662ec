package detect

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/whyloop/whyloop/detect/internal/fingerprint"
)

const (
	schema       = 1
	mostFindings = 10_000
	mostWarnings = 100
)

// A Report is all the findings of a run: by kind, then by count, then by fingerprint.
type Report struct {
	Schema             int       `json:"schema"`
	FingerprintVersion int       `json:"fingerprint_version"`
	Findings           []Finding `json:"findings"`
	Traces             int       `json:"traces"`    // throwables and threads read, healthy ones too
	Ungrouped          int       `json:"ungrouped"` // occurrences beyond the first 10,000 distinct findings
	Warnings           []Warning `json:"warnings"`  // the first 100
	Hints              []string  `json:"hints"`     // how to get an input that shows more
}

// A Warning is a part of the input that could not be read in full.
type Warning struct {
	Input   string `json:"input"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// NewReport returns a report of nothing.
func NewReport() *Report {
	return &Report{Schema: schema, FingerprintVersion: fingerprint.Version, Findings: []Finding{}, Warnings: []Warning{}, Hints: []string{}}
}

// ReadReport reads a report that was stored as JSON, also with a byte order mark or as UTF-16.
func ReadReport(stored io.Reader) (*Report, error) {
	var raw json.RawMessage
	decoder := json.NewDecoder(transform.NewReader(stored, unicode.BOMOverride(transform.Nop)))
	if err := decoder.Decode(&raw); err != nil {
		return nil, fmt.Errorf("not a JSON report: %w", err)
	}
	if decoder.More() {
		return nil, errors.New("not a JSON report: more follows its first value")
	}
	var versions struct {
		Schema      json.RawMessage `json:"schema"`
		Fingerprint json.RawMessage `json:"fingerprint_version"`
	}
	if err := json.Unmarshal(raw, &versions); err != nil || versions.Schema == nil {
		return nil, errors.New(`not a JSON report: it has no "schema"`)
	}
	if string(versions.Schema) != fmt.Sprint(schema) {
		return nil, fmt.Errorf("unknown schema %.40s: this release reads schema %d", versions.Schema, schema)
	}
	if string(versions.Fingerprint) != fmt.Sprint(fingerprint.Version) {
		return nil, fmt.Errorf("unknown fingerprint_version %.40s: this release has version %d", versions.Fingerprint, fingerprint.Version)
	}
	read := NewReport()
	if err := json.Unmarshal(raw, read); err != nil {
		return nil, fmt.Errorf("damaged report: %w", err)
	}
	for i := range read.Findings {
		if err := read.Findings[i].check(); err != nil {
			return nil, fmt.Errorf("damaged report: finding %d %w", i+1, err)
		}
		read.Findings[i] = read.Findings[i].Clone()
	}
	report := NewReport()
	report.Merge(read)
	return report, nil
}

// check refuses what renderers could not rely on.
func (f *Finding) check() error {
	if f.Kind == "" || f.Fingerprint == "" || f.Count < 1 {
		return errors.New("lacks its kind, fingerprint or count")
	}
	if err := f.checkSites(); err != nil {
		return err
	}
	if f.Loop == nil {
		return nil
	}
	for _, c := range f.Loop.Calls {
		if min(c.Caller, c.Callee) < 0 || max(c.Caller, c.Callee) >= len(f.Loop.Frames) {
			return errors.New("has a call to a frame that is not in its loop")
		}
	}
	return nil
}

// Add counts a finding in. Like Merge it takes as long as the report is large, so count a stream with a Session.
func (r *Report) Add(f Finding) { r.Merge(&Report{Findings: []Finding{f}}) }

// Merge adds the report of a later part of the input. How parts are grouped does not change the sum.
func (r *Report) Merge(later *Report) {
	r.Schema, r.FingerprintVersion = schema, fingerprint.Version
	r.Ungrouped += later.Ungrouped
	if len(later.Findings) > 0 || r.Findings == nil {
		sum := tally{findings: make(map[string]Finding, len(r.Findings))}
		for _, f := range slices.Concat(r.Findings, later.Findings) {
			sum.add(f.upgraded())
		}
		r.Findings, r.Ungrouped = sum.sorted(), r.Ungrouped+sum.ungrouped
	}
	r.Traces += later.Traces
	warnings := append(append([]Warning{}, r.Warnings...), later.Warnings...)
	r.Warnings = warnings[:min(len(warnings), mostWarnings)]
	r.Hints = unique(append([]string{}, r.Hints...), later.Hints)
}
