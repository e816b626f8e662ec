package bytecode

import (
	"slices"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

// A pass follows the values of one turn, from a frame until that frame is called again.
type pass struct {
	*program
	start      *site
	parameters []*term // of the start
	next       []*term // what the start is given in the next turn
	steps      []*step
	tests      []test
	before     *effects // of the code that runs on the way in
	settled    map[int]bool
}

// A step is a frame whose code was read, and the frames after it whose code was not.
type step struct {
	*site
	*scope
	call    *term // what the frame calls
	through []*site
	target  *term // the lambda or object in sight that the call comes out at, if any
}

// A test is a condition under which the turn goes on.
type test struct {
	step        *step
	left, right *term
	relation    string // such as ">=", or "switch"
	compares    classfile.Op
	throws      bool // where it fails, the method throws
}

func (t *turn) follow(start int) *pass {
	p := &pass{program: t.program, start: t.sites[start], before: newEffects(), settled: map[int]bool{}}
	p.before.byOtherThreads = true
	p.parameters = parametersOf(p.start.code.Method)
	p.next = p.parameters
	order := slices.Concat(t.sites[start:], t.sites[:start+1])
	for len(order) > 1 {
		unread := slices.IndexFunc(order[1:], (*site).isRead)
		st := &step{site: order[0], scope: t.enter(order[0].code.Method, p.next, 0), through: order[1 : 1+unread]}
		if st.scope == nil {
			p.next, p.steps, p.tests = padded(nil, len(p.parameters), unknownTerm()), nil, nil
			break
		}
		order = order[1+unread:]
		p.add(st)
		p.next = p.arguments(st, order[0].code)
	}
	return p
}

func (p *pass) add(st *step) {
	p.steps = append(p.steps, st)
	st.call = st.mergedCall()
	guards := st.guards
	var branches []flow.Guard
	for _, n := range st.calls[:min(len(st.calls), mostListed)] {
		before := st.site.code.Before(n)
		p.before.add(st.scope, where(before, func(n *flow.Node) bool { return !slices.Contains(st.calls, n) }))
		for _, branch := range where(before, func(n *flow.Node) bool { return n.Kind == flow.Branch }) {
			branches = append(branches, flow.Guard{Node: branch})
		}
	}
	for _, guard := range guards {
		p.tests = append(p.tests, st.testOf(guard))
	}
	// A value that is one of several depends on the branches that chose it.
	chosen := func(t test) bool { return t.step == st && (t.left.has(either) || t.right.has(either)) }
	if slices.ContainsFunc(p.tests, chosen) || len(guards) > 0 && st.call.has(either) {
		for _, branch := range branches {
			choice := st.testOf(branch)
			choice.relation = ""
			p.tests = append(p.tests, choice)
		}
	}
}

// mergedCall merges the calls on the frame's line.
func (st *step) mergedCall() *term {
	var calls []*term
	for _, n := range st.calls {
		if n.Kind == flow.Dynamic {
			calls = append(calls, st.termOf(n))
		} else {
			calls = append(calls, st.callOf(n))
		}
	}
	merged := *calls[0]
	args := make([]*term, len(merged.args))
	for i := range args {
		var options []*term
		for _, c := range where(calls, func(c *term) bool { return len(c.args) == len(args) }) {
			options = append(options, c.args[i])
		}
		args[i] = oneOf(options)
	}
	return newTerm(merged, args...)
}

// relations are in the order of the opcodes, in pairs of opposites.
var relations = []string{"==", "!=", "<", ">=", ">", "<="}

func (st *step) testOf(guard flow.Guard) test {
	operands := padded(st.termsOf(guard.Args), 2, newTerm(term{kind: constant, value: int64(0)}))
	t := test{step: st, left: operands[0], right: operands[1], throws: guard.Throws}
	var relation int
	switch op := guard.Op; {
	case op.In(classfile.Tableswitch, classfile.Lookupswitch):
		t.relation = "switch"
		return t
	case op.In(classfile.Ifnull, classfile.Ifnonnull):
		relation, t.right = int(op-classfile.Ifnull), newTerm(term{kind: constant})
	default:
		relation = int(op-classfile.Ifeq) % len(relations)
	}
	if !guard.Jumps {
		relation ^= 1
	}
	t.relation = relations[relation]
	if comparison := t.left; comparison.kind == operation && comparison.op.In(classfile.Lcmp, classfile.Dcmpg) && len(comparison.args) == 2 {
		t.left, t.right, t.compares = comparison.args[0], comparison.args[1], comparison.op
	}
	return t
}

// arguments works out what the next frame that was read is given.
func (p *pass) arguments(st *step, callee *flow.Graph) []*term {
	m, count := callee.Method, len(callee.Parameters)
	direct := len(st.through) == 0 && st.call.kind == call
	if direct && st.call.member.Name == m.Name && len(st.call.args) == count {
		return st.call.args
	}
	var known []*term
	st.target = p.findTarget(m)
	if st.target != nil {
		known = st.target.args
		if st.target.kind == object {
			known = []*term{st.target}
		} else if m.Name == "<init>" {
			known = slices.Insert(slices.Clone(known), 0, newTerm(term{kind: object}))
		}
	}
	switch {
	case direct && len(st.call.args) > 0:
		given := st.call.args[1:]
		given = given[max(0, len(given)-count):]
		return slices.Concat(padded(known, count-len(given), unknownTerm()), given)
	case st.target != nil:
		return padded(known, count, st.item())
	case st.passesStraightOn():
		return padded([]*term{oneOf(objectsIn(st.call))}, count, unknownTerm())
	case all(st.through, func(s *site) bool { return isJDK(s.frame.Class) || words("kotlin. scala.").starts(s.frame.Class) }) && !isLambda(m.Name):
		return padded([]*term{elementOf(oneOf(objectsIn(st.call)))}, count, unknownTerm())
	}
	return padded(nil, count, unknownTerm())
}

// findTarget looks for the lambda that runs a method, or the new object that has it. That is among what the turn
// has passed on so far, the latest first, or in the initial value of a field that it has passed on.
func (p *pass) findTarget(m *classfile.Method) *term {
	runs := func(t *term) bool {
		return t.kind == function && (t.member == m.Member || t.member.Name == m.Name && p.method(t.member) != nil && len(p.method(t.member).Code) == 0) ||
			t.kind == object && t.member.Class == m.Class && m.Name != "<init>" && !m.Access.Has(classfile.Static)
	}
	for _, st := range slices.Backward(p.steps[max(0, len(p.steps)-maxStarts):]) {
		if found := st.call.find(runs); found != nil {
			return found
		}
		for _, arg := range where(st.call.args, func(t *term) bool { return t.kind == field }) {
			if found := p.initialValue(arg, 1).find(runs); found != nil {
				return found
			}
		}
	}
	return nil
}

// item is what a library hands to the lambda that it was given: the key for a map, and otherwise a part of the receiver.
func (st *step) item() *term {
	switch args := st.call.args; {
	case len(args) == 3 && words("computeIfAbsent getOrElseUpdate").has(st.call.member.Name):
		return args[1]
	case len(args) == 0 || args[0] == st.target:
		return unknownTerm()
	}
	return elementOf(st.call.args[0])
}

// objectsIn returns the operands of a call that could be the application's objects, looking into an array of arguments.
func objectsIn(t *term) []*term {
	args := t.args
	if words("append print println printf").has(t.member.Name) && len(args) > 1 {
		args = args[1:]
	} else if words("equals areEqual compareTo compare").has(t.member.Name) && len(args) > 1 {
		args = args[:1]
	}
	var objects []*term
	for _, arg := range args {
		switch {
		case arg.kind == either, arg.kind == object && arg.op == classfile.Anewarray:
			objects = append(objects, objectsIn(arg)...)
		case arg.kind != constant && arg.kind != operation && !holdsNoObjects(arg.typ):
			objects = append(objects, arg)
		}
	}
	return objects
}
