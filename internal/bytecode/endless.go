package bytecode

import (
	"slices"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

// exits returns the tests that could end the loop. One that throws only checks its input.
func (p *pass) exits() []test {
	varies := func(t *term) bool { return t.kind != constant && t.kind != operation }
	return where(p.tests, func(t test) bool { return !t.throws && (t.left.find(varies) != nil || t.right.find(varies) != nil) })
}

// isUnconditional also rules out a test inside the JDK, as that of Optional.ifPresent.
func (p *pass) isUnconditional() bool {
	return len(p.exits()) == 0 && all(p.steps, (*step).passesStraightOn)
}

func (st *step) passesStraightOn() bool {
	return all(st.through, func(s *site) bool { return passingClasses.has(s.frame.Class) })
}

// isEndless reports whether the next turn must do just what this one did: all that decides its way is stable.
// A receiver that comes from the heap does not count as the same, since wiring can close such a loop as well as code.
func (p *pass) isEndless() bool {
	if len(p.steps) == 0 || !all(p.exits(), p.isStableTest) || p.before.waits && len(p.exits()) > 0 || p.before.reads && !p.keepsArguments() {
		return false
	}
	if isInstance := !p.start.code.Method.Access.Has(classfile.Static); isInstance && p.next[0].kind != parameter && p.next[0].kind != object {
		return false
	}
	return len(p.links()) == 0 && all(p.steps, func(st *step) bool {
		switch {
		case st.catches() != "" && len(p.exits()) == 0: // the exception is its condition
			return false
		case len(st.through) > 0:
			return all(st.through, func(s *site) bool { return isJDK(s.frame.Class) }) && p.isStable(st.call, p.before, 0)
		case st.call.op == classfile.Invokestatic, st.call.op == classfile.Invokespecial:
			return true
		}
		return len(st.call.args) > 0 && (st.call.args[0].kind == object || p.isStable(st.call.args[0], p.before, 0))
	})
}

// keepsArguments reports whether each parameter is passed on as it came, or only in another place.
func (p *pass) keepsArguments() bool {
	args := p.next
	if p.start.frame.Method == "<init>" && len(args) > 0 {
		args = args[1:]
	}
	return all(args, func(t *term) bool { return t.kind == parameter })
}

// endlessPass returns nil unless some frame's view of the turn shows that it cannot end.
func (t *turn) endlessPass() *pass {
	for _, p := range t.passes {
		// Without a condition the code is proof enough. With one, the trace must show that it held turn after turn.
		if p.isEndless() && (t.regular || len(p.tests) == 0) {
			return p
		}
	}
	return nil
}

func (t *turn) endless() []detect.Fact {
	p := t.endlessPass()
	if p == nil {
		return nil
	}
	written := t.written()
	constructors := where(written, func(s *site) bool { return s.frame.Method == "<init>" })
	sameName := all(written, func(s *site) bool {
		return s.frame.Method == written[0].frame.Method && s.frame.Class == written[0].frame.Class
	})
	direct := all(p.steps, func(st *step) bool {
		return st.call.op != classfile.Invokeinterface || st.call.args[0].kind == parameter
	})
	switch {
	case len(constructors) > 0:
		return []detect.Fact{fact("always-constructs", constructors)}
	case len(written) > 1 && !direct:
		return []detect.Fact{fact("returns-unchanged", nil, "frame", p.start.name())}
	case !p.isUnconditional() && p.lostUpdate() != nil:
		return p.lostUpdate()
	case !p.isUnconditional():
		return []detect.Fact{fact("no-progress", written, "frame", p.start.name())}
	case len(written) > 1 && sameName:
		return []detect.Fact{fact("overloads-call-each-other", written, "frame", written[0].name())}
	case len(written) > 1:
		return []detect.Fact{fact("always-call-each-other", nil)}
	}
	return []detect.Fact{fact("always-calls-itself", written, "frame", written[0].name())}
}

// lostUpdate finds a new value for a parameter that is worked out, and then not passed on.
func (p *pass) lostUpdate() []detect.Fact {
	for _, st := range p.steps {
		for _, n := range where(st.site.code.Nodes, func(n *flow.Node) bool { return len(n.Args) > 0 && p.keepsArguments() }) {
			about, value := []*site{st.site}, st.termOf(n.Args[0])
			ofParameter := value.kind == call && isValueClass(value.member.Class) && len(value.args) > 0 && value.args[0].kind == parameter
			switch {
			case n.Op == classfile.Iinc && value.kind == parameter && p.tested(value.index):
				return []detect.Fact{fact("increment-lost", about, "frame", st.name(), "name", value.String(), "next", st.termOf(n).String())}
			case n.Op == classfile.Pop && ofParameter:
				return []detect.Fact{fact("result-dropped", about, "frame", st.name(), "call", value.String(), "name", value.args[0].String())}
			}
		}
	}
	return nil
}

func (p *pass) tested(index int) bool {
	return slices.ContainsFunc(p.tests, func(t test) bool { return t.left.mentions(index) || t.right.mentions(index) })
}
