package bytecode

import (
	"path"
	"slices"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
)

// progress says what changes from one turn to the next.
func (t *turn) progress() []detect.Fact {
	descriptions := []func(*pass) []detect.Fact{(*pass).shrinks, (*pass).counts, (*pass).reads, (*pass).updates, (*pass).computes}
	if slices.ContainsFunc(t.passes, func(p *pass) bool { return len(p.links()) > 0 }) {
		descriptions = []func(*pass) []detect.Fact{t.walk} // a counter beside a walk only measures it
	}
	for _, describe := range descriptions {
		for _, p := range t.passes {
			if facts := describe(p); len(facts) > 0 {
				return facts
			}
		}
	}
	return nil
}

// shrinks finds head and tail recursion over a list or a string.
func (p *pass) shrinks() []detect.Fact {
	for i, next := range p.next {
		if next.kind != call || len(next.args) == 0 || !next.args[0].isParameter(i) || !p.tested(i) {
			continue
		}
		from := 0.0
		if len(next.args) > 1 {
			from, _ = next.args[1].number()
		}
		if next.member.Name == "tail" || words("subList substring copyOfRange drop").has(next.member.Name) && from > 0 {
			return []detect.Fact{fact("shrinks", []*site{p.start}, "frame", p.start.name(), "name", p.parameters[i].String(), "by", next.member.Name)}
		}
	}
	return nil
}

// reads finds a turn that is given the same values, and whose tests depend on what it takes from an input.
func (p *pass) reads() []detect.Fact {
	for _, t := range p.exits() {
		taken := t.left.find(func(t *term) bool { return t.kind == call && readers.opens(t.member.Name) })
		if taken != nil && p.keepsArguments() {
			return []detect.Fact{fact("reads-on", []*site{t.step.site}, "frame", t.step.name(), "call", short(taken.member.Class, taken.member.Name))}
		}
	}
	return nil
}

// updates finds a turn that is given the same values, but changes a field or a collection that it tests.
func (p *pass) updates() []detect.Fact {
	for _, t := range p.exits() {
		changed := t.left.find(func(t *term) bool {
			return t.kind == field && p.before.fields[t.member] != nil || (t.kind == field || t.kind == parameter) && p.before.contents[holderOf(t)]
		})
		if changed != nil && p.keepsArguments() && len(p.steps) == 1 {
			return []detect.Fact{fact("updates-what-it-tests", nil, "name", changed.String())}
		}
	}
	return nil
}

// computes finds a tested parameter that is worked out anew from itself, as the bounds of a search are.
func (p *pass) computes() []detect.Fact {
	for i, next := range p.next {
		if next.kind == operation && next.mentions(i) && p.tested(i) && len(p.steps) == 1 {
			return []detect.Fact{fact("computes", nil, "name", p.parameters[i].String())}
		}
	}
	return nil
}

// tailCall finds a method whose last act is to call itself, which its language can turn into a loop.
func (t *turn) tailCall() []detect.Fact {
	s := t.passes[0].start
	if len(where(t.sites, func(s *site) bool { return !s.isRead() || s.isWritten() })) > 1 || !all(s.calls, s.code.IsTail) {
		return nil
	}
	m := s.code.Method
	if !m.Access.Has(classfile.Static) && !t.passes[0].next[0].isParameter(0) {
		return nil
	}
	kind := map[string]string{".kt": "kotlin-tail-call", ".scala": "scala-tail-call"}[path.Ext(t.class(m.Class).SourceFile)]
	if kind == "" {
		kind = "tail-call"
	}
	return []detect.Fact{fact(kind, []*site{s}, "frame", s.name())}
}
