package parse

import (
	"time"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/origin"
)

// A Record is a piece of a log, with what its shipper says about it. Unknown parts are zero.
type Record struct {
	Text    []byte // one or more lines; the last needs no line break
	Partial bool   // its last line goes on in the writer's next record
	Whole   bool   // it holds whole traces, which end with it and leave the writer's open trace alone

	// Records that agree in these four are of one writer, and a trace may run over several of them.
	Source, Service, Thread string
	Stream                  string // whatever else tells writers apart; opaque

	File     string    // that the shipper read; for the caller alone
	Message  string    // the log message, where Text is only its throwable
	Time     time.Time // when it was logged
	Received time.Time // when it arrived; it is only handed on to Trace.Received

	unzoned bool // Time was read from a field that gave no zone
}

// WriteRecord reads a record. Its traces have no spans, and their lines are counted over all records.
// Nothing of the record's text is kept after the call.
func (p *Parser) WriteRecord(r Record) error {
	if p.closed {
		return errClosed
	}
	defer p.progress(int64(len(r.Text)))
	s := &p.shipped
	s.Text, s.Partial, s.Whole = r.Text, r.Partial, r.Whole
	s.At, s.Zoned, s.Received = r.Time, !r.unzoned, r.Received
	s.Source, s.Service = append(s.Source[:0], r.Source...), append(s.Service[:0], r.Service...)
	s.Thread, s.Message = append(s.Thread[:0], r.Thread...), append(s.Message[:0], r.Message...)
	s.Stream = s.Stream[:0]
	for _, part := range [...]string{r.Source, r.Service, r.Thread, r.Stream} {
		s.Stream = append(append(s.Stream, part...), 0)
	}
	p.stage.Ship(s)
	s.Text = nil
	return nil
}

// A RecordReader reads the JSON records of loggers and shippers, by the fields that a Parser knows them by.
// The zero value is ready for use. Its methods must not be called concurrently.
type RecordReader struct {
	fields carrier.FieldReader
	last   Record
	stamp  string // that last.Time was read from
}

// Read takes one JSON object or string. The record's text is valid until the next call.
func (r *RecordReader) Read(data []byte) Record {
	s, last := r.fields.Read(data), &r.last
	last.Text, last.Partial = s.Text, s.Partial
	update(&last.Source, s.Source)
	update(&last.Service, s.Service)
	update(&last.Thread, s.Thread)
	update(&last.Stream, s.Stream)
	update(&last.File, s.File)
	if r.stamp != string(s.Time) {
		r.stamp = string(s.Time)
		at := origin.ParseTime(r.stamp)
		last.Time, last.unzoned = at.Time, !at.Zoned
	}
	return *last
}

// update spares a copy where a record says what the last one did, as most do.
func update(field *string, value []byte) {
	if *field != string(value) {
		*field = string(value)
	}
}
