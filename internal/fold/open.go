package fold

import (
	"math"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/stream"
	"github.com/whyloop/whyloop/parse"
)

// check lets go of all that is no longer waited for.
func (w *Writer) check(now time.Time) {
	w.checked, w.traceEnded = w.held.end(), false
	w.held.keepFromLine(w.firstGrowing(now))
	w.nextCheck = now.Add(4 * w.now().Sub(now))

	lineWait := checkEvery
	if w.held.unended() > longLine {
		lineWait = overflowWait // a whole trace may be on its way in one JSON record
	}
	idle := now.Sub(w.written) >= lineWait && !w.held.keeping
	if idle || w.held.text.Len() > mostHeld {
		w.release(w.held.end())
	} else {
		w.release(w.held.firstNeeded())
	}
}

// firstGrowing folds the open overflows that have paused, and returns the first line of a throwable that has not, or 0.
// Every throwable is waited for, since its loop can come before the cause that names the error.
func (w *Writer) firstGrowing(now time.Time) (first int) {
	if w.openFrames > mostOpenFrames {
		return 0 // they were folded as far as they had come, and another copy would double their memory
	}
	traces := w.stream.Open(now)
	w.openFrames = 0
	for _, trace := range traces {
		w.openFrames += trace.Frames
	}
	full := w.openFrames > mostOpenFrames || w.held.text.Len() > mostHeld
	for _, trace := range traces {
		if trace.Stacks()[0].Role() == parse.Thread || w.foldedEarly[startOf(trace.Trace)] {
			continue
		}
		if w.holds(trace, full) && first == 0 {
			first = trace.Origin().Line
		}
	}
	return first
}

// holds reports whether an open trace is still waited for. If not, it is folded as far as it has come.
func (w *Writer) holds(trace stream.OpenTrace, full bool) bool {
	if trace.Idle < traceWait && !full {
		return true
	}
	o := w.stream.Identify(trace.Trace)
	if o.Kind == detect.Overflow && trace.Idle < overflowWait && !full {
		return true
	}
	if w.fold(o) {
		w.foldedEarly[startOf(trace.Trace)] = true
	}
	return false
}

func (w *Writer) ended(o detect.Occurrence, _ []detect.Finding) {
	w.traceEnded, w.openFrames = true, max(w.openFrames-stream.Frames(o.Trace), 0)
	if start := startOf(o.Trace); w.foldedEarly[start] {
		delete(w.foldedEarly, start)
	} else {
		w.fold(o)
	}
}

// startOf returns the offset of a trace's first frame, which stays the same as the trace grows.
func startOf(trace *parse.Trace) int64 {
	start := int64(math.MaxInt64)
	for _, stack := range trace.Stacks() {
		if printed(stack) > 0 {
			start = min(start, stack.Span(0).Start)
		}
	}
	return start
}
