package stream

import "github.com/whyloop/whyloop/detect"

// A Sum adds up many reports in linear time. The zero Sum is empty.
//
// Each Report.Merge takes as long as the total is large, so findings wait until there are as many as the total has.
type Sum struct {
	total   *detect.Report
	waiting []detect.Finding
}

// Add takes the report of a later part of the input, and leaves it unchanged.
func (s *Sum) Add(later *detect.Report) {
	if s.total == nil {
		s.total = detect.NewReport()
	}
	counts := *later
	counts.Findings = nil
	s.total.Merge(&counts)
	s.waiting = append(s.waiting, later.Findings...)
	if len(s.waiting) > len(s.total.Findings) {
		s.mergeWaiting()
	}
}

func (s *Sum) mergeWaiting() {
	s.total.Merge(&detect.Report{Findings: s.waiting})
	s.waiting = nil
}

// Report returns the total. A later Add changes it.
func (s *Sum) Report() *detect.Report {
	if s.total == nil {
		s.total = detect.NewReport()
	}
	s.mergeWaiting()
	return s.total
}
