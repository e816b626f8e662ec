// Package trace stores what was read. It keeps each distinct frame once, as text, and a repeat as one entry.
// Frames are parsed and repeats expanded only when asked for.
package trace

import (
	"sync"

	"github.com/whyloop/whyloop/parse/internal/dialect"
)

// A Trace is one throwable with its causes, or one thread.
type Trace struct {
	Stacks []*Stack
	Clues  Clues
	// Unplaced says that offsets are those of decoded text, and of no use in the input.
	Unplaced bool

	frames frames

	expanding sync.Once
	ids       []int32 // of the own frames of all stacks
	placing   sync.Once
	spans     []Span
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

// A Span is the place of a line in the input. It is empty where the line cannot be cut out.
type Span struct {
	Line       int
	Start, End int64
}

// Blurred returns the span without its bytes.
func (s Span) Blurred() Span { return Span{s.Line, s.Start, s.Start} }

// A Heading is all that a stack knows besides its frames.
type Heading struct {
	Role          Role
	Type, Message string
	Thread        dialect.ThreadInfo
	Gaps          []Gap
}

// A Stack is the frames of one throwable or thread.
type Stack struct {
	Heading
	Shared int // the last frames, which belong to base

	trace      *Trace
	first, own int // its own frames among those of the trace
	base       *Stack
	sharedAt   Span // the `... N more` line

	sharing   sync.Once
	sharedIDs []int32
}

// Len counts the frames, shared ones included.
func (s *Stack) Len() int { return s.own + s.Shared }

// ID numbers frame i. Frames with the same text have the same number throughout a trace.
func (s *Stack) ID(i int) int {
	if uint(i) < uint(s.own) {
		if id, ok := s.trace.frames.earlyID(s.first + i); ok {
			return int(id)
		}
		return int(s.ownIDs()[i])
	}
	s.sharing.Do(func() {
		for from := s; from.Shared > 0; from = from.base {
			s.sharedIDs = append(s.sharedIDs, from.base.ownIDs()[from.base.Len()-from.Shared:]...)
		}
	})
	return int(s.sharedIDs[i-s.own])
}

func (s *Stack) ownIDs() []int32 {
	t := s.trace
	t.expanding.Do(func() {
		t.ids = expand(nil, &t.frames, 0, t.frames.count, func(all, ids []int32) []int32 { return append(all, ids...) })
	})
	return t.ids[s.first : s.first+s.own]
}

// AppendKeys appends the keys of the first frames, but for shared ones.
func (s *Stack) AppendKeys(keys []uint64, most int) []uint64 {
	f := &s.trace.frames
	return expand(keys, f, s.first, max(0, min(most, s.own)), f.distinct.appendKeys)
}

// Frame parses frame i.
func (s *Stack) Frame(i int) dialect.Frame { return s.trace.frames.distinct.parse(s.ID(i)) }

// Span places frame i.
func (s *Stack) Span(i int) Span {
	t := s.trace
	t.placing.Do(func() { t.spans = t.frames.place() })
	if i >= s.own && i < s.Len() {
		return s.sharedAt
	}
	span := t.spans[s.first : s.first+s.own][i]
	if t.Unplaced {
		return Span{Line: span.Line}
	}
	return span
}
