package source

import (
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/detect"
)

// maxSearched bounds the files that are outlined in search of classes that the trace does not name.
const maxSearched = 3000

// closeSerializationCycle looks for the cycle where no frame reads a field: among the suspects,
// among the types that a mapper's methods take, or else in the whole tree.
func (a *annotator) closeSerializationCycle(hops []hop) {
	var classes []*class
	for _, suspect := range a.finding.Suspects {
		name, property := splitSuspect(suspect)
		if property != "" {
			return // the trace names the fields itself
		}
		if found := a.classesNamed(name); len(found) == 1 {
			classes = append(classes, found[0])
		}
	}
	for _, h := range hops {
		classes = append(classes, a.parameterTypes(h)...)
	}
	for _, f := range a.fieldsOnCycles(classes) {
		// A serializer that merely calls itself follows no field, whatever its argument holds.
		if len(a.finding.Suspects) > 0 || slices.ContainsFunc(hops, func(h hop) bool { return f.usedIn(h.code) }) {
			a.addField(f)
		}
	}
	if len(a.finding.Suspects) == 0 && !slices.ContainsFunc(a.finding.Loop.Frames, func(f detect.Frame) bool { return f.App }) {
		a.suggestPairs()
	}
}

func (t *Tree) parameterTypes(h hop) []*class {
	_, plain := takeAnnotations(h.code)
	parameters := plain.index("(")
	if parameters == len(plain) {
		return nil
	}
	var classes []*class
	for _, name := range where(plain[parameters].inner.words(), isTypeName) {
		if c := t.resolve(name, h.class); c != nil {
			classes = append(classes, c)
		}
	}
	return classes
}

// fieldsOnCycles returns the fields that lead from one of the classes, through the others, back to it.
func (t *Tree) fieldsOnCycles(classes []*class) []*field {
	var found []*field
	for _, c := range classes {
		for _, f := range where(t.fieldsOf(c), (*field).isSerialized) {
			if t.leadsTo(f, c, classes, map[*class]bool{}) {
				found = append(found, f)
			}
		}
	}
	return found
}

func (t *Tree) leadsTo(f *field, goal *class, through []*class, seen map[*class]bool) bool {
	if t.canHold(f, goal) {
		return true
	}
	return slices.ContainsFunc(through, func(c *class) bool {
		if seen[c] || !t.canHold(f, c) {
			return false
		}
		seen[c] = true
		return slices.ContainsFunc(t.fieldsOf(c), func(next *field) bool { return next.isSerialized() && t.leadsTo(next, goal, through, seen) })
	})
}

// suggestPairs is for a trace that names no class at all, as Gson's does. Nothing ties
// the pairs to this trace, so they are offered in a note, and only while they are few.
func (a *annotator) suggestPairs() {
	if len(a.all) > maxSearched {
		return
	}
	var pairs []string
	seen := map[*class]bool{}
	for _, f := range a.all {
		f.load()
		for _, c := range f.classes {
			seen[c] = true
			pairs = append(pairs, a.pairsFrom(c, seen)...)
		}
	}
	if len(pairs) <= maxListed {
		for _, pair := range pairs {
			a.note("The loop names no class of yours. In the sources, %s refer to each other.", pair)
		}
	}
}

func (t *Tree) pairsFrom(c *class, seen map[*class]bool) []string {
	var pairs []string
	for _, there := range where(c.fields, (*field).isSerialized) {
		for _, name := range where(there.types, isTypeName) {
			other := t.resolve(name, c)
			if other == nil || seen[other] {
				continue
			}
			for _, back := range where(other.fields, func(f *field) bool { return f.isSerialized() && t.canHold(f, c) }) {
				pairs = append(pairs, there.describe()+" and "+back.describe())
			}
		}
	}
	return pairs
}

func (f *field) describe() string {
	return fmt.Sprintf("%s.%s (%s:%d)", f.owner.name, f.name, f.owner.file.path(), f.line)
}
