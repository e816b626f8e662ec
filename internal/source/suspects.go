package source

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
)

// resolveSuspects finds the declaration of each suspect: Comment.post, or a class alone.
func (a *annotator) resolveSuspects() {
	for _, suspect := range a.finding.Suspects {
		name, property := splitSuspect(suspect)
		classes := a.classesNamed(name)
		if len(classes) == 0 {
			continue
		}
		a.found = true
		if property == "" {
			a.noteDeclaration(suspect, classes)
		} else {
			a.resolveProperty(suspect, property, classes)
		}
	}
}

func splitSuspect(suspect string) (class, property string) {
	owner, last := splitClass(suspect)
	if _, binary := splitClass(owner); isTypeName(binary) {
		return owner, last
	}
	return suspect, ""
}

func (a *annotator) noteDeclaration(suspect string, classes []*class) {
	if len(classes) > 1 {
		a.noteAmbiguous(suspect, classes)
		return
	}
	c := classes[0]
	if !slices.ContainsFunc(a.finding.Fields, func(f detect.Field) bool { return f.Class == c.qualifiedName() }) {
		a.note("%s is declared in %s:%d.", suspect, c.file.path(), c.line)
	}
}

func (a *annotator) noteAmbiguous(suspect string, classes []*class) {
	var paths []string
	for _, c := range classes {
		paths = append(paths, c.file.path())
	}
	a.doubt(classes[0].file, "%s could be in %s. Choose one with `--source`.", suspect, listed(paths, "or"))
}

func (a *annotator) resolveProperty(suspect, property string, classes []*class) {
	owners := where(classes, func(c *class) bool { return a.property(c, property) != nil })
	switch len(owners) {
	case 0:
		a.doubt(classes[0].file, "%s does not match the trace (it has no property %s). Check out the version that ran.", classes[0].file.path(), property)
	case 1:
		a.addField(a.property(owners[0], property))
	default:
		a.noteAmbiguous(suspect, owners)
	}
}

// property finds what a serializer knows by a name: a field, a renamed field, or a getter without one.
func (t *Tree) property(c *class, name string) *field {
	renames := func(code tokens) bool {
		marks, _ := takeAnnotations(code)
		return slices.Concat(marks["JsonProperty"], marks["SerializedName"], marks["JsonGetter"]).
			any(func(in tokens, i int) bool { return in[i].text == `"` && in[i].inner.text(0) == name })
	}
	wanted := field{name: strings.ReplaceAll(name, "_", "")} // as a naming strategy spells it
	for _, f := range t.fieldsOf(c) {
		if f.name == name || strings.EqualFold(f.name, wanted.name) || renames(f.code) {
			return f
		}
	}
	for _, owner := range t.ancestry(c) {
		for _, m := range owner.methods {
			if wanted.hasAccessor(m.name) && !strings.HasPrefix(m.name, "set") || renames(m.code) {
				_, plain := takeAnnotations(m.code)
				return &field{owner: owner, name: name, line: plain[0].line}
			}
		}
	}
	return nil
}
