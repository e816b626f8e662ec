package bytecode

import (
	"slices"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

// catches returns the exception in whose handler the frame makes its call, or "".
func (s *site) catches() string {
	class, _ := s.code.Catches(s.calls[0])
	return class
}

// occasion says what leads to the call: an exception, a pause, or a round of listeners.
// The handling of an error is given the exception, which a second attempt is not.
func (t *turn) occasion() []detect.Fact {
	for _, s := range where(t.sites, (*site).isRead) {
		if s.catches() == "" {
			continue
		}
		kind := "calls-from-catch"
		if len(t.written()) > 1 && slices.ContainsFunc(s.calls[0].Args, usesCaught) {
			kind = "passes-exception-on"
		}
		return []detect.Fact{fact(kind, []*site{s}, "frame", s.name(), "exception", simpleName(s.catches()))}
	}
	p := t.passes[0]
	if p.before.waits && len(p.links()) == 0 {
		return []detect.Fact{fact("waits", t.written())}
	}
	for _, st := range p.steps {
		if listeners := st.listeners(); listeners != nil {
			return []detect.Fact{fact("notifies", nil, "frame", st.name(), "member", listeners.member.Name)}
		}
	}
	return nil
}

// usesCaught reports whether a value is the exception, or is made directly from it.
func usesCaught(n *flow.Node) bool {
	isCaught := func(n *flow.Node) bool { return n.Kind == flow.Caught }
	return isCaught(n) || slices.ContainsFunc(n.Args, isCaught)
}

// listeners returns the field whose elements the frame calls through an interface, with no result and to another name than its own.
func (st *step) listeners() *term {
	c := st.call
	if c.op != classfile.Invokeinterface || c.typ != "V" || c.member.Name == st.frame.Method || len(st.through) > 0 {
		return nil
	}
	if receiver := c.args[0]; receiver.kind == element && len(receiver.args) == 1 && receiver.args[0].kind == field {
		return receiver.args[0]
	}
	return nil
}
