// Package fold passes a log through byte for byte, except that it shortens stack overflows.
package fold

import (
	"bytes"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

const (
	checkEvery = 50 * time.Millisecond
	headerWait = 100 * time.Millisecond // for the first frame after a line that names the error
	frameWait  = 600 * time.Millisecond // for the next frame of an overflow
	stride     = 1 << 20                // bytes between two checks of a fast input, and the reach of a header
	mostHeld   = 16 << 20               // a longer overflow is folded as far as it has come
)

// A Writer folds what is written to it. It holds text back only from a line that names StackOverflowError
// until that trace has ended or paused, and for a moment at a line without its end.
type Writer struct {
	mu      sync.Mutex
	out     io.Writer
	err     error // the first failure of out
	closed  bool
	now     func() time.Time
	timer   *time.Timer
	armed   bool
	held    held
	written time.Time // when input last came
	checked int64     // where the input ended at the last check

	detector *detect.Detector
	parser   *parse.Parser
	session  *detect.Session
	shown    map[string]int    // by fingerprint: how often a bug has passed
	open     map[int]*overflow // by line: the overflows that may still grow
}

// An overflow is an open trace that is being held back, or was until it paused.
type overflow struct {
	frames int
	grew   time.Time
	passed bool
}

// NewWriter returns a Writer that writes to out, also from a timer, until it is closed.
func NewWriter(out io.Writer, detector *detect.Detector) *Writer {
	w := &Writer{out: out, now: time.Now, detector: detector, session: detector.NewSession(), shown: map[string]int{}}
	w.parser = parse.NewParser(w.ended, parse.WithWarnings(func(warning parse.Warning) { w.session.Warn("-", warning) }))
	w.timer = time.AfterFunc(time.Hour, w.tick)
	return w
}

// Text folds one trace.
func Text(detector *detect.Detector, trace string) string {
	var folded strings.Builder
	w := NewWriter(&folded, detector)
	if _, err := io.WriteString(w, trace); w.Close() != nil || err != nil {
		return trace
	}
	return folded.String()
}

// Write passes p on as far as it cannot be part of an overflow.
func (w *Writer) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	written := 0
	for ; written < len(p) && w.err == nil; written += stride {
		w.take(p[written:min(written+stride, len(p))])
	}
	w.written = w.now()
	w.arm()
	return min(written, len(p)), w.err
}

func (w *Writer) take(p []byte) {
	w.written = w.now()
	w.held.append(p, w.written)
	if _, err := w.parser.Write(p); err != nil {
		w.err = err
		return
	}
	if w.held.end()-w.checked >= stride {
		w.check(w.now())
	} else {
		w.release(w.held.firstNeeded())
	}
}

// Close writes what is still held. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return w.err
	}
	w.closed = true
	w.timer.Stop()
	err := w.parser.Close()
	w.release(w.held.end())
	if w.err == nil {
		w.err = err
	}
	return w.err
}

// Err returns the failure of the underlying writer, if it has failed.
func (w *Writer) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// Report returns the findings of the traces that have ended, which after Close is all of them.
func (w *Writer) Report() *detect.Report {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.session.Report()
}

func (w *Writer) arm() {
	if !w.armed && w.held.text.Len() > 0 {
		w.armed = true
		w.timer.Reset(checkEvery)
	}
}

func (w *Writer) tick() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.armed = false
	if !w.closed {
		w.check(w.now())
		w.arm()
	}
}

// check lets go of all that no open overflow needs.
func (w *Writer) check(now time.Time) {
	w.checked = w.held.end()
	if len(w.held.marks) > 0 {
		firstOpen := w.checkOpen(now)
		w.held.dropMarks(func(m mark) bool {
			wait := headerWait
			if m.offset == w.held.lastLine {
				wait = frameWait // a whole trace may be on its way in one JSON record
			}
			awaited := now.Sub(m.at) < wait && (m.end == 0 || w.held.end()-m.end < stride)
			return m.line < firstOpen && !awaited
		})
	}
	upTo := w.held.firstNeeded()
	if now.Sub(w.written) >= checkEvery && len(w.held.marks) == 0 || w.held.text.Len() > mostHeld {
		upTo = w.held.end()
	}
	w.release(upTo)
}

// checkOpen folds the open overflows that have paused, and returns the first line of those that have not.
func (w *Writer) checkOpen(now time.Time) (firstLine int) {
	firstLine = w.held.lines + 2 // past every line so far
	open := map[int]*overflow{}
	for _, trace := range w.parser.Pending() {
		line, frames := trace.Origin().Line, framesOfOverflow(trace)
		if frames == 0 {
			continue
		}
		o := w.open[line]
		if o == nil {
			o = &overflow{}
		}
		if open[line] = o; o.frames != frames {
			o.frames, o.grew = frames, now
		}
		switch {
		case o.passed:
		case now.Sub(o.grew) >= frameWait || w.held.text.Len() > mostHeld:
			w.fold(trace)
			o.passed = true
		default:
			firstLine = min(firstLine, line)
		}
	}
	w.open = open
	return firstLine
}

func framesOfOverflow(trace *parse.Trace) int {
	frames, overflowed := 0, false
	for _, stack := range trace.Stacks() {
		frames += stack.Len()
		overflowed = overflowed || namesError(stack)
	}
	if !overflowed {
		return 0
	}
	return frames
}

func (w *Writer) ended(trace *parse.Trace) {
	w.session.Add(trace)
	if len(w.held.marks) == 0 {
		return
	}
	line := trace.Origin().Line
	if o := w.open[line]; o == nil || !o.passed {
		w.fold(trace)
	}
	delete(w.open, line)
}

// fold plans the edits to one trace. They are made as its text is released.
func (w *Writer) fold(trace *parse.Trace) {
	t := newHeldTrace(&w.held, trace)
	if t == nil {
		return
	}
	findings := w.detector.Diagnose(trace)
	if len(findings) == 0 || findings[0].Kind != detect.Overflow {
		return
	}
	f := &findings[0]
	if _, known := w.shown[f.Fingerprint]; known || len(w.shown) < mostBugs {
		w.shown[f.Fingerprint]++
	}
	if times := w.shown[f.Fingerprint]; times > 1 {
		if edits := t.replaceWith(repeatLine(f, times)); edits != nil {
			w.held.edit(edits...)
			return
		}
	}
	w.held.edit(t.collapse(diagnosisLine(f))...)
}

func (w *Writer) release(upTo int64) {
	var edited bytes.Buffer
	text := w.held.release(upTo, &edited)
	if len(text) > 0 && w.err == nil {
		_, w.err = w.out.Write(text)
	}
}
