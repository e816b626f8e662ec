package trace

import (
	"encoding/binary"
	"math"
	"slices"
)

// frames holds the own frames of all stacks of a trace: those that were printed, and the repeats between them.
type frames struct {
	count    int
	ids      []int32 // of the printed frames
	spans    []byte  // theirs: the length of a short line directly below the last, or else 0 and three varints that count from the last
	lastSpan Span
	repeats  []repeat
	distinct distinct
}

func (f *frames) add(id int32, span Span) {
	lines, gap := int64(span.Line-f.lastSpan.Line), span.Start-f.lastSpan.End
	f.ids, f.lastSpan = append(f.ids, id), span
	if length := span.End - span.Start; lines == 1 && gap == 0 && 0 < length && length <= math.MaxUint8 {
		f.spans = append(f.spans, byte(length))
		return
	}
	f.spans = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(append(f.spans, 0), lines), gap), span.End-span.Start)
}

// A repeat is frames of which each equals the one a period above it.
type repeat struct {
	first, count, period int
	span                 Span // of them all
	lines                int  // that each takes: 1, or 0 where they share one
}

// bytes estimates the memory that they hold, or will once their repeats are expanded.
func (f *frames) bytes() int {
	const repeatBytes, idBytes, spanBytes = 56, 4, 4
	return len(f.distinct.text) + repeatBytes*len(f.repeats) + (idBytes+spanBytes)*len(f.ids) + idBytes*f.count
}

// keptBytes is the most memory that is worth copying, so that it can be used again.
const keptBytes = 1 << 20

func (f *frames) isLarge() bool { return f.bytes() > keptBytes }

func (f *frames) reset() {
	*f = frames{ids: f.ids[:0], spans: f.spans[:0], repeats: f.repeats[:0], distinct: distinct{f.distinct.text[:0], f.distinct.frames[:0]}}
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
	return f.ids[i], true
}

// expand appends a value for each of count frames from the first on, which must start a stack.
func expand[T any](values []T, f *frames, first, count int, appendOf func(values []T, ids []int32) []T) []T {
	values = slices.Grow(values, count)
	next, repeats := first, f.repeats // among the printed frames
	for ; len(repeats) > 0 && repeats[0].first < first; repeats = repeats[1:] {
		next -= repeats[0].count
	}
	for start, end := len(values), len(values)+count; len(values) < end; {
		printed := end - len(values)
		if len(repeats) > 0 {
			printed = min(printed, repeats[0].first-first-len(values)+start)
		}
		values, next = appendOf(values, f.ids[next:next+printed]), next+printed
		if len(values) == end {
			break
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
	spans, packed, repeats := make([]Span, 0, f.count), f.spans, f.repeats
	next := func() int64 {
		value, length := binary.Varint(packed)
		packed = packed[length:]
		return value
	}
	for last := (Span{}); len(spans) < f.count; {
		if len(repeats) > 0 && len(spans) == repeats[0].first {
			spans, repeats = repeats[0].appendSpans(spans), repeats[1:]
			continue
		}
		length := int64(packed[0])
		line, start := last.Line+1, last.End
		if packed = packed[1:]; length == 0 {
			line, start, length = last.Line+int(next()), start+next(), next()
		}
		last = Span{line, start, start + length}
		spans = append(spans, last)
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
