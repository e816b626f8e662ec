package trace

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
)

// frames holds the own frames of all stacks of a trace, as they were added.
type frames struct {
	count    int
	entries  []entry
	printed  []printed // one for each frame of the entries that are no repeats
	places   []place   // one for each frame of the scattered entries
	distinct distinct
	repeat   repeat // the first
}

type repeat struct{ first, count, period int32 }

// earlyID spares the expanding of a trace of which only the top is asked for, as it is of each overflow in a storm.
func (f *frames) earlyID(i int32) (id int32, ok bool) {
	const early = 256
	if r := f.repeat; r.period > 0 && i >= r.first {
		if i >= r.first+min(r.count, early) {
			return 0, false
		}
		i = r.first - r.period + (i-r.first)%r.period
	}
	return f.printed[i].id, true
}

// An entry is one frame, some lines of plain frames, or a repeat.
type entry struct {
	span          Span
	text          []byte // until it has been numbered
	dialect       *dialect.Dialect
	count, period int32 // unless period is 0, each frame equals the one so many above it
	layout        layout
	breaks        run.Breaks
}

// A layout says where the frames of an entry stand.
type layout uint8

const (
	atSpan    layout = iota
	inRun            // on the lines of its span
	scattered        // among the lines of other sources, at places that count from its span
)

// A Place is where a scattered frame stands in its block.
type Place struct {
	Line, Start, End int32
	From, To         int32 // its text, which may be that of an equal frame above
}

type place struct{ line, start int32 }

type printed struct{ id, length int32 }

const entryBytes = 80

// expand appends a value for each of count frames from the first on, which must start a stack.
func expand[T any](values []T, f *frames, first, count int, of func(id int32) T) []T {
	values = slices.Grow(values, count)
	end, next := len(values)+count, f.printed
	for i := 0; len(values) < end; i++ {
		e := &f.entries[i]
		frames := min(int(e.count), end-len(values))
		switch {
		case first > 0:
			first -= int(e.count)
		case e.period == 0:
			for _, frame := range next[:frames] {
				values = append(values, of(frame.id))
			}
		default: // each copy doubles the turns that the next can copy from
			for from, until := len(values)-int(e.period), len(values)+frames; len(values) < until; {
				values = append(values, values[from:min(len(values), from+until-len(values))]...)
			}
		}
		if e.period == 0 {
			next = next[e.count:]
		}
	}
	return values
}

// place works out the span of every frame.
func (f *frames) place() []Span {
	spans, next, places := make([]Span, 0, f.count), f.printed, f.places
	for _, e := range f.entries {
		at := e.span
		for range e.count {
			var length int64
			if e.period == 0 {
				length, next = int64(next[0].length), next[1:]
			} else {
				above := spans[len(spans)-int(e.period)]
				length = above.End - above.Start
			}
			if e.layout == scattered {
				at.Line, at.Start = e.span.Line+int(places[0].line), e.span.Start+int64(places[0].start)
				at.End, places = at.Start+length, places[1:]
			} else if e.layout == inRun && e.span.Start < e.span.End {
				at.End = at.Start + length
			}
			spans = append(spans, at)
			at.Start = at.End
			if e.layout == inRun && e.breaks == run.LineFeeds {
				at.Line++
			}
		}
	}
	return spans
}
