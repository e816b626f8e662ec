package flow

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/internal/classfile"
)

// maxWork bounds the edges, and the slots copied or merged, for one method.
const maxWork = 1 << 23

// ErrTooComplex is returned for a method that would take too long to analyse.
var ErrTooComplex = errors.New("too complex to analyse")

// A Graph is the analysed code of a method.
type Graph struct {
	Method     *classfile.Method
	Parameters []*Node // the receiver first, unless the method is static
	Nodes      []*Node // one for each instruction, in order; one that cannot be reached is a Move

	work int
}

// Analyse needs a method's Descriptor, Access and Code. Without its Handlers, catch blocks count as unreachable.
func Analyse(method *classfile.Method, pool *classfile.Pool) (*Graph, error) {
	g := &Graph{Method: method}
	err := g.link()
	if err == nil {
		err = g.evaluate(pool)
	}
	if err != nil {
		return nil, fmt.Errorf("method %s: %w", method.Name, err)
	}
	return g, nil
}

// At returns the instruction at pc, or nil.
func (g *Graph) At(pc int) *Node {
	i, found := slices.BinarySearchFunc(g.Nodes, pc, func(n *Node, pc int) int { return n.PC - pc })
	if !found {
		return nil
	}
	return g.Nodes[i]
}

// link makes the nodes and the edges between them.
func (g *Graph) link() error {
	instructions, err := classfile.Decode(g.Method.Code)
	if err != nil {
		return err
	}
	if len(instructions) == 0 {
		return errors.New("no code")
	}
	nodes := make([]Node, len(instructions))
	for i, in := range instructions {
		nodes[i] = Node{Instruction: in, at: i}
		g.Nodes = append(g.Nodes, &nodes[i])
	}
	for i, n := range g.Nodes {
		if n.FallsThrough() && i+1 < len(g.Nodes) {
			n.next = append(n.next, g.Nodes[i+1])
		}
		for _, pc := range n.Targets {
			target := g.At(pc)
			if target == nil {
				return fmt.Errorf("the jump at %d leads to no instruction", n.PC)
			}
			n.next = append(n.next, target)
		}
		for _, next := range n.next {
			next.prev = append(next.prev, n)
		}
	}
	return g.linkHandlers()
}

func (g *Graph) linkHandlers() error {
	for _, h := range g.Method.Handlers {
		start, target := g.At(h.Start), g.At(h.Target)
		if start == nil || target == nil {
			return errors.New("an exception handler starts at no instruction")
		}
		for i := start.at; i < len(g.Nodes) && g.Nodes[i].PC < h.End; i++ {
			g.Nodes[i].handlers = append(g.Nodes[i].handlers, target)
			target.covered = append(target.covered, g.Nodes[i])
			g.work += 16 // an edge is kept, so it counts for its bytes
		}
		if g.work > maxWork {
			return ErrTooComplex
		}
	}
	return nil
}

// GuessHandlers stands in for the exception table, which a debugger is not given. Code that nothing
// jumps or falls to is taken for a handler of the instruction before it.
func GuessHandlers(code []byte) []classfile.Handler {
	instructions, _ := classfile.Decode(code) // Analyse reports the error
	targets := map[int]bool{}
	for _, in := range instructions {
		for _, pc := range in.Targets {
			targets[pc] = true
		}
	}
	var handlers []classfile.Handler
	for i := 1; i < len(instructions); i++ {
		before, pc := instructions[i-1], instructions[i].PC
		if !before.FallsThrough() && !targets[pc] {
			handlers = append(handlers, classfile.Handler{Start: before.PC, End: pc, Target: pc, Catches: "java.lang.Throwable"})
		}
	}
	return handlers
}
