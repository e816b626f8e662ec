package source

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// splitClass returns "" for the package where the input, like Eclipse, gives none.
func splitClass(name string) (pkg, binary string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// filesFor returns the files that may declare a class whose file is not known.
func (t *Tree) filesFor(binary string) []*file {
	outer, _, _ := strings.Cut(binary, "$")
	names := []string{strings.TrimSuffix(outer, "Kt") + ".kt"}
	for _, extension := range extensions {
		names = append(names, outer+extension)
	}
	return appendDistinct(t.named(names...), t.kotlinFilesDeclaring(outer))
}

var kotlinType = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^/*]*?\b(?:class|interface|object)\s+(\w+)`)
})

// kotlinFilesDeclaring searches the Kotlin files, once, as their names need not tell what they declare.
func (t *Tree) kotlinFilesDeclaring(name string) []*file {
	if t.kotlinTypes == nil {
		t.kotlinTypes = map[string][]*file{}
		for _, f := range t.all {
			if f.isKotlin() {
				t.addKotlinTypes(f)
			}
		}
	}
	return t.kotlinTypes[name]
}

func (t *Tree) addKotlinTypes(f *file) {
	code, _ := f.read()
	for line := range strings.Lines(code) {
		if !strings.Contains(line, "class ") && !strings.Contains(line, "interface ") && !strings.Contains(line, "object ") {
			continue // the pattern is slow
		}
		if match := kotlinType().FindStringSubmatch(line); match != nil {
			name := strings.Clone(match[1])
			t.kotlinTypes[name] = append(t.kotlinTypes[name], f)
		}
	}
}

// classesNamed finds the declarations of Order, shop.Order or shop.Order$Line.
func (t *Tree) classesNamed(name string) []*class {
	pkg, binary := splitClass(name)
	var found []*class
	for _, f := range t.filesFor(binary) {
		if c, exact := f.class(binary); exact && (pkg == "" || pkg == f.pkg) {
			found = append(found, c)
		}
	}
	return found
}

// resolve finds the class that a simple name means in the code of another, or nil.
func (t *Tree) resolve(name string, from *class) *class {
	for _, c := range from.file.classes {
		if c.simpleName() == name {
			return c
		}
	}
	found := t.classesNamed(name)
	if imported := from.file.imports[name]; imported != "" {
		found = slices.DeleteFunc(found, func(c *class) bool { return c.qualifiedName() != imported })
	} else if i := slices.IndexFunc(found, func(c *class) bool { return c.file.pkg == from.file.pkg }); i >= 0 {
		return found[i]
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// ancestry returns a class and those of its supertypes that are in the tree.
func (t *Tree) ancestry(c *class) []*class {
	found := []*class{c}
	for i := 0; i < len(found); i++ {
		for _, name := range found[i].supertypes {
			if super := t.resolve(name, found[i]); super != nil && !slices.Contains(found, super) {
				found = append(found, super)
			}
		}
	}
	return found
}

// fieldsOf returns the fields of a class, the inherited ones last.
func (t *Tree) fieldsOf(c *class) []*field {
	var fields []*field
	for _, owner := range t.ancestry(c) {
		fields = append(fields, owner.fields...)
	}
	return fields
}

// canHold reports whether a field's type, or a type argument of it, is target, a supertype or a subtype.
func (t *Tree) canHold(f *field, target *class) bool {
	return slices.ContainsFunc(f.types, func(name string) bool {
		if !isTypeName(name) {
			return false
		}
		held := t.resolve(name, f.owner)
		if held == nil {
			return name == target.simpleName() && target.name != name // nested, and imported
		}
		return slices.Contains(t.ancestry(target), held) || slices.Contains(t.ancestry(held), target)
	})
}
