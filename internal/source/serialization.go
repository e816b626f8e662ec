package source

import "slices"

// closeSerializationCycle looks for the cycle where no frame reads a field: among the suspects,
// or among the types that a mapper's methods take.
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
