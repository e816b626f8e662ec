package bytecode

import (
	"iter"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
	"github.com/whyloop/whyloop/internal/classpath"
)

// Bounds on the work for one finding. Past them, what is left counts as unknown.
const (
	maxClasses  = 300
	maxCodeSize = 1 << 19 // bytes of all the methods that are analysed
	maxTerms    = 200_000
	maxSupers   = 32
)

// A program holds the classes that were read for one finding.
type program struct {
	path      *classpath.Path
	chosen    map[string]classpath.Class        // the classes of the loop, in the copies that match the trace
	locations []*classpath.Location             // of those classes; their helpers are looked for there first
	stale     map[*classpath.Location]*mismatch // nil for a jar that matches
	classes   map[string]classpath.Class        // the zero Class for one that is absent or does not match
	graphs    map[*classfile.Method]*flow.Graph
	stores    map[classfile.Member][]store
	code      int
	terms     int
}

func newProgram(path *classpath.Path) *program {
	return &program{
		path: path, chosen: map[string]classpath.Class{}, stale: map[*classpath.Location]*mismatch{}, classes: map[string]classpath.Class{},
		graphs: map[*classfile.Method]*flow.Graph{}, stores: map[classfile.Member][]store{},
	}
}

// class returns nil for a class that is absent. The JDK's always are, as the one here need not be the one that ran.
func (p *program) class(name string) *classfile.Class {
	class, known := p.classes[name]
	if !known && name != "" && !isJDK(name) && len(p.classes) < maxClasses {
		class = p.find(name)
		p.classes[name] = class
	}
	return class.Class
}

func (p *program) find(name string) classpath.Class {
	for _, location := range p.locations {
		for class := range location.Find(name) {
			return class
		}
	}
	for class := range p.path.Find(name) {
		if p.stale[class.Location] == nil {
			return class
		}
	}
	return classpath.Class{}
}

// graph returns nil for a method without code, or with code that cannot be analysed.
func (p *program) graph(m *classfile.Method) *flow.Graph {
	if m == nil || m.Code == nil {
		return nil
	}
	g, known := p.graphs[m]
	if !known {
		g = p.analyse(p.classes[m.Class], m)
	}
	return g
}

func (p *program) analyse(class classpath.Class, m *classfile.Method) *flow.Graph {
	if g, known := p.graphs[m]; known || m.Code == nil || class.Class == nil || p.code > maxCodeSize {
		return g
	}
	g, err := flow.Analyse(m, class.Pool)
	if err != nil {
		p.path.Warn(class.File, err)
		p.code += maxCodeSize / 4 // it may have taken all the work that one method is allowed
	}
	p.graphs[m], p.code = g, p.code+len(m.Code)
	return g
}

// supers yields a class's name, and then those of its superclasses and interfaces, as far as they can be read.
func (p *program) supers(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		names := []string{name}
		for i := 0; i < min(len(names), maxSupers) && yield(names[i]); i++ {
			if class := p.class(names[i]); class != nil {
				names = slices.Insert(names, i+1, class.Super)
				names = append(names, class.Interfaces...)
			}
		}
	}
}

// method resolves a reference as the JVM does. A subclass may still override what it returns.
func (p *program) method(ref classfile.Member) *classfile.Method {
	for name := range p.supers(ref.Class) {
		if class := p.class(name); class != nil && class.Method(ref.Name, ref.Descriptor) != nil {
			return class.Method(ref.Name, ref.Descriptor)
		}
	}
	return nil
}

// field resolves a reference, and gives one that cannot be resolved back without flags.
func (p *program) field(ref classfile.Member) classfile.Field {
	for name := range p.supers(ref.Class) {
		if class := p.class(name); class != nil && class.Field(ref.Name) != nil {
			return *class.Field(ref.Name)
		}
	}
	return classfile.Field{Member: ref}
}

// A store is an instruction that sets a field.
type store struct {
	graph *flow.Graph
	node  *flow.Node
}

// storesTo returns the stores in the field's own class.
func (p *program) storesTo(field classfile.Member) []store {
	stores, known := p.stores[field]
	class := p.class(field.Class)
	if known || class == nil {
		return stores
	}
	sets := func(in classfile.Instruction) bool {
		return (in.Op == classfile.Putfield || in.Op == classfile.Putstatic) && class.Pool.Member(in.Index) == field
	}
	for _, m := range class.Methods {
		instructions, _ := classfile.Decode(m.Code) // damaged code stores nothing
		if !slices.ContainsFunc(instructions, sets) || p.graph(m) == nil {
			continue
		}
		for _, n := range p.graph(m).Nodes {
			if n.Kind == flow.PutField && n.Member == field {
				stores = append(stores, store{p.graph(m), n})
			}
		}
	}
	p.stores[field] = stores
	return stores
}

func isLambda(method string) bool {
	return strings.HasPrefix(method, "lambda$") || strings.Contains(method, "$lambda") || strings.HasPrefix(method, "$anonfun$")
}

// onlyForwards reports whether a compiler made a method to reach another. Lambdas are synthetic too, but have source.
func onlyForwards(m *classfile.Method) bool {
	return m.Access.Has(classfile.Bridge) || m.Access.Has(classfile.Synthetic) && !isLambda(m.Name)
}
