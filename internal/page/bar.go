package page

import (
	"github.com/whyloop/whyloop/detect"
)

// Lengths in the bar are percentages of its width.
const (
	thinnestSegment = 1.5 // keeps a tip of one frame visible
	cutSegment      = 12
	mostTicks       = 120
)

// A bar shows the whole stack to scale, innermost frame on the left.
type bar struct {
	Segments []segment
	Ticks    []float64 // where one turn ends and the next begins
}

type segment struct {
	Name     string
	Frames   int // 0 for what the JVM cut off
	X, Width float64
}

func newBar(stack *detect.Stack, loop *detect.Loop) *bar {
	if stack == nil || loop == nil || stack.LoopDepth <= 0 {
		return nil
	}
	scale := 100 - 3*thinnestSegment
	if stack.Capped {
		scale -= cutSegment
	}
	scale /= float64(max(stack.TipDepth, 0) + stack.LoopDepth + max(stack.LeadInDepth, 0))

	b, x := new(bar), 0.0
	for _, s := range []segment{
		{Name: "tip", Frames: stack.TipDepth},
		{Name: "loop", Frames: stack.LoopDepth},
		{Name: "lead-in", Frames: stack.LeadInDepth},
	} {
		if s.Frames <= 0 {
			continue
		}
		s.X, s.Width = round(x), round(thinnestSegment+scale*float64(s.Frames))
		if s.Name == "loop" && loop.Period != nil {
			b.Ticks = ticks(s, *loop.Period)
		}
		b.Segments, x = append(b.Segments, s), x+s.Width
	}
	if stack.Capped {
		b.Segments = append(b.Segments, segment{Name: "cut", X: round(x)})
	}
	last := &b.Segments[len(b.Segments)-1]
	last.Width = round(100 - last.X)
	return b
}

func ticks(loop segment, period int) []float64 {
	if period <= 0 || loop.Frames/period > mostTicks {
		return nil
	}
	var xs []float64
	for frame := period; frame < loop.Frames; frame += period {
		xs = append(xs, round(loop.X+loop.Width*float64(frame)/float64(loop.Frames)))
	}
	return xs
}
