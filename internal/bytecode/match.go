package bytecode

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
	"github.com/whyloop/whyloop/internal/classpath"
)

// A mismatch is a class that cannot be the one that ran.
type mismatch struct {
	class  classpath.Class
	how    string
	caller detect.Frame
	callee *detect.Frame // set where the method nowhere makes the call that the trace shows at its start
}

func (m mismatch) note() string {
	return fmt.Sprintf("%s in %s does not match the trace (%s). It is another version, or code was woven into it, so nothing is drawn from it.",
		simpleName(m.class.Name), m.class.Location.Name, m.how)
}

func (m mismatch) facts() []detect.Fact {
	if m.callee == nil {
		return nil
	}
	caller, callee := &site{frame: m.caller}, &site{frame: *m.callee}
	return []detect.Fact{fact("no-such-call", []*site{callee}, "frame", caller.name(), "callee", callee.name())}
}

// choose picks, for each class of the loop, the first copy that matches the trace. It says why others have no such copy.
func (p *program) choose(f *detect.Finding, turn []detect.Frame) []*mismatch {
	var mismatches []*mismatch
	for _, frame := range f.Loop.Frames {
		if _, tried := p.classes[frame.Class]; tried || isJDK(frame.Class) || len(p.classes) == maxClasses {
			continue
		}
		p.classes[frame.Class] = classpath.Class{}
		if m := p.chooseCopy(frame, f, turn); m != nil {
			mismatches = appendNew(mismatches, m)
		}
	}
	return mismatches
}

func (p *program) chooseCopy(frame detect.Frame, f *detect.Finding, turn []detect.Frame) (first *mismatch) {
	for class := range p.copies(frame) {
		m := p.checkJar(class.Location, f, turn)
		if m == nil {
			m = p.check(class, f, turn)
		}
		if m == nil {
			p.chosen[class.Name], p.classes[class.Name] = class, class
			p.locations = appendNew(p.locations, class.Location)
			return nil
		}
		if !class.Location.Guessed { // a wrong guess says nothing of the user's classes
			first = cmp.Or(first, m)
		}
	}
	return first
}

// copies yields those on the path. Only where it has none does it turn to the caches, first to the jars that have matched so far.
func (p *program) copies(frame detect.Frame) iter.Seq[classpath.Class] {
	return func(yield func(classpath.Class) bool) {
		found := false
		for class := range p.path.Find(frame.Class) {
			found = true
			if !yield(class) {
				return
			}
		}
		if found {
			return
		}
		for _, location := range p.locations {
			for class := range location.Find(frame.Class) {
				if !yield(class) {
					return
				}
			}
		}
		p.path.Cached(frame.Class, frame.Jar)(yield)
	}
}

// checkJar compares a jar with every frame that it has a class for. A jar is released as a whole,
// so one class of another version rules out the rest. Code is woven into single classes, which rule out nothing.
func (p *program) checkJar(jar *classpath.Location, f *detect.Finding, turn []detect.Frame) *mismatch {
	if m, checked := p.stale[jar]; checked || jar.IsDir() {
		return m
	}
	var names []string
	for _, frame := range where(framesOf(f), isNotJDK) {
		names = appendNew(names, frame.Class)
	}
	for _, name := range names[:min(len(names), maxClasses)] {
		var copies []*mismatch // a multi-release jar may hold several
		for class := range jar.Find(name) {
			copies = append(copies, p.check(class, f, turn))
		}
		if len(copies) > 0 && all(copies, func(m *mismatch) bool { return m != nil && m.callee == nil }) {
			p.stale[jar] = copies[0]
			return copies[0]
		}
	}
	p.stale[jar] = nil
	return nil
}

// framesOf lists the frames of the loop, and then those around it.
func framesOf(f *detect.Finding) []detect.Frame {
	frames := slices.Clone(f.Loop.Frames)
	if f.Stack != nil {
		for _, step := range slices.Concat(f.Stack.Tip, f.Stack.LeadIn) {
			if step.Frame != nil {
				frames = append(frames, *step.Frame)
			}
		}
	}
	return frames
}

// check compares a class with the trace: each frame must lie in its method, and each of a turn must call the next.
func (p *program) check(class classpath.Class, f *detect.Finding, turn []detect.Frame) *mismatch {
	for i, frame := range framesOf(f) {
		if frame.Class != class.Name || len(methodsOf(class.Class, frame)) > 0 {
			continue
		}
		if len(methodsOf(class.Class, detect.Frame{Method: frame.Method})) > 0 {
			return &mismatch{class: class, how: fmt.Sprintf("line %d is not in %s", *frame.Line, frame.Method)}
		}
		if i < len(f.Loop.Frames) { // elsewhere, a method that an agent added does no harm
			return &mismatch{class: class, how: "it has no method " + frame.Method}
		}
	}
	if f.Loop.Period == nil || f.Loop.Weak {
		return nil // it is not known which line calls what
	}
	for i, frame := range turn {
		callee := turn[(i+1)%len(turn)]
		if frame.Class != class.Name || frame.Native || isImplicit(callee) {
			continue
		}
		if m := p.checkCall(class, frame, callee); m != nil {
			return m
		}
	}
	return nil
}

func (p *program) checkCall(class classpath.Class, frame, callee detect.Frame) *mismatch {
	m := &mismatch{class: class, caller: frame, how: fmt.Sprintf("%s does not call %s", frame.Method, short(callee.Class, callee.Method))}
	if frame.Line != nil {
		m.how += fmt.Sprintf(" on line %d", *frame.Line)
	}
	for _, method := range methodsOf(class.Class, frame) {
		g := p.analyse(class, method)
		if g == nil || len(callsTo(g, frame.Line, callee)) > 0 || frame.Line == nil && p.inlinedCaller(class, g, callee) != nil {
			return nil
		}
		if (frame.Line == nil || *frame.Line == method.LineAt(0)) && !slices.ContainsFunc(g.Nodes, naming(callee)) {
			m.callee = &callee
		}
	}
	return m
}

// inlinedCaller finds the method through which g reaches a callee. A crash log leaves out frames that were inlined.
func (p *program) inlinedCaller(class classpath.Class, g *flow.Graph, callee detect.Frame) *classfile.Method {
	for _, n := range g.Nodes {
		owner := class
		if n.Kind == flow.Call && n.Member.Class != class.Name {
			owner = p.find(n.Member.Class)
		}
		if n.Kind != flow.Call || owner.Class == nil || owner.Method(n.Member.Name, n.Member.Descriptor) == nil {
			continue
		}
		inner := p.analyse(owner, owner.Method(n.Member.Name, n.Member.Descriptor))
		if inner != nil && slices.ContainsFunc(inner.Nodes, naming(callee)) {
			return inner.Method
		}
	}
	return nil
}

// methodsOf returns the methods that a frame can lie in. Without lines, those are all of its name.
func methodsOf(class *classfile.Class, frame detect.Frame) []*classfile.Method {
	return where(class.Methods, func(m *classfile.Method) bool {
		return m.Name == frame.Method && (frame.Line == nil || len(m.Lines) == 0 || m.HasLine(*frame.Line))
	})
}

// callsTo returns the instructions that can lead to a callee, on a line if one is given.
// Where none names it, that is any call that runs a method of another name.
func callsTo(g *flow.Graph, line *int, callee detect.Frame) []*flow.Node {
	nodes := where(g.Nodes, func(n *flow.Node) bool {
		return (n.Kind == flow.Call || n.Kind == flow.Dynamic) && (line == nil || len(g.Method.Lines) == 0 || g.Method.LineAt(n.PC) == *line)
	})
	if named := where(nodes, naming(callee)); len(named) > 0 {
		callsSuper := func(n *flow.Node) bool { return n.Op == classfile.Invokespecial && n.Member.Class != g.Method.Class }
		return narrowed(named, func(n *flow.Node) bool { return callee.Class != g.Method.Class || !callsSuper(n) })
	}
	return where(nodes, func(n *flow.Node) bool {
		if n.Kind == flow.Call {
			return hidesCallee(n.Op, n.Member.Class)
		}
		_, makesLambda := n.Lambda()
		concatenates := strings.HasPrefix(n.Site.Name, "makeConcat")
		return !makesLambda && (!concatenates || isJDK(callee.Class) || callee.Method == "toString")
	})
}

func naming(callee detect.Frame) func(*flow.Node) bool {
	return func(n *flow.Node) bool {
		exact := n.Member.Name == "<init>" || isValueClass(n.Member.Class)
		return n.Kind == flow.Call && n.Member.Name == callee.Method && (!exact || simpleName(n.Member.Class) == simpleName(callee.Class))
	}
}
