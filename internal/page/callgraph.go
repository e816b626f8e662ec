package page

import (
	"fmt"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// An edge is a call between two nodes of a loop whose turns differ. Its width grows with its count.
type edge struct {
	Path, Arrow string
	Width       float64
	Title       string
}

func (p *picture) drawCalls(calls []detect.Call) {
	busiest := 1
	for _, c := range calls {
		busiest = max(busiest, c.Count)
	}
	for _, c := range calls {
		caller, callee := p.Nodes[c.Caller], p.Nodes[c.Callee]
		width := round(1 + 3*float64(c.Count)/float64(busiest))
		var e edge
		if c.Caller == c.Callee {
			e = curl(caller.At, width)
		} else {
			e = bow(caller.At, callee.At, width)
		}
		e.Title = fmt.Sprintf("%s calls %s %s", caller.Name(), callee.Name(), words.Times(c.Count))
		p.Edges = append(p.Edges, e)
	}
}

// bow bends to its left, so that a call and the call back do not overlap.
func bow(from, to point, width float64) edge {
	control := from.plus(to).times(0.5).plus(from.towards(to).left().times(20))
	return curve(from, control, control, to, width)
}

// curl is a method's call to itself. It lies inside the ring, clear of the labels.
func curl(at point, width float64) edge {
	inwards := at.towards(point{})
	far, side := at.plus(inwards.times(58)), inwards.left().times(34)
	return curve(at, far.plus(side), far.plus(side.times(-1)), at, width)
}

// curve runs from the rim of one node to an arrowhead at the rim of another.
func curve(from, first, second, to point, width float64) edge {
	head, direction := 6+1.5*width, second.towards(to)
	start := from.plus(from.towards(first).times(nodeRadius))
	tip := to.plus(direction.times(-nodeRadius - 2))
	end := tip.plus(direction.times(1 - head))
	path := fmt.Sprintf("M%sC%s %s %s", start, first, second, end)
	if first == second {
		path = fmt.Sprintf("M%sQ%s %s", start, first, end)
	}
	return edge{Path: path, Arrow: arrowhead(tip, direction, head), Width: width}
}
