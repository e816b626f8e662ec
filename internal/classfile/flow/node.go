// Package flow works out the control flow and the data flow of one method:
// where each operand comes from, what guards an instruction, and what follows it.
package flow

import (
	"slices"

	"github.com/whyloop/whyloop/internal/classfile"
)

// A Kind says what a Node does, and so what its Args are.
type Kind uint8

// The kinds.
const (
	Move       Kind = iota // loads, stores, casts, jumps and the like, which make no value; a pop has Args
	Parameter              // Index counts the receiver as the first
	Merge                  // one of Args, by the path taken
	Caught                 // the exception in a handler
	Constant               // Constant, which is nil for null
	Arithmetic             // Args; also comparisons, conversions, instanceof, arraylength and iinc
	GetField               // Member of Args[0]; no Args if static
	PutField               // the object unless static, and the value
	GetElement             // the array and the index
	PutElement             // the array, the index and the value
	New                    // an object of Member.Class, whose constructor is a Call; or an array, with its lengths
	Call                   // Member, with the receiver first unless static
	Dynamic                // an invokedynamic of Site
	Branch                 // an if or a switch on Args
	Return                 // Args holds the result, if any
	Throw                  // Args[0]
)

// A Node is an instruction and the value that it makes, or a value that no instruction makes.
type Node struct {
	classfile.Instruction
	Kind     Kind
	Args     []*Node
	Member   classfile.Member
	Constant any
	Site     *classfile.CallSite

	at         int // the index in Graph.Nodes
	next, prev []*Node
	handlers   []*Node // where an exception from here goes
	covered    []*Node // the instructions whose exceptions come here
}

// Origins returns the nodes that a value may come from, looking through merges.
func (n *Node) Origins() []*Node {
	if n.Kind != Merge {
		return []*Node{n}
	}
	found, seen := []*Node{n}, map[*Node]bool{n: true}
	for i := 0; i < len(found); i++ {
		for _, arg := range found[i].Args {
			if found[i].Kind == Merge && !seen[arg] {
				found, seen[arg] = append(found, arg), true
			}
		}
	}
	return slices.DeleteFunc(found, func(n *Node) bool { return n.Kind == Merge })
}

// HasReceiver reports whether the first of a call's Args is the object that it is made on.
func (n *Node) HasReceiver() bool { return n.Kind == Call && n.Op != classfile.Invokestatic }

// Lambda returns the method that a lambda or method reference runs. Args are what it captures.
func (n *Node) Lambda() (classfile.Member, bool) {
	if n.Kind != Dynamic || n.Site.Bootstrap.Class != "java.lang.invoke.LambdaMetafactory" || len(n.Site.Arguments) < 2 {
		return classfile.Member{}, false
	}
	handle, ok := n.Site.Arguments[1].(classfile.Handle)
	return handle.Member, ok
}

// classify sets the kind, and looks up the operand.
func (n *Node) classify(pool *classfile.Pool) {
	switch op := n.Op; {
	case op.In(classfile.AconstNull, classfile.Ldc2W):
		n.Kind, n.Constant = Constant, constant(n.Instruction, pool)
	case op.In(classfile.Iaload, classfile.Saload):
		n.Kind = GetElement
	case op.In(classfile.Iastore, classfile.Sastore):
		n.Kind = PutElement
	case op.In(classfile.Iadd, classfile.Dcmpg), op == classfile.Arraylength, op == classfile.Instanceof:
		n.Kind = Arithmetic
	case op.In(classfile.Ifeq, classfile.IfAcmpne), op.In(classfile.Tableswitch, classfile.Lookupswitch),
		op.In(classfile.Ifnull, classfile.Ifnonnull):
		n.Kind = Branch
	case op.In(classfile.Ireturn, classfile.Return):
		n.Kind = Return
	case op == classfile.Getstatic, op == classfile.Getfield:
		n.Kind, n.Member = GetField, pool.Member(n.Index)
	case op == classfile.Putstatic, op == classfile.Putfield:
		n.Kind, n.Member = PutField, pool.Member(n.Index)
	case op.In(classfile.Invokevirtual, classfile.Invokeinterface):
		n.Kind, n.Member = Call, pool.Member(n.Index)
	case op == classfile.Invokedynamic:
		n.Kind, n.Site = Dynamic, new(pool.CallSite(n.Index))
	case op == classfile.New:
		n.Kind, n.Member.Class = New, pool.Class(n.Index)
	case op == classfile.Newarray, op == classfile.Anewarray, op == classfile.Multianewarray:
		n.Kind = New
	case op == classfile.Athrow:
		n.Kind = Throw
	}
}

func constant(in classfile.Instruction, pool *classfile.Pool) any {
	switch op := in.Op; {
	case op == classfile.AconstNull:
		return nil
	case op < classfile.Lconst0:
		return int64(op) - int64(classfile.Iconst0)
	case op < classfile.Fconst0:
		return int64(op - classfile.Lconst0)
	case op < classfile.Dconst0:
		return float64(op - classfile.Fconst0)
	case op <= classfile.Dconst1:
		return float64(op - classfile.Dconst0)
	case op <= classfile.Sipush:
		return int64(in.Value)
	}
	return pool.Constant(in.Index)
}

// stack counts the slots that the instruction pops and pushes.
func (n *Node) stack() (pops, pushes int) {
	pops, pushes = n.Op.Stack()
	descriptor := n.Member.Descriptor
	if n.HasReceiver() || n.Op == classfile.Getfield || n.Op == classfile.Putfield {
		pops++
	}
	switch {
	case n.Op == classfile.Multianewarray:
		pops += n.Value
	case n.Kind == GetField:
		pushes += classfile.Type(descriptor).Slots()
	case n.Kind == PutField:
		pops += classfile.Type(descriptor).Slots()
	case n.Kind == Call, n.Kind == Dynamic:
		if n.Kind == Dynamic {
			descriptor = n.Site.Descriptor
		}
		parameters, result := classfile.Signature(descriptor)
		for _, parameter := range parameters {
			pops += parameter.Slots()
		}
		pushes += result.Slots()
	}
	return pops, pushes
}
