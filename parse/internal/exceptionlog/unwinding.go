package exceptionlog

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

const (
	// shallow is fewer frames than lie between the top of a full stack and any code outside its loop.
	shallow = 100
	// mostHelpers is how many calls below a catch block the exception that replaces the caught one may be thrown.
	mostHelpers = 4
	// Past these limits an overflow's further frames are left out.
	mostFrames  = 200_000
	mostMethods = 10_000
)

// An unwinding is one overflow on its way down one thread's stack.
type unwinding struct {
	first    record // with the thread, once that is known
	thrown   bool   // the log has its start
	lastLine int

	class, address string // of the exception that now carries it: the overflow, or a wrapper
	helpers        int    // frames that another exception has passed since; negative where that cannot be a wrapper
	wrapping       bool   // the JVM has just thrown a wrapper

	frames   []*frame // innermost first; equal frames share a pointer
	distinct map[frame]*frame
	visits   map[method]int
	position uint64 // in the last frame
	handled  bool   // the log says that the last frame has a catch block for it
	cut      bool
}

func newUnwinding(first *record) *unwinding {
	return &unwinding{
		first: *first, thrown: first.frame.name == "", class: first.class,
		distinct: map[frame]*frame{}, visits: map[method]int{},
	}
}

func (u *unwinding) last() method {
	if len(u.frames) == 0 {
		return method{}
	}
	return u.frames[len(u.frames)-1].method
}

// inLoop reports whether the overflow has yet to leave the calls that filled the stack.
func (u *unwinding) inLoop() bool { return len(u.frames) < shallow || u.visits[u.last()] > 1 }

// take adds a record of the same thread, and reports whether the overflow may go on.
func (u *unwinding) take(r *record) bool {
	switch thrown := r.frame.name == ""; {
	case thrown && r.class == overflow:
		return false
	case !thrown && (r.class == u.class || u.wrapping):
		u.reach(r)
	case !u.inLoop():
		return false
	case thrown:
		u.wrapping = r.reflective
	case r.frame.method == u.last():
		// Reflection and Jackson catch an overflow inside its loop, and throw another exception in its place.
		u.class, u.address, u.helpers, u.handled, u.lastLine = r.class, r.address, 0, false, r.line
	default:
		u.helpers++
	}
	return u.helpers <= mostHelpers
}

// reach adds the frame that the exception has come to.
func (u *unwinding) reach(r *record) {
	// A handler lies behind the code that it guards, so one that throws again shows its frame again, further on.
	again := len(u.frames) > 0 && *u.frames[len(u.frames)-1] == r.frame && (u.handled || r.position > u.position)
	u.class, u.address, u.position, u.lastLine = r.class, r.address, r.position, r.line
	u.helpers, u.wrapping, u.handled = 0, false, false
	if u.first.thread == "" {
		u.first.thread = r.thread
	}
	if u.first.threadName == "" {
		u.first.threadName = r.threadName
	}
	if u.cut = u.cut || len(u.frames) >= mostFrames || len(u.distinct) >= mostMethods; again || u.cut || r.frame.hidden() {
		return
	}
	if u.distinct[r.frame] == nil {
		u.distinct[r.frame] = new(r.frame)
	}
	u.frames = append(u.frames, u.distinct[r.frame])
	u.visits[r.frame.method]++
}

// caught reports whether the last frame caught the overflow. Otherwise the log ends early, or the thread died of it.
func (u *unwinding) caught() bool {
	last := u.last()
	bottom := last.name == "main" || last.name == "run" && strings.HasSuffix(last.class, "Thread")
	return !u.cut && (u.handled || u.visits[last] == 1 && !bottom)
}

// trace returns nil for an overflow that was only thrown again, as by Future.get.
func (u *unwinding) trace() *trace.Trace {
	if !u.thrown && len(u.frames) < shallow {
		return nil
	}
	frames := leastCompiled(u.frames)
	calls := make([]dialect.Frame, len(frames))
	unwound := &trace.Unwinding{Caught: u.caught(), Compiled: u.first.jdk8} // JDK 8 passes over the frames of C2 in silence
	named := map[*frame]dialect.Frame{}
	for i, f := range frames {
		if _, known := named[f]; !known {
			named[f] = dialect.Frame{Class: strings.ReplaceAll(f.class, "/", "."), Method: f.name}
		}
		calls[i] = named[f]
		unwound.Compiled = unwound.Compiled || f.compiler != "" && u.visits[f.method] > 1
	}
	t := &trace.Trace{Clues: trace.Clues{Line: u.first.line, Thread: u.first.threadName, Unwinding: unwound}}
	t.Clues.Record.Time.Text = u.first.time
	t.Add(trace.Heading{Type: "java.lang.StackOverflowError"}, calls, map[dialect.Frame]int32{})
	return t
}

// leastCompiled leaves out the turns that ran after the JVM had compiled more of the loop. The log has no entry
// for an inlined method, so those turns look like another, shorter loop.
func leastCompiled(frames []*frame) []*frame {
	compilers := map[method]string{}
	for i, f := range slices.Backward(frames) {
		compiler, known := compilers[f.method]
		compilers[f.method] = f.compiler
		if !known || compiler == f.compiler || len(frames)-i < shallow {
			continue
		}
		strangers := 0
		for _, above := range frames[:i] {
			if _, known := compilers[above.method]; !known {
				strangers++
			}
		}
		if strangers >= shallow { // the loop is further up
			return frames
		}
		return frames[i+1:]
	}
	return frames
}
