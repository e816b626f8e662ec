package classfile

import (
	"cmp"
	"slices"
)

// A Method is a method's declaration and code.
type Method struct {
	Member
	Access    Access
	Code      []byte // nil for an abstract or native method
	Handlers  []Handler
	Lines     []Line     // by PC; empty without debug information
	Variables []Variable // empty without debug information
}

// A Handler catches what the code in [Start, End) throws.
type Handler struct {
	Start, End, Target int
	Catches            string // empty for finally
}

// A Line says that the code from PC on belongs to a line of the source.
type Line struct{ PC, Number int }

// A Variable names a local variable from PC Start on.
type Variable struct {
	Start, Slot int
	Name        string
}

// LineAt returns the line of the instruction at pc, or 0.
func (m *Method) LineAt(pc int) int {
	i, exact := slices.BinarySearchFunc(m.Lines, pc, func(l Line, pc int) int { return cmp.Compare(l.PC, pc) })
	switch {
	case exact:
		return m.Lines[i].Number
	case i > 0:
		return m.Lines[i-1].Number
	}
	return 0
}

// HasLine reports whether any of the method's code is on a line.
func (m *Method) HasLine(number int) bool {
	return slices.ContainsFunc(m.Lines, func(l Line) bool { return l.Number == number })
}

// ParameterName returns the name of the parameter in a slot, or "" without debug information.
func (m *Method) ParameterName(slot int) string {
	for _, v := range m.Variables {
		if v.Start == 0 && v.Slot == slot {
			return v.Name
		}
	}
	return ""
}

func (p parser) method(class string) *Method {
	m := &Method{}
	m.Access, m.Member = p.member(class)
	p.attributes(func(name string, body parser) {
		if name == "Code" {
			m.readCode(body)
		}
	})
	return m
}

func (m *Method) readCode(p parser) {
	p.take(4) // the sizes of the stack and the locals, which follow from the code
	m.Code = p.take(p.u4())
	for range p.count(8) {
		m.Handlers = append(m.Handlers, Handler{Start: p.u2(), End: p.u2(), Target: p.u2(), Catches: p.pool.Class(p.u2())})
	}
	p.attributes(m.readDebugTable)
	slices.SortStableFunc(m.Lines, func(a, b Line) int { return cmp.Compare(a.PC, b.PC) })
}

func (m *Method) readDebugTable(name string, p parser) {
	switch name {
	case "LineNumberTable":
		for range p.count(4) {
			m.Lines = append(m.Lines, Line{PC: p.u2(), Number: p.u2()})
		}
	case "LocalVariableTable":
		for range p.count(10) {
			start, _, name, _, slot := p.u2(), p.u2(), p.pool.text(p.u2()), p.u2(), p.u2()
			m.Variables = append(m.Variables, Variable{Start: start, Slot: slot, Name: name})
		}
	}
}
