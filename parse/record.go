package parse

import (
	"hash/maphash"
	"strconv"
	"time"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/origin"
	"github.com/whyloop/whyloop/parse/internal/trace"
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
	p.writer.note(&r)
	p.pipeline.WriteRecord(r.Text, p.writer.stream, p.writer.record, r.Partial, r.Whole)
	return nil
}

// A writer is what the latest record said about its origin. Most records say what the last one did.
type writer struct {
	names  [4]string
	stream uint64
	record *trace.Record
}

var seed = maphash.MakeSeed()

func (w *writer) note(r *Record) {
	if names := [...]string{r.Source, r.Service, r.Thread, r.Stream}; names != w.names || w.record == nil {
		w.names, w.stream = names, maphash.Comparable(seed, names)
	}
	record := trace.Record{
		Source: r.Source, Service: r.Service, Thread: r.Thread, Message: r.Message,
		Time: trace.Stamp{At: r.Time, Zoned: !r.unzoned}, Received: r.Received,
	}
	if w.record == nil || *w.record != record {
		w.record = new(record)
	}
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
	var stream [16]byte
	update(&last.Stream, strconv.AppendUint(stream[:0], s.Stream, 16))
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
