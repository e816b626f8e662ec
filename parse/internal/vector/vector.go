// Package vector searches for sets of bytes, which the standard library does only one byte at a time.
// It looks 32 bytes up at once by their halves, with AVX2, or 64 with AVX-512; elsewhere plain loops give the same answers.
package vector

import "slices"

// Classes sorts bytes into up to eight classes, a bit each. A byte is in a class
// if both its halves occur among the members, so a class may hold more than it was given.
type Classes struct {
	low, high [16]byte
	all       [256]byte
}

// NewClasses gives bit i to the bytes of members[i].
func NewClasses(members ...string) (c Classes) {
	for bit, class := range members {
		for _, b := range []byte(class) {
			c.low[b&15] |= 1 << bit
			c.high[b>>4] |= 1 << bit
		}
	}
	for b := range c.all {
		c.all[b] = c.low[b&15] & c.high[b>>4]
	}
	return c
}

// Range lists the bytes from first to last.
func Range(first, last byte) string {
	members := make([]byte, 0, int(last-first)+1)
	for b := int(first); b <= int(last); b++ {
		members = append(members, byte(b))
	}
	return string(members)
}

const width = 32

// In returns the classes that have a byte in b.
func (c *Classes) In(b []byte) byte {
	if available && len(b) >= width {
		return classesIn(b, c)
	}
	var found byte
	for _, member := range b {
		found |= c.all[member]
	}
	return found
}

// Pairs is a set of adjacent bytes: the first is in one of the First classes, and the second in the Second class with the same bit.
type Pairs struct{ First, Second Classes }

// In reports whether b holds one of the pairs.
func (p *Pairs) In(b []byte) bool {
	for i := 1; i < len(b); i++ {
		if p.First.all[b[i-1]]&p.Second.all[b[i]] != 0 {
			return true
		}
	}
	return false
}

// A Line is an entry in the index of a text. The assembly code knows its layout.
type Line struct {
	Marked  bool  // it holds one of the pairs, counting the line feeds on both its sides
	Counted bool  // left for the lexer: it is part of a trace that is only counted
	End     int32 // past its line feed
}

// A group is the bytes that are indexed at once.
const group = 256

// AppendLines indexes the next few dozen lines of b from start on, which must follow a line feed.
// It appends none near the end of b, and none at all without AVX2. Unless it reports that it has met a pair, none is Marked.
func (p *Pairs) AppendLines(lines []Line, b []byte, start int) (all []Line, paired bool) {
	const enough = 32
	if !available || len(b)-start < group {
		return lines, false
	}
	lines = slices.Grow(lines, enough+group+2)
	count, paired := indexLines(b, start, p, lines[len(lines):len(lines)+enough])
	return lines[:len(lines)+count], paired
}

// EqualChunks returns how many bytes a and b start with in common, rounded down to 64. b must be as long as a.
// Unlike bytes.Equal it fetches a ahead, which is what counts where that is not yet in any cache.
func EqualChunks(a, b []byte) (count int) {
	const chunk = 2 * width
	if b = b[:len(a)]; available {
		return equalChunks(a, b)
	}
	for count+chunk <= len(a) && [chunk]byte(a[count:]) == [chunk]byte(b[count:]) {
		count += chunk
	}
	return count
}
