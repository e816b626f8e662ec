// Package block cuts an input into blocks, and has them lexed on all cores and finished in order.
package block

import (
	"cmp"
	"errors"
	"io"
	"sync"
)

// A Worker handles one block after another, so that each stays in one core's cache.
type Worker interface {
	// Lex runs beside the other workers. data is valid until Assemble returns.
	Lex(data []byte)
	// Assemble and Emit each run on one worker at a time, in the order of the blocks.
	// Assemble may emit part of its block itself, once awaitEmitted has returned.
	Assemble(awaitEmitted func())
	Emit()
}

// A Reader reads one input.
type Reader struct {
	BlockBytes int
	Workers    int
	NewWorker  func() Worker
	Progress   func(bytes int64)

	stream io.Reader
	file   *file // set where blocks can be fetched by their offset

	fetching sync.Mutex // keeps a stream's blocks in order
	latest   turn       // of the block that was fetched last
	drained  bool

	bytes int64 // assembled
	err   error // that ended the input
}

// Read reads an input to its end. What was read before an error has been emitted.
func (r *Reader) Read(input io.Reader) (int64, error) {
	r.stream, r.file = input, open(input, r.BlockBytes)
	r.latest = newTurn(-1)
	close(r.latest.assembled)
	close(r.latest.emitted)
	first := r.newStep()
	// Most inputs are one block and the end, and over before a second thread would have started.
	if more := first(); more && first() {
		var others sync.WaitGroup
		for range r.Workers - 1 {
			others.Go(func() { repeat(r.newStep()) })
		}
		repeat(first)
		others.Wait()
	}
	if errors.Is(r.err, io.EOF) {
		r.err = nil
	}
	if r.file != nil {
		r.err = cmp.Or(r.err, r.file.close(r.bytes))
	}
	return r.bytes, r.err
}

func repeat(step func() bool) {
	for step() {
	}
}

// newStep returns a function that has a worker handle the next block, and reports whether there may be more.
func (r *Reader) newStep() func() bool {
	w, buffer := r.NewWorker(), sync.OnceValue(func() []byte { return make([]byte, r.BlockBytes) })
	return func() bool {
		before, own, data, err := r.fetch(buffer)
		intact := r.file.survives(func() { w.Lex(r.file.touched(data)) })

		<-before.assembled
		wanted := r.err == nil // blocks are fetched before it is known that an earlier one was the last
		if wanted {
			if !intact || !r.file.survives(func() { w.Assemble(func() { <-before.emitted }) }) {
				err = ErrTruncated
			}
			r.bytes, r.err = r.bytes+int64(len(data)), err
		}
		read := r.bytes
		close(own.assembled)

		<-before.emitted
		if wanted {
			w.Emit()
			r.Progress(int64(len(data)))
		}
		if r.file != nil {
			r.file.release(read)
		}
		close(own.emitted)
		return wanted && err == nil
	}
}

// fetch returns the next block, with its own turn and the one before.
func (r *Reader) fetch(buffer func() []byte) (before, own turn, data []byte, err error) {
	r.fetching.Lock()
	before, own = r.latest, newTurn(r.latest.number+1)
	r.latest = own
	if r.file != nil {
		r.fetching.Unlock()
		data, err = r.file.fetch(own.number, r.BlockBytes, buffer)
		return before, own, data, err
	}
	defer r.fetching.Unlock()
	if r.drained {
		return before, own, nil, io.EOF
	}
	n, err := r.stream.Read(buffer())
	r.drained = err != nil
	return before, own, buffer()[:n], err
}

// A turn is that of one block. Its channels are closed once the block has been assembled and emitted, which lets the next go ahead.
type turn struct {
	number             int
	assembled, emitted chan struct{}
}

func newTurn(number int) turn { return turn{number, make(chan struct{}), make(chan struct{})} }
