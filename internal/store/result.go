package store

import (
	"github.com/klauspost/compress/zstd"

	"github.com/whyloop/whyloop/detect"
)

// A Result is a page of findings, one for each fingerprint. They stay compressed until they are asked for.
type Result struct {
	*detect.Report     // has the findings after Unpack
	Total          int // findings on all pages
	Rest           int // traces of those on other pages
	Packed         int // bytes of the findings, roughly
	Unpacked       int // likewise

	store  *Store
	groups [][]sighting
}

// Findings returns a Result that is unpacked.
func (s *Store) Findings(q Query) (*Result, error) {
	result, err := s.PackedFindings(q)
	if err != nil {
		return nil, err
	}
	return result, result.Unpack()
}

// PackedFindings is for a page that may be too large to hold at once.
func (s *Store) PackedFindings(q Query) (*Result, error) {
	const rowSize = 1 << 10 // without its finding
	report := detect.NewReport()
	var found page[string]
	err := s.view(func(t *tx) {
		found = pageOf[string](t, q, "fingerprint")
		t.withDiagnoses(found.rows)
		t.query(`SELECT traces, ungrouped FROM totals`).scan(&report.Traces, &report.Ungrouped)
		report.Warnings = t.warnings()
		report.Hints = column[string](t.query(`SELECT message FROM remarks WHERE input = '' ORDER BY id`))
	})
	if err != nil {
		return nil, err
	}
	result, rowsOf := &Result{Report: report, Total: found.groups, Rest: found.traces, store: s}, map[string][]sighting{}
	for _, row := range found.rows {
		rowsOf[row.fingerprint] = append(rowsOf[row.fingerprint], row)
		var header zstd.Header
		_ = header.Decode(row.finding) // damage is told when it is unpacked
		result.Rest -= row.count
		result.Packed += rowSize + len(row.finding)
		result.Unpacked += rowSize + int(header.FrameContentSize)
	}
	for _, fingerprint := range found.keys {
		result.groups = append(result.groups, rowsOf[fingerprint])
	}
	return result, nil
}

// Each unpacks one finding at a time, until visit returns an error.
func (r *Result) Each(visit func(*detect.Finding) error) error {
	for _, rows := range r.groups {
		f, err := r.store.findingOf(rows)
		if err != nil {
			return r.store.explain(err)
		}
		if err := visit(&f); err != nil {
			return err
		}
	}
	return nil
}

// Unpack puts all the findings into the report.
func (r *Result) Unpack() error {
	return r.Each(func(f *detect.Finding) error {
		r.Findings = append(r.Findings, *f)
		return nil
	})
}
