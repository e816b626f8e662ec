// Package fold passes a log through byte for byte, except that it shortens stack overflows.
package fold

import (
	"bytes"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/stream"
	"github.com/whyloop/whyloop/parse"
)

const (
	checkEvery     = 25 * time.Millisecond
	traceWait      = 75 * time.Millisecond  // for the next row of a trace that is no overflow so far
	overflowWait   = 600 * time.Millisecond // for the next row of one that is
	stride         = 1 << 20                // bytes between two checks of a fast input, and the reach of a header
	mostHeld       = 16 << 20               // a longer overflow is folded as far as it has come
	mostOpenFrames = 250_000                // and so are more frames than this, in all open traces together
	recountAfter   = 5 * time.Second        // of silence, as ordinary exceptions end unannounced
	longLine       = 1 << 10                // bytes; a shorter line without its end may be a prompt
)

// A Writer folds what is written to it. It holds a throwable back until its trace ends or pauses,
// and a line without its end for a moment. All else passes at once.
type Writer struct {
	mu      sync.Mutex
	out     io.Writer
	err     error // the first failure of out
	closed  bool
	clock   func() time.Time
	blocked time.Duration // spent waiting for out
	timer   *time.Timer
	armed   bool
	held    held
	written time.Time // when input last came

	traceEnded bool      // since the last check
	checked    int64     // where the input ended at the last check
	nextCheck  time.Time // from when another check is cheap beside the last
	openFrames int       // of the traces that were open at the last check, and are not known to have ended

	detector    *detect.Detector
	stream      *stream.Stream
	history     *history
	foldedEarly map[int64]bool // the open traces that were folded as far as they had come, by startOf
}

// NewWriter returns a Writer that writes to out, also from a timer, until it is closed.
func NewWriter(out io.Writer, detector *detect.Detector) *Writer {
	w := &Writer{out: out, clock: time.Now, detector: detector, history: newHistory(), foldedEarly: map[int64]bool{}}
	w.stream = stream.New(detector, stream.Config{Counted: w.ended})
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
	if w.now().Sub(w.written) >= recountAfter {
		w.openFrames = 0
	}
	w.written = w.now()
	w.held.append(p)
	if _, err := w.stream.Write(p); err != nil {
		w.err = err
		return
	}
	// A check copies the open traces, so it is not made for each row of a long one.
	if !w.held.keeping || w.traceEnded && !w.written.Before(w.nextCheck) || w.held.end()-w.checked >= stride {
		w.check(w.written)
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
	err := w.stream.Close()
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

// Report returns the findings so far. Before Close, the caller must not change them.
func (w *Writer) Report() *detect.Report {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.stream.Report()
}

// now stands still while the output blocks, so that a pager is not taken for a pause in the input.
func (w *Writer) now() time.Time { return w.clock().Add(-w.blocked) }

func (w *Writer) arm() {
	if !w.armed && w.held.text.Len() > 0 {
		w.armed = true
		w.timer.Reset(max(checkEvery, w.nextCheck.Sub(w.now())))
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

// fold plans the edits to a trace, which are made as its text is released. It reports whether it had an overflow to edit.
func (w *Writer) fold(o detect.Occurrence) bool {
	if o.Kind != detect.Overflow {
		return false
	}
	t := newHeldTrace(&w.held, o.Trace)
	if t == nil {
		return false
	}
	f := w.stream.Describe(o)
	times, shownBefore := w.history.add(o)
	if shownBefore {
		edits := t.replaceWith(func(thread string) string { return repeatLine(&f, times, thread) })
		if edits != nil {
			w.held.edit(edits...)
			return true
		}
	}
	heading := diagnosisLine(&f)
	if times > 1 {
		heading = repeatLine(&f, times, "")
	}
	edits := t.collapse(heading, func(stack *parse.Stack) []detect.Fold { return w.detector.Folds(o, stack) })
	if len(edits) > 0 && t.readsBack(w.detector, edits, o.Fingerprint) {
		w.held.edit(edits...)
	}
	return true
}

func (w *Writer) release(upTo int64) {
	var edited bytes.Buffer
	text := w.held.release(upTo, &edited)
	if len(text) > 0 && w.err == nil {
		start := w.clock()
		_, w.err = w.out.Write(text)
		w.blocked += w.clock().Sub(start)
	}
}
