package input

import (
	"errors"
	"io"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

// watchEvery is how often a pipe is looked at. A finding takes up to three looks to be shown.
const watchEvery = 200 * time.Millisecond

// pipe reads an input that may never end. It takes no slot, or it could keep the other inputs waiting for ever.
func (r *run) pipe(name string, in io.Reader) result {
	pipe := NewPipe(r.ctx, in)
	defer pipe.Close()
	if formatOf(pipe.head()) != plain {
		return r.packed(name, pipe, 0)
	}
	var tick <-chan time.Time
	if r.Watch != nil {
		tick = time.After(watchEvery)
	}
	session, parser := r.newSession(name)
	view := &view{session: session, parser: parser}
	for {
		data, ticked, err := pipe.next(tick)
		switch {
		case ticked:
			start := time.Now()
			r.Watch(name, view.look())
			tick = time.After(max(watchEvery, 4*time.Since(start))) // thousands of open traces must not starve the reading
		case err == nil:
			view.settled = false
			_, err = parser.Write(data)
		}
		if errors.Is(err, io.EOF) || err != nil && r.ctx.Err() != nil {
			return r.finish(name, session, parser, nil)
		}
		if err != nil {
			return r.finish(name, session, parser, err)
		}
	}
}

// A view says what a pipe has shown so far, without closing a trace that its writer may still add to.
type view struct {
	session *detect.Session
	parser  *parse.Parser
	open    map[extent]bool // the open traces at the last look
	report  *detect.Report
	settled bool // report cannot change before more input comes
}

// An extent tells whether an open trace has grown.
type extent struct{ line, stacks, frames int }

// look counts an open trace only once it has stopped growing: half a trace may get another diagnosis than the whole.
func (v *view) look() *detect.Report {
	if v.settled {
		return v.report
	}
	var paused []*parse.Trace
	pending, open := v.parser.Pending(), map[extent]bool{}
	for _, trace := range pending {
		size := extent{line: trace.Origin().Line, stacks: len(trace.Stacks())}
		for _, stack := range trace.Stacks() {
			size.frames += stack.Len()
		}
		open[size] = true
		if v.open[size] {
			paused = append(paused, trace)
		}
	}
	v.open, v.report, v.settled = open, v.session.Report(paused...), len(paused) == len(pending)
	return v.report
}
