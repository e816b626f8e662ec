// Package trace stores what was read. It keeps frames as text, and does the work of
// numbering, parsing and placing them only when asked: most traces are never looked at.
package trace

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/whyloop/whyloop/parse/internal/dialect"
)

// A Trace is one throwable with its causes, or one thread.
type Trace struct {
	Stacks []*Stack
	Clues  Clues
	Cache  *dialect.Cache
	// Unplaced says that offsets are those of decoded text, and of no use in the input.
	Unplaced bool

	numbering sync.Once
	numbered  atomic.Bool // spares the call to Do
	distinct  []frameText
	given     []dialect.Frame // by ID, in a trace that was never text
}

// Clues are the raw text from which a trace's origin is worked out.
type Clues struct {
	Line   int
	Dump   int
	Thread string // named by the trace itself
	Prefix string // of its frames
	Before string // what stands before the header in its row
	Above  string // the log line above the header
	Record Record

	AboveTime Stamp // of the record that held the line above

	Unwinding *Unwinding // set for an overflow from the JVM's exception log
}

// FailedTest starts the row that stands for a failed <testcase> of a JUnit report. The test's name and "failed" follow.
const FailedTest = "The testcase "

// An Unwinding is what the JVM's exception log says of an overflow, besides its frames.
type Unwinding struct{ Caught, Compiled bool }

// A Stamp is the time of a record: as it was written, or else as the caller gave it.
type Stamp struct {
	Text  string
	At    time.Time
	Zoned bool
}

// A Record is what the carriers around a trace say about it.
type Record struct {
	Prefix, Thread, Source, Service, Message string
	Time                                     Stamp
	Received                                 time.Time
}

// A Role says how a stack belongs to its trace.
type Role int

// The roles, in the order of their public twins.
const (
	Thrown Role = iota
	Cause
	Suppressed
	Thread
	Bare
)

// A Gap stands for missing frames.
type Gap struct {
	At, Frames int
	Repeats    bool
}

// A Span is the place of a row in the input. It is empty where the row cannot be cut out.
type Span struct {
	Line       int
	Start, End int64
}

// Blurred returns the span without its bytes.
func (s Span) Blurred() Span { return Span{s.Line, s.Start, s.Start} }

// ThreadInfo is what a dump says about a thread.
type ThreadInfo struct {
	ID, State, Status     string
	Virtual, HidesVirtual bool
	Locks                 []Lock
}

// A LockAction is what a thread does with a lock.
type LockAction int

// The actions, in the order of their public twins.
const (
	Holds LockAction = iota
	Enters
	Parks
	Waits
	AwaitsClass
)

// A Lock is one lock row of a thread.
type Lock struct {
	Action               LockAction
	Object, Class, Owner string
	Frame                int
}

// A Heading is all that a stack knows besides its frames.
type Heading struct {
	Role          Role
	Type, Message string
	Thread        ThreadInfo
	Gaps          []Gap
}

// A Stack is the frames of one throwable or thread.
type Stack struct {
	Heading
	Shared int // the last frames, which belong to base

	trace *Trace
	base  *Stack
	frames

	ownIDs    []int32
	expanding sync.Once
	sharedIDs []int32
	placing   sync.Once
	spans     []Span
}

// Len counts the frames, shared ones included.
func (s *Stack) Len() int { return s.own + s.Shared }

// ID numbers frame i. Frames with the same text have the same number throughout a trace.
func (s *Stack) ID(i int) int {
	if s.trace.numbered.Load() && i < len(s.ownIDs) {
		return int(s.ownIDs[i])
	}
	return s.firstOrSharedID(i)
}

func (s *Stack) firstOrSharedID(i int) int {
	s.trace.numbering.Do(s.trace.number)
	if i < s.own {
		return int(s.ownIDs[i])
	}
	s.expanding.Do(s.expand)
	return int(s.sharedIDs[i-s.own])
}

// Prepare numbers the frames now if there are so many that they will be looked at, which spares whoever does.
func (t *Trace) Prepare() {
	const deep = 512
	for _, s := range t.Stacks {
		if s.own >= deep && t.given == nil {
			t.numbering.Do(t.number)
		}
	}
}

// Frame parses frame i.
func (s *Stack) Frame(i int) dialect.Frame {
	id := s.ID(i)
	if s.trace.given != nil {
		return s.trace.given[id]
	}
	frame := s.trace.distinct[id]
	return s.trace.Cache.Parse(frame.dialect, frame.text)
}

// Span places frame i.
func (s *Stack) Span(i int) Span {
	if s.trace.given != nil {
		return Span{Line: s.trace.Clues.Line}
	}
	s.placing.Do(func() { s.spans = s.place() })
	if i >= s.own && i < s.Len() {
		return s.sharedAt
	}
	if s.trace.Unplaced {
		return Span{Line: s.spans[i].Line}
	}
	return s.spans[i]
}

// expand gathers the shared frames from the stacks that they were printed in.
func (s *Stack) expand() {
	s.sharedIDs = make([]int32, 0, s.Shared)
	for from := s; from.Shared > 0; from = from.base {
		s.sharedIDs = append(s.sharedIDs, from.base.ownIDs[from.base.Len()-from.Shared:]...)
	}
}

// Add appends a stack whose frames were never text. ids numbers the distinct frames of the trace.
func (t *Trace) Add(heading Heading, calls []dialect.Frame, ids map[dialect.Frame]int32) {
	s := &Stack{Heading: heading, trace: t, frames: frames{own: len(calls)}}
	for _, call := range calls {
		id, known := ids[call]
		if !known {
			id = int32(len(t.given))
			ids[call], t.given = id, append(t.given, call)
		}
		s.ownIDs = append(s.ownIDs, id)
	}
	t.Stacks = append(t.Stacks, s)
	t.numbered.Store(true)
}
