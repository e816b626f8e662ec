package mirror

import (
	"cmp"
	"errors"
	"slices"

	"github.com/whyloop/whyloop/internal/jdwp"
)

const (
	topWindow    = 1024
	bottomStep   = 32
	mostBottom   = 512
	mostAtOnce   = 200_000 // frames in one reply
	mostFilledIn = 2_000_000
)

// A Stack is the frames of a suspended thread, innermost first.
type Stack struct {
	Frames  []Frame
	GapAt   int // the index in Frames before which frames are missing
	Missing int

	vm     *VM
	thread jdwp.ObjectID
}

// A Frame is one call.
type Frame struct {
	Method *Method
	PC     int64 // negative in a native method
	depth  int
	id     jdwp.FrameID
	unread bool // inferred from the turns around it
}

// SamePlace reports whether two frames stand at one instruction.
func (f Frame) SamePlace(other Frame) bool { return f.Method == other.Method && f.PC == other.PC }

// Top reads at most the innermost n frames of a stack of the given depth.
func (vm *VM) Top(thread jdwp.ObjectID, depth, n int) ([]Frame, error) {
	return vm.frames(thread, 0, min(depth, n))
}

func (vm *VM) frames(thread jdwp.ObjectID, from, n int) ([]Frame, error) {
	read, err := vm.conn.Frames(thread, from, n)
	methods := map[jdwp.Location]*Method{}
	frames := make([]Frame, len(read))
	for i, f := range read {
		if methods[f.Location] == nil {
			methods[f.Location] = vm.Method(f.Location)
		}
		frames[i] = Frame{Method: methods[f.Location], PC: f.PC, depth: from + i, id: f.ID}
	}
	return frames, err
}

// Stack reads a whole stack. JDK 8 takes time in proportion to each frame's depth, minutes in all,
// so there, and of a huge stack, only both ends are read.
func (vm *VM) Stack(thread jdwp.ObjectID, depth int) (*Stack, error) {
	s := &Stack{vm: vm, thread: thread}
	release, err := vm.conn.Release()
	if err != nil {
		return nil, err
	}
	if depth <= topWindow+mostBottom || release > 8 && depth <= mostAtOnce {
		s.Frames, err = vm.frames(thread, 0, depth)
		return s, err
	}
	top, err := vm.frames(thread, 0, topWindow)
	if err != nil {
		return nil, err
	}
	var bottom []Frame
	inLoop := func(f Frame) bool { return slices.ContainsFunc(top, f.SamePlace) }
	outsideLoop := func(f Frame) bool { return !inLoop(f) }
	for len(bottom) == 0 || len(bottom) < mostBottom && slices.ContainsFunc(bottom[:bottomStep/4], outsideLoop) {
		more, err := vm.frames(thread, depth-len(bottom)-bottomStep, bottomStep)
		if err != nil {
			return nil, err
		}
		bottom = append(more, bottom...)
	}
	s.join(top, bottom)
	return s, nil
}

// join fills the frames between the ends in where both repeat one turn, in step. Otherwise it leaves a gap.
func (s *Stack) join(top, bottom []Frame) {
	period, end := periodOf(top[topWindow/4:]), bottom[0].depth
	expected := func(depth int) Frame { return top[topWindow-period+(depth-topWindow)%period] }
	outOfStep := func(f Frame) bool { return !f.SamePlace(expected(f.depth)) }
	if period == 0 || end > mostFilledIn || slices.ContainsFunc(bottom[:bottomStep/4], outOfStep) {
		s.Frames, s.GapAt, s.Missing = append(top, bottom...), topWindow, end-topWindow
		return
	}
	s.Frames = slices.Grow(top, end+len(bottom))
	for depth := topWindow; depth < end; depth++ {
		like := expected(depth)
		s.Frames = append(s.Frames, Frame{Method: like.Method, PC: like.PC, depth: depth, unread: true})
	}
	s.Frames = append(s.Frames, bottom...)
}

// periodOf returns the length of the turn that fills frames at least twice, or 0.
func periodOf(frames []Frame) int {
	for period := 1; period <= len(frames)/2; period++ {
		if slices.EqualFunc(frames[period:], frames[:len(frames)-period], Frame.SamePlace) {
			return period
		}
	}
	return 0
}

// Value reads a parameter's present value. From JDK 16 on, a reference takes as long as the stack is deep: some 10 ms.
func (s *Stack) Value(f Frame, p Parameter) (jdwp.Value, error) {
	if f.unread {
		real, err := s.vm.frames(s.thread, f.depth, 1)
		if err != nil || !real[0].SamePlace(f) {
			return jdwp.Value{}, cmp.Or(err, errors.New("the turns differ"))
		}
		f = real[0]
	}
	if p.Receiver {
		return s.vm.conn.This(s.thread, f.id)
	}
	return s.vm.conn.Local(s.thread, f.id, p.slot, p.tag)
}
