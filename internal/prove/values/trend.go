package values

import (
	"math"
	"slices"

	"github.com/whyloop/whyloop/internal/jdwp"
)

// A trend is how a column's values change.
type trend struct {
	constant bool
	period   int     // calls after which a value is back; 0 where none was seen to be
	step     float64 // by which a number, or a string's length, changes with every call
	links    []path  // from each of a few calls' objects to the next one's, outermost first
	closed   bool    // the links were followed all the way round
	walk     *walk   // where the links lead beyond the stack
	wrapped  bool    // its objects are new, and their fields stand for them
}

// quickSearch finds periods up to 10, which is most, before anything costlier is tried.
const quickSearch = 4

// findTrends fills in e.moving.
func (e *examination) findTrends() {
	for _, c := range e.columns {
		e.findTrend(c)
	}
	for _, c := range slices.Clone(e.moving) {
		if c.holdsObjects() && c.period == 0 && c.walk == nil {
			e.takeApart(c)
		}
	}
	for _, c := range e.moving {
		if c.period == 0 && c.step == 0 && !c.wrapped && (c.walk == nil || !c.walk.ended && c.walk.length < c.calls) {
			e.search(c, c.calls)
		}
	}
}

func (e *examination) findTrend(c *column) {
	if !c.at(0).known {
		return
	}
	if c.at(0).equal(c.at(1)) && e.sameAsConstant(c) {
		c.constant = true
		return
	}
	e.moving = append(e.moving, c)
	if c.step = e.stepOf(c); c.step != 0 {
		return
	}
	e.search(c, quickSearch)
	if c.holdsObjects() {
		e.follow(c)
	}
}

// sameAsConstant spares a costly read for a value that is known to be passed around unchanged.
func (e *examination) sameAsConstant(c *column) bool {
	known := func(other *column) bool { return other.constant && c.holdsObjects() && other.at(0).equal(c.at(0)) }
	return slices.ContainsFunc(e.columns, known) || c.at(0).equal(c.at(c.far()))
}

// far is a call well down the stack, and past any short run of equal or evenly spaced values.
func (c *column) far() int { return c.calls/3 | 1 }

// takeApart looks into objects that never come back: a new wrapper may hold what does.
func (e *examination) takeApart(whole *column) {
	parts := e.partsOf(whole)
	for _, part := range parts {
		e.findTrend(part)
	}
	explained := func(part *column) bool { return part.period > 0 || part.walk != nil }
	changes := func(part *column) bool { return !part.constant }
	whole.wrapped = len(parts) > 0 && (slices.ContainsFunc(parts, explained) || !slices.ContainsFunc(parts, changes))
}

// measure returns a number, or a string's length.
func (e *examination) measure(s sample) (float64, bool) {
	if s.Tag == jdwp.String {
		length, ok := e.Heap.Length(s.Value)
		return float64(length), ok
	}
	return s.Number(), s.known && s.Tag.Primitive()
}

func (e *examination) stepOf(c *column) float64 {
	last, ok := e.measure(c.at(0))
	previous, _ := e.measure(c.at(1))
	step := last - previous
	if !ok || step == 0 || e.Missing > 0 || !e.inStep(c, step, 2) || !e.inStep(c, step, c.far()) {
		return 0
	}
	return step
}

// inStep reports whether a call has the value that an even step gives it.
func (e *examination) inStep(c *column, step float64, call int) bool {
	const rounding = 1e-6 // of a float that is added to thousands of times
	last, _ := e.measure(c.at(0))
	value, ok := e.measure(c.at(call))
	return ok && math.Abs(last-value-step*float64(call)) <= rounding*math.Abs(step)*float64(call)
}

// search looks for a column's period, first among those of the other columns.
func (e *examination) search(c *column, steps int) {
	same := func(a, b int) bool { return c.at(a).equal(c.at(b)) }
	at := slices.IndexFunc(e.periods, func(period int) bool { return period > quickSearch && recurs(same, period, c.calls) })
	if at >= 0 {
		c.period = e.periods[at]
		return
	}
	affordable := func(step int) bool { return step <= quickSearch || step <= steps && e.reads < readBudget }
	c.period = findPeriod(same, c.calls, affordable)
	if c.period > 0 && !slices.Contains(e.periods, c.period) {
		e.periods = append(e.periods, c.period)
	}
}

// findPeriod returns the least period of a sequence of n values, or 0. It compares the value at each triangular number
// with the first few (Terr's form of baby steps and giant steps), so that 2k values show any period up to k²/2.
func findPeriod(same func(a, b int) bool, n int, affordable func(step int) bool) int {
	for step, giant := 1, 1; giant-step < n/2 && giant < n && affordable(step); step, giant = step+1, giant+step+1 {
		for baby := step - 1; baby >= 0; baby-- {
			if period := giant - baby; period > 1 && same(baby, giant) && recurs(same, period, n) {
				return period
			}
		}
	}
	return 0
}

// recurs reports whether the first value is back after period, and keeps coming back far down the stack.
// A walk that stays with each object for a few calls does not.
func recurs(same func(a, b int) bool, period, n int) bool {
	if period >= n || !same(0, period) || period+1 < n && !same(1, period+1) {
		return false
	}
	rounds := max(n/3/period, 1)
	return same(0, rounds*period)
}

// changes reports whether the column moves on for good, and so may lead to an exit.
func (c *column) changes() bool { return !c.constant && c.period == 0 && !c.wrapped }

// matters reports whether the column can decide how the loop goes on.
func (c *column) matters() bool {
	return c.steers || c.indexes || c.walk != nil || c.Receiver && c.part == nil
}

func (e *examination) find(is func(*column) bool) *column {
	if at := slices.IndexFunc(e.moving, is); at >= 0 {
		return e.moving[at]
	}
	return nil
}
