package values

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/internal/jdwp"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

// repetition explains a loop whose values come back.
func (e *examination) repetition() *Result {
	c := e.find(func(c *column) bool { return c.period > 0 && len(c.links) > 0 })
	switch {
	case c != nil && !e.code.passesOn() && !c.closed:
		return e.ring(c, c.links, e.turnsOf(c)).unproved()
	case c != nil && !e.code.passesOn():
		return e.ring(c, e.fromOwnClass(c), e.turnsOf(c))
	case e.find(func(c *column) bool { return c.period > 0 }) != nil:
		return e.repeatedKey()
	case e.code.passesOn():
		return nil
	}
	for _, c := range e.columns {
		if !c.constant || !c.holdsObjects() {
			continue
		}
		if round, found := e.pathBetween(c.at(0).Value, c.at(0).Value, e.leadsOn); found {
			return e.constantRing(c, round)
		}
	}
	return nil
}

// fromOwnClass turns a whole ring so that it starts at the same class, wherever the stack ran out.
func (e *examination) fromOwnClass(c *column) []path {
	first := 0
	for i, link := range c.links {
		best := c.links[first].from
		if c.period <= shortRing && cmp.Or(cmp.Compare(e.rank(link.from), e.rank(best)), cmp.Compare(link.from.Name, best.Name)) < 0 {
			first = i
		}
	}
	return slices.Concat(c.links[first:], c.links[:first])
}

// turnsOf gives a column's period in turns of the loop, in which its method may be called several times.
func (e *examination) turnsOf(c *column) int { return max(1, (c.period*e.Turns+c.calls/2)/c.calls) }

// movesOn returns a column that keeps changing and may still end the loop, whatever else repeats.
func (e *examination) movesOn() *column {
	return e.find(func(c *column) bool { return c.changes() && c.matters() && !e.endless(c) })
}

// ring words a cycle of objects that the loop goes round.
func (e *examination) ring(c *column, links []path, turns int) *Result {
	class, way := links[0].from.SimpleName(), route(links[:min(len(links), mostLinks)])
	if c.period > mostLinks {
		way += " -> ..."
	}
	text := fmt.Sprintf("the same %s comes back %s: %s -> %s", class, every(turns), way, class)
	fields, names := fieldsOf(links...), map[string]string{"class": class}
	other := e.movesOn()
	switch {
	case throughCallback(links...):
		return observed(factCallbacks, text, fields, names)
	case other != nil && other.step != 0 && !e.onlyThrows(other):
		return observed("", text+"; but "+e.course(other)+", and an exit depends on it", fields, nil)
	case other != nil || e.state.changing:
		return observed(factRepeats, text, fields, names)
	case !c.Receiver || !e.wraps(&column{Parameter: c.Parameter, trend: trend{links: links}}):
		return observed(factCycle, text, fields, names).proved()
	case c.constant:
		return observed(factSelfDelegate, text, fields, names).proved()
	}
	return observed(factDelegateRing, text, fields, names).proved()
}

// constantRing words objects that are the same in every turn, and refer to each other. So do services that work
// together, and there the fault is in the calls. Data is walked by one operation, or handed round as arguments.
func (e *examination) constantRing(c *column, round path) *Result {
	var operations []string
	for _, s := range e.code.ownSites() {
		if !s.method.IsBridge() && !strings.HasPrefix(s.method.Name, "lambda$") && !slices.Contains(operations, s.method.Name) {
			operations = append(operations, s.method.Name)
		}
	}
	receives := slices.ContainsFunc(e.columns, func(other *column) bool { return other.Receiver && other.at(0).equal(c.at(0)) })
	machinery := !e.owns(round.from) && !throughCollection(round)
	if !machinery && (len(operations) <= 1 || !receives || len(fieldsOf(round)) <= 1) || throughCallback(round) {
		return e.ring(c, []path{round}, 1)
	}
	class, kind := round.from.SimpleName(), factCollaborators
	if machinery || throughCollection(round) {
		kind = ""
	}
	text := fmt.Sprintf("the same objects call each other in every turn: %s -> %s", round, class)
	return observed(kind, text, fieldsOf(round), nil)
}

// repeatedKey words values that come back with no path of fields between them: names or numbers that a table links.
func (e *examination) repeatedKey() *Result {
	periodic := slices.DeleteFunc(slices.Clone(e.moving), func(c *column) bool { return c.period == 0 })
	if e.find(e.outweighsRepeats) != nil {
		return nil
	}
	c := periodic[max(0, slices.IndexFunc(periodic, func(c *column) bool { return c.at(0).Tag == jdwp.String }))]
	if types := e.find(func(c *column) bool { return c.period > 0 && c.at(0).Tag == jdwp.ClassObject }); types != nil {
		c = types
	}
	tables := e.tablesFor(c)
	fields := append(tableFields(tables), e.fieldsBetween()...)
	text := fmt.Sprintf("%s comes back %s: %s", e.subject(c), every(e.turnsOf(c)), e.round(c))
	if c.holdsObjects() && c.at(0).Tag != jdwp.ClassObject {
		text = fmt.Sprintf("the same %s comes back %s, as %s", e.show(c, 0), every(e.turnsOf(c)), e.subject(c))
	}
	if len(fields) > 0 {
		text += ", by way of " + listed(fieldNames(fields))
	}
	switch {
	case c.at(0).Tag == jdwp.ClassObject:
		return observed(factTypeCycle, text, fields, nil).in(c.method)
	case e.code.passesOn() || c.at(0).Tag == jdwp.Boolean || len(tables) == 0 && c.at(0).Tag.Primitive():
		return observed(factNoExit, text, nil, nil).in(c.method)
	case c.holdsObjects() && slices.ContainsFunc(e.code.sites, func(s *site) bool { return namesCallback(s.call.Member.Class) }):
		return observed(factCallbacks, text, fields, nil)
	case len(tables) == 0 && c.part == nil && e.startsOver(c):
		return observed(factNoExit, text, nil, nil).in(c.method)
	case len(tables) == 0 && c.holdsObjects():
		links := e.linksOf(c, e.mayLeadOn)
		if len(links) == 0 {
			return observed("", text, fields, nil)
		}
		return e.ring(c, links, e.turnsOf(c)).unproved()
	}
	return observed(factRepeats, text, fields, nil)
}

// outweighsRepeats reports whether a column moves on in a way that makes it no matter that others repeat,
// as x does in every row of a grid. The platform's objects are made anew as a rule, and a limit is no progress.
func (e *examination) outweighsRepeats(c *column) bool {
	if !c.changes() || c.holdsObjects() && e.interest(c) > 0 {
		return false
	}
	if c.step != 0 {
		return c.matters() && !e.endless(c) && !e.onlyThrows(c)
	}
	return c.matters()
}

// unproved takes a cycle back to an observation.
func (r *Result) unproved() *Result {
	if r.Proof.Proved {
		r.Proof.Proved, r.Facts[0].Kind = false, factRepeats
	}
	return r
}

// fieldsBetween returns the fields in which one moving value holds another of the same turn or the next.
func (e *examination) fieldsBetween() []*mirror.Field {
	var fields []*mirror.Field
	for _, from := range e.moving {
		if !from.holdsObjects() || from.part != nil {
			continue
		}
		for _, edge := range e.Heap.Edges(from.at(1).Value, func(f *mirror.Field) bool { return e.owns(f.Class) && e.code.feedsFrom(f) }) {
			held := e.sampleOf(edge.To)
			holds := func(to *column) bool {
				return to.part == nil && (held.equal(to.at(0)) || held.equal(to.at(1)) || held.equal(to.at(2)))
			}
			if edge.Field != nil && !slices.Contains(fields, edge.Field) && slices.ContainsFunc(e.moving, holds) {
				fields = append(fields, edge.Field)
			}
		}
	}
	return fields
}
