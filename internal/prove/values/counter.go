package values

import (
	"fmt"
	"math"
	"slices"

	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
	"github.com/whyloop/whyloop/internal/jdwp"
)

// farthestExit is more calls than any stack holds. An exit beyond it is as good as none.
const farthestExit = 1e8

// A line is a number that is now+step*t after t more calls.
type line struct{ now, step float64 }

// A relation is a comparison, in the order of the opcodes ifeq to ifle.
type relation int

const (
	equal relation = iota
	unequal
	less
	notLess
	greater
	notGreater
)

func (r relation) opposite() relation { return r ^ 1 }
func (r relation) String() string     { return [...]string{"==", "!=", "<", ">=", ">", "<="}[r] }

// An outlook is what will become of an exit.
type outlook int

const (
	unclear outlook = iota
	reached         // after some more calls
	passed          // stepped over, or left behind from the start
	missed          // about to be stepped over
	never           // the number moves away from it, or not at all
)

// An exit is a test that ends the loop once left compares so with right.
type exit struct {
	left, right line
	relation    relation
	throws      bool
	resolved    bool
}

// outlook also returns the calls from now to where both sides are equal.
func (x exit) outlook() (outlook, float64) {
	closing := x.left.step - x.right.step
	if !x.resolved {
		return unclear, 0
	} else if closing == 0 {
		return never, 0
	}
	calls := (x.right.now - x.left.now) / closing
	switch {
	case x.relation == unequal:
		return unclear, 0
	case x.relation == equal && calls < 0:
		return passed, calls
	case x.relation == equal && math.Abs(calls-math.Round(calls)) > 1e-9:
		return missed, calls
	case calls > farthestExit, x.relation != equal && (closing < 0) != (x.relation == less || x.relation == notGreater):
		return never, calls
	case calls < 0:
		return unclear, 0 // it holds already, so it is no exit
	}
	return reached, calls
}

// exitsOf returns the tests that depend on a column.
func (e *examination) exitsOf(c *column) []exit {
	var exits []exit
	for _, s := range e.code.sitesIn(c.method) {
		for _, test := range s.tests {
			if !e.code.dependsOn(c.method, test.Args, c.Node) {
				continue
			}
			at := slices.IndexFunc(s.guards, func(g flow.Guard) bool { return g.Node == test })
			if at < 0 {
				exits = append(exits, exit{})
				continue
			}
			exits = append(exits, e.exitAt(s, s.guards[at]))
		}
	}
	return exits
}

func (e *examination) exitAt(s *site, guard flow.Guard) exit {
	x, operands := exit{throws: guard.Throws}, guard.Args
	if !guard.Op.In(classfile.Ifeq, classfile.IfIcmple) {
		return x
	}
	x.relation = relation(guard.Op-classfile.Ifeq) % 6
	if guard.Jumps {
		x.relation = x.relation.opposite()
	}
	switch first := operands[0]; {
	case len(operands) == 1 && first.Op.In(classfile.Lcmp, classfile.Dcmpg):
		operands = first.Args
	case len(operands) == 1 && first.HasReceiver() && first.Member.Name == "isEmpty" && x.relation <= unequal:
		x.relation = x.relation.opposite()
		x.left, x.resolved = e.sizeOf(s, first.Args[0])
		return x
	}
	x.left, x.resolved = e.evaluate(s, operands[0])
	if x.resolved && len(operands) > 1 {
		x.right, x.resolved = e.evaluate(s, operands[1])
	}
	return x
}

// evaluate works out how a number of a method will go on.
func (e *examination) evaluate(s *site, n *flow.Node) (line, bool) {
	switch {
	case n.Kind == flow.Constant:
		if whole, ok := n.Constant.(int64); ok {
			return line{now: float64(whole)}, true
		}
		fraction, ok := n.Constant.(float64)
		return line{now: fraction}, ok
	case n.Kind == flow.Parameter:
		return e.lineOf(s, n, "")
	case n.Op == classfile.I2l:
		return e.evaluate(s, n.Args[0])
	case n.Op == classfile.Arraylength, len(n.Args) == 1 && calls(n, []string{"length", "size"}):
		return e.sizeOf(s, n.Args[0])
	case n.Op == classfile.Iinc || n.Op.In(classfile.Iadd, classfile.Dsub) && len(n.Args) == 2:
		a, okA := e.evaluate(s, n.Args[0])
		b, okB := e.evaluate(s, n.Args[1])
		if n.Op.In(classfile.Isub, classfile.Dsub) {
			b = line{-b.now, -b.step}
		}
		return line{a.now + b.now, a.step + b.step}, okA && okB
	}
	if v, ok := e.valueOf(s, n); ok && v.Tag.Primitive() {
		return line{now: v.Number()}, true
	}
	if len(n.Args) == 1 && (n.Kind == flow.GetField || n.HasReceiver()) {
		return e.lineOf(s, n.Args[0], n.Member.Name)
	}
	return line{}, false
}

// lineOf gives a parameter as it was passed, or the named field of one.
func (e *examination) lineOf(s *site, parameter *flow.Node, part string) (line, bool) {
	for _, c := range slices.Concat(e.columns, e.moving) {
		named := c.part == nil && part == "" || c.part != nil && c.part.Name == part
		if c.Node != parameter || !named || c.Stored || !c.constant && c.step == 0 {
			continue
		}
		now, ok := e.measure(c.at(0))
		for _, n := range s.before {
			if n.Op == classfile.Iinc && n.Args[0] == parameter {
				now -= float64(n.Value)
			}
		}
		return line{now, c.step}, ok
	}
	return line{}, false
}

func (e *examination) sizeOf(s *site, n *flow.Node) (line, bool) {
	if v, ok := e.valueOf(s, n); ok {
		size, ok := e.Heap.Length(v)
		return line{now: float64(size)}, ok && (v.Tag != jdwp.Object || !e.state.changing && !e.state.marks)
	}
	if size, ok := e.lineOf(s, n, "size"); ok {
		return size, true
	}
	return e.lineOf(s, n, "")
}

// valueOf reads what is the same in every turn: a constant column, or a field of one that the loop does not change.
func (e *examination) valueOf(s *site, n *flow.Node) (jdwp.Value, bool) {
	switch {
	case n.Kind == flow.Parameter:
		for _, c := range e.columns {
			if c.Node == n && c.constant && !c.Stored {
				return c.at(0).Value, true
			}
		}
	case n.Kind != flow.GetField || e.state.written[memberOf(n)]:
	case n.Op == classfile.Getstatic:
		if class := s.method.Class.Named(n.Member.Class); class != nil {
			return e.Heap.Static(class.Field(n.Member.Name))
		}
	default:
		if owner, ok := e.valueOf(s, n.Args[0]); ok {
			return e.Heap.Field(owner, n.Member.Name)
		}
	}
	return jdwp.Value{}, false
}

// endless reports whether a column moves evenly and can reach no exit.
func (e *examination) endless(c *column) bool {
	open := func(x exit) bool { o, _ := x.outlook(); return o == unclear || o == reached }
	return c.step != 0 && !c.indexes && !slices.ContainsFunc(e.exitsOf(c), open)
}

// onlyThrows reports whether a column's exits are all limits that give up with an exception.
func (e *examination) onlyThrows(c *column) bool {
	return !c.indexes && !slices.ContainsFunc(e.exitsOf(c), func(x exit) bool { return !x.throws })
}

// counterToExit explains a loop that counts toward an exit. Where values repeat as well, a rising count may be a mere limit.
func (e *examination) counterToExit() *Result {
	repeats := e.find(func(c *column) bool { return c.period > 0 && c.holdsObjects() }) != nil
	for _, c := range e.moving {
		if c.step == 0 || repeats && c.step > 0 && !c.indexes {
			continue
		}
		for _, x := range e.exitsOf(c) {
			if o, calls := x.outlook(); o == reached && !x.throws && (c.part == nil || x.left.step == c.step) {
				rest, held := int(math.Ceil(calls)), e.allCalls(c)
				text := fmt.Sprintf("%s; %s comes after %s more calls", e.course(c), x.describe(c), count(rest))
				if option := e.stackFor(held+rest, held); option != "" {
					text += ", which " + option + " would hold"
				}
				return observed(factProgress, text, e.keyFields(c), nil).in(c.method)
			}
		}
	}
	return nil
}

// endlessCounter explains a loop in which only numbers move, and none toward an exit.
func (e *examination) endlessCounter() *Result {
	counters := slices.DeleteFunc(slices.Clone(e.moving), func(c *column) bool { return !e.endless(c) })
	if len(counters) == 0 || e.state.changing || e.state.marks || e.movesOn() != nil || len(e.code.ownSites()) == 0 {
		return nil
	}
	c := counters[max(0, slices.IndexFunc(counters, func(c *column) bool { return c.steers }))]
	exits := e.exitsOf(c)
	for _, x := range exits {
		switch o, calls := x.outlook(); o {
		case passed:
			return e.passedExit(c, x, -calls)
		case missed:
			return observed(factNoExit, fmt.Sprintf("%s, and will step over %s", e.course(c), x.describe(c)), nil, nil).in(c.method)
		}
	}
	switch {
	case len(exits) > 0:
		return observed(factNoExit, fmt.Sprintf("%s, away from %s", e.course(c), exits[0].describe(c)), nil, nil).in(c.method)
	case e.find(func(c *column) bool { return c.changes() && c.step == 0 }) != nil:
		return nil
	}
	return observed(factNoExit, e.course(c)+", and no exit depends on it", nil, nil).in(c.method)
}

// passedExit proves it only for a whole number that moved evenly from the first call on, in a loop that was read in full.
func (e *examination) passedExit(c *column, x exit, callsAgo float64) *Result {
	text := fmt.Sprintf("%s: it stepped over %s", e.course(c), x.describe(c))
	onStack := callsAgo <= float64(c.calls-1)
	if !onStack {
		text = fmt.Sprintf("%s: it began beyond %s", e.course(c), x.describe(c))
	}
	tag := c.at(0).Tag
	exact := (tag == 'I' || tag == 'J') && math.Abs(c.at(0).Number()) < 1<<53 && e.inStep(c, c.step, c.calls-1)
	if onStack && callsAgo == math.Round(callsAgo) {
		return nil // it was equal once and the loop went on, so the test is no exit
	}
	if !exact || !e.code.complete || e.blind() {
		return observed(factNoExit, text, nil, nil).in(c.method)
	}
	return observed(factPassedExit, text, nil, map[string]string{"counter": c.Name}).in(c.method).proved()
}

// describe names an exit by its test where the column is compared with a fixed number.
func (x exit) describe(c *column) string {
	if x.right.step != 0 || x.left.step != c.step || !c.at(0).Tag.Primitive() || math.Abs(x.left.now-c.at(0).Number()) > math.Abs(c.step) {
		return "its exit"
	}
	return fmt.Sprintf("the exit at %s %s %s", c.Name, x.relation, number(x.right.now))
}
