package bytecode

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

// effects says what some code may change.
type effects struct {
	fields   map[classfile.Member]*term // with a value that it is given
	contents map[any]bool               // collections and arrays, by holderOf
	opaque   bool                       // it calls code that could not be read
	reads    bool                       // it takes an item from an input
	waits    bool

	byOtherThreads bool // volatile fields and concurrent collections count as changed
}

func newEffects() *effects {
	return &effects{fields: map[classfile.Member]*term{}, contents: map[any]bool{}}
}

// holderOf names the place that a collection is reached through. Two fields are taken to hold two collections.
func holderOf(t *term) any {
	switch {
	case t.kind == field:
		return t.member
	case t.kind == parameter:
		return t.index
	case t.kind == object:
		return t
	case (t.kind == element || t.kind == call) && len(t.args) > 0:
		return holderOf(t.args[0])
	}
	return nil
}

func (e *effects) changes(container *term) bool {
	return e.contents[holderOf(container)] || e.contents[nil]
}

func (e *effects) add(s *scope, nodes []*flow.Node) {
	for _, n := range nodes {
		switch n.Kind {
		case flow.PutField:
			building := s.code.Method.Name == "<init>" && n.Args[0].Kind == flow.Parameter && n.Args[0].Index == 0
			if !building {
				e.fields[s.field(n.Member).Member] = s.termOf(n.Args[len(n.Args)-1])
			}
		case flow.PutElement:
			e.contents[holderOf(s.termOf(n.Args[0]))] = true
		case flow.Call:
			e.addCall(s, n)
		case flow.Dynamic:
			e.opaque = e.opaque || s.termOf(n).kind == unknown
		}
	}
}

func (e *effects) addCall(s *scope, n *flow.Node) {
	t, m := s.callOf(n), n.Member
	iterates := s.termOf(n).kind != call
	e.reads = e.reads || readers.opens(m.Name) && !iterates
	e.waits = e.waits || words("sleep wait await park parkNanos onSpinWait").has(m.Name)
	switch {
	case t.kind != call:
		e.opaque = true
	case slices.ContainsFunc(t.args, func(arg *term) bool { return arg.kind == function }) && !words("map mapToInt mapToLong mapToObj").has(m.Name):
		e.opaque = true // the lambda may run
	case iterates, isPure(m), isQuery(m), isLogger(m.Class):
	case isJDK(m.Class):
		for _, arg := range where(t.args, func(arg *term) bool {
			return arg.kind != constant && arg.kind != operation && (arg == t.args[0] || !n.HasReceiver())
		}) {
			e.contents[holderOf(arg)] = true
		}
	default:
		inner := s.inside(t, s.depth+1)
		if inner == nil {
			e.opaque = true
			return
		}
		e.add(inner, inner.code.Nodes)
	}
}

// isSettled reports whether a parameter is the same in every turn, or only trades places with another that is.
func (p *pass) isSettled(index int) bool {
	for range p.next {
		if p.next[index].kind == parameter {
			index = p.next[index].index
		}
	}
	if settled, known := p.settled[index]; known || p.next[index].kind == parameter {
		return settled || !known
	}
	p.settled[index] = false // it is not, if it is computed from itself
	p.settled[index] = p.isStable(p.next[index], p.before, 0)
	return p.settled[index]
}

// isStable reports whether a term has the same value in every turn, given what a turn changes.
func (p *pass) isStable(t *term, changed *effects, depth int) bool {
	p.terms++
	if p.terms > maxTerms || !all(t.args, func(arg *term) bool { return p.isStable(arg, changed, depth) }) {
		return false
	}
	switch t.kind {
	case unknown:
		return false
	case either: // a local that is counted up depends on how often, which its terms do not show
		return !slices.ContainsFunc(t.args, func(arg *term) bool { return arg.kind == operation })
	case parameter:
		return p.isSettled(t.index)
	case field:
		shared := changed.byOtherThreads && t.access.Has(classfile.Volatile)
		return t.access.Has(classfile.Final) || changed.fields[t.member] == nil && !changed.opaque && !shared
	case element:
		return !changed.changes(t.args[0]) && !changed.opaque
	case function:
		return slices.ContainsFunc(p.steps, func(st *step) bool { return st.target != nil && st.target.member == t.member })
	case object:
		return t.member.Class == "" || isJDK(t.member.Class) || p.computesTheSame(t, changed, depth)
	case call:
		return p.isStableCall(t, changed, depth)
	}
	return true
}

func (p *pass) isStableCall(t *term, changed *effects, depth int) bool {
	switch {
	case isPure(t.member), t.member.Name == "append" && passingClasses.has(t.member.Class):
		return true
	case isQuery(t.member) && (len(t.args) == 0 || words("of asList").has(t.member.Name)):
		return true
	case isQuery(t.member):
		return !changed.changes(t.args[0]) && !changed.opaque && (!changed.byOtherThreads || !strings.HasPrefix(t.member.Class, "java.util.concurrent."))
	}
	return p.computesTheSame(t, changed, depth)
}

// computesTheSame reads a helper: all that it tests, returns or keeps must be stable.
func (p *pass) computesTheSame(t *term, changed *effects, depth int) bool {
	inner := p.inside(t, depth+1)
	return inner != nil && all(inner.code.Nodes, func(n *flow.Node) bool {
		matters := n.Kind == flow.Branch || n.Kind == flow.Return || n.Kind == flow.PutField
		return !matters || all(inner.termsOf(n.Args), func(t *term) bool { return p.isStable(t, changed, depth+1) })
	})
}

func (p *pass) isStableTest(t test) bool {
	return p.isStable(t.left, p.before, 0) && p.isStable(t.right, p.before, 0)
}
