package values

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
	"github.com/whyloop/whyloop/internal/jdwp"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

// state is what a turn changes outside its frames. A field shows only its present value, so this comes from the code.
type state struct {
	written  map[member]bool // before the next turn begins
	changing bool            // an exit tests a number that the turn changes, or a source that it takes from
	marks    bool            // an exit tests what the turn has marked, as with a visited set
	progress string          // how the turn moves toward an exit, where that is plain
}

// A table is a map, list or array in which every turn looks something up.
type table struct {
	field *mirror.Field // nil for a parameter
	value jdwp.Value
}

var (
	takers = strings.Fields(`read readLine poll pollFirst pollLast pop take remove removeFirst removeLast next nextLine nextInt
		nextToken nextElement incrementAndGet decrementAndGet getAndIncrement getAndDecrement`)
	askers  = strings.Fields("hasNext hasNextLine hasMoreTokens hasMoreElements hasRemaining isEmpty empty size peek ready available")
	putters = strings.Fields("add addAll addFirst addLast offer push put putIfAbsent set")
)

func calls(n *flow.Node, names []string) bool {
	return n.HasReceiver() && slices.Contains(names, n.Member.Name)
}

// holder names the field or parameter from which an instruction has its array or receiver. What a turn makes anew has none.
func holder(n *flow.Node) any {
	if len(n.Args) == 0 {
		return nil
	}
	switch from := n.Args[0].Origins()[0]; from.Kind {
	case flow.GetField:
		return memberOf(from)
	case flow.Parameter:
		return from
	case flow.GetElement:
		return holder(from)
	}
	return nil
}

// effects returns what the application's code does in a turn before the next begins, and what its exits depend on.
func (c *code) effects() (done, tested []use) {
	seen := map[*mirror.Method]bool{}
	var add func(m *mirror.Method, nodes []*flow.Node, depth int)
	add = func(m *mirror.Method, nodes []*flow.Node, depth int) {
		for _, n := range nodes {
			done = append(done, use{n, m})
			if callee := c.callee(m, n, depth); callee != nil && !seen[callee] && callee.Name != "<init>" && len(c.sitesIn(callee)) == 0 {
				seen[callee] = true
				add(callee, callee.Graph().Nodes, depth-1)
			}
		}
	}
	for _, s := range c.ownSites() {
		add(s.method, s.before, calleeDepth)
		tested = append(tested, c.inputs(s.method, s.tests, calleeDepth)...)
	}
	return done, tested
}

func (e *examination) readState() (state, []table) {
	done, tested := e.code.effects()
	around := e.surroundings(slices.Concat(done, tested))
	s := state{written: map[member]bool{}}
	for _, u := range done {
		sameHolder := func(other use) bool { return holder(u.Node) != nil && holder(other.Node) == holder(u.Node) }
		switch {
		case u.Kind == flow.PutField && u.in.Name != "<init>":
			s.written[memberOf(u.Node)] = true
			e.weighStore(&s, u, tested, around)
		case calls(u.Node, takers) && slices.ContainsFunc(tested, sameHolder) && jdk(u.Member.Class):
			s.changing = true
			refilled := slices.ContainsFunc(done, func(other use) bool { return sameHolder(other) && calls(other.Node, putters) })
			if !refilled && slices.ContainsFunc(tested, func(t use) bool { return asksForEnd(t.Node, u.Node) }) {
				s.progress = e.taking(u, around)
			}
		case u.Kind == flow.PutElement || calls(u.Node, putters):
			s.marks = s.marks || slices.ContainsFunc(tested, func(t use) bool { return (t.Kind == flow.GetElement || t.HasReceiver()) && sameHolder(t) })
		}
	}
	return s, e.tablesIn(around)
}

// asksForEnd reports whether a test finds out that the source of a call has run dry.
func asksForEnd(test, take *flow.Node) bool {
	if test.Kind != flow.Branch {
		return calls(test, askers) && holder(test) == holder(take)
	}
	atEnd := func(n *flow.Node) bool { return n.Kind == flow.Constant && n.Constant == int64(-1) }
	gets := func(n *flow.Node) bool { return slices.Contains(n.Origins(), take) }
	return slices.ContainsFunc(test.Args, gets) && (len(test.Args) == 1 || slices.ContainsFunc(test.Args, atEnd))
}

func (e *examination) taking(take use, around []mirror.Edge) string {
	source := "a parameter"
	text := ""
	for _, edge := range around {
		if (member{edge.Field.Name, edge.Field.Descriptor}) != holder(take.Node) {
			continue
		}
		source = edge.Field.String()
		if left, ok := e.Heap.Length(edge.To); ok {
			text = fmt.Sprintf(", which still holds %s", count(left))
		}
	}
	return fmt.Sprintf("each turn calls %s() on %s%s, and an exit waits for its end", take.Member.Name, source, text)
}

// weighStore tells a counter that has moved with the turns from one that has stayed where it began.
func (e *examination) weighStore(s *state, store use, tested []use, around []mirror.Edge) {
	if !slices.ContainsFunc(tested, func(t use) bool { return t.Kind == flow.GetField && memberOf(t.Node) == memberOf(store.Node) }) {
		return
	}
	stored := store.Args[len(store.Args)-1]
	if !stored.Op.In(classfile.Iadd, classfile.Dsub) {
		s.marks = true
		return
	}
	at := slices.IndexFunc(around, func(edge mirror.Edge) bool { return edge.Field.Name == store.Member.Name && edge.To.Tag.Primitive() })
	if at < 0 {
		s.changing = true
		return
	}
	now, falls := around[at].To.Number(), stored.Op >= classfile.Isub
	if falls && now > 0 || !falls && math.Abs(now) >= float64(e.Turns)/4 {
		s.changing = true
		s.progress = fmt.Sprintf("%s is %s after %s turns; each turn moves it, and an exit tests it", around[at].Field, number(now), count(e.Turns))
	}
}

// surroundings returns the fields that the turn reads and that belong to the same objects in every turn.
func (e *examination) surroundings(uses []use) []mirror.Edge {
	read := map[member]bool{}
	var statics []mirror.Edge
	for _, u := range uses {
		if u.Kind != flow.GetField || read[memberOf(u.Node)] {
			continue
		}
		read[memberOf(u.Node)] = true
		if u.Op != classfile.Getstatic || jdk(u.Member.Class) {
			continue
		}
		if class := u.in.Class.Named(u.Member.Class); class != nil {
			if v, ok := e.Heap.Static(class.Field(u.Member.Name)); ok {
				statics = append(statics, mirror.Edge{Field: class.Field(u.Member.Name), To: v})
			}
		}
	}
	inner, innerOwners := e.reachable(0, statics, read)
	_, outerOwners := e.reachable(1, statics, read)
	shared := statics
	for i, edge := range inner {
		if slices.Contains(outerOwners, innerOwners[i]) {
			shared = append(shared, edge)
		}
	}
	return shared
}

// reachable returns the read fields within a few steps of one call's objects, each with the object that has it.
func (e *examination) reachable(call int, statics []mirror.Edge, read map[member]bool) (edges []mirror.Edge, owners []jdwp.Value) {
	const mostObjects = 48
	var objects, held []jdwp.Value
	add := func(v jdwp.Value) {
		if v.Tag == jdwp.Object && v.Object() != 0 && len(objects) < mostObjects && !slices.Contains(objects, v) && !slices.Contains(held, v) {
			objects = append(objects, v)
		}
	}
	for _, c := range e.columns {
		if !c.at(0).equal(c.at(1)) {
			held = append(held, c.at(1-call).Value) // the next turn's object is not this turn's surroundings
		}
	}
	for _, c := range e.columns {
		add(c.at(call).Value)
	}
	for _, static := range statics {
		add(static.To)
	}
	for i := 0; i < len(objects); i++ {
		for _, edge := range e.Heap.Edges(objects[i], func(f *mirror.Field) bool { return read[member{f.Name, f.Descriptor}] && !jdk(f.Class.Name) }) {
			edges, owners = append(edges, edge), append(owners, objects[i])
			add(edge.To)
		}
	}
	return edges, owners
}

func (e *examination) tablesIn(around []mirror.Edge) []table {
	var tables []table
	add := func(t table) {
		if t.value.Object() != 0 && !slices.Contains(tables, t) {
			tables = append(tables, t)
		}
	}
	for _, n := range e.code.lookups {
		if n.Args[1].Kind == flow.Constant || n.Kind == flow.Call && !jdk(n.Member.Class) {
			continue
		}
		for _, edge := range around {
			if holder(n) == (member{edge.Field.Name, edge.Field.Descriptor}) {
				add(table{edge.Field, edge.To})
			}
		}
		for _, c := range e.columns {
			if holder(n) == c.Node && c.at(0).equal(c.at(1)) {
				add(table{value: c.at(0).Value})
			}
		}
	}
	return tables
}

// tablesFor leaves out the arrays whose elements cannot be the column's next value.
func (e *examination) tablesFor(c *column) []table {
	return slices.DeleteFunc(slices.Clone(e.tables), func(t table) bool {
		class := e.Heap.ClassOf(t.value)
		if class == nil {
			return true
		}
		element := strings.TrimLeft(string(class.Type), "[")
		return len(element) == 1 && jdwp.Tag(element[0]) != c.at(0).Tag
	})
}

func tableFields(tables []table) []*mirror.Field {
	var fields []*mirror.Field
	for _, t := range tables {
		if t.field != nil {
			fields = append(fields, t.field)
		}
	}
	return fields
}
