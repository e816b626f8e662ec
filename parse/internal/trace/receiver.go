package trace

import "sync"

// A Receiver takes what a stage of reading gives.
type Receiver struct {
	Emit  func(*Trace)
	Warn  func(Warning)
	Wants Wants  // nil wants every trace
	Skip  func() // stands for a trace that is not wanted
}

// A Warning says that part of the input was not read, or only in part.
type Warning struct {
	Line    int
	Message string
	Unread  bool
}

// Wants reports whether a throwable's stack is wanted.
type Wants func(class, message string, frames int) bool

// OneAtATime returns a Wants that all workers may ask at once.
func (w Wants) OneAtATime() Wants {
	if w == nil {
		return nil
	}
	var asking sync.Mutex
	return func(class, message string, frames int) bool {
		asking.Lock()
		defer asking.Unlock()
		return w(class, message, frames)
	}
}

// Unwanted reports whether the trace is whole throwables, of which none is wanted.
func (b *Builder) Unwanted(wants Wants) bool {
	for i := range b.stacks {
		s := &b.stacks[i]
		ownerHas := s.more == 0 || s.owner >= 0 && s.more <= b.stacks[s.owner].own+b.stacks[s.owner].more
		whole := len(s.Gaps) == 0 && ownerHas && !s.wraps && s.own+s.more <= MaxFrames
		if !whole || s.Role == Thread || s.Role == Bare || wants(s.Type, s.Message, s.own+s.more) {
			return false
		}
	}
	return true
}
