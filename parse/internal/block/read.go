// Package block cuts an input into blocks, and has them lexed on all cores and finished in order.
package block

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"sync"
)

// A Job takes one block after another through the three steps.
type Job interface {
	// Lex runs beside any other step. data is valid until Assemble returns.
	Lex(data []byte)
	// Assemble and Emit each run for one block at a time, in the order of the blocks.
	// Assemble may emit part of its block itself, once it has called emitEarlier.
	Assemble(emitEarlier func())
	Emit()
}

// A Reader reads one input. Its workers take whichever step is due, so none sleeps while a block could be lexed.
type Reader struct {
	BlockBytes int
	Workers    int
	NewJob     func() Job
	Progress   func(bytes int64)

	stream io.Reader
	file   *file // set where blocks can be fetched by their offset
	others sync.WaitGroup

	mutex                          sync.Mutex
	due, idle                      sync.Cond // a step is due; no block is being emitted
	slots                          []slot    // for the blocks that are under way, which take turns
	fetched, assembled, emitted    int       // counts of blocks
	fetching, assembling, emitting bool
	drained                        bool  // no more is to be fetched
	bytes                          int64 // assembled
	err                            error // that ended the input
}

type slot struct {
	Job
	buffer func() []byte
	lexed  bool
	intact bool // it did not change while it was lexed
	size   int64
	err    error // that came with it
}

// Read reads an input to its end. What was read before an error has been emitted.
func (r *Reader) Read(input io.Reader) (int64, error) {
	r.stream, r.file, r.slots = input, open(input, r.BlockBytes), make([]slot, r.Workers+1)
	r.due.L, r.idle.L = &r.mutex, &r.mutex
	r.work()
	r.others.Wait()
	if errors.Is(r.err, io.EOF) {
		r.err = nil
	}
	if r.file != nil {
		r.err = cmp.Or(r.err, r.file.close(r.bytes))
	}
	return r.bytes, r.err
}

func (r *Reader) work() {
	r.mutex.Lock()
	for r.err == nil || r.emitted < r.assembled {
		if step := r.nextStep(); step != nil {
			step(r)
		} else {
			r.due.Wait()
		}
	}
	r.due.Broadcast()
	r.mutex.Unlock()
}

// nextStep puts fetching last, since a pipe may keep its worker waiting.
func (r *Reader) nextStep() func(*Reader) {
	switch {
	case !r.emitting && r.emitted < r.assembled:
		return (*Reader).emit
	case !r.assembling && r.err == nil && r.slot(r.assembled).lexed:
		return (*Reader).assemble
	case !r.fetching && !r.drained && r.fetched-r.emitted < len(r.slots):
		return (*Reader).lex
	}
	return nil
}

func (r *Reader) slot(block int) *slot { return &r.slots[block%len(r.slots)] }

// unlocked lets the other workers go on meanwhile.
func (r *Reader) unlocked(work func()) {
	if r.nextStep() != nil {
		r.due.Broadcast()
	}
	r.mutex.Unlock()
	work()
	r.mutex.Lock()
}

func (r *Reader) lex() {
	number, s := r.fetched, r.slot(r.fetched)
	if s.Job == nil {
		s.Job, s.buffer = r.NewJob(), sync.OnceValue(func() []byte { return make([]byte, r.BlockBytes) })
	}
	// Most inputs are one block and the end, and over before a second thread would have started.
	for i := 1; number == 2 && i < r.Workers; i++ {
		r.others.Go(r.work)
	}
	var data []byte
	r.fetched, r.fetching = number+1, r.file == nil
	r.unlocked(func() { data, s.err = r.fetch(number, s.buffer) })
	r.fetching, r.drained, s.size = false, r.drained || s.err != nil, int64(len(data))
	r.unlocked(func() { s.intact = r.file.survives(func() { s.Lex(r.file.touched(data)) }) })
	s.lexed = true
}

func (r *Reader) fetch(number int, buffer func() []byte) ([]byte, error) {
	if r.file != nil {
		return r.file.fetch(number, r.BlockBytes, buffer)
	}
	n, err := r.stream.Read(buffer())
	return buffer()[:n], err
}

func (r *Reader) assemble() {
	s := r.slot(r.assembled)
	r.assembling, s.lexed = true, false
	r.unlocked(func() {
		if !s.intact || !r.file.survives(func() { s.Assemble(r.emitEarlier) }) {
			s.err = ErrTruncated
		}
		r.file.release(r.bytes + s.size)
	})
	r.assembling, r.assembled, r.bytes, r.err = false, r.assembled+1, r.bytes+s.size, s.err
}

func (r *Reader) emit() {
	s := r.slot(r.emitted)
	r.emitting = true
	r.unlocked(func() {
		s.Emit()
		r.Progress(s.size)
		runtime.Gosched() // the garbage collector would otherwise wait for a worker to be preempted, and the heap grow meanwhile
	})
	r.emitting, r.emitted = false, r.emitted+1
	r.idle.Signal()
}

// emitEarlier returns once the blocks before the one that is being assembled have been emitted.
func (r *Reader) emitEarlier() {
	r.mutex.Lock()
	for r.emitted < r.assembled {
		if r.emitting {
			r.idle.Wait()
		} else {
			r.emit()
		}
	}
	r.mutex.Unlock()
}
