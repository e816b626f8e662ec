// Package jdwp is a client of the Java Debug Wire Protocol that can only look.
// It has no command that runs code in the JVM or changes a value.
//
// Any local process can pose as a JVM, so every length in a packet is checked before it is used.
package jdwp

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"time"
)

const (
	handshake    = "JDWP-Handshake"
	headerSize   = 11
	replyFlag    = 0x80
	largestBody  = 16 << 20
	mostReceived = 512 << 20 // bytes in all, as what is read about classes is kept
	largestEvent = 4 << 10
	mostQueued   = 4096        // events that wait while a command is under way
	replyTimeout = time.Minute // a long collection can hold a JVM up
)

// A Conn is a debugger's end of a connection. Only Close may be called concurrently.
// Once it is closed, for whatever reason, the JVM resumes its threads and drops all requests.
type Conn struct {
	socket   net.Conn
	in       *bufio.Reader
	sizes    idSizes
	lastID   uint32
	received int64
	queued   [][]byte
	broken   error
}

type idSizes struct{ field, method, object, class, frame int }

// A Refusal is the error code with which the JVM answered a command. The connection is still good.
type Refusal uint16

func (r Refusal) Error() string {
	return fmt.Sprintf("the JVM refused a command with JDWP error %d", uint16(r))
}

var errMalformed = errors.New("malformed JDWP packet")

// Open greets a JVM that has connected, and waits until it stands suspended before its main method.
func Open(socket net.Conn) (*Conn, error) {
	c := &Conn{socket: socket, in: bufio.NewReader(socket)}
	if err := c.greet(); err != nil {
		return nil, err
	}
	if _, err := c.nextEventBody(); err != nil {
		return nil, err
	}
	r := c.call(vmIDSizes, nil)
	sizes := [5]int{}
	for i := range sizes {
		sizes[i] = r.int()
		if sizes[i] < 1 || sizes[i] > 8 {
			r.fail()
		}
	}
	c.sizes = idSizes{sizes[0], sizes[1], sizes[2], sizes[3], sizes[4]}
	return c, r.err
}

func (c *Conn) greet() error {
	if err := c.socket.SetDeadline(time.Now().Add(replyTimeout)); err != nil {
		return err
	}
	if _, err := io.WriteString(c.socket, handshake); err != nil {
		return err
	}
	answer := make([]byte, len(handshake))
	if _, err := io.ReadFull(c.in, answer); err != nil {
		return err
	}
	if string(answer) != handshake {
		return errors.New("no JDWP handshake")
	}
	return nil
}

// Close leaves the JVM to itself.
func (c *Conn) Close() error { return c.socket.Close() }

// Err returns the failure that has made the connection useless, if any.
func (c *Conn) Err() error { return c.broken }

// call sends a command and returns its reply. A failure shows in the reader's err.
func (c *Conn) call(cmd command, arguments []byte) *reader {
	r := &reader{sizes: c.sizes, err: c.broken}
	if r.err != nil {
		return r
	}
	var reply packet
	reply, c.broken = c.exchange(cmd, arguments)
	r.data, r.err = reply.body, c.broken
	if r.err == nil && reply.code != 0 {
		r.err = Refusal(reply.code)
	}
	return r
}

func (c *Conn) exchange(cmd command, arguments []byte) (packet, error) {
	c.lastID++
	out := binary.BigEndian.AppendUint32(make([]byte, 0, headerSize+len(arguments)), uint32(headerSize+len(arguments)))
	out = binary.BigEndian.AppendUint32(out, c.lastID)
	out = append(append(out, 0, cmd.set, cmd.number), arguments...)
	if err := c.socket.SetDeadline(time.Now().Add(replyTimeout)); err != nil {
		return packet{}, err
	}
	if _, err := c.socket.Write(out); err != nil {
		return packet{}, err
	}
	for {
		p, err := c.read()
		switch {
		case err != nil:
			return packet{}, err
		case p.reply && p.id == c.lastID:
			return p, nil
		case p.reply || len(c.queued) >= mostQueued || len(p.body) > largestEvent:
			return packet{}, errMalformed
		}
		c.queued = append(c.queued, p.body)
	}
}

// A packet is a reply, or else a set of events: a JVM sends no other command.
type packet struct {
	id    uint32
	reply bool
	code  uint16
	body  []byte
}

func (c *Conn) read() (packet, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(c.in, header[:]); err != nil {
		return packet{}, err
	}
	size := int64(binary.BigEndian.Uint32(header[:])) - headerSize
	c.received += size
	if size < 0 || size > largestBody || c.received > mostReceived {
		return packet{}, errMalformed
	}
	p := packet{
		id: binary.BigEndian.Uint32(header[4:]), reply: header[8]&replyFlag != 0,
		code: binary.BigEndian.Uint16(header[9:]), body: make([]byte, size),
	}
	_, err := io.ReadFull(c.in, p.body)
	return p, err
}

func (c *Conn) nextEventBody() ([]byte, error) {
	if len(c.queued) > 0 {
		body := c.queued[0]
		c.queued = c.queued[1:]
		return body, nil
	}
	p, err := c.read()
	if err == nil && p.reply {
		err = errMalformed
	}
	return p.body, err
}
