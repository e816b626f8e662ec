package render

import (
	"io"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/text"
)

// A Stream writes findings while the input is still open.
type Stream interface {
	// Found writes a finding for the first time.
	Found(*detect.Finding) error
	// Raised writes the new count of a finding that was written before.
	Raised(*detect.Finding) error
	// Totals ends the stream.
	Totals(*detect.Report) error
}

// NewStream returns nil for a format that can only be written whole.
func NewStream(w io.Writer, format string, o Options) Stream {
	switch format {
	case Text:
		return text.NewStream(w, o)
	case NDJSON:
		return jsonStream{w}
	}
	return nil
}

type jsonStream struct{ w io.Writer }

func (s jsonStream) Found(f *detect.Finding) error  { return writeFindingLine(s.w, f) }
func (s jsonStream) Raised(f *detect.Finding) error { return writeFindingLine(s.w, f) }
func (s jsonStream) Totals(r *detect.Report) error  { return writeReportLine(s.w, r) }
