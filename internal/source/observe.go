package source

import (
	"slices"
	"strconv"

	"github.com/whyloop/whyloop/detect"
)

// Observe annotates a finding, and returns what its sources say about the loop.
// source.yaml in package knowledge says what each kind of fact means.
func (t *Tree) Observe(f *detect.Finding) []detect.Fact {
	if t == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	a := t.annotate(f)
	if f.Cause == nil || f.Loop == nil {
		return nil
	}
	var facts []detect.Fact
	for i := range f.Loop.Frames {
		frame := &f.Loop.Frames[i]
		if p := a.placeOf(frame, ""); p != nil && p.mismatch == "" {
			facts = append(facts, a.observe(site{place: p, frame: frame, callee: calleeFrame(f.Loop, i)})...)
		}
	}
	return facts
}

// A site is one call of the loop, in its source.
type site struct {
	*place
	frame, callee *detect.Frame // the callee is nil where the turns differ
}

func calleeFrame(loop *detect.Loop, i int) *detect.Frame {
	if loop.Period == nil {
		return nil
	}
	return &loop.Frames[(i+len(loop.Frames)-1)%len(loop.Frames)]
}

// callsItself reports whether the frame's callee is the very same line.
func (s site) callsItself() bool { return s.callee == s.frame }

// fact takes further values as names and texts in turn.
func (s site) fact(kind string, values ...string) detect.Fact {
	fact := detect.Fact{Kind: kind, Basis: detect.FromSource, Frames: []string{s.frame.Class + "." + s.frame.Method}, Values: map[string]string{}}
	if s.frame.Line != nil {
		fact.Values["line"] = strconv.Itoa(*s.frame.Line)
	}
	for pair := range slices.Chunk(values, 2) {
		fact.Values[pair[0]] = pair[1]
	}
	return fact
}

func (a *annotator) observe(s site) []detect.Fact {
	facts := a.backReferences(s)
	switch {
	case s.isBridge():
		return append(facts, s.fact("bridge"))
	case s.cannotCall():
		fact := s.fact("line-makes-no-call", "from", shortName(s.frame))
		if s.callee.App {
			fact.Frames, fact.Values = []string{s.callee.Class + "." + s.callee.Method}, map[string]string{"from": shortName(s.frame)}
		}
		return append(facts, fact)
	case s.callee != nil && s.callee.Class == s.frame.Class && s.isTailCall():
		return append(facts, s.fact("tail-call"))
	}
	return slices.Concat(facts, a.selfCall(s))
}

func shortName(f *detect.Frame) string {
	_, class := splitClass(f.Class)
	return class + "." + f.Method
}

// isBridge reports whether the frame has the line of its class's declaration, where a method of its name is written out.
func (s site) isBridge() bool {
	return s.class != nil && s.code == nil && s.frame.Line != nil && s.class.header.covers(s.line) &&
		s.frame.Method != constructor && s.class.declares(s.frame.Method)
}

// cannotCall reports whether a Java method has nothing in it that could make a call: no argument list,
// concatenation, loop or resource. Only loading a class, or unboxing, takes none of those.
func (s site) cannotCall() bool {
	body := s.body()
	if !s.file.isJava() || body == nil || s.callee == nil || s.frame.Method == constructor ||
		slices.Contains([]string{"loadClass", "<clinit>", s.frame.Method}, s.callee.Method) {
		return false
	}
	return !body.any(func(in tokens, i int) bool { return in[i].text == "(" || in[i].text == "+" })
}

// body returns what is between the braces of the frame's method, or after the = of a Kotlin function.
func (s site) body() tokens {
	_, plain := takeAnnotations(s.code)
	switch at := plain.index("{", "="); {
	case at == len(plain):
		return nil
	case plain[at].text == "=":
		return plain[at+1:]
	default:
		return plain[at].inner
	}
}

// backReferences finds the field through which a child that is printed or compared reaches its owner.
// Such a field is named after the owner's class, and the owner has a field for the child in turn.
func (a *annotator) backReferences(s site) (facts []detect.Fact) {
	if s.class == nil || !isObjectMethod(s.frame.Method) {
		return nil
	}
	hops := where(a.hops(a.finding.Loop), func(h hop) bool { return h.class != s.class })
	for _, f := range a.links(hop{s.place, s.frame.Method}, hops, toStringCycle) {
		name := s.class.simpleName() + "." + f.name
		owned := func(h hop) bool {
			return f.namedAfter(h.class) && slices.ContainsFunc(a.fieldsOf(h.class), func(down *field) bool { return a.canHold(down, s.class) })
		}
		if !slices.ContainsFunc(hops, owned) {
			continue
		}
		facts = append(facts, s.fact("back-reference", "field", name))
		if annotation := lombokAnnotation(s.frame.Method); s.class.generates(s.frame.Method) && !s.class.valueType {
			facts = append(facts, s.fact("written-by-lombok", "field", name, "annotation", annotation))
		}
	}
	return facts
}
