package input

import (
	"errors"
	"io"
	"time"
)

// watchEvery is how often a pipe is looked at. A finding takes up to three looks to be shown.
const watchEvery = 200 * time.Millisecond

// pipe reads an input that may never end. It takes no slot, or it could keep the other inputs waiting for ever.
func (r *run) pipe(name string, in io.Reader) result {
	pipe := NewPipe(r.ctx, in)
	defer pipe.Close()
	head := pipe.head()
	if refused, is := r.savedReport(name, head); is {
		return refused
	}
	if formatOf(head) != plain {
		return r.packed(name, pipe, 0)
	}
	var tick <-chan time.Time
	if r.Watch != nil {
		tick = time.After(watchEvery)
	}
	s := r.newStream(name, nil)
	for {
		data, ticked, err := pipe.next(tick)
		switch {
		case ticked:
			start := time.Now()
			r.Watch(name, s.Review(start))
			tick = time.After(max(watchEvery, 4*time.Since(start))) // thousands of open traces must not starve the reading
		case err == nil:
			_, err = s.Write(data)
		}
		if errors.Is(err, io.EOF) || err != nil && r.ctx.Err() != nil {
			return r.finish(name, s, nil)
		}
		if err != nil {
			return r.finish(name, s, err)
		}
	}
}
