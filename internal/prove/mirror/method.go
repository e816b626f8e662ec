package mirror

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
	"github.com/whyloop/whyloop/internal/jdwp"
)

// A Method is a method of a loaded class.
type Method struct {
	jdwp.Member[jdwp.MethodID]
	Class *Class
	Graph func() *flow.Graph // nil where it has no code, or none that can be analysed
	lines func() []jdwp.Line
}

func (c *Class) readMethods() []*Method {
	members, _ := c.vm.conn.Methods(c.id)
	methods := make([]*Method, len(members))
	for i, member := range members {
		methods[i] = c.newMethod(member)
	}
	return methods
}

func (c *Class) newMethod(member jdwp.Member[jdwp.MethodID]) *Method {
	m := &Method{Member: member, Class: c}
	m.Graph = sync.OnceValue(m.analyse)
	m.lines = sync.OnceValue(func() []jdwp.Line { lines, _ := c.vm.conn.Lines(c.id, m.ID); return lines })
	return m
}

// Method returns the method that a location is in. One that an agent has since redefined has no name.
func (vm *VM) Method(at jdwp.Location) *Method {
	class := vm.Class(at.Class)
	for _, m := range class.Methods() {
		if m.ID == at.Method {
			return m
		}
	}
	return class.newMethod(jdwp.Member[jdwp.MethodID]{ID: at.Method, Name: "<obsolete>"})
}

func (m *Method) analyse() *flow.Graph {
	code, _ := m.Class.vm.conn.Bytecodes(m.Class.id, m.ID)
	if len(code) == 0 || m.Class.pool() == nil {
		return nil
	}
	graph, _ := flow.Analyse(&classfile.Method{
		Member: classfile.Member{Class: m.Class.Name, Name: m.Name, Descriptor: m.Descriptor},
		Access: classfile.Access(m.Flags), Code: code, Handlers: flow.GuessHandlers(code),
	}, m.Class.pool())
	return graph
}

// String returns pkg.Class.method.
func (m *Method) String() string { return m.Class.Name + "." + m.Name }

// IsBridge reports whether the compiler made the method only to pass a call on.
func (m *Method) IsBridge() bool {
	return classfile.Access(m.Flags).Has(classfile.Bridge) || strings.HasPrefix(m.Name, "access$")
}

// Line returns the source line of an instruction, or 0.
func (m *Method) Line(pc int64) int {
	best := jdwp.Line{PC: -1}
	for _, line := range m.lines() {
		if line.PC <= pc && line.PC > best.PC {
			best = line
		}
	}
	return best.Number
}

// A Parameter is a method's receiver or one of its arguments.
type Parameter struct {
	Name     string // made up where the class has no debug information
	Node     *flow.Node
	Receiver bool
	Stored   bool // the method assigns to it, so a frame may no longer show what was passed
	slot     int
	tag      jdwp.Tag
}

// Parameters lists those that a frame can be asked for.
func (m *Method) Parameters() []Parameter {
	graph := m.Graph()
	if graph == nil {
		return nil
	}
	var parameters []Parameter
	nodes, slot := graph.Parameters, 0
	if !m.Static() {
		parameters, nodes, slot = []Parameter{{Name: "this", Node: nodes[0], Receiver: true}}, nodes[1:], 1
	}
	variables, _ := m.Class.vm.conn.Variables(m.Class.id, m.ID)
	types, _ := classfile.Signature(m.Descriptor)
	for i, t := range types {
		p := Parameter{Name: fmt.Sprintf("argument %d", i+1), Node: nodes[i], slot: slot, tag: jdwp.Tag(t[0])}
		p.Stored = slices.ContainsFunc(graph.Nodes, func(n *flow.Node) bool { return n.IsStore() && n.Index == slot })
		if at := slices.IndexFunc(variables, func(v jdwp.Variable) bool { return v.PC == 0 && v.Slot == slot }); at >= 0 {
			p.Name = variables[at].Name
		}
		parameters, slot = append(parameters, p), slot+t.Slots()
	}
	return parameters
}
