// Package text writes reports for a terminal: the answer first, and one screen for each finding.
package text

import (
	"fmt"
	"io"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// Options say what the terminal can show, and how much the reader wants.
type Options struct {
	Color bool
	ASCII bool // draw without box characters
	Full  bool // leave out no frame and no finding
	Width int  // the columns to fit; 0 where they are not known
	// Direct says that the text goes straight to a terminal, so that no program can be taking its first line alone.
	Direct bool
}

// mostFindings is how many findings a report spells out, unless it is to be full.
const mostFindings = 20

// Write writes a whole report.
func Write(w io.Writer, r *detect.Report, o Options) error {
	p := newPrinter(o)
	switch len(r.Findings) {
	case 0:
		p.noFindings(r)
	case 1:
		p.finding(&r.Findings[0], "")
	default:
		p.ranking(r)
		for i := range p.listed(r) {
			p.rule()
			p.finding(&r.Findings[i], fmt.Sprintf("%d. ", i+1))
		}
	}
	p.closing(r)
	return p.flush(w)
}

func (p *printer) noFindings(r *detect.Report) {
	p.prose(p.strong, "", words.NoFindings(r.Traces))
	if r.Traces == 0 {
		p.prose(p.plain, "", words.Understood)
	}
}

// listed returns the findings that get a row and a section.
func (p *printer) listed(r *detect.Report) []detect.Finding {
	if p.Full {
		return r.Findings
	}
	return r.Findings[:min(len(r.Findings), mostFindings)]
}

// closing writes what concerns the input as a whole.
func (p *printer) closing(r *detect.Report) {
	if r.Ungrouped > 0 || len(r.Hints) > 0 {
		p.line()
	}
	if r.Ungrouped > 0 {
		p.field("note", p.plain, words.Ungrouped(r.Ungrouped))
	}
	p.field("hint", p.plain, r.Hints...)
}

// A Stream writes the findings of a live input as they come.
type Stream struct {
	w       io.Writer
	printer *printer
	started bool
	inTally bool // the last thing written was a count
}

// NewStream returns a Stream that writes to w.
func NewStream(w io.Writer, o Options) *Stream {
	return &Stream{w: w, printer: newPrinter(o)}
}

// Found writes a new finding in full.
func (s *Stream) Found(f *detect.Finding) error {
	s.separate()
	s.printer.finding(f, "")
	return s.printer.flush(s.w)
}

// Raised writes the new count of a finding on one line.
func (s *Stream) Raised(f *detect.Finding) error {
	if !s.inTally {
		s.printer.line()
	}
	s.inTally = true
	s.printer.tally(f)
	return s.printer.flush(s.w)
}

// Totals writes the ranked table and the times, as each finding has been told already.
func (s *Stream) Totals(r *detect.Report) error {
	s.separate()
	if len(r.Findings) == 0 {
		s.printer.noFindings(r)
	} else {
		s.printer.ranking(r)
		s.printer.periods(r)
	}
	s.printer.closing(r)
	return s.printer.flush(s.w)
}

func (s *Stream) separate() {
	if s.started {
		s.printer.rule()
	}
	s.started, s.inTally = true, false
}
