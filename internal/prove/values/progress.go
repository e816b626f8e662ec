package values

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/internal/classfile/flow"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

// movingState explains a loop that works through something which its frames do not show.
func (e *examination) movingState() *Result {
	if e.state.progress == "" {
		return nil
	}
	return observed(factProgress, e.state.progress, nil, nil).in(e.code.ownSites()[0].method)
}

// noRepeat explains a loop whose values keep changing, with no fields to follow to an end.
func (e *examination) noRepeat() *Result {
	c := e.find(func(c *column) bool {
		return c.changes() && !c.holdsObjects() && c.part == nil && (c.matters() || len(e.tablesFor(c)) > 0)
	})
	if c == nil {
		c = e.movesOn()
	}
	if c == nil {
		return nil
	}
	text, fields := e.course(c), e.keyFields(c)
	if c.step == 0 {
		text += fmt.Sprintf(", with no cycle seen in %s calls", count(e.allCalls(c)))
	}
	for _, t := range e.tablesFor(c) {
		size, known := e.Heap.Length(t.value)
		if known && 2*size < e.Turns {
			continue // too small to give every turn a value of its own
		}
		if t.field != nil && known {
			text += fmt.Sprintf("; %s has %s entries", t.field, count(size))
		}
		return observed(factProgress, text, fields, nil).in(c.method)
	}
	switch {
	case e.state.marks:
		return observed(factProgress, text+"; the loop marks where it has been", fields, nil).in(c.method)
	case c.step != 0 && (c.indexes || c.step < 0 && e.staysPositive(c)):
		return observed(factProgress, text, fields, nil).in(c.method)
	case c.holdsObjects() && e.code.makes && !slices.ContainsFunc(e.code.ownSites(), func(s *site) bool { return len(s.tests) > 0 }):
		return observed(factNoExit, "each turn makes the "+e.show(c, 0)+" for the next, and no test can end that", nil, nil).in(c.method)
	case c.step > 0 && !c.at(0).Tag.Primitive():
		return observed(factNoExit, text, nil, nil).in(c.method)
	}
	return observed("", text, fields, nil)
}

func (e *examination) staysPositive(c *column) bool {
	now, _ := e.measure(c.at(0))
	return now > 0
}

// keyFields returns the fields through which a column's next value is looked up.
func (e *examination) keyFields(c *column) []*mirror.Field {
	return append(tableFields(e.tablesFor(c)), e.fieldsBetween()...)
}

// blind reports whether a parameter that matters could not be read, or shows only what was later assigned to it.
func (e *examination) blind() bool {
	return slices.ContainsFunc(e.columns, func(c *column) bool { return !c.at(0).known || c.Stored && c.constant && c.at(0).Tag.Primitive() })
}

// standstill explains a loop in which nothing changes that could end it. A library's state is not looked into.
func (e *examination) standstill() *Result {
	sites := e.code.ownSites()
	if len(sites) == 0 || e.blind() || e.state.changing || e.movesOn() != nil {
		return nil
	}
	var made []string
	for _, s := range sites {
		if s.method.Name == "<init>" && !slices.Contains(made, withArticle("new "+s.method.Class.SimpleName())) {
			made = append(made, withArticle("new "+s.method.Class.SimpleName()))
		}
	}
	if len(made) > 0 {
		return observed(factConstruction, "every turn starts to build "+listed(made)+", and finishes none", nil, nil)
	}
	if e.looksUpItself() {
		return observed(factRepeats, e.sameCall()+", which it has looked up", tableFields(e.tables), nil)
	}
	returns := func(g flow.Guard) bool { return !g.Throws }
	if slices.ContainsFunc(sites, func(s *site) bool { return slices.ContainsFunc(s.guards, returns) }) {
		return observed(factStuck, e.sameCall(), nil, nil)
	}
	return observed(factSame, e.sameCall(), nil, nil)
}

// looksUpItself reports whether an unchanging key is not passed on but taken anew from a table, which so maps it to itself.
func (e *examination) looksUpItself() bool {
	key := func(c *column) bool { return !c.holdsObjects() && c.indexes && len(e.tablesFor(c)) > 0 }
	passedOn := func(s *site) bool {
		return slices.ContainsFunc(e.columns, func(c *column) bool { return key(c) && slices.Contains(s.call.Args, c.Node) })
	}
	return slices.ContainsFunc(e.columns, key) && !slices.ContainsFunc(e.code.ownSites(), passedOn)
}

// sameCall shows the call that has the most plain values.
func (e *examination) sameCall() string {
	var method *mirror.Method
	var best []string
	for _, s := range e.code.ownSites() {
		var arguments []string
		for _, c := range e.columns {
			if c.method == s.method && c.constant && !c.holdsObjects() {
				arguments = append(arguments, c.Name+" = "+e.show(c, 0))
			}
		}
		if len(arguments) > len(best) && !strings.HasPrefix(s.method.Name, "lambda$") {
			method, best = s.method, arguments
		}
	}
	if method == nil {
		return "every turn has the same receiver and arguments as the one before"
	}
	return fmt.Sprintf("every turn calls %s with %s", method.Name, listed(best))
}

// undecided shows what moves, and draws no conclusion.
func (e *examination) undecided() Result {
	if len(e.moving) == 0 {
		return Result{}
	}
	return *observed("", e.course(e.moving[0]), nil, nil)
}
