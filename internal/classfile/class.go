// Package classfile reads Java class files, as chapter 4 of the JVM specification describes them.
// Class names have dots, as in a stack trace. Descriptors stay as the file spells them.
package classfile

import (
	"errors"
	"fmt"
)

const (
	magic = 0xCAFEBABE
	// A class file's major version is its Java release plus this.
	releaseOffset = 44
	// NewestRelease is the last Java release whose class files are read.
	NewestRelease = 25
)

// Access holds the flags of a class, field or method.
type Access uint16

// The flags. Volatile is for fields, and Bridge for methods.
const (
	Public    Access = 0x0001
	Private   Access = 0x0002
	Protected Access = 0x0004
	Static    Access = 0x0008
	Final     Access = 0x0010
	Volatile  Access = 0x0040
	Bridge    Access = 0x0040
	Interface Access = 0x0200
	Abstract  Access = 0x0400
	Synthetic Access = 0x1000
)

// Has reports whether any of the flags is set.
func (a Access) Has(flags Access) bool { return a&flags != 0 }

// A Class is a parsed class file.
type Class struct {
	Release    int // of Java, such as 17
	Access     Access
	Name       string
	Super      string // empty for java.lang.Object and for a module
	Interfaces []string
	Fields     []Field
	Methods    []*Method
	SourceFile string // empty without debug information
	Pool       *Pool
}

// A Member names a field or a method.
type Member struct{ Class, Name, Descriptor string }

// A Field is a field's declaration.
type Field struct {
	Member
	Access Access
}

// Parse reads a class file. The result shares memory with data.
func Parse(data []byte) (*Class, error) {
	in := &cursor{rest: data}
	if in.u4() != magic {
		return nil, errors.New("not a class file")
	}
	in.u2() // the minor version
	c := &Class{Release: in.u2() - releaseOffset}
	if c.Release > NewestRelease {
		return nil, fmt.Errorf("compiled for Java %d, and the newest that is read is %d", c.Release, NewestRelease)
	}
	c.Pool = readPool(in, in.u2())
	p := parser{in, c.Pool}
	c.Access, c.Name = Access(in.u2()), p.class()
	c.Super = c.Pool.Class(in.u2())
	for range in.count(2) {
		c.Interfaces = append(c.Interfaces, p.class())
	}
	for range in.count(8) {
		access, member := p.member(c.Name)
		c.Fields = append(c.Fields, Field{member, access})
		p.attributes(func(string, parser) {})
	}
	for range in.count(8) {
		c.Methods = append(c.Methods, p.method(c.Name))
	}
	p.attributes(c.readAttribute)
	if in.err != nil {
		return nil, in.err
	}
	return c, nil
}

func (c *Class) readAttribute(name string, p parser) {
	switch name {
	case "SourceFile":
		c.SourceFile = p.text()
	case "BootstrapMethods":
		for range p.count(4) {
			method := bootstrap{handle: p.u2()}
			for range p.count(2) {
				method.arguments = append(method.arguments, p.u2())
			}
			c.Pool.bootstraps = append(c.Pool.bootstraps, method)
		}
	}
}

// Method returns the method that the class itself declares, or nil.
func (c *Class) Method(name, descriptor string) *Method {
	for _, m := range c.Methods {
		if m.Name == name && m.Descriptor == descriptor {
			return m
		}
	}
	return nil
}

// Field returns the field that the class itself declares, or nil.
func (c *Class) Field(name string) *Field {
	for i := range c.Fields {
		if c.Fields[i].Name == name {
			return &c.Fields[i]
		}
	}
	return nil
}

// A parser reads the structures that refer to the constant pool.
type parser struct {
	*cursor
	pool *Pool
}

func (p parser) text() string  { return p.required(p.pool.text(p.u2())) }
func (p parser) class() string { return p.required(p.pool.Class(p.u2())) }

func (p parser) required(name string) string {
	if name == "" {
		p.fail(errors.New("a name is missing from the constant pool"))
	}
	return name
}

func (p parser) member(class string) (Access, Member) {
	return Access(p.u2()), Member{Class: class, Name: p.text(), Descriptor: p.text()}
}

// attributes hands each attribute to read, which may leave its body unread.
func (p parser) attributes(read func(name string, body parser)) {
	for range p.count(6) {
		name := p.text()
		body := &cursor{rest: p.take(p.u4())}
		read(name, parser{body, p.pool})
		p.fail(body.err)
	}
}
