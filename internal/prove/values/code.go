package values

import (
	"slices"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

const (
	siteWindow    = 1024 // frames in which call sites are looked for
	innermostTurn = 64
	mostSites     = 96
	calleeDepth   = 3
	mostCallees   = 200
)

// code is what the bytecode says of a loop.
type code struct {
	sites      []*site
	complete   bool            // every call of the loop was analysed
	feeds      map[member]bool // the fields and methods from which the operands of the loop's calls come
	whole      map[string]bool // classes whose generated toString, hashCode or equals reads every field
	reflective bool            // any field may feed a call
	lookups    []*flow.Node    // in a table, from which an operand comes
	makes      bool            // an operand comes from a new object
	callees    map[classfile.Member]*mirror.Method
}

// A member is a field or method without its class, as code names it by whichever subclass it holds.
type member struct{ name, descriptor string }

func memberOf(n *flow.Node) member { return member{n.Member.Name, n.Member.Descriptor} }

// A site is a call that the loop goes through.
type site struct {
	method *mirror.Method
	own    bool // in the application's code
	call   *flow.Node
	before []*flow.Node
	guards []flow.Guard
	tests  []*flow.Node // the guards, and the other branches of their conditions
}

// A use is an instruction of a method.
type use struct {
	*flow.Node
	in *mirror.Method
}

func readCode(frames []mirror.Frame, owns func(*mirror.Class) bool) *code {
	c := &code{complete: true, feeds: map[member]bool{}, whole: map[string]bool{}, callees: map[classfile.Member]*mirror.Method{}}
	var places []mirror.Frame
	// The innermost turn may stand at a call that is on the loop's line but no part of it.
	for _, f := range frames[min(len(frames)/4, innermostTurn):min(len(frames), siteWindow)] {
		if !slices.ContainsFunc(places, f.SamePlace) {
			places = append(places, f)
		}
	}
	for i, f := range places {
		if i >= mostSites || f.Method.Graph() == nil || f.Method.Graph().At(int(f.PC)) == nil {
			c.complete = false
			continue
		}
		c.sites = append(c.sites, newSite(f, owns(f.Method.Class)))
	}
	for _, s := range c.sites {
		c.addFeeds(s)
	}
	return c
}

func newSite(f mirror.Frame, own bool) *site {
	graph := f.Method.Graph()
	s := &site{method: f.Method, own: own, call: graph.At(int(f.PC))}
	s.before, s.guards = graph.Before(s.call), graph.Guards(s.call)
	for _, guard := range s.guards {
		s.tests = append(s.tests, conditionOf(guard.Node, graph)...)
	}
	return s
}

// conditionOf returns a branch and those before it in the same expression. Of `if (a && b) return`, only b is a guard.
func conditionOf(branch *flow.Node, graph *flow.Graph) []*flow.Node {
	branches := []*flow.Node{branch}
	for _, n := range slices.Backward(graph.Nodes[:slices.Index(graph.Nodes, branch)]) {
		void := n.Kind == flow.Call && n.Member.Descriptor[len(n.Member.Descriptor)-1] == 'V'
		if void || n.IsStore() || !n.FallsThrough() || n.Op == classfile.Pop || n.Kind == flow.PutField || n.Kind == flow.PutElement {
			break
		}
		if n.Kind == flow.Branch {
			branches = append(branches, n)
		}
	}
	return branches
}

// addFeeds also takes the method's other calls of the loop, such as that on a tree's right branch.
func (c *code) addFeeds(s *site) {
	operands := slices.Clone(s.call.Args)
	for _, n := range s.method.Graph().Nodes {
		again := func(other *site) bool { return other.own && memberOf(other.call) == memberOf(n) }
		if s.own && n.Kind == flow.Call && slices.ContainsFunc(c.sites, again) {
			operands = append(operands, n.Args...)
		}
	}
	if s.call.Kind == flow.Dynamic && slices.Contains([]string{"toString", "hashCode", "equals"}, s.call.Site.Name) {
		c.whole[s.method.Class.Name] = true
	}
	for _, u := range c.inputs(s.method, operands, calleeDepth) {
		if u.Kind == flow.GetField || u.Kind == flow.Call {
			c.feeds[memberOf(u.Node)] = true
		}
		if s.own && isLookup(u.Node) {
			c.lookups = append(c.lookups, u.Node)
		}
		c.makes = c.makes || s.own && u.Op == classfile.New
		c.reflective = c.reflective || u.Kind == flow.Call && !jdk(s.method.Class.Name) && readsAnyField(u.Member)
	}
}

func readsAnyField(call classfile.Member) bool {
	switch call.Class {
	case "java.lang.reflect.Field":
		return call.Name == "get"
	case "java.lang.reflect.Method":
		return call.Name == "invoke"
	}
	return call.Class == "java.lang.invoke.MethodHandle" || call.Class == "sun.misc.Unsafe"
}

// inputs returns the given nodes and all that their values come from, also inside callees down to the given depth.
func (c *code) inputs(m *mirror.Method, from []*flow.Node, depth int) []use {
	var found []use
	seen := map[*flow.Node]bool{}
	var visit func(m *mirror.Method, n *flow.Node, depth int)
	visit = func(m *mirror.Method, n *flow.Node, depth int) {
		if seen[n] {
			return
		}
		seen[n], found = true, append(found, use{n, m})
		for _, arg := range slices.Concat(n.Args, contents(m, n)) {
			visit(m, arg, depth)
		}
		if callee := c.callee(m, n, depth); callee != nil {
			for _, inner := range callee.Graph().Nodes {
				if inner.Kind == flow.Return || inner.Kind == flow.Branch {
					visit(callee, inner, depth-1)
				}
			}
		}
	}
	for _, n := range from {
		visit(m, n, depth)
	}
	return found
}

// contents returns what a method puts into an object or array that it makes.
func contents(m *mirror.Method, made *flow.Node) []*flow.Node {
	if made.Kind != flow.New {
		return nil
	}
	var put []*flow.Node
	for _, n := range m.Graph().Nodes {
		if (n.HasReceiver() || n.Kind == flow.PutElement || n.Op == classfile.Putfield) && n.Args[0] == made {
			put = append(put, n.Args[1:]...)
		}
	}
	return put
}

// callee returns the method that a call names, if that has code and is not the platform's.
func (c *code) callee(caller *mirror.Method, n *flow.Node, depth int) *mirror.Method {
	if n.Kind != flow.Call || depth <= 0 || jdk(n.Member.Class) {
		return nil
	}
	m, known := c.callees[n.Member]
	if !known && len(c.callees) < mostCallees {
		if class := caller.Class.Named(n.Member.Class); class != nil {
			m = class.Method(n.Member.Name, n.Member.Descriptor)
		}
		if m != nil && m.Graph() == nil {
			m = nil
		}
		c.callees[n.Member] = m
	}
	return m
}

// feedsFrom reports whether the field's value can become an operand of the loop's calls, directly or through a getter.
func (c *code) feedsFrom(f *mirror.Field) bool {
	if c.feeds[member{f.Name, f.Descriptor}] || c.whole[f.Class.Name] {
		return true
	}
	reads := func(n *flow.Node) bool { return n.Kind == flow.GetField && n.Member.Name == f.Name }
	return !jdk(f.Class.Name) && slices.ContainsFunc(f.Class.Methods(), func(m *mirror.Method) bool {
		return c.feeds[member{m.Name, m.Descriptor}] && m.Graph() != nil && slices.ContainsFunc(m.Graph().Nodes, reads)
	})
}

func (c *code) sitesIn(m *mirror.Method) []*site {
	return slices.DeleteFunc(slices.Clone(c.sites), func(s *site) bool { return s.method != m })
}

// ownSites returns the application's sites.
func (c *code) ownSites() []*site {
	return slices.DeleteFunc(slices.Clone(c.sites), func(s *site) bool { return !s.own })
}

// dependsOn reports whether a value of the method comes from another.
func (c *code) dependsOn(m *mirror.Method, values []*flow.Node, source *flow.Node) bool {
	return slices.ContainsFunc(c.inputs(m, values, 0), func(u use) bool { return u.Node == source })
}

// steers reports whether an exit of the method depends on a parameter.
func (c *code) steers(m *mirror.Method, parameter *flow.Node) bool {
	return slices.ContainsFunc(c.sitesIn(m), func(s *site) bool { return c.dependsOn(m, s.tests, parameter) })
}

// indexes reports whether the method looks something up by a parameter before it goes on.
func (c *code) indexes(m *mirror.Method, parameter *flow.Node) bool {
	return slices.ContainsFunc(c.sitesIn(m), func(s *site) bool {
		return slices.ContainsFunc(s.before, func(n *flow.Node) bool {
			return (isLookup(n) || n.Member.Name == "charAt" && len(n.Args) > 1) && n.Args[1] == parameter
		})
	})
}

// isLookup reports whether n takes the value for Args[1] out of the array, list or map Args[0].
func isLookup(n *flow.Node) bool {
	lookups := []string{"get", "getOrDefault", "getProperty", "apply"}
	return n.Kind == flow.GetElement || n.HasReceiver() && len(n.Args) > 1 && slices.Contains(lookups, n.Member.Name)
}

// passesOn reports whether the loop's calls get only what their methods were given, so that no data decides on them.
func (c *code) passesOn() bool {
	loads := func(u use) bool { return u.Kind == flow.GetField || u.Kind == flow.GetElement || u.Kind == flow.Call }
	return c.complete && !slices.ContainsFunc(c.sites, func(s *site) bool {
		return s.call.Kind != flow.Call || slices.ContainsFunc(c.inputs(s.method, s.call.Args, 0), loads)
	})
}
