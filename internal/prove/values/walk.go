package values

import (
	"slices"
	"time"

	"github.com/whyloop/whyloop/internal/jdwp"
	"github.com/whyloop/whyloop/internal/prove/mirror"
)

const (
	mostWalked = 1_000_000 // objects, whatever time is allowed
	// A chain that ends this close above the stack is being built by the loop itself.
	shortestRest = 3
)

// A walk is what lies beyond an object, along the fields that link a column's objects.
type walk struct {
	length int        // links on the longest way, or to the goal
	last   jdwp.Value // where that ends
	ring   int        // links of the first ring that was met, or 0
	ended  bool       // every way was followed to its end

	behind    int  // links from the outermost call's object to where the walk began
	estimated bool // those were not followed
}

// follow finds the fields between a column's objects, and where they lead.
func (e *examination) follow(c *column) {
	c.links = e.linksOf(c, e.leadsOn)
	c.closed = c.period > 0 && c.period <= shortRing
	if len(c.links) == 0 || c.closed {
		return
	}
	if walked := e.find(func(other *column) bool { return other.walk != nil }); walked != nil && c.period == 0 {
		c.walk = walked.walk // one chain is enough to explain the depth
		return
	}
	deadline := time.Now().Add(e.WalkTime)
	w := e.walkFrom(c, c.at(0).Value, jdwp.Value{}, deadline)
	switch {
	case w.ring > 0 && recurs(func(a, b int) bool { return c.at(a).equal(c.at(b)) }, w.ring, c.calls):
		c.period, c.closed, e.periods = w.ring, true, append(e.periods, w.ring)
	case c.period > 0: // it comes back by a way that the walk did not take
	case w.ended && (w.length < shortestRest || !e.fillsStack(c, w, deadline)):
		c.links = nil
	default:
		c.walk = w
	}
}

// fillsStack checks that a chain with an end is what the whole stack holds. Code that starts over at the end of a short one
// has overflowed for another reason.
func (e *examination) fillsStack(c *column, w *walk, deadline time.Time) bool {
	expected := (e.allCalls(c) - 2) * len(c.links) / mostLinks
	back := e.walkFrom(c, c.at(c.calls-1).Value, c.at(0).Value, deadline)
	switch {
	case back.last == c.at(0).Value:
		w.behind = back.length
		return 4*w.behind >= 3*expected
	case back.ended || back.ring > 0:
		return false
	}
	w.behind, w.estimated = expected, true
	w.ended = w.length > expected // a rest that is longer than the stack is too deep in any case
	return true
}

// A stop is an object on the way that a walk is on.
type stop struct {
	object jdwp.Value
	links  int
	onward []mirror.Edge
}

// walkFrom goes depth first, until it meets the goal or a ring.
func (e *examination) walkFrom(c *column, start, goal jdwp.Value, deadline time.Time) *walk {
	const done = -1
	follows, counts := e.fieldsToWalk(c)
	e.Heap.Failed = false
	w := &walk{last: start}
	linksAt := map[jdwp.Value]int{start: 0}
	way := []stop{{start, 0, e.Heap.Edges(start, follows)}}
	for len(way) > 0 && len(linksAt) < mostWalked && time.Now().Before(deadline) {
		here := &way[len(way)-1]
		if len(here.onward) == 0 {
			linksAt[here.object], way = done, way[:len(way)-1]
			continue
		}
		edge, links := here.onward[0], here.links
		here.onward = here.onward[1:]
		if counts(edge.Field) {
			links++
		}
		earlier, seen := linksAt[edge.To]
		switch {
		case edge.To == goal:
			return &walk{length: links, last: goal}
		case seen && earlier != done:
			w.ring = max(links-earlier, 1)
			return w
		case seen || !hasFields(edge.To):
			continue
		case links > w.length:
			w.length, w.last = links, edge.To
		}
		linksAt[edge.To], way = links, append(way, stop{edge.To, links, e.Heap.Onward(edge, follows)})
	}
	w.ended = len(way) == 0 && !e.Heap.Failed
	return w
}

// fieldsToWalk says which fields a walk follows, and at which it counts a link: those with which one begins, and their twins.
// Code that can read any field is taken to follow only those that it was seen to.
func (e *examination) fieldsToWalk(c *column) (follows, counts func(*mirror.Field) bool) {
	seen, leads := fieldsOf(c.links...), map[*mirror.Field]bool{}
	follows = func(f *mirror.Field) bool {
		if _, known := leads[f]; !known {
			leads[f] = e.leadsOn(f) && f.Descriptor != "Ljava/lang/String;" && (!e.code.reflective || !e.owns(f.Class) || slices.Contains(seen, f))
		}
		return leads[f]
	}
	counts = func(f *mirror.Field) bool {
		return slices.ContainsFunc(c.links, func(link path) bool {
			head := link.edges[0].Field
			return head == f || head != nil && f != nil && len(link.edges) == 1 && head.Descriptor == f.Descriptor
		})
	}
	return follows, counts
}
