// Package pipeline cuts the input into blocks, scans them on all cores, and reads the marked lines in order.
package pipeline

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/assemble"
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/scan"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// Tuning changes how fast the input is read, and never what is found.
type Tuning struct {
	Cache      *dialect.Cache
	BlockBytes int  // 0 for the default
	Workers    int  // 0 for one a core
	NoGate     bool // read every line, and every frame by itself
}

// A block and its marks stay in a core's own cache between being fetched, scanned and read.
const defaultBlockBytes = 256 << 10

// A Stage is the ordered end of the pipeline. It owns all state.
type Stage struct {
	tuning    Tuning
	assembler *assemble.Assembler
	unwrapper *carrier.Unwrapper
	to        trace.Receiver
	row       carrier.Row
	events    []event
	scratch   *block // for Write

	line      int    // lines ended so far
	offset    int64  // of the next block
	carry     []byte // the start of a line that the last block did not end
	postponed postponed
	passed    passed
	carried   int64 // its length, which carry stops short of past the limit
}

// New returns a Stage at the start of an input.
func New(to trace.Receiver, tuning Tuning) *Stage {
	if tuning.BlockBytes == 0 {
		tuning.BlockBytes = defaultBlockBytes
	}
	s := &Stage{tuning: tuning, to: to}
	s.restart()
	return s
}

// restart forgets all that is unfinished.
func (s *Stage) restart() {
	*s = Stage{tuning: s.tuning, to: s.to, events: s.events, line: s.line, offset: s.offset}
	s.assembler = assemble.New(trace.Receiver{Emit: s.finish, Warn: s.complain, Sieve: s.to.Sieve, Skip: s.skip}, s.tuning.Cache)
	s.unwrapper = carrier.New(s.assembler, !s.tuning.NoGate)
}

// An event is a trace, a warning, or, with neither, a skipped trace.
// Events are announced apart from reading, so that the caller's work on them can run beside it.
type event struct {
	trace   *trace.Trace
	line    int
	warning string
}

func (s *Stage) finish(t *trace.Trace) {
	t.Prepare()
	s.events = append(s.events, event{trace: t})
}

func (s *Stage) complain(line int, message string) {
	s.events = append(s.events, event{line: line, warning: message})
}

func (s *Stage) skip() { s.events = append(s.events, event{}) }

// announce passes events on, and returns the slice for reuse.
func (s *Stage) announce(events []event) []event {
	for i, e := range events {
		switch events[i] = (event{}); {
		case e.trace != nil:
			s.to.Emit(e.trace)
		case e.warning != "":
			s.to.Warn(e.line, e.warning)
		default:
			s.to.Skip()
		}
	}
	return events[:0]
}

// A block is any stretch of the input. Its whole lines lie between head and tail.
type block struct {
	buffer     []byte
	data       []byte
	head, tail int // 0 where it has no line break
	scanner    scan.Scanner
	marks      []scan.Mark
	events     []event // that reading it gave
	err        error   // that ended the input after it
}

func (b *block) scan() {
	b.head, b.tail = bytes.IndexByte(b.data, '\n')+1, 0
	if b.head > 0 {
		b.tail = bytes.LastIndexByte(b.data, '\n') + 1
		b.marks = b.scanner.Scan(b.data[b.head:b.tail])
	}
}

// Write reads data on the caller's goroutine.
func (s *Stage) Write(data []byte) (int, error) {
	if s.scratch == nil {
		s.scratch = new(block)
	}
	for rest := data; len(rest) > 0; rest = rest[len(s.scratch.data):] {
		s.scratch.data = rest[:min(len(rest), s.tuning.BlockBytes)]
		s.scratch.scan()
		s.consume(s.scratch)
		s.scratch.events = s.announce(s.scratch.events)
	}
	s.scratch.data = nil
	return len(data), nil
}

// Pending returns the traces that are not yet emitted.
func (s *Stage) Pending() []*trace.Trace { return s.assembler.Pending() }

// Close reads a last line that has no line break, and ends all traces.
func (s *Stage) Close() {
	s.readPostponed()
	if s.carried > 0 {
		s.endCarry(s.offset, false)
	}
	s.unwrapper.Close()
	s.assembler.Close()
	s.events = s.announce(s.events)
}

func (s *Stage) consume(b *block) {
	if b.head > 0 {
		s.extendCarry(b.data[:b.head-1])
		first := &b.marks[0]
		s.endCarry(s.offset+int64(b.head), first.Line > scan.Context || carrier.HoldsTrace(b.data[b.head:][first.Start:first.End]))
		s.readMarked(b.data[b.head:b.tail], b.marks, s.offset+int64(b.head), len(b.data) == s.tuning.BlockBytes)
		s.assembler.Detach()
		s.unwrapper.Detach()
		s.row = carrier.Row{}
	}
	s.extendCarry(b.data[b.tail:])
	s.offset += int64(len(b.data))
	b.events, s.events = s.events, b.events
}

func (s *Stage) extendCarry(more []byte) {
	if s.carried += int64(len(more)); s.carried > carrier.MaxRecord {
		s.carry = nil
	} else {
		s.carry = append(s.carry, more...)
	}
}

// endCarry reads the line that spans blocks. Its line break, if it has one, ends at end.
// calm says that no mark follows closely that would need the lines above it.
func (s *Stage) endCarry(end int64, calm bool) {
	if s.carried > carrier.MaxRecord {
		s.complain(s.line+1, carrier.TooLong("line"))
	}
	start := end - s.carried
	if end > s.offset {
		start--
	}
	if carrier.HoldsTrace(s.carry) {
		s.postponed.lines = s.postponed.lines[:0]
	}
	if calm && len(s.postponed.lines) > 0 && !scan.IsTelling(s.carry) {
		s.postponed.lines = s.postponed.lines[:0]
		s.line++
	} else {
		s.readPostponed()
		s.readUnscanned(s.carry, trace.Span{Line: s.line + 1, Start: start, End: end})
	}
	if s.carry, s.carried = s.carry[:0], 0; cap(s.carry) > 4*defaultBlockBytes {
		s.carry = nil
	}
}

// Ship reads a record on the caller's goroutine.
func (s *Stage) Ship(record *carrier.Shipped) {
	if len(record.Text) > carrier.MaxRecord {
		s.nextLine()
		s.complain(s.line, carrier.TooLong("record"))
	} else {
		s.unwrapper.Ship(record, func() int {
			s.nextLine()
			return s.line
		})
	}
	s.assembler.EndLine()
	s.unwrapper.Detach()
	s.events = s.announce(s.events)
}
