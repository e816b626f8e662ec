package values

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/internal/jdwp"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

const (
	mostLinks    = 4    // that are traced between the objects of a column
	shortRing    = 10   // links, up to which all of a ring's are traced
	mostSearched = 1500 // objects, in the search for one path
)

// A path leads from one object to another.
type path struct {
	from  *mirror.Class
	edges []mirror.Edge
}

// forwardFields lead from the platform's collections and holders to what they hold, and never back.
var forwardFields = strings.Fields(`elementData a array elements queue e0 e1 element k v k0 v0 table key value val vals
	next item first head root left right map m c list q this$0`)

// isPlumbing reports whether a field is the inside of a collection.
func isPlumbing(f *mirror.Field) bool {
	collections := []string{"java.util.", "com.google.common.collect.", "scala.collection.", "kotlin.collections."}
	return slices.Contains(forwardFields, f.Name) &&
		slices.ContainsFunc(collections, func(p string) bool { return strings.HasPrefix(f.Class.Name, p) })
}

// leadsOn reports whether the loop can get its next object through a field.
func (e *examination) leadsOn(f *mirror.Field) bool {
	return !f.IsPrimitive() && (isPlumbing(f) || e.code.feedsFrom(f) || e.code.reflective && e.owns(f.Class))
}

// mayLeadOn is for code that is too indirect to tell. A path through such fields proves nothing.
func (e *examination) mayLeadOn(f *mirror.Field) bool {
	return e.leadsOn(f) || !f.IsPrimitive() && (e.owns(f.Class) || f.Class.IsLambda())
}

// pathBetween finds a shortest path of at least one edge.
func (e *examination) pathBetween(from, to jdwp.Value, through func(*mirror.Field) bool) (path, bool) {
	type step struct {
		mirror.Edge
		previous int
	}
	steps, seen := []step{{Edge: mirror.Edge{To: from}}}, map[jdwp.Value]bool{from: true}
	for i := 0; i < len(steps) && i < mostSearched && to.Object() != 0; i++ {
		for _, edge := range e.Heap.Edges(steps[i].To, through) {
			if edge.To == to {
				edges := []mirror.Edge{edge}
				for at := i; at > 0; at = steps[at].previous {
					edges = append(edges, steps[at].Edge)
				}
				slices.Reverse(edges)
				return path{e.Heap.ClassOf(from), edges}, true
			}
			if hasFields(edge.To) && !seen[edge.To] {
				steps, seen[edge.To] = append(steps, step{edge, i}), true
			}
		}
	}
	return path{}, false
}

func hasFields(v jdwp.Value) bool {
	return v.Object() != 0 && v.Tag != jdwp.String && v.Tag != jdwp.ClassObject
}

// linksOf returns the paths from each of a few calls' objects to the next one's. It returns none where one is missing,
// or where they meet, as in a table that holds every object.
func (e *examination) linksOf(c *column, through func(*mirror.Field) bool) []path {
	var links []path
	passed := map[jdwp.Value]bool{}
	n := mostLinks
	if c.period > 0 && c.period <= shortRing {
		n = c.period
	}
	for call := n; call > 0; call-- {
		if c.at(call).equal(c.at(call - 1)) {
			continue
		}
		link, found := e.pathBetween(c.at(call).Value, c.at(call-1).Value, through)
		if !found {
			return nil
		}
		for _, edge := range link.edges[:len(link.edges)-1] {
			if passed[edge.To] && !throughCallback(link) {
				return nil
			}
			passed[edge.To] = true
		}
		links = append(links, link)
	}
	return links
}

// named reports whether an edge is worth naming: it is no inner part of a collection.
func (p path) named(i int) bool {
	f := p.edges[i].Field
	return f != nil && (!isPlumbing(f) || len(p.edges) == 1)
}

// String gives the steps without the end, as in "Order.customer -> Customer.orders[0]".
func (p path) String() string {
	var steps []string
	for i, edge := range p.edges {
		if p.named(i) {
			steps = append(steps, edge.Field.String())
			continue
		}
		if i == 0 {
			steps = append(steps, p.from.SimpleName())
		}
		if i == len(p.edges)-1 || p.named(i+1) {
			steps[len(steps)-1] += subscript(edge)
		}
	}
	return strings.Join(steps, " -> ")
}

// subscript has a number only where the edge that ends a collection is a place in a list or an array.
func subscript(last mirror.Edge) string {
	if last.Field == nil {
		return fmt.Sprintf("[%d]", last.Index)
	}
	return "[*]"
}

// fieldsOf returns the fields that a programmer would know.
func fieldsOf(paths ...path) []*mirror.Field {
	var fields []*mirror.Field
	for _, p := range paths {
		for i, edge := range p.edges {
			if p.named(i) && !edge.Field.Class.IsLambda() {
				fields = append(fields, edge.Field)
			}
		}
	}
	return fields
}

// route joins the links, and says each only once where they are alike.
func route(links []path) string {
	var steps []string
	for _, link := range links {
		steps = append(steps, link.String())
	}
	return strings.Join(slices.Compact(steps), " -> ")
}

// throughCallback reports whether a path passes a listener or a function. Those point back as a matter of course.
func throughCallback(paths ...path) bool {
	return slices.ContainsFunc(paths, func(p path) bool {
		return slices.ContainsFunc(p.edges, func(edge mirror.Edge) bool {
			return edge.Field != nil && (edge.Field.Class.IsAnonymous() && !jdk(edge.Field.Class.Name) || namesCallback(edge.Field.Name))
		})
	})
}

func namesCallback(name string) bool {
	words := []string{"listener", "observer", "subscriber", "callback", "watcher"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(name), word) })
}

func throughCollection(p path) bool {
	return slices.ContainsFunc(p.edges, func(edge mirror.Edge) bool { return edge.Field == nil || isPlumbing(edge.Field) })
}
