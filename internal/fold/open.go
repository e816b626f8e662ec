package fold

import (
	"time"

	"github.com/whyloop/whyloop/parse"
)

// An openTrace may still grow. It is held back until it ends or pauses: its loop can come before the cause that names the error.
type openTrace struct {
	frames int
	grew   time.Time
	folded bool // it was folded as far as it had come
}

// check lets go of all that is no longer waited for.
func (w *Writer) check(now time.Time) {
	w.checked, w.stale = w.held.end(), false
	w.held.dropMarks(func(m mark) bool {
		if m.end == 0 {
			return now.Sub(m.at) >= overflowWait // a whole trace may be on its way in one JSON record
		}
		return now.Sub(m.at) >= traceWait || w.held.end()-m.end >= stride
	})
	w.held.keepFromLine(w.firstGrowing(now))
	w.rested = now.Add(4 * w.now().Sub(now))
	idle := now.Sub(w.written) >= checkEvery && !w.held.waiting()
	endless := w.held.text.Len() > stride && !w.held.waiting()
	if idle || endless || w.held.text.Len() > mostHeld {
		w.release(w.held.end())
	} else {
		w.release(w.held.firstNeeded())
	}
}

// firstGrowing folds the open overflows that have paused, and returns the first line of a trace that has not, or 0.
func (w *Writer) firstGrowing(now time.Time) (first int) {
	if w.openFrames > mostOpenFrames {
		return 0 // they were folded as far as they had come, and another copy would double their memory
	}
	pending, open := w.parser.Pending(), map[int]*openTrace{}
	w.openFrames = 0
	for _, trace := range pending {
		w.openFrames += framesOf(trace)
	}
	full := w.openFrames > mostOpenFrames || w.held.text.Len() > mostHeld
	for _, trace := range pending {
		if stacks := trace.Stacks(); len(stacks) == 0 || stacks[0].Role() == parse.Thread {
			continue
		}
		line, frames, wait := trace.Origin().Line, framesOf(trace), traceWait
		o := w.open[line]
		if o == nil {
			o = &openTrace{frames: -1}
		}
		if open[line] = o; o.frames != frames {
			o.frames, o.grew = frames, now
		}
		if overflowed(trace) {
			wait = overflowWait
		}
		switch {
		case o.folded:
		case now.Sub(o.grew) >= wait || full:
			o.folded = w.fold(trace)
		case first == 0 || line < first:
			first = line
		}
	}
	w.open = open
	return first
}

func (w *Writer) ended(trace *parse.Trace) {
	w.session.Add(trace)
	w.stale, w.openFrames = true, max(w.openFrames-framesOf(trace), 0)
	if !overflowed(trace) {
		return
	}
	line := trace.Origin().Line
	if o := w.open[line]; o == nil || !o.folded {
		w.fold(trace)
	}
	delete(w.open, line)
}

func framesOf(trace *parse.Trace) (frames int) {
	for _, stack := range trace.Stacks() {
		frames += stack.Len()
	}
	return frames
}

func overflowed(trace *parse.Trace) bool {
	for _, stack := range trace.Stacks() {
		if indexOfError([]byte(stack.Type()+": "+stack.Message())) >= 0 {
			return true
		}
	}
	return false
}
