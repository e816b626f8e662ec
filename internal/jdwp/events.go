package jdwp

import (
	"errors"
	"io"
	"os"
	"time"
)

const (
	exceptionEvent = 4
	deathEvent     = 99
	suspendThread  = 1

	countModifier     = 1
	exceptionModifier = 8
)

// A Throw says that a thread is about to throw. The thread is suspended until it is resumed.
type Throw struct {
	Thread    ObjectID
	Throwable ObjectID
	Handler   Location // zero where no Java code will catch it
}

// A RequestID names a request for events.
type RequestID int

// RequestThrows asks for an event whenever a throwable of the class is thrown or rethrown.
// With skip above 0, it passes over so many throws and then reports only one.
func (c *Conn) RequestThrows(class ClassID, skip int) (RequestID, error) {
	const caught, uncaught = 1, 1
	modifiers, count := append(append(arguments{exceptionModifier}, c.ofClass(class)...), caught, uncaught), 1
	if skip > 0 {
		modifiers, count = append(modifiers, countModifier).int(skip+1), 2
	}
	r := c.call(eventRequestSet, append(arguments{exceptionEvent, suspendThread}.int(count), modifiers...))
	return RequestID(r.int()), r.err
}

// Cancel withdraws a request. Events that it has already caused still arrive.
func (c *Conn) Cancel(id RequestID) error {
	return c.call(eventRequestClear, arguments{exceptionEvent}.int(int(id))).err
}

// ErrQuiet says that no throw came in time.
var ErrQuiet = errors.New("no event")

// NextThrow waits for a requested throw, for ever if the deadline is zero. It fails when the JVM ends.
func (c *Conn) NextThrow(deadline time.Time) (Throw, error) {
	for c.broken == nil {
		err := c.awaitEvent(deadline)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return Throw{}, ErrQuiet
		}
		r := &reader{sizes: c.sizes, err: err}
		if err == nil {
			r.data, r.err = c.nextEventBody()
		}
		throw, ok := r.throw()
		c.broken = r.err
		if ok {
			return throw, nil
		}
	}
	return Throw{}, c.broken
}

// awaitEvent consumes nothing, so that its deadline cannot cut a packet in two.
func (c *Conn) awaitEvent(deadline time.Time) error {
	if len(c.queued) > 0 {
		return nil
	}
	if err := c.socket.SetDeadline(deadline); err != nil {
		return err
	}
	if _, err := c.in.Peek(1); err != nil {
		return err
	}
	return c.socket.SetDeadline(time.Now().Add(replyTimeout))
}

// throw reads the first event of a set. Any others are the same throw, for other requests.
func (r *reader) throw() (Throw, bool) {
	r.byte() // the suspend policy
	if r.int() < 1 {
		return Throw{}, false
	}
	kind := r.byte()
	if kind == deathEvent {
		r.err = io.EOF // an exiting JVM waits 300 ms for its debug agent, unless the debugger hangs up
	}
	if kind != exceptionEvent {
		return Throw{}, false
	}
	r.int() // the request
	thread := r.object()
	r.location()
	throw := Throw{Thread: thread, Throwable: r.value().Object(), Handler: r.location()}
	return throw, r.err == nil
}
