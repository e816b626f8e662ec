package split

import (
	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/parse"
)

// Frames is a stack as package parse offers it.
type Frames interface {
	Len() int
	ID(i int) int
	Frame(i int) parse.Frame
	Gaps() []parse.Gap
}

// CallOf converts a frame. Its owner is left for the caller to decide.
func CallOf(f parse.Frame) call.Call {
	return call.Call{Class: f.Class, Method: f.Method, File: f.File, Line: f.Line, Native: f.Native, Receiver: f.Receiver, Jar: f.Jar}
}

// Joined reads the blocks of a cause chain as one stack. Where every turn wraps the error again
// and the shared frames are lost, only the chain shows the loop.
func Joined(outermostFirst []*parse.Stack) Frames {
	var j joined
	for i := len(outermostFirst) - 1; i >= 0 && len(j) < maxJoined; i-- {
		stack := outermostFirst[i]
		for at := range min(stack.Len()-stack.Shared(), maxJoined) {
			j = append(j, position{stack, at})
		}
	}
	return j
}

const maxJoined = 1 << 16

type position struct {
	stack *parse.Stack
	at    int
}

type joined []position

func (j joined) Len() int                { return len(j) }
func (j joined) ID(i int) int            { return j[i].stack.ID(j[i].at) }
func (j joined) Frame(i int) parse.Frame { return j[i].stack.Frame(j[i].at) }
func (j joined) Gaps() []parse.Gap       { return nil }

// Without returns frames as they read once [from, to) is folded into a mark.
func Without(frames Frames, from, to int) Frames { return folded{frames, from, to} }

type folded struct {
	whole    Frames
	from, to int
}

func (f folded) index(i int) int {
	if i < f.from {
		return i
	}
	return i + f.to - f.from
}

func (f folded) Len() int                { return f.whole.Len() - (f.to - f.from) }
func (f folded) ID(i int) int            { return f.whole.ID(f.index(i)) }
func (f folded) Frame(i int) parse.Frame { return f.whole.Frame(f.index(i)) }
func (f folded) Gaps() []parse.Gap {
	return []parse.Gap{{At: f.from, Frames: f.to - f.from, Repeats: true}}
}

// sharedBy returns how many of the last frames were not printed, since the wrapping throwable has them too.
func sharedBy(frames Frames) int {
	if stack, ok := frames.(*parse.Stack); ok {
		return stack.Shared()
	}
	return 0
}
