package exceptionlog

import (
	"cmp"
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

	frames   []step // innermost first
	distinct map[frame]*frame
	visits   map[method]int
	cut      bool
}

// A step is a frame that the exception reached. Equal frames share a pointer.
type step struct {
	*frame
	position uint64
	handled  bool // the log says that it has a catch block for the exception
}

func newUnwinding(first *record) *unwinding {
	u := &unwinding{
		first: *first, thrown: first.frame.name == "", class: first.class, address: first.address, lastLine: first.line,
		distinct: map[frame]*frame{}, visits: map[method]int{},
	}
	if !u.thrown {
		u.reach(first)
	}
	return u
}

func (u *unwinding) last() method {
	if len(u.frames) == 0 {
		return method{}
	}
	return u.frames[len(u.frames)-1].method
}

func (u *unwinding) handled() bool { return len(u.frames) > 0 && u.frames[len(u.frames)-1].handled }

// inLoop reports whether the overflow has yet to leave the calls that filled the stack.
func (u *unwinding) inLoop() bool { return len(u.frames) < shallow || u.visits[u.last()] > 1 }

// take adds a record of the same thread, and reports whether the overflow may go on.
func (u *unwinding) take(r *record) bool {
	switch thrown := r.frame.name == ""; {
	case thrown && r.class == overflow:
		return false
	case u.handled() && !u.inLoop() && r.address != u.address:
		return false
	case !thrown && (r.class == u.class || u.wrapping):
		u.reach(r)
	case !u.inLoop():
		return false
	case thrown:
		u.wrapping = r.reflective
	case len(u.frames) > 0 && r.frame.method == u.last():
		// Reflection and Jackson catch an overflow inside its loop, and throw another exception in its place.
		u.class, u.address, u.helpers, u.lastLine = r.class, r.address, 0, r.line
		u.frames[len(u.frames)-1].handled = false
	default:
		u.helpers++
	}
	return u.helpers <= mostHelpers
}

// reach adds the frame that the exception has come to.
func (u *unwinding) reach(r *record) {
	u.class, u.address, u.lastLine, u.helpers, u.wrapping = r.class, r.address, r.line, 0, false
	u.first.thread, u.first.threadName = cmp.Or(u.first.thread, r.thread), cmp.Or(u.first.threadName, r.threadName)
	u.cut = u.cut || len(u.frames) >= mostFrames || len(u.distinct) >= mostMethods
	if u.cut || r.frame.hidden() {
		return
	}
	before := u.beforeRethrow(r)
	for _, s := range u.frames[before:] {
		u.visits[s.method]--
	}
	if u.distinct[r.frame] == nil {
		u.distinct[r.frame] = new(r.frame)
	}
	u.frames = append(u.frames[:before], step{frame: u.distinct[r.frame], position: r.position})
	u.visits[r.frame.method]++
}

// beforeRethrow returns how many frames to keep. A catch or finally block that throws again shows its frame
// a second time, after those of any helper that did the throwing.
func (u *unwinding) beforeRethrow(r *record) int {
	for back := 1; back <= min(len(u.frames), mostHelpers+1); back++ {
		s := u.frames[len(u.frames)-back]
		if s.method != r.frame.method {
			continue
		}
		// Where the log does not tell of handlers, go by their place: behind the code that they guard.
		untold := back == 1 || r.jdk8 || s.compiler != ""
		if s.handled || untold && *s.frame == r.frame && r.position > s.position {
			return len(u.frames) - back
		}
		break
	}
	return len(u.frames)
}

// caught reports whether the last frame caught the overflow. Otherwise the log ends early, or the thread died of it.
func (u *unwinding) caught() bool {
	last := u.last()
	bottom := last.name == "main" || last.name == "run" && strings.HasSuffix(last.class, "Thread")
	return !u.cut && (u.handled() || u.visits[last] == 1 && !bottom)
}

// trace returns nil for an overflow that was only thrown again, as by Future.get.
func (u *unwinding) trace() *trace.Trace {
	if !u.thrown && len(u.frames) < shallow {
		return nil
	}
	unwound := &trace.Unwinding{Caught: u.caught(), Compiled: u.first.jdk8} // JDK 8 passes over the frames of C2 in silence
	b := trace.Builder{Clues: trace.Clues{Line: u.first.line, Thread: u.first.threadName, Unwinding: unwound}}
	b.Clues.Record.Time.Text = u.first.time
	b.Begin(trace.Heading{Type: "java.lang.StackOverflowError"}, 0)
	for _, s := range leastCompiled(u.frames) {
		b.Given(dialect.Frame{Class: s.class, Method: s.name}, trace.Span{Line: u.first.line})
		unwound.Compiled = unwound.Compiled || s.compiler != "" && u.visits[s.method] > 1
	}
	return b.Snapshot()
}

// leastCompiled leaves out the turns that ran after the JVM had compiled more of the loop. The log has no entry
// for an inlined method, so those turns look like another, shorter loop.
func leastCompiled(frames []step) []step {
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
