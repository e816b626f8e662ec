package flow

import (
	"slices"

	"github.com/whyloop/whyloop/internal/classfile"
)

// A Guard is a branch that decides whether an instruction is reached.
type Guard struct {
	*Node
	Jumps  bool // the way to the instruction is the jump, and not the fall through
	Throws bool // every other way ends in a throw
}

// Before returns, in order, the instructions that can run before n. It has n itself only in a loop.
func (g *Graph) Before(n *Node) []*Node {
	return g.listed(g.reach(backwards(n), backwards, nil))
}

// After returns, in order, the instructions that can run once n has ended normally.
func (g *Graph) After(n *Node) []*Node {
	return g.listed(g.reach(n.next, normally, nil))
}

// Guards returns the branches that have a way to n, and a way that misses it.
func (g *Graph) Guards(n *Node) []Guard {
	var guards []Guard
	for _, branch := range g.Before(n) {
		if branch.Kind != Branch {
			continue
		}
		leads := g.reach([]*Node{n}, backwards, branch)
		misses := slices.DeleteFunc(slices.Clone(branch.next), func(next *Node) bool { return leads[next.at] })
		if len(misses) > 0 {
			returns := slices.ContainsFunc(g.listed(g.reach(misses, normally, nil)), func(n *Node) bool { return n.Kind == Return })
			guards = append(guards, Guard{Node: branch, Jumps: !leads[branch.next[0].at], Throws: !returns})
		}
	}
	return guards
}

// Catches returns the exception whose handler n belongs to, if only an exception leads to n.
func (g *Graph) Catches(n *Node) (class string, handling bool) {
	if g.reach(g.Nodes[:1], normally, nil)[n.at] {
		return "", false
	}
	before := g.reach([]*Node{n}, func(n *Node) []*Node { return n.prev }, nil)
	for _, h := range g.Method.Handlers {
		if before[g.At(h.Target).at] {
			return h.Catches, true
		}
	}
	return "", false
}

// IsTail reports whether a call is the method's last act, so that a jump could replace it.
func (g *Graph) IsTail(call *Node) bool {
	returnsCall := func(n *Node) bool { return len(n.Args) == 0 || slices.Contains(n.Args[0].Origins(), call) }
	return len(call.handlers) == 0 && !slices.ContainsFunc(g.After(call), func(n *Node) bool {
		moves := n.Kind == Move && n.Op != classfile.Monitorexit
		return !moves && (n.Kind != Return || !returnsCall(n))
	})
}

func normally(n *Node) []*Node { return n.next }

func backwards(n *Node) []*Node {
	if len(n.covered) == 0 {
		return n.prev
	}
	return slices.Concat(n.prev, n.covered)
}

// reach marks the start and what its edges lead to, without passing through the barrier.
func (g *Graph) reach(start []*Node, edges func(*Node) []*Node, barrier *Node) []bool {
	reached := make([]bool, len(g.Nodes))
	for work := slices.Clone(start); len(work) > 0; {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if !reached[n.at] && n != barrier {
			reached[n.at] = true
			work = append(work, edges(n)...)
		}
	}
	return reached
}

func (g *Graph) listed(marked []bool) []*Node {
	var nodes []*Node
	for i, n := range g.Nodes {
		if marked[i] {
			nodes = append(nodes, n)
		}
	}
	return nodes
}
