package values

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/whyloop/whyloop/internal/classfile/flow"
	"github.com/whyloop/whyloop/internal/jdwp"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

// chain explains a loop that goes from object to object without coming back to one.
func (e *examination) chain() *Result {
	c := e.find(func(c *column) bool { return c.walk != nil && c.period == 0 })
	if c == nil {
		return nil
	}
	way, held, w := route(c.links), e.allCalls(c), c.walk
	holder := e.holderOf(c)
	fields := slices.Concat(holder, fieldsOf(c.links...))
	names := map[string]string{"holder": listed(fieldNames(holder))}
	ended, long := factChain, factLongChain
	if e.wraps(c) {
		ended, long = factWrappers, factLongWrappers
	}
	switch {
	case w.ended && e.endsForGood(c):
		onStack, total := w.behind+1, w.behind+w.length+1
		if e.endsInWrapped(c) {
			total-- // what is wrapped is no wrapper
		}
		names["length"], names["xss"] = about(total, w.estimated), e.stackFor(total, onStack)
		text := fmt.Sprintf("the chain along %s %s after %s objects; the stack held %s, and %s would hold them all",
			way, e.endOf(c), names["length"], about(onStack, w.estimated), cmp.Or(names["xss"], "no -Xss"))
		return observed(ended, text, fields, names).in(c.method).proved()
	case w.ended:
		text := fmt.Sprintf("the chain along %s ends %s objects further on, but the loop may go on from there", way, count(w.length))
		return observed("", text, fields, nil)
	case w.ring > 0 && e.state.marks:
		text := fmt.Sprintf("no object is twice on the stack; %s leads round a ring of %s, but the loop marks where it has been", way, count(w.ring))
		return observed(long, text, fields, names).in(c.method)
	case w.ring >= c.calls:
		text := fmt.Sprintf("%s leads round a ring of %s, of which the stack held %s", way, count(w.ring), count(held))
		return observed(factHeapRing, text, fields, names).in(c.method)
	case w.ring > 0:
		text := fmt.Sprintf("no object was seen twice in %s calls along %s, though those fields also lead round a ring", count(held), way)
		return observed(long, text, fields, names).in(c.method)
	}
	text := fmt.Sprintf("no object was seen twice in %s calls along %s, and the chain goes on for at least %s more; its end was not seen",
		count(held), way, count(w.length))
	return observed(long, text, fields, names).in(c.method)
}

// allCalls counts the calls of a column's method, with an estimate for the frames that were not read.
func (e *examination) allCalls(c *column) int {
	return (c.calls + 1) * (len(e.Frames) + e.Missing) / len(e.Frames)
}

// endsForGood reports whether the loop would stop at the walk's end: it does not change the links as it goes,
// and the last object has no other way back into the chain.
func (e *examination) endsForGood(c *column) bool {
	if slices.ContainsFunc(fieldsOf(c.links...), func(f *mirror.Field) bool { return e.state.written[member{f.Name, f.Descriptor}] }) {
		return false
	}
	if e.startsOver(c) {
		return false
	}
	inChain := func(v jdwp.Value) bool {
		return slices.ContainsFunc(c.links, func(link path) bool { return link.from == e.Heap.ClassOf(v) })
	}
	const mostChecked = 200
	rest := []jdwp.Value{c.walk.last}
	if class := e.Heap.ClassOf(c.walk.last); inChain(c.walk.last) || class == nil || jdk(class.Name) {
		return class != nil // the walk has seen what such an object leads to
	}
	for i := 0; i < len(rest) && len(rest) < mostChecked; i++ {
		for _, edge := range e.Heap.Edges(rest[i], e.mayLeadOn) {
			if hasFields(edge.To) && !slices.Contains(rest, edge.To) {
				rest = append(rest, edge.To)
			}
		}
	}
	return len(rest) < mostChecked && !slices.ContainsFunc(rest, inChain)
}

// startsOver reports whether the method can also call itself with an object that does not come from the present one.
func (e *examination) startsOver(c *column) bool {
	return slices.ContainsFunc(c.method.Graph().Nodes, func(n *flow.Node) bool {
		if n.Kind != flow.Call || memberOf(n) != (member{c.method.Name, c.method.Descriptor}) || c.Node.Index >= len(n.Args) {
			return false
		}
		return slices.ContainsFunc(n.Args[c.Node.Index].Origins(), func(from *flow.Node) bool {
			return !e.code.dependsOn(c.method, []*flow.Node{from}, c.Node)
		})
	})
}

func (e *examination) endOf(c *column) string {
	if !e.endsInWrapped(c) {
		return "ends"
	}
	return "ends at " + withArticle(e.Heap.ClassOf(c.walk.last).SimpleName())
}

func (e *examination) endsInWrapped(c *column) bool {
	return e.wraps(c) && e.Heap.ClassOf(c.walk.last) != c.links[0].from
}

// wraps reports whether each object only passes the call on to its one delegate, which may be of any class.
func (e *examination) wraps(c *column) bool {
	return slices.IndexFunc(c.links, func(link path) bool {
		f := link.edges[0].Field
		if len(link.edges) > 1 || f == nil {
			return true
		}
		twin := func(other *mirror.Field) bool {
			return other != f && !other.Static() && other.Descriptor == f.Descriptor
		}
		operand := slices.ContainsFunc(f.Class.Fields(), twin) && !f.Class.IsAnonymous()
		return f.Descriptor == string(f.Class.Type) || operand || !c.Receiver && !f.Class.IsAnonymous()
	}) < 0
}

// holderOf finds the application's field that holds a chain of another's objects, from the frame that entered the loop.
func (e *examination) holderOf(c *column) []*mirror.Field {
	at := slices.IndexFunc(e.LeadIn, func(f mirror.Frame) bool { return e.owns(f.Method.Class) })
	if at < 0 || e.owns(c.links[0].from) {
		return nil
	}
	caller := e.LeadIn[at]
	for _, p := range caller.Method.Parameters() {
		if v, err := e.Stack.Value(caller, p); err == nil && hasFields(v) {
			way, _ := e.pathBetween(v, c.at(c.calls-1).Value, e.mayLeadOn)
			if fields := slices.DeleteFunc(fieldsOf(way), func(f *mirror.Field) bool { return !e.owns(f.Class) }); len(fields) > 0 {
				return fields
			}
		}
	}
	return nil
}

// stackFor returns the option that gives room for so many steps, where the loop's frames hold the given number.
// It allows twice the size of interpreted frames, as compiled ones can be larger. It is empty beyond the largest stack.
func (e *examination) stackFor(calls, held int) string {
	const fixedWords, wordSize, megabyte, mostMegabytes = 14, 8, 1 << 20, 1024
	sizes, total := map[*mirror.Method]int{}, 0
	for _, f := range e.Frames {
		if sizes[f.Method] == 0 {
			sizes[f.Method] = wordSize * (fixedWords + localsOf(f.Method.Graph()))
		}
		total += sizes[f.Method]
	}
	needed := 2 * float64(total) * float64(len(e.Frames)+e.Missing) / float64(len(e.Frames)) * float64(calls) / float64(held)
	megabytes := 1 << bits.Len(uint(needed/megabyte)+1)
	if megabytes > mostMegabytes {
		return ""
	}
	return fmt.Sprintf("-Xss%dm", megabytes)
}

func localsOf(graph *flow.Graph) int {
	if graph == nil {
		return 0
	}
	locals := len(graph.Parameters)
	for _, n := range graph.Nodes {
		if n.IsLoad() || n.IsStore() {
			locals = max(locals, n.Index+1)
		}
	}
	return locals
}
