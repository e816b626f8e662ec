package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// An entry is a row that was no frame, kept in case frames follow it.
type entry struct {
	text, stream []byte
	key          []byte // worked out when first compared
	keyed        bool
	span         trace.Span
	record       trace.Record // of a header
	owner        int          // the open source that it was a row of, if any
	body         int          // where that source's prefix ends
	header       bool
	held         bool // it and the rows around it are kept while frames may yet come
	used         bool
	stamp        int // how many plain rows came before it
}

// recent is a queue of the latest entries. Its slots keep their buffers.
type recent struct {
	slots       []entry
	first, next int // sequence numbers
	firstHeld   int // no entry before it is held
	held        int
	plain       int
	bytes       int
}

const (
	maxEntries    = 8192
	maxEntryBytes = 2 * carrier.MaxRecord
	// longestMessage is how many rows may lie between a header and its frames.
	longestMessage = 200
)

func (q *recent) at(sequence int) *entry { return &q.slots[sequence&(len(q.slots)-1)] }

func (q *recent) push(r *carrier.Row, body []byte, owner int) *entry {
	if q.next-q.first == len(q.slots) {
		q.grow()
	}
	e := q.at(q.next)
	e.text, e.stream = append(e.text[:0], r.Text...), append(e.stream[:0], r.Stream...)
	e.span, e.owner, e.body, e.stamp = r.Span, owner, len(r.Text)-len(body), q.plain
	e.keyed, e.header, e.held, e.used = false, false, false, false
	q.next++
	q.plain++
	q.bytes += len(r.Text)
	return e
}

func (q *recent) grow() {
	old := *q
	q.slots = make([]entry, max(32, 2*len(old.slots)))
	for i := q.first; i < q.next; i++ {
		*q.at(i) = *old.at(i)
	}
}

// hold keeps the entry that was pushed last.
func (q *recent) hold(e *entry) {
	if q.held == 0 {
		q.firstHeld = q.next - 1
	}
	e.held = true
	q.held++
	q.plain--
}

func (q *recent) use(e *entry) {
	if e.held {
		q.held--
	}
	e.used, e.held = true, false
}

// oldestHeld returns the sequence number of the first entry that is held. There must be one.
func (q *recent) oldestHeld() int {
	for !q.at(q.firstHeld).held {
		q.firstHeld++
	}
	return q.firstHeld
}

func (q *recent) full() bool { return q.next-q.first > maxEntries || q.bytes > maxEntryBytes }

func (q *recent) drop() {
	const keptBuffer = 4096
	e := q.at(q.first)
	if q.bytes -= len(e.text); cap(e.text) > keptBuffer {
		e.text = nil
	}
	q.first++
}

func (q *recent) clear() {
	for q.first < q.next {
		q.drop()
	}
}

// startsWith reports whether the entry's prefix could be the one with this key.
func (e *entry) startsWith(stream, key []byte) bool {
	if !bytes.Equal(e.stream, stream) {
		return false
	}
	if len(key) > 0 && !e.keyed {
		e.key, e.keyed = row.AppendKey(e.key[:0], e.text, row.MaxKey), true
	}
	return len(key) == 0 || bytes.HasPrefix(e.key, key)
}
