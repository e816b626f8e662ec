package classfile

import (
	"encoding/binary"
	"errors"
)

var errCut = errors.New("cut short")

// A cursor reads big-endian numbers. After its first error it reads zeros, so callers check once, at the end.
type cursor struct {
	rest []byte
	err  error
}

func (c *cursor) fail(err error) {
	if c.err == nil && err != nil {
		c.err, c.rest = err, nil
	}
}

func (c *cursor) take(n uint32) []byte {
	if uint64(n) > uint64(len(c.rest)) {
		c.fail(errCut)
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) fixed(n uint32) []byte {
	if taken := c.take(n); taken != nil {
		return taken
	}
	return make([]byte, n)
}

func (c *cursor) u1() int    { return int(c.fixed(1)[0]) }
func (c *cursor) u2() int    { return int(binary.BigEndian.Uint16(c.fixed(2))) }
func (c *cursor) u4() uint32 { return binary.BigEndian.Uint32(c.fixed(4)) }
func (c *cursor) u8() uint64 { return binary.BigEndian.Uint64(c.fixed(8)) }
func (c *cursor) s1() int    { return int(int8(c.u1())) }
func (c *cursor) s2() int    { return int(int16(c.u2())) }
func (c *cursor) s4() int    { return int(int32(c.u4())) }

// count reads the length of a table whose entries take at least size bytes each.
func (c *cursor) count(size int) int { return c.fitting(c.u2(), size) }

// fitting refuses a table that the rest of the input cannot hold, before anything is allocated for it.
func (c *cursor) fitting(entries, size int) int {
	if entries < 0 || entries > len(c.rest)/size {
		c.fail(errCut)
		return 0
	}
	return entries
}
