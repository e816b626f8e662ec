package jdwp

import "math"

// A command is numbered as in the JDWP specification.
type command struct{ set, number byte }

var (
	vmVersion            = command{1, 1}
	vmClassesBySignature = command{1, 2}
	vmIDSizes            = command{1, 7}
	vmResume             = command{1, 9}
	vmClassPaths         = command{1, 13}
	typeSignature        = command{2, 1}
	typeFields           = command{2, 4}
	typeMethods          = command{2, 5}
	typeGetValues        = command{2, 6}
	typeSourceFile       = command{2, 7}
	typeConstantPool     = command{2, 18}
	classSuperclass      = command{3, 1}
	methodLineTable      = command{6, 1}
	methodVariableTable  = command{6, 2}
	methodBytecodes      = command{6, 3}
	objectReferenceType  = command{9, 1}
	objectGetValues      = command{9, 2}
	stringValue          = command{10, 1}
	threadName           = command{11, 1}
	threadResume         = command{11, 3}
	threadFrames         = command{11, 6}
	threadFrameCount     = command{11, 7}
	arrayLength          = command{13, 1}
	arrayGetValues       = command{13, 2}
	eventRequestSet      = command{15, 1}
	eventRequestClear    = command{15, 2}
	frameGetValues       = command{16, 1}
	frameThisObject      = command{16, 3}
	classObjectType      = command{17, 1}
)

// Release returns the JVM's feature release, such as 8 or 21.
func (c *Conn) Release() (int, error) {
	r := c.call(vmVersion, nil)
	r.string()
	major, minor := r.int(), r.int()
	if major == 1 {
		return minor, r.err
	}
	return major, r.err
}

// Resume lets a JVM that has just started run.
func (c *Conn) Resume() error { return c.call(vmResume, nil).err }

// ClassPath returns the JVM's working directory and its class path.
func (c *Conn) ClassPath() (directory string, entries []string, err error) {
	r := c.call(vmClassPaths, nil)
	directory = r.string()
	entries, err = list(r, r.string)
	return directory, entries, err
}

// Classes returns the loaded classes of a signature, such as "Ljava/lang/String;".
func (c *Conn) Classes(signature string) ([]ClassID, error) {
	r := c.call(vmClassesBySignature, append(arguments{}.int(len(signature)), signature...))
	return list(r, func() ClassID {
		id := r.taggedClass()
		r.int() // its status
		return id
	})
}

// Signature returns a class's name as a descriptor.
func (c *Conn) Signature(class ClassID) (string, error) {
	r := c.call(typeSignature, c.ofClass(class))
	return r.string(), r.err
}

// SourceFile is refused for a class that was compiled without it.
func (c *Conn) SourceFile(class ClassID) (string, error) {
	r := c.call(typeSourceFile, c.ofClass(class))
	return r.string(), r.err
}

// Superclass returns 0 for Object and for an interface.
func (c *Conn) Superclass(class ClassID) (ClassID, error) {
	r := c.call(classSuperclass, c.ofClass(class))
	return r.class(), r.err
}

// ConstantPool returns constant_pool_count and the entries, as in a class file.
func (c *Conn) ConstantPool(class ClassID) (count int, entries []byte, err error) {
	r := c.call(typeConstantPool, c.ofClass(class))
	return r.int(), r.bytes(r.int()), r.err
}

// A Member is a field or a method that a class declares.
type Member[ID any] struct {
	ID               ID
	Name, Descriptor string
	Flags            uint16 // as in a class file
}

// Static reports whether the member belongs to its class and not to an object.
func (m Member[ID]) Static() bool { return m.Flags&0x0008 != 0 }

func members[ID ~uint64](r *reader, size int) ([]Member[ID], error) {
	return list(r, func() Member[ID] { return Member[ID]{ID(r.unsigned(size)), r.string(), r.string(), uint16(r.int())} })
}

// Fields leaves out the inherited ones.
func (c *Conn) Fields(class ClassID) ([]Member[FieldID], error) {
	return members[FieldID](c.call(typeFields, c.ofClass(class)), c.sizes.field)
}

// Methods leaves out the inherited ones.
func (c *Conn) Methods(class ClassID) ([]Member[MethodID], error) {
	return members[MethodID](c.call(typeMethods, c.ofClass(class)), c.sizes.method)
}

// A Line says where the code of a source line starts.
type Line struct {
	PC     int64
	Number int
}

// Lines is refused or empty for a method without a line table.
func (c *Conn) Lines(class ClassID, method MethodID) ([]Line, error) {
	r := c.call(methodLineTable, c.ofMethod(class, method))
	r.bytes(16) // the first and the last PC
	return list(r, func() Line { return Line{r.long(), r.int()} })
}

// A Variable is a parameter or a local, in the code from PC on for Length bytes.
type Variable struct {
	PC               int64
	Name, Descriptor string
	Length, Slot     int
}

// Variables is refused for a method that was compiled without -g.
func (c *Conn) Variables(class ClassID, method MethodID) ([]Variable, error) {
	r := c.call(methodVariableTable, c.ofMethod(class, method))
	r.int() // the slots that the arguments take
	return list(r, func() Variable { return Variable{r.long(), r.string(), r.string(), r.int(), r.int()} })
}

// Bytecodes returns a method's code, which refers to ConstantPool.
func (c *Conn) Bytecodes(class ClassID, method MethodID) ([]byte, error) {
	r := c.call(methodBytecodes, c.ofMethod(class, method))
	return r.bytes(r.int()), r.err
}

// ClassOf returns the class of an object or an array.
func (c *Conn) ClassOf(object ObjectID) (ClassID, error) {
	r := c.call(objectReferenceType, c.ofObject(object))
	return r.taggedClass(), r.err
}

// Reflected returns the class that a java.lang.Class stands for.
func (c *Conn) Reflected(classObject ObjectID) (ClassID, error) {
	r := c.call(classObjectType, c.ofObject(classObject))
	return r.taggedClass(), r.err
}

// FieldValues reads fields of an object. The JVM does not check that the object has them, and may crash if it has not.
func (c *Conn) FieldValues(object ObjectID, fields ...FieldID) ([]Value, error) {
	return c.values(objectGetValues, c.ofObject(object), fields)
}

// StaticValues reads static fields that the class declares.
func (c *Conn) StaticValues(class ClassID, fields ...FieldID) ([]Value, error) {
	return c.values(typeGetValues, c.ofClass(class), fields)
}

func (c *Conn) values(cmd command, holder arguments, fields []FieldID) ([]Value, error) {
	holder = holder.int(len(fields))
	for _, field := range fields {
		holder = holder.id(c.sizes.field, uint64(field))
	}
	r := c.call(cmd, holder)
	return exactly(len(fields), r, r.value)
}

func exactly[T any](n int, r *reader, item func() T) ([]T, error) {
	items, err := list(r, item)
	if err == nil && len(items) != n {
		return nil, errMalformed
	}
	return items, err
}

// Text returns a string's characters. One of more than 16 MB ends the connection.
func (c *Conn) Text(text ObjectID) (string, error) {
	r := c.call(stringValue, c.ofObject(text))
	return r.string(), r.err
}

// Length returns an array's length.
func (c *Conn) Length(array ObjectID) (int, error) {
	r := c.call(arrayLength, c.ofObject(array))
	n := r.int()
	if n < 0 {
		r.fail()
	}
	return n, r.err
}

// Elements returns the first n elements of an array.
func (c *Conn) Elements(array ObjectID, n int) ([]Value, error) {
	if n == 0 {
		return nil, nil // the JVM refuses index 0 of an empty array
	}
	r := c.call(arrayGetValues, c.ofObject(array).int(0).int(n))
	tag := Tag(r.byte())
	if tag.Primitive() {
		return exactly(n, r, func() Value { return r.untagged(tag) })
	}
	return exactly(n, r, r.value)
}

// ThreadName is empty for most virtual threads.
func (c *Conn) ThreadName(thread ObjectID) (string, error) {
	r := c.call(threadName, c.ofObject(thread))
	return r.string(), r.err
}

// ResumeThread undoes the suspension of one event.
func (c *Conn) ResumeThread(thread ObjectID) error {
	return c.call(threadResume, c.ofObject(thread)).err
}

// Depth counts the frames of a suspended thread.
func (c *Conn) Depth(thread ObjectID) (int, error) {
	r := c.call(threadFrameCount, c.ofObject(thread))
	n := r.int()
	if n < 0 || n > math.MaxInt32/2 {
		r.fail()
	}
	return n, r.err
}

// A Frame is a call on a suspended thread. Its ID holds until the thread is resumed.
type Frame struct {
	ID FrameID
	Location
}

// Frames returns n frames, innermost first, from the given depth on.
func (c *Conn) Frames(thread ObjectID, from, n int) ([]Frame, error) {
	r := c.call(threadFrames, c.ofObject(thread).int(from).int(n))
	return exactly(n, r, func() Frame { return Frame{FrameID(r.unsigned(c.sizes.frame)), r.location()} })
}

// Local reads a slot of a frame, which must hold a value of the tag's type.
func (c *Conn) Local(thread ObjectID, frame FrameID, slot int, tag Tag) (Value, error) {
	r := c.call(frameGetValues, append(c.ofObject(thread).id(c.sizes.frame, uint64(frame)).int(1).int(slot), byte(tag)))
	values, err := exactly(1, r, r.value)
	if err != nil {
		return Value{}, err
	}
	return values[0], nil
}

// This reads a frame's receiver.
func (c *Conn) This(thread ObjectID, frame FrameID) (Value, error) {
	r := c.call(frameThisObject, c.ofObject(thread).id(c.sizes.frame, uint64(frame)))
	return r.value(), r.err
}
