package source

import (
	"maps"
	"slices"

	"github.com/whyloop/whyloop/detect"
)

// The causes in which fields close the cycle.
const (
	toStringCycle      = "tostring-cycle"
	equalityCycle      = "equality-cycle"
	serializationCycle = "serialization-cycle"
	constructorCycle   = "constructor-cycle"
)

// A hop is a frame of the loop whose class is in the tree.
type hop struct {
	*place
	method string
}

// closeCycle names the fields through which each class of the loop reaches the next.
func (a *annotator) closeCycle() {
	cause := a.finding.Cause.ID
	if a.finding.Loop == nil || !slices.Contains([]string{toStringCycle, equalityCycle, serializationCycle, constructorCycle}, cause) {
		return
	}
	hops := a.hops(a.finding.Loop)
	generated := map[string][]string{}
	for i, h := range hops {
		next := hops[(i+1)%len(hops) : (i+1)%len(hops)+1]
		if a.finding.Loop.Period == nil {
			next = hops
		}
		for _, f := range a.links(h, next, cause) {
			a.addField(f)
		}
		if by, name := h.class.generator(h.method), h.class.name+"."+h.method; by != "" && !slices.Contains(generated[by], name) {
			generated[by] = append(generated[by], name)
		}
	}
	for _, by := range slices.Sorted(maps.Keys(generated)) {
		a.note("%s generates %s.", by, listed(generated[by], "and"))
	}
	if cause == serializationCycle && len(a.finding.Fields) == 0 {
		a.closeSerializationCycle(hops)
	}
}

// hops lists the loop's frames in the order of their calls.
func (a *annotator) hops(loop *detect.Loop) []hop {
	var hops []hop
	for i := range slices.Backward(loop.Frames) {
		if p := a.placeOf(&loop.Frames[i], ""); p != nil && p.class != nil && p.mismatch == "" {
			hops = append(hops, hop{p, loop.Frames[i].Method})
		}
	}
	return hops
}

// links returns the fields that h follows to one of the next hops.
func (a *annotator) links(h hop, next []hop, cause string) []*field {
	fields := a.fieldsOf(h.class)
	if cause == constructorCycle {
		// The field may have any type: what counts is that this line gives it its value.
		return where(fields, func(f *field) bool { return f.owner == h.class && h.initialises(f) })
	}
	linking := where(fields, func(f *field) bool {
		return !f.static && slices.ContainsFunc(next, func(n hop) bool { return a.canHold(f, n.class) })
	})
	switch {
	case h.class.generates(h.method):
		return where(linking, func(f *field) bool { return f.owner == h.class && h.class.generatedReads(h.method, f) })
	case readsByReflection(h.code):
		return where(linking, (*field).isSerialized)
	}
	if used := h.uses(linking); len(used) > 0 {
		return used
	}
	return h.uses(where(fields, (*field).holdsAnything))
}

// uses returns the fields that the frame's own statement reads, or failing that its method.
func (h hop) uses(fields []*field) []*field {
	statement := h.code.statementAt(h.line)
	if used := where(fields, func(f *field) bool { return f.usedIn(statement) }); len(used) > 0 {
		return used
	}
	return where(fields, func(f *field) bool { return f.usedIn(h.code) })
}

// initialises reports whether the frame's line holds the field's initial value, or assigns to it.
func (h hop) initialises(f *field) bool {
	if f.value.covers(h.line) {
		return f.value.any(func(in tokens, i int) bool { return in[i].text == "(" })
	}
	return h.code.any(func(in tokens, i int) bool {
		return in[i].word && in[i].text == f.name && in[i].line == h.line && in.text(i+1) == "=" && in.text(i+2) != "="
	})
}

func (f *field) holdsAnything() bool {
	return !f.static && (slices.Contains(f.types, "Object") || slices.Contains(f.types, "Any"))
}

// readsByReflection knows Commons Lang's builders, which read every field.
func readsByReflection(code tokens) bool {
	return slices.ContainsFunc([]string{"reflectionToString", "ReflectionToStringBuilder", "reflectionHashCode", "reflectionEquals"}, code.mentions)
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
