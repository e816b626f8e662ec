package server

import (
	"bytes"
	"cmp"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/whyloop/whyloop/parse"
)

const (
	maxName         = 253    // bytes of a service's, source's or file's name, as for a DNS name
	maxBatchSources = 10_000 // in one request

	// What a batch holds beside its text, in bytes.
	pieceSize, headingSize = 48, 320
	maxOverhead            = memoryBudget
)

// A source is one writer of log lines. Lines of different sources never join into one trace.
type source struct {
	service string
	name    string // the pod, container or host
	file    string
	stream  string // whatever else tells two writers apart; not shown
	peer    string // the sender's address, where there is no name
}

// place says where a source's traces were found, as closely as is known.
func (s source) place() string { return cmp.Or(s.file, s.name, s.service, "a request from "+s.peer) }

// id names a source to the store.
func (s source) id() string {
	return strings.Join([]string{s.service, s.name, s.file, s.stream, s.peer}, "\n")
}

// A chunk is the records that one request holds for one source.
type chunk struct {
	source  source
	text    []byte
	pieces  []piece
	records int
}

// A piece is one record, or several that can be read as one. Its text ends at end, and starts where the last ended.
type piece struct {
	*heading
	end     int
	at      time.Time
	partial bool
}

// A heading is what neighbouring records mostly share.
type heading struct {
	parse.Record
	request string // OpenTelemetry's trace ID
}

// A batch is the records of one request, sorted by source and otherwise in their order.
type batch struct {
	sender   source // fills in what a record does not say
	arrived  time.Time
	room     int
	records  int
	overhead int
	chunks   []*chunk
	index    map[source]*chunk

	lastFrom source
	last     *chunk
}

// newBatch gives the first source room for so much text, as most requests have no other.
func newBatch(r *http.Request, room int) *batch {
	peer, _, _ := net.SplitHostPort(r.RemoteAddr)
	query := r.URL.Query()
	return &batch{
		sender:  source{service: query.Get("service"), name: query.Get("source"), peer: peer},
		arrived: time.Now(),
		room:    room,
		index:   map[source]*chunk{},
	}
}

// receive counts a record, and returns the chunk of its source.
func (b *batch) receive(record *parse.Record) (*chunk, error) {
	c, err := b.chunkOf(source{service: record.Service, name: record.Source, file: record.File, stream: record.Stream})
	if err == nil {
		b.records, c.records = b.records+1, c.records+1
	}
	return c, err
}

// add copies a record. The request is OpenTelemetry's trace ID, or "".
func (b *batch) add(record *parse.Record, request string) error {
	c, err := b.receive(record)
	if err != nil {
		return err
	}
	c.text = append(c.text, record.Text...)
	if !record.Partial && !bytes.HasSuffix(record.Text, []byte("\n")) {
		c.text = append(c.text, '\n')
	}
	next := piece{end: len(c.text), at: record.Time, partial: record.Partial}
	if last := len(c.pieces) - 1; last >= 0 && c.pieces[last].heads(record) {
		if c.pieces[last].takes(record) {
			c.pieces[last].end = next.end
			return nil
		}
		next.heading = c.pieces[last].heading
	} else {
		next.heading, b.overhead = b.headingOf(record, c.source, request), b.overhead+headingSize
	}
	c.pieces, b.overhead = append(c.pieces, next), b.overhead+pieceSize
	if b.overhead > maxOverhead {
		return refuse(http.StatusRequestEntityTooLarge, "the request has too many records: send smaller batches")
	}
	return nil
}

func (h *heading) heads(record *parse.Record) bool {
	return !h.Whole && !record.Whole && h.Thread == record.Thread && h.Message == record.Message
}

// takes reports whether a record is one more frame, which needs no time of its own. The parser reads a run of them far faster.
func (p *piece) takes(record *parse.Record) bool {
	return !p.partial && !record.Partial && bytes.HasPrefix(record.Text, []byte(frameStart)) && record.Time.Sub(p.at).Abs() < time.Second
}

func (b *batch) headingOf(record *parse.Record, from source, request string) *heading {
	h := &heading{*record, request}
	h.Text, h.Service, h.Source, h.Received = nil, from.service, from.name, b.arrived
	return h
}

func (b *batch) chunkOf(from source) (*chunk, error) {
	if b.last != nil && from == b.lastFrom {
		return b.last, nil
	}
	c := b.index[from]
	if c == nil {
		if len(b.chunks) == maxBatchSources {
			return nil, refuse(http.StatusRequestEntityTooLarge, "the request is over the limit of %d sources", maxBatchSources)
		}
		c, b.room = &chunk{source: b.complete(from), text: make([]byte, 0, b.room)}, 0
		b.index[from], b.chunks = c, append(b.chunks, c)
	}
	b.last, b.lastFrom = c, from
	return c, nil
}

// complete fills in a source from the request. Without a name, the sender's address keeps machines apart.
func (b *batch) complete(from source) source {
	whole := source{
		service: bounded(cmp.Or(from.service, b.sender.service), maxName),
		name:    bounded(cmp.Or(from.name, b.sender.name), maxName),
		file:    bounded(from.file, 4*maxName),
		stream:  bounded(from.stream, 8*maxName),
	}
	if whole.name == "" {
		whole.peer = b.sender.peer
	}
	return whole
}

// bounded copies a name, since sources outlive the request that it is part of.
func bounded(name string, limit int) string {
	return strings.Clone(strings.ToValidUTF8(name[:min(len(name), limit)], ""))
}
