// Package mirror shows a JVM's classes, methods, stacks and objects, and asks for each fact once.
//
// What cannot be read comes back empty. Heap.Failed tells that from what really is.
package mirror

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/jdwp"
)

// mostAncestors stops a peer that reports a circular hierarchy.
const mostAncestors = 64

// A VM is one JVM. It is not safe for concurrent use.
type VM struct {
	conn    *jdwp.Conn
	classes map[jdwp.ClassID]*Class
}

// New mirrors the JVM at the other end of conn.
func New(conn *jdwp.Conn) *VM { return &VM{conn: conn, classes: map[jdwp.ClassID]*Class{}} }

// A Class is a loaded class, interface or array type.
type Class struct {
	Name string // as in a trace, such as shop.Order$Line
	Type classfile.Type

	vm       *VM
	id       jdwp.ClassID
	File     func() string
	Methods  func() []*Method // its own
	Fields   func() []*Field  // its own and the inherited ones
	declared func() []*Field
	super    func() *Class
	pool     func() *classfile.Pool
}

// A Field is a field's declaration.
type Field struct {
	jdwp.Member[jdwp.FieldID]
	Class *Class
}

// Class never returns nil.
func (vm *VM) Class(id jdwp.ClassID) *Class {
	if known := vm.classes[id]; known != nil {
		return known
	}
	signature, _ := vm.conn.Signature(id)
	c := &Class{Type: classfile.Type(signature), vm: vm, id: id}
	c.Name = c.Type.String()
	c.File = sync.OnceValue(func() string { file, _ := vm.conn.SourceFile(id); return file })
	c.Methods, c.Fields, c.declared = sync.OnceValue(c.readMethods), sync.OnceValue(c.allFields), sync.OnceValue(c.readFields)
	c.super, c.pool = sync.OnceValue(c.readSuper), sync.OnceValue(c.readPool)
	vm.classes[id] = c
	return c
}

// Named returns the loaded class that a reference in c means, or nil where there is none or it is not clear which.
func (c *Class) Named(name string) *Class {
	if name == c.Name {
		return c
	}
	ids, _ := c.vm.conn.Classes("L" + strings.ReplaceAll(name, ".", "/") + ";")
	if len(ids) != 1 {
		return nil
	}
	return c.vm.Class(ids[0])
}

func (c *Class) readSuper() *Class {
	if c.IsArray() {
		return nil
	}
	id, _ := c.vm.conn.Superclass(c.id)
	if id == 0 {
		return nil
	}
	return c.vm.Class(id)
}

func (c *Class) readPool() *classfile.Pool {
	count, entries, err := c.vm.conn.ConstantPool(c.id)
	if err != nil {
		return nil
	}
	pool, _ := classfile.ParsePool(count, entries)
	return pool
}

func (c *Class) readFields() []*Field {
	members, _ := c.vm.conn.Fields(c.id)
	fields := make([]*Field, len(members))
	for i, member := range members {
		fields[i] = &Field{member, c}
	}
	return fields
}

func (c *Class) lineage() []*Class {
	var classes []*Class
	for ; c != nil && len(classes) < mostAncestors; c = c.super() {
		classes = append(classes, c)
	}
	return classes
}

func (c *Class) allFields() []*Field {
	var fields []*Field
	for _, class := range c.lineage() {
		fields = append(fields, class.declared()...)
	}
	return fields
}

// Field returns the field of that name, which may be inherited, or nil.
func (c *Class) Field(name string) *Field {
	at := slices.IndexFunc(c.Fields(), func(f *Field) bool { return f.Name == name })
	if at < 0 {
		return nil
	}
	return c.Fields()[at]
}

// Method returns the method that a call on the class runs, unless that is an interface's default, or nil.
func (c *Class) Method(name, descriptor string) *Method {
	for _, class := range c.lineage() {
		for _, m := range class.Methods() {
			if m.Name == name && m.Descriptor == descriptor {
				return m
			}
		}
	}
	return nil
}

// IsArray reports whether the class is an array type.
func (c *Class) IsArray() bool { return strings.HasPrefix(string(c.Type), "[") }

// IsLambda reports whether the JVM made the class for a lambda or a method reference.
func (c *Class) IsLambda() bool { return strings.Contains(c.Name, "$$Lambda") }

// IsHidden reports whether a printed trace leaves the class's frames out.
func (c *Class) IsHidden() bool {
	invoker := strings.Contains(c.Name, "LambdaForm$") || strings.HasSuffix(c.Name, "$Holder")
	return c.IsLambda() || invoker && strings.HasPrefix(c.Name, "java.lang.invoke.")
}

var anonymous = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\d+$`) })

// IsAnonymous reports whether the source gives the class no name.
func (c *Class) IsAnonymous() bool { return c.IsLambda() || anonymous().MatchString(c.Name) }

// SimpleName is the name without its package and, unless it would be a bare number, its outer classes.
func (c *Class) SimpleName() string {
	name, _, _ := strings.Cut(c.Name, "$$") // the rest is generated
	name = name[strings.LastIndexByte(name, '.')+1:]
	if !anonymous().MatchString(name) {
		name = name[strings.LastIndexByte(name, '$')+1:]
	}
	if c.IsLambda() {
		return name + " lambda"
	}
	return name
}

// String returns Class.field, for people to read.
func (f *Field) String() string { return f.Class.SimpleName() + "." + f.Name }

// IsPrimitive reports whether the field holds no reference.
func (f *Field) IsPrimitive() bool { return len(f.Descriptor) == 1 }
