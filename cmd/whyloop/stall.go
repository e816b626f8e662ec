package main

import (
	"context"
	"errors"
	"io"
	"time"
)

// stallGrace is how long a write may still block once the program has been told to stop.
const stallGrace = time.Second

var errStalled = errors.New("stopped while nothing was reading the output; the rest of it is lost")

// A stoppableWriter gives up on a write that blocks after its context has ended, so that a pipe
// which nobody reads cannot keep the program alive.
type stoppableWriter struct {
	ctx     context.Context
	out     io.Writer
	stalled bool // the abandoned write may still be under way
}

func (w *stoppableWriter) Write(p []byte) (int, error) {
	if w.stalled {
		return 0, errStalled
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = w.out.Write(p)
		done <- err
	}()
	select {
	case err := <-done:
		return n, err
	case <-w.ctx.Done():
	}
	select {
	case err := <-done:
		return n, err
	case <-time.After(stallGrace):
		w.stalled = true
		return 0, errStalled
	}
}
