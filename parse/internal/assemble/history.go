package assemble

import (
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// An entry is a line that was no frame, kept in case frames follow it.
type entry struct {
	text   []byte // in buffer, once the block that it came from has been read
	span   trace.Span
	stream uint64
	record *trace.Record
	seen   int // the line being read when it came, which for a line of a record is that record's last
	owner  int // the open source that it was a line of, if any
	body   int // where that source's prefix ends
	stamp  int // how many lines that are not held came before it

	header bool // it names a throwable
	held   bool // it and the lines around it are kept while frames may yet come
	used   bool // a trace has taken it
	keyed  bool

	namesFramesAbove bool

	buffer, key []byte
}

// A history is a queue of the latest entries, which are known by their sequence numbers.
type history struct {
	slots       []entry
	first, next int
	copied      int // the entries before it have their own text
	firstHeld   int // no entry before it is held
	held, plain int
	depth       int // how many entries are wanted, when that is more than the least
	bytes       int
}

const (
	leastHistory    = 64
	maxHistory      = 2 * maxSources
	maxHistoryBytes = 32 << 20
)

func (h *history) at(sequence int) *entry { return &h.slots[sequence&(len(h.slots)-1)] }

// latest returns the last entry, if there is any.
func (h *history) latest() *entry {
	if h.first == h.next {
		return nil
	}
	return h.at(h.next - 1)
}

// push adds a line of no source and no record.
func (h *history) push(line []byte, span trace.Span, seen int) *entry {
	if h.next-h.first == len(h.slots) {
		if len(h.slots) >= max(leastHistory, h.depth) && (h.held == 0 || h.first+leastHistory <= h.oldestHeld()) {
			h.dropFirst()
		} else {
			h.grow()
		}
	}
	e := h.at(h.next)
	e.text, e.span, e.stream, e.record = line, span, 0, nil
	e.seen, e.owner, e.body, e.stamp = seen, 0, 0, h.plain
	e.header, e.held, e.used, e.keyed, e.namesFramesAbove = false, false, false, false, false
	h.next++
	h.plain++
	h.bytes += len(line)
	return e
}

func (h *history) grow() {
	old := *h
	h.slots = make([]entry, max(leastHistory, 2*len(old.slots)))
	for i := h.first; i < h.next; i++ {
		*h.at(i) = *old.at(i)
	}
}

func (h *history) dropFirst() {
	e := h.at(h.first)
	h.first, h.bytes, e.text = h.first+1, h.bytes-len(e.text), nil
}

func (h *history) dropUntil(sequence int) {
	for h.first < sequence {
		h.dropFirst()
	}
}

func (h *history) copyText() {
	const keptBuffer = 4096
	for h.copied = max(h.copied, h.first); h.copied < h.next; h.copied++ {
		e := h.at(h.copied)
		e.text = append(e.buffer[:0], e.text...)
		if cap(e.text) <= keptBuffer {
			e.buffer = e.text
		}
	}
}

// hold keeps the entry that was pushed last.
func (h *history) hold(e *entry) {
	if h.held == 0 {
		h.firstHeld = h.next - 1
	}
	e.held = true
	h.held++
	h.plain--
}

func (h *history) use(e *entry) {
	if e.held {
		h.held--
	}
	e.used, e.held = true, false
}

// oldestHeld returns the first entry that is held. There must be one.
func (h *history) oldestHeld() int {
	for !h.at(h.firstHeld).held {
		h.firstHeld++
	}
	return h.firstHeld
}

// overdue reports whether the oldest held line has waited too long, or stands in the way of newer ones.
func (h *history) overdue() bool {
	oldest := h.oldestHeld()
	return h.plain-h.at(oldest).stamp > token.LongestMessage || h.next-oldest >= maxHistory || h.bytes > maxHistoryBytes && oldest == h.first
}
