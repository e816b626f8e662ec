package server

import (
	"bytes"
	"cmp"
	"net"
	"net/http"
	"strings"
	"time"
)

const (
	maxName         = 253    // bytes of a service's, source's or file's name, as for a DNS name
	maxBatchSources = 10_000 // in one request
)

// A source is one writer of log lines. Lines of different sources never join into one trace.
type source struct {
	service string
	name    string // the pod, container or host
	input   string // the file, or else the route
	detail  string // whatever else tells two writers apart; not shown
}

// A mark gives the time of the lines from its position on: a byte offset in a chunk, a line in a stream.
type mark struct {
	from int
	at   time.Time
}

// A chunk is the text that one request holds for one source.
type chunk struct {
	source source
	text   []byte
	marks  []mark
}

// A batch is the records of one request, sorted by source and otherwise in their order.
type batch struct {
	sender  source // fills in what a record does not say
	arrived time.Time
	records int
	chunks  []*chunk
	index   map[source]*chunk
}

func newBatch(r *http.Request) *batch {
	peer, _, _ := net.SplitHostPort(r.RemoteAddr)
	query := r.URL.Query()
	return &batch{
		sender:  source{service: query.Get("service"), name: query.Get("source"), input: r.URL.Path, detail: peer},
		arrived: time.Now(),
		index:   map[source]*chunk{},
	}
}

// add appends one record, and ends its last line unless it is partial. A zero time means now.
func (b *batch) add(from source, at time.Time, text []byte, partial bool) error {
	c, err := b.chunkOf(from)
	if err != nil {
		return err
	}
	if at.IsZero() {
		at = b.arrived
	}
	if at = at.UTC().Truncate(time.Second); len(c.marks) == 0 || !c.marks[len(c.marks)-1].at.Equal(at) {
		c.marks = append(c.marks, mark{len(c.text), at})
	}
	c.text = append(c.text, text...)
	if !partial && !bytes.HasSuffix(text, []byte("\n")) {
		c.text = append(c.text, '\n')
	}
	b.records++
	return nil
}

func (b *batch) chunkOf(from source) (*chunk, error) {
	if c := b.index[from]; c != nil {
		return c, nil
	}
	if len(b.chunks) == maxBatchSources {
		return nil, refuse(http.StatusRequestEntityTooLarge, "the request is over the limit of %d sources", maxBatchSources)
	}
	c := &chunk{source: b.complete(from)}
	b.index[from] = c
	b.chunks = append(b.chunks, c)
	return c, nil
}

// complete fills in a source from the request. Without a name, the sender's address keeps machines apart.
func (b *batch) complete(from source) source {
	name := cmp.Or(from.name, b.sender.name)
	if name == "" {
		from.detail = b.sender.detail + " " + from.detail
	}
	return source{
		service: bounded(cmp.Or(from.service, b.sender.service), maxName),
		name:    bounded(name, maxName),
		input:   bounded(cmp.Or(from.input, b.sender.input), 4*maxName),
		detail:  bounded(from.detail, 8*maxName),
	}
}

// bounded copies a name, since streams outlive the request that it is part of.
func bounded(name string, limit int) string {
	return strings.Clone(strings.ToValidUTF8(name[:min(len(name), limit)], ""))
}
