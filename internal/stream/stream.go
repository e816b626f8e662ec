// Package stream reads one input into findings, for every command and the server.
//
// Only the next line can end a trace, so the last trace of a live input stays open, perhaps for ever. Closing it
// on a pause would count it twice if its writer went on. It is reported provisionally instead: see Stream.Review.
package stream

import (
	"cmp"
	"io"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

// Config sets up a Stream. Every field is optional.
type Config struct {
	Input    string            // the name of the input; "-" by default
	Progress func(bytes int64) // told how many more bytes have been read
	// Counted is called with each trace that has ended, and the findings that it made or raised.
	// Ordinary exceptions may be left out. Of the stream's methods, it may call only Identify and Describe.
	Counted func(detect.Occurrence, []detect.Finding)
}

// A Stream holds the parser and the session of one input. It has no timer, and is not safe for concurrent use.
type Stream struct {
	config  Config
	parser  *parse.Parser
	session *detect.Session
	usage   usage
	unread  bool

	open       []OpenTrace          // as of the last call of Open
	openIsOld  bool                 // more has been written since
	grew       map[extent]time.Time // when each open trace was first seen at its size
	noLoopSeen map[string]time.Time // by fingerprint: when an overflow without a loop was first reported

	whole, paused, firm snapshot
}

// New returns a stream that has read nothing.
func New(detector *detect.Detector, config Config) *Stream {
	config.Input = cmp.Or(config.Input, "-")
	s := &Stream{config: config, session: detector.NewSession()}
	options := []parse.Option{
		parse.WithInput(config.Input),
		parse.WithWarnings(s.warn),
	}
	if config.Progress != nil {
		options = append(options, parse.WithProgress(config.Progress))
	}
	s.parser = s.session.NewParserFunc(s.counted, options...)
	return s
}

func (s *Stream) warn(w parse.Warning) {
	s.session.Warn(s.config.Input, w)
	s.unread = s.unread || w.Unread
}

// Unread reports whether text was passed over that may have held traces. The report's warnings say where.
func (s *Stream) Unread() bool { return s.unread }

func (s *Stream) counted(o detect.Occurrence, raised []detect.Finding) {
	s.usage.addTrace(o.Trace, raised)
	if s.config.Counted != nil {
		s.config.Counted(o, raised)
	}
}

// Write reads more of the input, which may be cut anywhere.
func (s *Stream) Write(data []byte) (int, error) {
	s.changed()
	s.usage.addText(data)
	return s.parser.Write(data)
}

// WriteRecord reads lines with what their shipper says about them. It keeps nothing of the record's text.
func (s *Stream) WriteRecord(record parse.Record) error {
	s.changed()
	s.usage.addRecord(record)
	return s.parser.WriteRecord(record)
}

// ReadFrom reads in to its end, on all cores.
func (s *Stream) ReadFrom(in io.Reader) (int64, error) {
	s.changed()
	return s.parser.ReadFrom(in)
}

// Close ends the open traces. Report is then final.
func (s *Stream) Close() error {
	s.changed()
	return s.parser.Close()
}

func (s *Stream) changed() {
	s.open, s.openIsOld = nil, true
	s.whole, s.paused, s.firm = snapshot{}, snapshot{}, snapshot{}
}

// Identify tells which bug an open trace shows so far.
func (s *Stream) Identify(trace *parse.Trace) detect.Occurrence { return s.session.Identify(trace) }

// Describe returns the finding of an occurrence that has a Kind. The caller must not change it.
func (s *Stream) Describe(o detect.Occurrence) detect.Finding { return s.session.Describe(o) }

// Report returns the findings as if the input ended here. While the stream is open, the caller must not change them.
func (s *Stream) Report() *detect.Report {
	if s.whole.report == nil {
		return s.whole.of(s.session, s.parser.Pending())
	}
	return s.whole.report
}

// A snapshot keeps a report until more is written. Until then, the open traces that count in it can only become more.
type snapshot struct {
	report *detect.Report
	open   int
}

func (c *snapshot) of(session *detect.Session, open []*parse.Trace) *detect.Report {
	if c.report == nil || c.open != len(open) {
		c.report, c.open = session.Report(open...), len(open)
	}
	return c.report
}
