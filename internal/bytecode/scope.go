package bytecode

import (
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

// maxDepth bounds how many calls deep helpers are read.
const maxDepth = 3

// getterSize is enough bytes of code to load, cast and return a field.
const getterSize = 12

// A scope turns the nodes of one method into terms, given those of its parameters.
type scope struct {
	*program
	code       *flow.Graph
	parameters []*term
	depth      int
	made       map[*flow.Node]*term
}

// enter returns nil where the method has no code, or lies too deep.
func (p *program) enter(m *classfile.Method, parameters []*term, depth int) *scope {
	if depth > maxDepth || p.terms > maxTerms {
		return nil
	}
	g := p.graph(m)
	if g == nil || len(g.Parameters) != len(parameters) {
		return nil
	}
	p.terms += len(g.Nodes) / 8
	return &scope{program: p, code: g, parameters: parameters, depth: depth, made: map[*flow.Node]*term{}}
}

// inside enters the method of a call, or the constructor of an object.
func (p *program) inside(t *term, depth int) *scope {
	if t.kind == object {
		return p.enter(p.method(t.member), slices.Insert(slices.Clone(t.args), 0, newTerm(term{kind: object})), depth)
	}
	return p.enter(p.method(t.member), t.args, depth)
}

// parametersOf stands for whatever a method is given.
func parametersOf(m *classfile.Method) []*term {
	var parameters []*term
	slot := 0
	add := func(name string, typ classfile.Type) {
		parameters = append(parameters, newTerm(term{kind: parameter, index: len(parameters), value: name, typ: typ}))
		slot += typ.Slots()
	}
	if !m.Access.Has(classfile.Static) {
		add("this", "Ljava/lang/Object;")
	}
	types, _ := classfile.Signature(m.Descriptor)
	for i, typ := range types {
		name := m.ParameterName(slot)
		if name == "" {
			name = fmt.Sprint("arg", i+1)
		}
		add(name, typ)
	}
	return parameters
}

func (s *scope) termsOf(nodes []*flow.Node) []*term {
	terms := make([]*term, len(nodes))
	for i, n := range nodes {
		terms[i] = s.termOf(n)
	}
	return terms
}

func (s *scope) termOf(n *flow.Node) *term {
	if t, known := s.made[n]; known {
		return t
	}
	s.terms++
	if s.terms > maxTerms {
		return unknownTerm()
	}
	s.made[n] = newTerm(term{kind: earlier}) // what a node that depends on itself sees
	s.made[n] = s.evaluate(n)
	return s.made[n]
}

func (s *scope) evaluate(n *flow.Node) *term {
	switch n.Kind {
	case flow.Parameter:
		return s.parameters[n.Index]
	case flow.Constant:
		return newTerm(term{kind: constant, value: n.Constant})
	case flow.Merge:
		return oneOf(s.termsOf(n.Origins()))
	case flow.Arithmetic:
		return newTerm(term{kind: operation, op: n.Op}, s.termsOf(n.Args)...)
	case flow.GetElement:
		return newTerm(term{kind: element}, s.termsOf(n.Args)...)
	case flow.GetField:
		return s.fieldOf(n.Member, s.termsOf(n.Args), s.depth)
	case flow.New:
		return s.objectOf(n)
	case flow.Call:
		return s.resultOf(n)
	case flow.Dynamic:
		return s.dynamic(n)
	}
	return unknownTerm()
}

// objectOf looks for the constructor's call, or for what is put into a new array.
func (s *scope) objectOf(made *flow.Node) *term {
	var items []*flow.Node
	s.terms += len(s.code.Nodes) / 64
	for _, n := range s.code.Nodes {
		switch {
		case len(n.Args) == 0 || n.Args[0] != made:
		case n.Kind == flow.Call && n.Member.Name == "<init>":
			return newTerm(term{kind: object, member: n.Member}, s.termsOf(n.Args[1:])...)
		case n.Kind == flow.PutElement:
			items = append(items, n.Args[2])
		}
	}
	return newTerm(term{kind: object, op: made.Op}, s.termsOf(items)...)
}

// callOf returns a call as it is written.
func (s *scope) callOf(n *flow.Node) *term {
	_, result := classfile.Signature(n.Member.Descriptor)
	return newTerm(term{kind: call, member: n.Member, op: n.Op, typ: result}, s.termsOf(n.Args)...)
}

// resultOf sees through getters, boxing, and the iterator of a for loop.
func (s *scope) resultOf(n *flow.Node) *term {
	const unchanged words = "requireNonNull intValue longValue doubleValue booleanValue"
	t := s.callOf(n)
	if t.kind != call || len(t.args) == 0 {
		return t
	}
	first, name := t.args[0], n.Member.Name
	parameters, _ := classfile.Signature(n.Member.Descriptor)
	boxes := name == "valueOf" && len(parameters) == 1 && len(parameters[0]) == 1 && n.Member.Class != "java.lang.String"
	switch iterates := first.kind == call && first.member.Name == "iterator" && len(first.args) == 1; {
	case iterates && name == "next":
		return elementOf(first.args[0])
	case iterates && name == "hasNext":
		return newTerm(term{kind: operation}, elementOf(first.args[0]))
	case isJDK(n.Member.Class) && (unchanged.has(name) && isPure(n.Member) || boxes):
		return first
	}
	if m := s.method(n.Member); m != nil && len(t.args) == 1 && len(m.Code) <= getterSize {
		if result := s.returnedBy(t, s.depth+1); result != nil && (result.kind == field || result == first) {
			return result
		}
	}
	return t
}

// returnedBy returns the result of a call as its method computes it, or nil.
func (p *program) returnedBy(t *term, depth int) *term {
	inner := p.inside(t, depth)
	if inner == nil {
		return nil
	}
	var results []*term
	for _, n := range inner.code.Nodes {
		if n.Kind == flow.Return {
			results = append(results, inner.termsOf(n.Args)...)
		}
	}
	return oneOf(results)
}

func (s *scope) dynamic(n *flow.Node) *term {
	args := s.termsOf(n.Args)
	if target, ok := n.Lambda(); ok {
		return newTerm(term{kind: function, member: target}, args...)
	}
	switch n.Site.Bootstrap.Class {
	case "java.lang.runtime.ObjectMethods": // a record's toString, hashCode or equals
		var components []*term
		for _, argument := range n.Site.Arguments {
			if getter, ok := argument.(classfile.Handle); ok && len(args) > 0 {
				components = append(components, s.fieldOf(getter.Member, args[:1], s.depth))
			}
		}
		return newTerm(term{kind: operation}, components...)
	case "java.lang.invoke.StringConcatFactory", "java.lang.runtime.SwitchBootstraps":
		return newTerm(term{kind: operation, typ: "Ljava/lang/String;"}, args...)
	}
	return unknownTerm()
}

// fieldOf reads a field. Where the object was made in sight and the field keeps a constructor's argument, that is the result.
func (p *program) fieldOf(ref classfile.Member, owner []*term, depth int) *term {
	f := p.field(ref)
	t := newTerm(term{kind: field, member: f.Member, access: f.Access, typ: classfile.Type(f.Descriptor)}, owner...)
	if len(owner) == 0 || !f.Access.Has(classfile.Final|classfile.Private) {
		return t
	}
	made := owner[0]
	if made.kind == field && made.access.Has(classfile.Final|classfile.Private) {
		made = p.initialValue(made, depth+1)
	}
	if made.kind != object {
		return t
	}
	kept := p.keptParameter(f.Member, made.member)
	if kept < 1 || kept > len(made.args) || made.args[kept-1].has(unknown) {
		return t
	}
	return made.args[kept-1]
}

// keptParameter returns the parameter that a constructor stores in a field that nothing else sets, or -1.
func (p *program) keptParameter(field, constructor classfile.Member) int {
	kept := -1
	for _, st := range p.storesTo(field) {
		value := st.node.Args[len(st.node.Args)-1]
		switch {
		case st.graph.Method.Name != "<init>":
			return -1
		case st.graph.Method.Member == constructor && value.Kind == flow.Parameter:
			kept = value.Index
		}
	}
	return kept
}

// initialValue returns what a field is given in the one place that sets it, if that is a constructor or a static initialiser.
func (p *program) initialValue(t *term, depth int) *term {
	stores := p.storesTo(t.member)
	if len(stores) != 1 || !words("<init> <clinit>").has(stores[0].graph.Method.Name) {
		return unknownTerm()
	}
	st := stores[0]
	s := p.enter(st.graph.Method, padded(t.args, len(st.graph.Parameters), unknownTerm()), depth)
	if s == nil {
		return unknownTerm()
	}
	return s.termOf(st.node.Args[len(st.node.Args)-1])
}

// padded cuts or fills terms to a length.
func padded(terms []*term, length int, filler *term) []*term {
	terms = terms[:min(len(terms), length)]
	return slices.Concat(terms, slices.Repeat([]*term{filler}, length-len(terms)))
}
