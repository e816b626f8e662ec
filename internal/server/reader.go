package server

import (
	"bytes"
	"sync"
	"sync/atomic"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/internal/store"
	"github.com/whyloop/whyloop/internal/stream"
)

// A reader takes the records of one source, across requests, and tells the store what they show.
// Its last trace stays open, and counts at once all the same, so that a crash cannot lose it.
type reader struct {
	source  source
	store   *store.Store
	feed    *store.Feed
	inTrace atomic.Bool

	mu         sync.Mutex
	stream     *stream.Stream // nil once closed
	request    string         // of the record in hand
	cut        bool           // the last reader of this source was closed inside a trace
	unfinished bool           // as the store was last told
	ungrouped  int
}

func newReader(from source, detector *detect.Detector, kept *store.Store) *reader {
	r := &reader{source: from, store: kept, feed: kept.NewFeed()}
	r.cut, _ = kept.Unfinished(from.id()) // a store that cannot be read fails the request later
	r.unfinished = r.cut
	r.feed.Shipped = true
	r.stream = stream.New(detector, stream.Config{
		Input:   from.place(),
		Counted: func(o detect.Occurrence, _ []detect.Finding) { r.feed.Trace(o, r.request) },
	})
	return r
}

// write reads a chunk. It returns false, having read nothing, if the reader was closed first.
func (r *reader) write(c *chunk, now time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stream == nil {
		return false
	}
	start := 0
	for _, p := range c.pieces {
		record := p.Record
		record.Text, record.Time, record.Partial, r.request = c.text[start:p.end], p.at, p.partial, p.request
		if r.cut && !record.Whole {
			record.Text = r.skipCutFrames(record.Text)
		}
		_ = r.stream.WriteRecord(record) // what an open stream cannot read becomes a warning
		start = p.end
	}
	r.request = ""
	r.noteOpen(r.stream.Open(now))
	r.show(r.stream.Report())
	return true
}

func (r *reader) noteOpen(open []stream.OpenTrace) {
	unfinished := r.cut
	for _, trace := range open {
		o := r.stream.Identify(trace.Trace)
		r.feed.Trace(o, "")
		unfinished = unfinished || o.Kind == detect.Overflow && !o.Complete
	}
	r.inTrace.Store(len(open) > 0)
	if unfinished != r.unfinished {
		r.unfinished = unfinished
		r.store.SetUnfinished(r.source.id(), unfinished)
	}
}

// skipCutFrames drops the rest of a trace whose start was counted already, and which would pass for another bug.
func (r *reader) skipCutFrames(text []byte) []byte {
	rest := text
	for line := range bytes.Lines(text) {
		if !bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte("at ")) {
			r.cut = false
			break
		}
		rest = rest[len(line):]
	}
	if len(rest) < len(text) {
		r.store.Warn(r.source.place(), "the source was closed inside a trace, by a restart or to make room for others, and the rest of that trace was skipped")
	}
	return rest
}

func (r *reader) show(report *detect.Report) {
	r.feed.Show(report)
	if report.Ungrouped > r.ungrouped {
		r.ungrouped = report.Ungrouped
		r.store.Warn(r.source.place(), words.Count(report.Ungrouped, "trace")+" past the limit on the distinct findings of one source got no alert")
	}
}

// review settles what has stood long enough to be alerted, and returns the bytes that the reader holds.
func (r *reader) review(now time.Time) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stream == nil {
		return 0
	}
	if !r.feed.Settled() {
		for _, f := range r.stream.Review(now).Settled {
			r.feed.Settle(f)
		}
	}
	return r.stream.Size()
}

// close ends the open traces, and settles all that is left.
func (r *reader) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.stream.Close() // as with WriteRecord
	r.feed.Finish(r.stream.Report())
	r.stream = nil
}
