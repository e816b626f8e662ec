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

// A walk is what lies beyond a column's innermost object, along the fields that link its objects.
type walk struct {
	length int        // links on the longest way
	last   jdwp.Value // where that ends
	ring   int        // links of the first ring that was met, or 0
	ended  bool       // every way was followed to its end
}

// follow finds the fields between a column's objects, and where they lead.
func (e *examination) follow(c *column) {
	c.links = e.linksOf(c, e.leadsOn)
	if len(c.links) == 0 || c.period > 0 {
		return
	}
	walked := e.find(func(other *column) bool { return other.walk != nil && other.walk.ring == 0 })
	if walked != nil {
		c.walk = walked.walk // one chain is enough to explain the depth
		return
	}
	w := e.walkFrom(c)
	switch {
	case w.ring > 0 && recurs(func(a, b int) bool { return c.at(a).equal(c.at(b)) }, w.ring, c.calls):
		c.period, e.periods = w.ring, append(e.periods, w.ring)
	case w.ended && w.length < shortestRest+len(c.links)/mostLinks:
		c.links = nil
	default:
		c.walk = w
	}
}

// A stop is an object on the way that a walk is on.
type stop struct {
	object jdwp.Value
	links  int
	onward []mirror.Edge
}

// walkFrom goes depth first. A link is counted at each field with which one of the column's links begins.
func (e *examination) walkFrom(c *column) *walk {
	var heads []*mirror.Field
	for _, link := range c.links {
		heads = append(heads, link.edges[0].Field)
	}
	leads := map[*mirror.Field]bool{}
	wanted := func(f *mirror.Field) bool {
		if _, known := leads[f]; !known {
			leads[f] = e.leadsOn(f) && f.Descriptor != "Ljava/lang/String;"
		}
		return leads[f]
	}
	const done = -1
	start, deadline := c.at(0).Value, time.Now().Add(e.WalkTime)
	e.Heap.Failed = false
	w := &walk{last: start}
	linksAt := map[jdwp.Value]int{start: 0}
	way := []stop{{start, 0, e.Heap.Edges(start, wanted)}}
	for len(way) > 0 && len(linksAt) < mostWalked && time.Now().Before(deadline) {
		here := &way[len(way)-1]
		if len(here.onward) == 0 {
			linksAt[here.object], way = done, way[:len(way)-1]
			continue
		}
		edge, links := here.onward[0], here.links
		here.onward = here.onward[1:]
		if slices.Contains(heads, edge.Field) {
			links++
		}
		earlier, seen := linksAt[edge.To]
		if seen && earlier != done {
			w.ring = max(links-earlier, 1)
			return w
		}
		if seen || !hasFields(edge.To) {
			continue
		}
		if links > w.length {
			w.length, w.last = links, edge.To
		}
		linksAt[edge.To], way = links, append(way, stop{edge.To, links, e.Heap.Onward(edge, wanted)})
	}
	w.ended = len(way) == 0 && !e.Heap.Failed
	return w
}
