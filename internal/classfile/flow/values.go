package flow

import (
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/internal/classfile"
)

// A state holds the local variables and then the operand stack. The second slot of a long or double is nil.
type state []*Node

// An evaluator runs the code on nodes instead of values, until the state at every join has settled.
type evaluator struct {
	*Graph
	pool    *classfile.Pool
	locals  int
	entries map[*Node]state // before each instruction that is jumped to
	pending []bool          // by instruction: its entry has changed
	caught  *Node
}

func (g *Graph) evaluate(pool *classfile.Pool) error {
	e := &evaluator{Graph: g, pool: pool, entries: map[*Node]state{}, pending: make([]bool, len(g.Nodes)), caught: &Node{Kind: Caught}}
	err := e.enter(g.Nodes[0], e.initial())
	for err == nil {
		i := slices.Index(e.pending, true)
		if i < 0 {
			break
		}
		e.pending[i] = false
		e.work += i / 64
		err = e.run(g.Nodes[i])
	}
	return err
}

func (e *evaluator) initial() state {
	types, _ := classfile.Signature(e.Method.Descriptor)
	if !e.Method.Access.Has(classfile.Static) {
		types = slices.Insert(types, 0, "Ljava/lang/Object;")
	}
	var s state
	for i, t := range types {
		parameter := &Node{Kind: Parameter, Instruction: classfile.Instruction{Index: i}}
		e.Parameters = append(e.Parameters, parameter)
		s = s.push(parameter, t.Slots())
	}
	e.locals = len(s)
	for _, n := range e.Nodes {
		if n.IsLoad() || n.IsStore() || n.Op == classfile.Iinc {
			e.locals = max(e.locals, n.Index+2)
		}
	}
	return append(s, make(state, e.locals-len(s))...)
}

func (s state) push(value *Node, slots int) state {
	return append(s, state{value, nil}[:slots]...)
}

// run evaluates from n up to the next jump or join.
func (e *evaluator) run(n *Node) error {
	s := slices.Clone(e.entries[n])
	for {
		for _, handler := range n.handlers {
			if err := e.enter(handler, append(s[:e.locals:e.locals], e.caught)); err != nil {
				return err
			}
		}
		var err error
		if s, err = e.step(n, s); err != nil {
			return err
		}
		if len(n.Targets) > 0 || len(n.next) != 1 || len(n.next[0].prev) > 1 {
			break
		}
		n = n.next[0]
	}
	for i, next := range n.next {
		after := s
		if i == 0 && (n.Op == classfile.Jsr || n.Op == classfile.JsrW) {
			after = s[:len(s)-1] // the subroutine has taken its return address
		}
		if err := e.enter(next, after); err != nil {
			return err
		}
	}
	return nil
}

// enter merges a state into the one before n.
func (e *evaluator) enter(n *Node, s state) error {
	e.work += len(s) + 1
	entry, known := e.entries[n]
	switch {
	case e.work > maxWork:
		return ErrTooComplex
	case !known, len(n.prev) == 1 && len(n.covered) == 0 && n.at > 0:
		if !known || !slices.Equal(entry, s) {
			e.entries[n], e.pending[n.at] = slices.Clone(s), true
		}
		return nil
	case len(entry) != len(s):
		return fmt.Errorf("the stack has two heights at %d", n.PC)
	}
	for slot, value := range s {
		switch old := entry[slot]; {
		case old == value, old == nil:
		case value == nil: // not set on every path, so valid code does not read it
			entry[slot] = nil
		case old.Kind != Merge || old.at != n.at || old.Index != slot:
			place := classfile.Instruction{PC: n.PC, Index: slot}
			entry[slot], e.pending[n.at] = &Node{Kind: Merge, Instruction: place, Args: []*Node{old, value}, at: n.at}, true
			e.work += 64
		case !slices.Contains(old.Args, value):
			old.Args = append(old.Args, value)
			e.work += len(old.Args) / 16
		}
	}
	return nil
}

// step applies one instruction.
func (e *evaluator) step(n *Node, s state) (state, error) {
	if n.Kind == Move {
		n.classify(e.pool)
	}
	pops, pushes := n.stack()
	e.work += 1 + len(n.Member.Descriptor)/16
	if n.Site != nil {
		e.work += len(n.Site.Arguments) + len(n.Site.Descriptor)/16
	}
	if len(s)-pops < e.locals {
		return nil, fmt.Errorf("the stack is empty at %d", n.PC)
	}
	rest, popped := s[:len(s)-pops], slices.Clone(s[len(s)-pops:])
	switch {
	case n.IsLoad():
		return rest.push(s[n.Index], pushes), nil
	case n.IsStore():
		copy(rest[n.Index:], popped)
		return rest, nil
	case n.Op == classfile.Checkcast:
		return s, nil
	case n.Op == classfile.Swap:
		return append(rest, popped[1], popped[0]), nil
	case n.Op.In(classfile.Dup, classfile.Dup2X2):
		return append(append(rest, popped[2*pops-pushes:]...), popped...), nil
	case n.Op == classfile.Iinc:
		popped, rest[n.Index] = state{rest[n.Index], {Kind: Constant, Constant: int64(n.Value)}}, n
	}
	n.Args = slices.DeleteFunc(popped, func(value *Node) bool { return value == nil })
	if len(n.Args) < n.operands() {
		return nil, fmt.Errorf("an operand is missing at %d", n.PC)
	}
	return rest.push(n, pushes), nil
}

// operands is the least number of Args, on which users of the graph rely.
func (n *Node) operands() int {
	switch {
	case n.Kind == PutElement:
		return 3
	case n.Kind == GetElement, n.Op == classfile.Putfield, n.Op == classfile.Iinc:
		return 2
	case n.HasReceiver(), n.Op == classfile.Getfield, n.Kind == PutField, n.Kind == Branch, n.Kind == Arithmetic, n.Kind == Throw:
		return 1
	}
	return 0
}
