package jdwp

import (
	"encoding/binary"
	"math"
)

// The ids of a JVM. Equal ObjectIDs are one object, and 0 is null.
type (
	ObjectID uint64
	ClassID  uint64
	MethodID uint64
	FieldID  uint64
	FrameID  uint64
)

// A Location is an instruction. Its PC is negative in a native method.
type Location struct {
	Class  ClassID
	Method MethodID
	PC     int64
}

// A Tag is the type of a Value: a descriptor's first letter, or a small letter for some classes.
type Tag byte

// The tags that callers tell apart.
const (
	Array       Tag = '['
	Object      Tag = 'L'
	String      Tag = 's'
	ClassObject Tag = 'c'
	Boolean     Tag = 'Z'
	Char        Tag = 'C'
	Float       Tag = 'F'
	Double      Tag = 'D'
)

// width is the size of a primitive in bytes, and 0 for a reference.
func (t Tag) width() int {
	switch t {
	case 'B', Boolean:
		return 1
	case Char, 'S':
		return 2
	case 'I', Float:
		return 4
	case 'J', Double:
		return 8
	}
	return 0
}

// Primitive reports whether values of the type are no references.
func (t Tag) Primitive() bool { return t.width() > 0 }

// A Value is a primitive or a reference. Values are equal where Java's == would say so.
type Value struct {
	Tag  Tag
	Bits uint64
}

// Object returns the object that v refers to, and 0 for null or a primitive.
func (v Value) Object() ObjectID {
	if v.Tag.Primitive() {
		return 0
	}
	return ObjectID(v.Bits)
}

// Int returns an integral value.
func (v Value) Int() int64 {
	if v.Tag == Char {
		return int64(v.Bits)
	}
	unused := 64 - 8*v.Tag.width()
	return int64(v.Bits<<unused) >> unused
}

// Number returns any primitive, rounded where a long needs more than 53 bits.
func (v Value) Number() float64 {
	switch v.Tag {
	case Float:
		return float64(math.Float32frombits(uint32(v.Bits)))
	case Double:
		return math.Float64frombits(v.Bits)
	}
	return float64(v.Int())
}

// A reader decodes a packet's body. After its first failure it returns zeros.
type reader struct {
	data  []byte
	sizes idSizes
	err   error
}

func (r *reader) fail() {
	if r.err == nil {
		r.err = errMalformed
	}
}

func (r *reader) bytes(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.fail()
	}
	if r.err != nil {
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) unsigned(size int) (n uint64) {
	for _, b := range r.bytes(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (r *reader) byte() byte       { return byte(r.unsigned(1)) }
func (r *reader) int() int         { return int(int32(r.unsigned(4))) }
func (r *reader) long() int64      { return int64(r.unsigned(8)) }
func (r *reader) string() string   { return string(r.bytes(r.int())) }
func (r *reader) object() ObjectID { return ObjectID(r.unsigned(r.sizes.object)) }
func (r *reader) class() ClassID   { return ClassID(r.unsigned(r.sizes.class)) }

func (r *reader) taggedClass() ClassID {
	r.byte()
	return r.class()
}

func (r *reader) location() Location {
	return Location{r.taggedClass(), MethodID(r.unsigned(r.sizes.method)), r.long()}
}

func (r *reader) value() Value { return r.untagged(Tag(r.byte())) }

func (r *reader) untagged(tag Tag) Value {
	if tag.Primitive() {
		return Value{tag, r.unsigned(tag.width())}
	}
	id := r.object()
	if id == 0 {
		tag = Object // so that all nulls are equal
	}
	return Value{tag, uint64(id)}
}

// list reads a count and so many items. It allocates only for items that are really there.
func list[T any](r *reader, item func() T) ([]T, error) {
	var items []T
	for n := r.int(); n > 0 && r.err == nil; n-- {
		items = append(items, item())
	}
	if r.err != nil {
		return nil, r.err
	}
	return items, nil
}

// arguments is the body of a command.
type arguments []byte

func (a arguments) id(size int, id uint64) arguments {
	var all [8]byte
	binary.BigEndian.PutUint64(all[:], id)
	return append(a, all[8-size:]...)
}

func (a arguments) int(n int) arguments { return binary.BigEndian.AppendUint32(a, uint32(n)) }

func (c *Conn) ofObject(id ObjectID) arguments { return arguments{}.id(c.sizes.object, uint64(id)) }
func (c *Conn) ofClass(id ClassID) arguments   { return arguments{}.id(c.sizes.class, uint64(id)) }

func (c *Conn) ofMethod(class ClassID, method MethodID) arguments {
	return c.ofClass(class).id(c.sizes.method, uint64(method))
}
