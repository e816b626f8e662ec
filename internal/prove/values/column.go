package values

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/internal/jdwp"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

const (
	mostMethods = 6
	mostColumns = 20
	mostParts   = 10
	fewestCalls = 8 // of a method, for its parameters to show anything

	// What reading frames may cost, in primitives. A reference takes the JVM far longer.
	referenceCost = 8
	readBudget    = 140 * referenceCost
)

// A column is the values of a parameter, or of a field of one, in each call of its method. Call 0 is the innermost.
type column struct {
	mirror.Parameter
	method *mirror.Method
	calls  int
	part   *mirror.Field // nil for the parameter itself
	read   func(call int) sample
	cache  map[int]sample

	steers, indexes bool
	trend
}

// A sample is one value. Strings and boxed numbers are equal by their content, and other objects by identity.
type sample struct {
	jdwp.Value
	text  string
	known bool
}

func (s sample) equal(other sample) bool {
	if s.Tag == jdwp.String && other.Tag == jdwp.String && s.text != "" {
		return s.text == other.text
	}
	return s.known && other.known && s.Value == other.Value
}

func (c *column) at(call int) sample {
	s, cached := c.cache[call]
	if !cached && call >= 0 && call < c.calls {
		s = c.read(call)
		c.cache[call] = s
	}
	return s
}

// holdsObjects reports whether the column's values have identity and fields.
func (c *column) holdsObjects() bool { return c.at(0).Object() != 0 && c.at(0).Tag != jdwp.String }

func (e *examination) sampleOf(v jdwp.Value) sample {
	s := sample{Value: v, known: true}
	if v.Tag == jdwp.String {
		if text, ok := e.Heap.Text(v); ok {
			s.text = `"` + text // so that an empty string has a text too
		}
	} else if class := e.Heap.ClassOf(v); class != nil && isBox(class.Name) {
		s.Value, s.known = e.Heap.Field(v, "value")
	}
	return s
}

func isBox(class string) bool {
	name, ok := strings.CutPrefix(class, "java.lang.")
	return ok && slices.Contains([]string{"Integer", "Long", "Short", "Byte", "Character", "Boolean", "Double", "Float"}, name)
}

// pickColumns takes the parameters of the application's methods, or else of a library's, or else of the platform's.
// They are in the order in which the loop was entered, and those that a compiler has named come last.
func (e *examination) pickColumns() []*column {
	calls, outermost := map[*mirror.Method][]mirror.Frame{}, map[*mirror.Method]int{}
	var methods []*mirror.Method
	for i, f := range e.Frames {
		if calls[f.Method] == nil && i < siteWindow {
			methods = append(methods, f.Method)
		}
		calls[f.Method], outermost[f.Method] = append(calls[f.Method], f), i
	}
	methods = slices.DeleteFunc(methods, func(m *mirror.Method) bool {
		return len(calls[m]) < fewestCalls || m.IsBridge() || m.Class.IsHidden() || m.Graph() == nil
	})
	slices.SortStableFunc(methods, func(a, b *mirror.Method) int {
		return cmp.Or(cmp.Compare(e.rank(a.Class), e.rank(b.Class)), cmp.Compare(strings.Count(a.Name, "$"), strings.Count(b.Name, "$")),
			cmp.Compare(outermost[b], outermost[a]))
	})
	var columns []*column
	for i, m := range methods {
		if i < mostMethods && e.rank(m.Class) == e.rank(methods[0].Class) {
			columns = append(columns, e.columnsOf(m, calls[m][1:])...) // the innermost call may be about to return
		}
	}
	columns = e.withoutMachinery(columns[:min(len(columns), mostColumns)])
	slices.SortStableFunc(columns, func(a, b *column) int { return cmp.Compare(e.interest(a), e.interest(b)) })
	return columns
}

// rank puts the application before libraries, and those before the platform.
func (e *examination) rank(class *mirror.Class) int {
	switch {
	case e.owns(class):
		return 0
	case class != nil && !class.IsArray() && !jdk(class.Name):
		return 1
	}
	return 2
}

// interest puts objects before strings and numbers.
func (e *examination) interest(c *column) int {
	if !c.holdsObjects() {
		return 3
	}
	return e.rank(e.Heap.ClassOf(c.at(0).Value))
}

// withoutMachinery leaves out a library's own objects, such as its serializers, where it is working on the application's.
func (e *examination) withoutMachinery(columns []*column) []*column {
	if !slices.ContainsFunc(columns, func(c *column) bool { return e.interest(c) == 0 }) {
		return columns
	}
	return slices.DeleteFunc(columns, func(c *column) bool { return !e.owns(c.method.Class) && e.interest(c) == 1 })
}

func (e *examination) columnsOf(m *mirror.Method, frames []mirror.Frame) []*column {
	var columns []*column
	for _, p := range m.Parameters() {
		if p.Receiver && m.Name == "<init>" {
			continue // new in every call
		}
		c := &column{Parameter: p, method: m, calls: len(frames), cache: map[int]sample{}}
		c.steers, c.indexes = e.code.steers(m, p.Node), e.code.indexes(m, p.Node)
		c.read = func(call int) sample {
			v, err := e.Stack.Value(frames[call], p)
			e.reads++
			if !v.Tag.Primitive() {
				e.reads += referenceCost - 1
			}
			if err != nil {
				return sample{}
			}
			return e.sampleOf(v)
		}
		columns = append(columns, c)
	}
	return columns
}

// partsOf makes columns of the fields of a column's objects. Of the platform's classes, only plain values mean anything.
func (e *examination) partsOf(whole *column) []*column {
	class := e.Heap.ClassOf(whole.at(0).Value)
	if class == nil || class.IsArray() || whole.at(0).Tag != jdwp.Object {
		return nil
	}
	var parts []*column
	for _, f := range class.Fields() {
		plain := f.IsPrimitive() || f.Descriptor == "Ljava/lang/String;"
		if f.Static() || len(parts) == mostParts || jdk(f.Class.Name) && (!plain || f.Name == "hash" || f.Name == "modCount") {
			continue
		}
		part := &column{Parameter: whole.Parameter, method: whole.method, calls: whole.calls, part: f, cache: map[int]sample{}}
		part.Name, part.steers = f.String(), whole.steers
		part.read = func(call int) sample {
			edges := e.Heap.Edges(whole.at(call).Value, func(other *mirror.Field) bool { return other == f })
			if len(edges) == 0 || edges[0].Field != f {
				return sample{}
			}
			return e.sampleOf(edges[0].To)
		}
		parts = append(parts, part)
	}
	return parts
}
