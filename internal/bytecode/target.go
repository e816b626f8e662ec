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
	super, sure := c.super()
	switch {
	case endless && c.property() != "":
		return about("accessor-calls-itself", "member", c.property())
	case endless && len(p.steps[0].through) > 0 && objectMethods.has(m.Name+m.Descriptor):
		return about("passes-itself", "callee", p.steps[0].through[0].name(), "fix", c.written("super."))
	case repeats && c.delegate() != "" && (!sure || super == "Object"):
		return about("delegate-unused", "member", c.delegate(), "fix", c.written(c.delegate()+"."))
	case sure && (always || repeats):
		return about("super-unused", "super", super, "fix", c.written("super."))
	case repeats && c.overload() != nil:
		return about("overload-unused", "own", signatureOf(m), "other", signatureOf(c.overload()))
	case always && !counts && c.doesNothingElse():
		return about("only-calls-itself")
	case super != "" && t.regular && !p.before.reads && (repeats || sure && c.keepsValues()):
		return about("super-perhaps-unused", "super", super, "fix", c.written("super."))
	}
	return nil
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
	name, isAccessor := c.method.Name, false
	for prefix, arity := range map[string]int{"get": 0, "is": 0, "set": 1} {
		if rest, ok := strings.CutPrefix(c.method.Name, prefix); ok && rest != "" && len(parameters) == arity {
			name, isAccessor = rest, true
		}
	}
	if !isAccessor && (len(parameters) > 0 || result == "V") {
		return ""
	}
	for _, f := range c.class.Fields {
		if bare := strings.TrimLeft(f.Name, "_"); strings.EqualFold(bare, name) || isAccessor && strings.EqualFold(bare, "m"+name) {
			if path.Ext(c.class.SourceFile) == ".kt" {
				return "field"
			}
			return f.Name
		}
	}
	if super, _ := c.super(); isAccessor && super == "" && path.Ext(c.class.SourceFile) == ".kt" && c.overload() == nil {
		return "field" // an accessor that never says `field` gets none
	}
	return ""
}

// super names the class whose method this one overrides and never calls. It is not sure of one that cannot be read.
func (c selfCall) super() (name string, sure bool) {
	if c.method.Access.Has(classfile.Private|classfile.Static) || c.callsNamesake() {
		return "", false
	}
	descriptors := []string{c.method.Descriptor}
	for _, m := range where(c.class.Methods, func(m *classfile.Method) bool { return m.Name == c.method.Name && m.Access.Has(classfile.Bridge) }) {
		if g := c.graph(m); g != nil && slices.ContainsFunc(g.Nodes, c.isSelfCall) {
			descriptors = append(descriptors, m.Descriptor)
		}
	}
	for super := range c.supers(c.class.Name) {
		class := c.program.class(super)
		switch {
		case super == c.class.Name, super == "":
		case class != nil:
			if slices.ContainsFunc(descriptors, func(d string) bool {
				return class.Method(c.method.Name, d) != nil && class.Method(c.method.Name, d).Code != nil
			}) {
				return simpleName(super), true
			}
		case super == "java.lang.Object" || super == "java.lang.Record" || super == "java.lang.Enum":
			if objectMethods.has(c.method.Name + c.method.Descriptor) {
				return "Object", true
			}
		case name == "" && c.extends(super) && c.method.Access.Has(classfile.Public|classfile.Protected):
			name, sure = simpleName(super), isJDK(super) && oftenOverridden.has(c.method.Name)
		}
	}
	return name, sure
}

// extends tells a superclass from an interface, where neither can be read.
func (c selfCall) extends(super string) bool {
	for name := range c.supers(c.class.Name) {
		if class := c.program.class(name); class != nil && class.Super == super {
			return true
		}
	}
	return false
}

func (c selfCall) isSelfCall(n *flow.Node) bool {
	return n.Kind == flow.Call && n.Member == c.method.Member
}

// callsNamesake reports whether the method already calls super or a delegate, and so calls itself on purpose.
func (c selfCall) callsNamesake() bool {
	return slices.ContainsFunc(c.start.code.Nodes, func(n *flow.Node) bool {
		namesake := n.Kind == flow.Call && n.Member.Name == c.method.Name && n.Member.Descriptor == c.method.Descriptor
		return namesake && !c.isSelfCall(n) && !slices.Contains(c.start.calls, n) && !isValueClass(n.Member.Class)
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
		isCollection := isJDK(typ) && collections.within(typ) && oftenOverridden.has(same.Name) && !objectMethods.has(same.Name+same.Descriptor)
		if c.program.method(same) != nil || slices.Contains(supers, typ) && c.program.class(typ) == nil || isCollection {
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
				return differs && (sorts || c.graph(m) == nil || !slices.ContainsFunc(c.graph(m).Nodes, c.isSelfCall))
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
