package bytecode

import (
	"path"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

// A selfCall is a loop of one method that calls itself on its own receiver.
type selfCall struct {
	*pass
	method *classfile.Method
	class  *classfile.Class
}

// wrongTarget looks for what a method that calls itself could have meant to call.
func (t *turn) wrongTarget() []detect.Fact {
	p := t.passes[0]
	m := p.start.code.Method
	isStatic := m.Access.Has(classfile.Static)
	if len(where(t.sites, (*site).isWritten)) != 1 || len(p.steps) == 0 || m.Name == "<init>" || !isStatic && !p.next[0].isParameter(0) {
		return nil
	}
	if p.start.catches() != "" || p.before.waits || len(p.links()) > 0 {
		return nil
	}
	c := selfCall{p, m, t.class(m.Class)}
	about := func(kind string, values ...string) []detect.Fact {
		return []detect.Fact{fact(kind, []*site{p.start}, append(values, "frame", p.start.name())...)}
	}
	endless := t.endlessPass() != nil
	always := endless && p.isUnconditional()
	_, counts := p.counter()
	// Behind a condition, only the very same call is beyond doubt. With a counter, it is a recursion that lacks its base case.
	repeats := always && !counts || endless && p.keepsArguments() && len(p.steps[0].through) == 0 && p.lostUpdate() == nil
	super, delegate, overload := c.super(), c.delegate(), c.overload()
	switch {
	case endless && c.property() != "":
		return about("accessor-calls-itself", "member", c.property())
	case endless && len(p.steps[0].through) > 0 && objectMethods.has(m.Name+m.Descriptor):
		return about("passes-itself", "callee", p.steps[0].through[0].name(), "fix", c.written("super."))
	case repeats && delegate != "" && super.yields():
		return about("delegate-unused", "member", delegate, "fix", c.written(delegate+"."))
	case repeats && overload != nil && super.yields():
		return about("overload-unused", "own", signatureOf(m), "other", signatureOf(overload))
	case super.sure && (always || repeats):
		return about("super-unused", "super", super.name, "fix", c.written(super.keyword))
	case always && !counts && c.doesNothingElse():
		return about("only-calls-itself")
	case super.name != "" && t.regular && !p.before.reads && (repeats || super.sure && c.keepsValues()):
		return about("super-perhaps-unused", "super", super.name, "fix", c.written(super.keyword))
	}
	return nil
}

// inheritedCallback finds an override that calls a method which its class inherits from the JDK, and is called back by it.
func (t *turn) inheritedCallback() []detect.Fact {
	p := t.passes[0]
	if len(p.steps) != 1 || len(p.links()) > 0 {
		return nil
	}
	st := p.steps[0]
	onItself := st.call.op == classfile.Invokevirtual && st.call.args[0].isParameter(0) && !p.start.code.Method.Access.Has(classfile.Static)
	inherited := func(s *site) bool { return isJDK(s.frame.Class) && s.frame.Class == st.through[0].frame.Class }
	if !onItself || st.target != nil || len(st.through) == 0 || !all(st.through, inherited) {
		return nil
	}
	return []detect.Fact{fact("inherited-calls-back", []*site{p.start}, "frame", p.start.name(), "callee", st.through[0].name())}
}

// keepsValues allows for an argument that is tidied on the way, as by trim.
func (c selfCall) keepsValues() bool {
	return all(c.next, func(t *term) bool {
		return t.kind == parameter || t.kind == call && words("trim strip toLowerCase toUpperCase").has(t.member.Name)
	})
}

// property returns the field that a getter or setter stands for. Kotlin's accessors call it `field`.
func (c selfCall) property() string {
	parameters, result := classfile.Signature(c.method.Descriptor)
	name, prefixed := c.method.Name, false
	for prefix, arity := range map[string]int{"get": 0, "is": 0, "set": 1} {
		if rest, ok := strings.CutPrefix(c.method.Name, prefix); ok && rest != "" && len(parameters) == arity {
			name, prefixed = rest, true
		}
	}
	fields, inherits := c.class.Fields, c.super().name != ""
	if super := c.program.class(c.class.Super); super != nil && !inherits {
		fields = slices.Concat(fields, where(super.Fields, func(f classfile.Field) bool { return !f.Access.Has(classfile.Private) }))
	}
	i := slices.IndexFunc(fields, func(f classfile.Field) bool {
		bare, typ := strings.TrimLeft(f.Name, "_"), classfile.Type(f.Descriptor)
		fits := prefixed || len(parameters) == 0 && result != "V" || len(parameters) == 1 && parameters[0] == typ
		return fits && (strings.EqualFold(bare, name) || strings.EqualFold(bare, "m"+name))
	})
	// An accessor that never says `field` gets none.
	switch isKotlin := path.Ext(c.class.SourceFile) == ".kt"; {
	case isKotlin && prefixed && (i >= 0 || !inherits && c.overload() == nil):
		return "field"
	case i >= 0:
		return fields[i].Name
	}
	return ""
}

// callsNamesake reports whether the method already calls super or a delegate, and so calls itself on purpose.
func (c selfCall) callsNamesake() bool {
	return slices.ContainsFunc(c.start.code.Nodes, func(n *flow.Node) bool {
		namesake := n.Kind == flow.Call && n.Member.Name == c.method.Name && n.Member.Descriptor == c.method.Descriptor
		return namesake && n.Member != c.method.Member && !slices.Contains(c.start.calls, n) && !isValueClass(n.Member.Class)
	})
}

// delegate returns a field whose type has the same method.
func (c selfCall) delegate() string {
	if c.callsNamesake() {
		return ""
	}
	supers := slices.Collect(c.supers(c.class.Name))
	for _, f := range c.class.Fields {
		typ := classfile.Type(f.Descriptor).Class()
		if typ == "" || typ == c.class.Name || typ == "java.lang.Object" || f.Access.Has(classfile.Static) {
			continue
		}
		same := classfile.Member{Class: typ, Name: c.method.Name, Descriptor: c.method.Descriptor}
		if c.program.method(same) != nil || slices.Contains(supers, typ) && c.program.class(typ) == nil || jdkDeclares(same) {
			if outer, ok := strings.CutPrefix(f.Name, "this$"); ok && outer != "" {
				return simpleName(strings.ReplaceAll(typ, "$", ".")) + ".this"
			}
			return f.Name
		}
	}
	return ""
}

// overload returns the namesake that does the work, preferring one with as many parameters.
func (c selfCall) overload() *classfile.Method {
	// An overload that calls this method is usually its front end, but not where this one sorts its argument by type.
	sorts := slices.ContainsFunc(c.tests, func(t test) bool { return t.left.op == classfile.Instanceof })
	var others []*classfile.Method
	for name := range c.supers(c.class.Name) {
		if class := c.program.class(name); class != nil {
			others = append(others, where(class.Methods, func(m *classfile.Method) bool {
				differs := m.Name == c.method.Name && m.Descriptor != c.method.Descriptor && !onlyForwards(m)
				return differs && (sorts || !c.isCalledBy(m))
			})...)
		}
	}
	others = narrowed(others, func(m *classfile.Method) bool { return len(parametersOf(m)) == len(c.parameters) })
	slices.SortStableFunc(others, func(a, b *classfile.Method) int { return c.distance(a) - c.distance(b) })
	if len(others) == 0 {
		return nil
	}
	return others[0]
}

// distance counts the parameters of an overload that the method's own could not be converted to.
func (c selfCall) distance(overload *classfile.Method) int {
	own, _ := classfile.Signature(c.method.Descriptor)
	other, _ := classfile.Signature(overload.Descriptor)
	distance := 0
	for i := range min(len(own), len(other)) {
		if own[i] != other[i] && (!holdsNoObjects(own[i]) || !holdsNoObjects(other[i])) {
			distance++
		}
	}
	return distance
}

// doesNothingElse reports whether the method only hands its call on, if need be with converted arguments.
func (c selfCall) doesNothingElse() bool {
	return c.start.code.IsTail(c.start.calls[0]) && all(c.start.code.Nodes, func(n *flow.Node) bool {
		return n.Kind != flow.PutField && n.Kind != flow.Arithmetic && (n.Kind != flow.Call || n == c.start.calls[0] || isPure(n.Member))
	})
}

// written spells the call with another receiver. It names the arguments where the class file does.
func (c selfCall) written(receiver string) string {
	args := c.next
	if !c.method.Access.Has(classfile.Static) {
		args = args[1:]
	}
	text := spelt(args)
	if len(args) > 0 && (len(c.method.Variables) == 0 || strings.Contains(text, "...")) {
		text = "..."
	}
	return receiver + c.method.Name + "(" + text + ")"
}

func signatureOf(m *classfile.Method) string {
	types, _ := classfile.Signature(m.Descriptor)
	var names []string
	for _, typ := range types {
		name := simpleName(typ.String())
		names = append(names, name[strings.LastIndexByte(name, '$')+1:])
	}
	return m.Name + "(" + strings.Join(names, ", ") + ")"
}
