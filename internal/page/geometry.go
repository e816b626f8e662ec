package page

import (
	"fmt"
	"math"
)

// A point is a place in a picture, in pixels from the centre of the ring. Y grows downwards.
type point struct{ X, Y float64 }

// polar takes its angle in degrees, clockwise from the bottom of the ring, where the lead-in enters.
func polar(angle, radius float64) point {
	sin, cos := math.Sincos(angle * math.Pi / 180)
	return point{round(-radius * sin), round(radius * cos)}
}

// round keeps the markup short.
func round(x float64) float64 { return math.Round(x*100) / 100 }

func (p point) String() string { return fmt.Sprintf("%.1f,%.1f", p.X, p.Y) }

func (p point) plus(q point) point         { return point{p.X + q.X, p.Y + q.Y} }
func (p point) times(factor float64) point { return point{p.X * factor, p.Y * factor} }
func (p point) length() float64            { return math.Hypot(p.X, p.Y) }

// left turns a direction a quarter anticlockwise.
func (p point) left() point { return point{p.Y, -p.X} }

// towards is the direction from p to q, of length 1.
func (p point) towards(q point) point {
	d := q.plus(p.times(-1))
	return d.times(1 / d.length())
}

// arrowhead is the path of a triangle that ends at tip.
func arrowhead(tip, direction point, length float64) string {
	base, side := tip.plus(direction.times(-length)), direction.left().times(length/2)
	return fmt.Sprintf("M%sL%sL%sZ", tip, base.plus(side), base.plus(side.times(-1)))
}

// arc is the path along a circle around the centre, for less than half of it.
func arc(from, to, radius float64) string {
	return fmt.Sprintf("M%sA%g,%g 0 0 1 %s", polar(from, radius), radius, radius, polar(to, radius))
}
