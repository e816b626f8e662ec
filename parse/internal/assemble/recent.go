package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// An entry is a row that was no frame, kept in case frames follow it.
type entry struct {
	text           []byte // in buffer, or lent by the block being read
	buffer, stream []byte
	lent           bool
	key            []byte // worked out when first compared
	keyed          bool
	span           trace.Span
	seen           int           // the line being read when it came, which for a row of a record is that record's last
	record         *trace.Record // of a header
	time           trace.Stamp   // of its record
	owner          int           // the open source that it was a row of, if any
	body           int           // where that source's prefix ends
	header         bool
	held           bool // it and the rows around it are kept while frames may yet come
	used           bool
	stamp          int // how many plain rows came before it
}

// recent is a queue of the latest entries. Its slots keep their buffers.
type recent struct {
	slots       []entry
	first, next int // sequence numbers
	firstHeld   int // no entry before it is held
	held        int
	plain       int
	depth       int // how many entries are wanted, when that is more than the least
	bytes       int
}

const (
	leastDepth    = 64
	maxEntries    = 2 * maxSources
	maxEntryBytes = 2 * carrier.MaxRecord
	// longestMessage is how many rows may lie between a header and its frames.
	longestMessage = 200
)

func (q *recent) at(sequence int) *entry { return &q.slots[sequence&(len(q.slots)-1)] }

// latest returns the last entry, if there is any.
func (q *recent) latest() *entry {
	if q.first == q.next {
		return nil
	}
	return q.at(q.next - 1)
}

// push adds a copy of a row, whose body is what follows the prefix of its owner.
func (q *recent) push(r *carrier.Row, body []byte, owner, line int) *entry {
	e := q.borrow(r.Text, len(r.Text)-len(body), line, owner)
	e.span, e.stream = r.Span, append(e.stream, r.Stream...)
	e.time = stampOf(r.Record)
	e.keep()
	return e
}

func (q *recent) borrow(text []byte, body, line, owner int) *entry {
	if q.next-q.first == len(q.slots) {
		if len(q.slots) < max(leastDepth, q.depth) || q.held > 0 && q.first+leastDepth > q.oldestHeld() {
			q.grow()
		} else {
			q.drop()
		}
	}
	e := q.at(q.next)
	e.text, e.stream, e.time = text, e.stream[:0], trace.Stamp{}
	e.span.Line, e.seen, e.owner, e.body, e.stamp = line, line, owner, body, q.plain
	e.lent, e.keyed, e.header, e.held, e.used = true, false, false, false, false
	q.next++
	q.plain++
	q.bytes += len(text)
	return e
}

func (e *entry) keep() {
	e.buffer = append(e.buffer[:0], e.text...)
	e.text, e.lent = e.buffer, false
}

// detach copies the entries that are lent, less those before first.
func (q *recent) detach(first int) {
	for q.first < first {
		q.drop()
	}
	for i := q.first; i < q.next; i++ {
		if e := q.at(i); e.lent {
			e.keep()
		}
	}
	for i := range q.slots {
		if e := &q.slots[i]; e.lent {
			e.text, e.lent = nil, false
		}
	}
}

func (q *recent) grow() {
	old := *q
	q.slots = make([]entry, max(leastDepth, 2*len(old.slots)))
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

// crowded reports whether one more row of this length would be too much.
func (q *recent) crowded(length int) bool {
	return q.held > 0 && q.next-q.oldestHeld() >= maxEntries || q.bytes+length > maxEntryBytes
}

// overdue reports whether the oldest held row will have waited too long after so many more rows.
func (q *recent) overdue(more int) bool {
	return q.plain+more-q.at(q.oldestHeld()).stamp > longestMessage
}

func (q *recent) drop() {
	const keptBuffer = 4096
	e := q.at(q.first)
	if q.bytes -= len(e.text); cap(e.buffer) > keptBuffer {
		e.text, e.buffer = nil, nil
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
