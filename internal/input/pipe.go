package input

import (
	"bytes"
	"context"
	"io"
	"time"
)

const (
	chunkSize = 256 << 10
	chunks    = 3 // one being filled, one being used, and one between them
)

// A Pipe reads ahead on a goroutine of its own, so that waiting for input can be given up,
// and so that copying from the kernel overlaps with parsing.
type Pipe struct {
	ctx    context.Context
	stop   context.CancelFunc
	filled chan chunk
	free   chan []byte
	held   []byte // the buffer to give back before the next wait
	unread []byte
	err    error // what follows unread
}

type chunk struct {
	data []byte
	err  error
}

// NewPipe starts to read in. Once ctx has ended, reads fail with its error.
func NewPipe(ctx context.Context, in io.Reader) *Pipe {
	widen(in)
	ctx, stop := context.WithCancel(ctx)
	p := &Pipe{ctx: ctx, stop: stop, filled: make(chan chunk, chunks), free: make(chan []byte, chunks)}
	for range chunks {
		p.free <- make([]byte, chunkSize)
	}
	go p.fill(in)
	return p
}

// Close stops reading ahead. It leaves the underlying reader open.
func (p *Pipe) Close() error {
	p.stop()
	return nil
}

func (p *Pipe) fill(in io.Reader) {
	for p.ctx.Err() == nil {
		select {
		case buffer := <-p.free:
			n, err := in.Read(buffer[:chunkSize])
			p.filled <- chunk{buffer[:n], err}
			if err != nil {
				return
			}
		case <-p.ctx.Done():
		}
	}
}

// next returns the next bytes, which stay valid until the following call, or none where tick came first.
func (p *Pipe) next(tick <-chan time.Time) (data []byte, ticked bool, err error) {
	if len(p.unread) > 0 {
		data, p.unread = p.unread, nil
		return data, false, nil
	}
	if p.err != nil {
		return nil, false, p.err
	}
	if p.held != nil {
		p.free <- p.held
		p.held = nil
	}
	var c chunk
	select {
	case c = <-p.filled:
	case <-tick:
		return nil, true, nil
	case <-p.ctx.Done():
		// What has left the pipe already must not be lost.
		select {
		case c = <-p.filled:
		default:
			return nil, false, p.ctx.Err()
		}
	}
	p.held, p.err = c.data, c.err
	return c.data, false, nil
}

// Read returns as soon as there are any bytes.
func (p *Pipe) Read(buffer []byte) (int, error) {
	data, _, err := p.next(nil)
	n := copy(buffer, data)
	p.unread = data[n:]
	return n, err
}

// head returns the first bytes without using them up. It does not wait for more than a line, which no packed format starts with.
func (p *Pipe) head() []byte {
	var head []byte
	for len(head) < headSize && bytes.IndexByte(head, '\n') < 0 {
		data, _, err := p.next(nil)
		if err != nil {
			break
		}
		head = append(head, data...)
	}
	p.unread = head
	return head
}
