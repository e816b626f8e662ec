package bytecode

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
	"github.com/whyloop/whyloop/internal/prose"
)

// mostLinks is as many as a walk over data takes. More are a framework's own wiring, and would hide the data.
const mostLinks = 4

// links returns the fields and getters that lead from a parameter to its value in the next turn, in that order.
func (p *pass) links() []*term {
	var links []*term
	for i, next := range p.next {
		p.collectLinks(next, i, 0, &links)
	}
	return links
}

func (p *pass) collectLinks(t *term, index, depth int, links *[]*term) {
	if !t.mentions(index) {
		return
	}
	if t.kind == call {
		if result := p.returnedBy(t, depth+1); result != nil && result.mentions(index) {
			p.collectLinks(result, index, depth+1, links)
			return
		}
	}
	add := func(link *term) {
		if !slices.ContainsFunc(*links, func(other *term) bool { return other.member == link.member && other.index == link.index }) {
			*links = append(*links, link)
		}
	}
	args := t.args
	looksUp := t.kind == element || t.kind == call && t.op != classfile.Invokestatic && !isValueClass(t.member.Class)
	if looksUp && args[0].mentions(index) {
		args = args[:1] // the key of a part of the parameter is no link
	}
	for _, arg := range args {
		p.collectLinks(arg, index, depth, links)
	}
	switch {
	case t.kind == field && !t.access.Has(classfile.Synthetic):
		add(t)
	case looksUp && !args[0].mentions(index) && (args[0].kind == field || args[0].kind == parameter):
		add(args[0]) // a table in which the parameter is looked up
	case looksUp && t.kind == call && isLink(t.member):
		add(t)
	}
}

// isLink reports whether a method whose code is not known leads from one object to another.
func isLink(m classfile.Member) bool {
	_, result := classfile.Signature(m.Descriptor)
	plumbing := isQuery(m) || isPure(m) || words("java.lang.String java.util. scala.collection.").starts(m.Class)
	return typeLinks.has(m.Name) || !plumbing && !holdsNoObjects(result)
}

func (t *turn) walk(p *pass) []detect.Fact {
	links := p.links()
	if len(links) == 0 || len(links) > mostLinks {
		return nil
	}
	var names []string
	for _, link := range links {
		names = append(names, linkName(link))
	}
	values := []string{"links", prose.List(names, "and", mostLinks)}
	closing, walkers := links, p.walkers(links)
	if m := p.start.code.Method; objectMethods.has(m.Name + m.Descriptor) {
		closing, walkers = p.backReference(links)
	}
	if len(closing) == 1 {
		values = append(values, "field", linkName(closing[0]))
	}
	// Whether a library or its caller is at fault, the links do not say.
	walkers = where(walkers, func(s *site) bool { return s.frame.App })
	about := func(kind string) detect.Fact {
		return fact(kind, walkers, values...)
	}
	reflects := func(link *term) bool {
		return link.kind == call && isJDK(link.member.Class) && typeLinks.has(link.member.Name)
	}
	switch {
	case !slices.ContainsFunc(p.steps, func(st *step) bool { return st.frame.App }):
		return []detect.Fact{about("follows")} // what a known library is doing, its frames say better
	case slices.ContainsFunc(links, reflects) && slices.ContainsFunc(p.next, asksForClass):
		return nil // it walks objects, and takes their types only to find their fields
	case slices.ContainsFunc(links, reflects):
		return []detect.Fact{about("follows-types")}
	case t.forwards(p) && all(links, p.isFixedAtBirth):
		return []detect.Fact{about("forwards-to-older")}
	case t.forwards(p):
		return []detect.Fact{about("forwards")}
	case all(links, p.isFixedAtBirth):
		return []detect.Fact{about("follows-older")}
	case p.marksVisits():
		return []detect.Fact{about("follows-with-marks")}
	}
	return []detect.Fact{about("follows")}
}

func asksForClass(t *term) bool {
	return t.find(func(t *term) bool { return t.kind == call && t.member.Name == "getClass" }) != nil
}

func linkName(link *term) string {
	switch link.kind {
	case field:
		return "`" + short(link.member.Class, link.member.Name) + "`"
	case call:
		return "`" + short(link.member.Class, link.member.Name) + "()`"
	}
	return "`" + link.String() + "`"
}

// backReference picks the link that toString, hashCode or equals should leave out, with the frame that takes it.
// Where an owner has a collection of parts, that is a part's link to its owner.
func (p *pass) backReference(links []*term) ([]*term, []*site) {
	single := where(links, func(link *term) bool { return link.kind == field && p.class(link.typ.Class()) != nil })
	if len(single) != 1 {
		return links, nil
	}
	for _, st := range p.steps {
		if st.frame.Class == single[0].member.Class {
			return single, []*site{st.site}
		}
	}
	return single, nil
}

// walkers ranks the frames: first those that look the next item up in a map, where any item can be named, and then
// those that take another link. A lambda's place is taken by the method around it.
func (p *pass) walkers(links []*term) []*site {
	maps := where(links, func(link *term) bool { return strings.HasSuffix(link.typ.Class(), "Map") })
	var lookingUp, taking, others []*site
	last := p.start
	for _, st := range where(p.steps, func(st *step) bool { return st.isWritten() }) {
		if !isLambda(st.frame.Method) {
			last = st.site
		}
		switch {
		case st.takes(maps):
			lookingUp = append(lookingUp, last)
		case st.takes(links):
			taking = append(taking, last)
		default:
			others = append(others, last)
		}
	}
	return slices.Concat(lookingUp, taking, others, []*site{p.start})
}

func (s *site) takes(links []*term) bool {
	return slices.ContainsFunc(s.code.Nodes, func(n *flow.Node) bool {
		reads := n.Kind == flow.GetField || n.Kind == flow.Call
		return reads && slices.ContainsFunc(links, func(link *term) bool { return link.member.Name == n.Member.Name })
	})
}

// forwards reports whether every frame hands the same call on to an object that it wraps, whatever the data.
func (t *turn) forwards(p *pass) bool {
	m := p.start.code.Method
	if m.Access.Has(classfile.Static) || objectMethods.has(m.Name+m.Descriptor) || len(p.exits()) > 0 {
		return false
	}
	wrapped := p.next[0]
	return wrapped.kind == field && !wrapped.has(element) && !wrapped.has(either) && all(t.sites, func(s *site) bool { return s.frame.Method == m.Name })
}

// isFixedAtBirth reports whether a link is a final field that holds a constructor's argument. Such a field can only
// point at an older object, so these alone make no cycle.
func (p *pass) isFixedAtBirth(link *term) bool {
	if link.kind != field || !link.access.Has(classfile.Final) || p.class(link.typ.Class()) == nil {
		return false
	}
	stores := p.storesTo(link.member)
	return len(stores) > 0 && p.passesOnlyFields() && all(stores, func(st store) bool {
		return st.node.Args[len(st.node.Args)-1].Kind == flow.Parameter
	})
}

// passesOnlyFields reports whether no array, collection or call lies between the links.
func (p *pass) passesOnlyFields() bool {
	return all(p.next, func(t *term) bool { return !t.has(field) || !t.has(element) && !t.has(call) || t.kind == operation })
}

// marksVisits reports whether the turn tests a set or a flag that it fills before going on, as a search of a graph does.
func (p *pass) marksVisits() bool {
	isMark := func(t *term) bool {
		inSet := t.kind == call && len(t.args) == 2 && words("add contains containsKey").has(t.member.Name) && p.before.contents[holderOf(t.args[0])]
		flag := t.kind == field && t.typ == "Z" && p.before.fields[t.member] != nil
		return inSet || flag || t.kind == element && t.args[0].typ == "[Z" && p.before.contents[holderOf(t.args[0])]
	}
	return slices.ContainsFunc(p.tests, func(t test) bool { return t.relation != "" && isMark(t.left) })
}
