package mirror

import (
	"slices"

	"github.com/whyloop/whyloop/internal/jdwp"
)

const (
	mostElements = 4096    // of one array
	longestText  = 1 << 16 // bytes of a string that are fetched
)

// A Heap reads objects during one pause.
type Heap struct {
	Failed bool // something could not be read, or not all of an array

	vm      *VM
	classes map[jdwp.ObjectID]*Class
}

// Heap starts on the objects as they are now.
func (vm *VM) Heap() *Heap { return &Heap{vm: vm, classes: map[jdwp.ObjectID]*Class{}} }

func (h *Heap) check(err error) bool {
	h.Failed = h.Failed || err != nil
	return err == nil
}

// An Edge is a field or an array element, with its value.
type Edge struct {
	Field *Field // nil for an element
	Index int
	To    jdwp.Value
}

// ClassOf returns nil for null and for a primitive.
func (h *Heap) ClassOf(v jdwp.Value) *Class {
	id := v.Object()
	if id == 0 || h.classes[id] != nil {
		return h.classes[id]
	}
	class, err := h.vm.conn.ClassOf(id)
	if !h.check(err) {
		return nil
	}
	h.classes[id] = h.vm.Class(class)
	return h.classes[id]
}

// Reflected returns the class that a java.lang.Class stands for, or nil.
func (h *Heap) Reflected(v jdwp.Value) *Class {
	class, err := h.vm.conn.Reflected(v.Object())
	if !h.check(err) {
		return nil
	}
	return h.vm.Class(class)
}

// Edges returns an object's wanted fields, or the first elements of an array of references.
func (h *Heap) Edges(v jdwp.Value, wanted func(*Field) bool) []Edge {
	class := h.ClassOf(v)
	switch {
	case class == nil:
		return nil
	case class.IsArray():
		return h.elements(v, class)
	}
	return h.fields(v, class, wanted)
}

// Onward is Edges for the object that an edge leads to. It saves asking for the class where the field's type is its own
// class, and so leaves out what a subclass may add.
func (h *Heap) Onward(from Edge, wanted func(*Field) bool) []Edge {
	if f := from.Field; f != nil && f.Descriptor == string(f.Class.Type) && from.To.Object() != 0 {
		return h.fields(from.To, f.Class, wanted)
	}
	return h.Edges(from.To, wanted)
}

func (h *Heap) fields(v jdwp.Value, class *Class, wanted func(*Field) bool) []Edge {
	var edges []Edge
	var ids []jdwp.FieldID
	for _, f := range class.Fields() {
		if !f.Static() && wanted(f) {
			edges, ids = append(edges, Edge{Field: f}), append(ids, f.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	values, err := h.vm.conn.FieldValues(v.Object(), ids...)
	if !h.check(err) {
		return nil
	}
	for i, value := range values {
		edges[i].To = value
	}
	return edges
}

func (h *Heap) elements(v jdwp.Value, class *Class) []Edge {
	if len(class.Type) == 2 {
		return nil // of primitives
	}
	length, _ := h.Length(v)
	h.Failed = h.Failed || length > mostElements
	values, err := h.vm.conn.Elements(v.Object(), min(length, mostElements))
	h.check(err)
	var edges []Edge
	for i, value := range values {
		if value.Object() != 0 {
			edges = append(edges, Edge{Index: i, To: value})
		}
	}
	return edges
}

// Field reads the first field that an object has of the given names.
func (h *Heap) Field(v jdwp.Value, names ...string) (jdwp.Value, bool) {
	if v.Tag == jdwp.Array {
		return jdwp.Value{}, false
	}
	edges := h.Edges(v, func(f *Field) bool { return slices.Contains(names, f.Name) })
	if len(edges) == 0 {
		return jdwp.Value{}, false
	}
	return edges[0].To, true
}

// Static reads a static field.
func (h *Heap) Static(f *Field) (jdwp.Value, bool) {
	if f == nil || !f.Static() {
		return jdwp.Value{}, false
	}
	values, err := h.vm.conn.StaticValues(f.Class.id, f.ID)
	if !h.check(err) {
		return jdwp.Value{}, false
	}
	return values[0], true
}

// Length returns the size of an array, a string or one of the JDK's usual collections.
func (h *Heap) Length(v jdwp.Value) (int, bool) {
	switch v.Tag {
	case jdwp.Array:
		length, err := h.vm.conn.Length(v.Object())
		return length, h.check(err)
	case jdwp.String:
		return h.textLength(v)
	}
	if size, ok := h.Field(v, "size", "count", "baseCount"); ok && size.Tag.Primitive() {
		return int(size.Int()), true
	}
	if array, ok := h.Field(v, "a", "elements"); ok && array.Tag == jdwp.Array {
		return h.Length(array)
	}
	return 0, false
}

func (h *Heap) textLength(v jdwp.Value) (int, bool) {
	array, _ := h.Field(v, "value")
	if array.Tag != jdwp.Array {
		return 0, false
	}
	length, ok := h.Length(array)
	if coder, _ := h.Field(v, "coder"); coder.Bits == 1 { // UTF-16 in an array of bytes
		length /= 2
	}
	return length, ok
}

// Text returns a string's characters, unless it is long.
func (h *Heap) Text(v jdwp.Value) (string, bool) {
	if length, ok := h.Length(v); !ok || length > longestText {
		return "", false
	}
	text, err := h.vm.conn.Text(v.Object())
	return text, h.check(err)
}
