package bytecode

import (
	"path"
	"slices"

	"github.com/whyloop/whyloop/internal/classfile"
)

// An overridden value says whose method a method overrides.
type overridden struct {
	name    string // simple; empty for none
	sure    bool   // false where that class cannot be read, and may have no such method
	keyword string // what a call of it starts with
}

// yields reports whether the super method may be absent or abstract, or does so little that another target is likelier.
func (o overridden) yields() bool {
	return !o.sure || words("Object AbstractList AbstractMap AbstractSet AbstractCollection InputStream OutputStream Reader Writer").has(o.name)
}

// super finds the method that this one overrides and never calls.
func (c selfCall) super() (found overridden) {
	if c.method.Access.Has(classfile.Private|classfile.Static) || c.callsNamesake() {
		return found
	}
	descriptors := c.descriptors()
	for name := range c.supers(c.class.Name) {
		class, super := c.program.class(name), overridden{simpleName(name), true, "super."}
		implements := func(descriptor string) bool {
			if class == nil {
				return objectMethods.has(c.method.Name + descriptor)
			}
			m := class.Method(c.method.Name, descriptor)
			return m != nil && m.Code != nil
		}
		switch {
		case name == c.class.Name, name == "":
		case class == nil && !words("java.lang.Object java.lang.Record java.lang.Enum").has(name):
			if found.name == "" && c.extends(name) && c.method.Access.Has(classfile.Public|classfile.Protected) {
				found = overridden{super.name, isJDK(name) && oftenOverridden.has(c.method.Name), super.keyword}
			}
		case slices.ContainsFunc(descriptors, implements):
			if class != nil && class.Access.Has(classfile.Interface) && !words(".kt .scala").has(path.Ext(c.class.SourceFile)) {
				super.keyword = super.name + ".super."
			}
			return super
		}
	}
	return found
}

// descriptors returns the method's own, and those of its bridges, under which it overrides a generic method.
func (c selfCall) descriptors() []string {
	descriptors := []string{c.method.Descriptor}
	for _, m := range c.class.Methods {
		if m.Name == c.method.Name && m.Access.Has(classfile.Bridge) && c.isCalledBy(m) {
			descriptors = append(descriptors, m.Descriptor)
		}
	}
	return descriptors
}

func (c selfCall) isCalledBy(m *classfile.Method) bool {
	return c.graph(m) != nil && len(callsOf(c.graph(m), c.method.Member)) > 0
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
