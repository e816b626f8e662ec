package trace

import "slices"

// frames holds the own frames of all stacks of a trace: those that were printed, and the repeats between them.
type frames struct {
	count    int
	printed  []printed
	repeats  []repeat
	distinct distinct
}

// A printed is a frame with its span.
type printed struct {
	id, length int32
	line       int
	start      int64
}

// A repeat is frames of which each equals the one a period above it.
type repeat struct {
	first, count, period int
	span                 Span // of them all
	lines                int  // that each takes: 1, or 0 where they share one
}

// bytes estimates the memory that they hold, or will once their repeats are expanded.
func (f *frames) bytes() int {
	const printedBytes, repeatBytes, idBytes = 24, 56, 4
	return len(f.distinct.text) + printedBytes*len(f.printed) + repeatBytes*len(f.repeats) + idBytes*f.count
}

// keptBytes is the most memory that is worth copying, so that it can be used again.
const keptBytes = 1 << 20

func (f *frames) isLarge() bool { return f.bytes() > keptBytes }

// snapshot returns a copy. Large frames are shared instead, and must only be appended to.
func (f *frames) snapshot() frames {
	if f.isLarge() {
		return *f
	}
	return frames{f.count, slices.Clone(f.printed), slices.Clone(f.repeats), distinct{slices.Clone(f.distinct.text), slices.Clone(f.distinct.frames)}}
}

func (f *frames) reset() {
	*f = frames{0, f.printed[:0], f.repeats[:0], distinct{f.distinct.text[:0], f.distinct.frames[:0]}}
}

// earlyID spares the expanding of a trace of which only the top is asked for, as it is of each overflow in a storm.
func (f *frames) earlyID(i int) (id int32, ok bool) {
	const early = 256
	if len(f.repeats) > 0 && i >= f.repeats[0].first {
		r := &f.repeats[0]
		if i >= r.first+min(r.count, early) {
			return 0, false
		}
		i = r.first - r.period + (i-r.first)%r.period
	}
	return f.printed[i].id, true
}

// expand appends a value for each of count frames from the first on, which must start a stack.
func expand[T any](values []T, f *frames, first, count int, of func(id int32) T) []T {
	values = slices.Grow(values, count)
	next, repeats := first, f.repeats // among the printed frames
	for ; len(repeats) > 0 && repeats[0].first < first; repeats = repeats[1:] {
		next -= repeats[0].count
	}
	for start, end := len(values), len(values)+count; len(values) < end; {
		if len(repeats) == 0 || first+len(values)-start < repeats[0].first {
			values, next = append(values, of(f.printed[next].id)), next+1
			continue
		}
		// Each copy doubles the turns that the next can copy from.
		for from, until := len(values)-repeats[0].period, min(end, len(values)+repeats[0].count); len(values) < until; {
			values = append(values, values[from:min(len(values), from+until-len(values))]...)
		}
		repeats = repeats[1:]
	}
	return values
}

// place works out the span of every frame.
func (f *frames) place() []Span {
	spans, next, repeats := make([]Span, 0, f.count), f.printed, f.repeats
	for len(spans) < f.count {
		if len(repeats) > 0 && len(spans) == repeats[0].first {
			spans, repeats = repeats[0].appendSpans(spans), repeats[1:]
		} else {
			spans, next = append(spans, Span{next[0].line, next[0].start, next[0].start + int64(next[0].length)}), next[1:]
		}
	}
	return spans
}

// appendSpans adds the repeat's spans to those of all frames above it.
func (r *repeat) appendSpans(spans []Span) []Span {
	at := r.span
	for range r.count {
		above := spans[len(spans)-r.period]
		spans = append(spans, at.cut(above.End-above.Start, r.lines))
	}
	return spans
}

// cut takes the first of some frames off their span, by the bytes and lines that it takes.
func (s *Span) cut(length int64, lines int) Span {
	first := Span{s.Line, s.Start, min(s.Start+length, s.End)}
	s.Line, s.Start = s.Line+lines, first.End
	return first
}
