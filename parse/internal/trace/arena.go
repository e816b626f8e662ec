package trace

import "slices"

// An Arena holds the frames of many small traces in a few large arrays, which costs far less than arrays of their own.
// A trace that is kept keeps up to 192 KiB of them alive. A nil Arena gives each its own.
type Arena struct {
	ids    []int32
	bytes  []byte
	frames []frameText
}

// copy returns frames that share nothing with the builder's. Large ones are shared instead, and from then on only appended to.
func (a *Arena) copy(f frames) frames {
	if f.isLarge() {
		return f
	}
	least := 64 << 10
	if a == nil {
		a, least = new(Arena), 0
	}
	const idBytes, frameBytes = 4, 32
	f.ids, f.spans, f.repeats = copyTo(&a.ids, f.ids, least/idBytes), copyTo(&a.bytes, f.spans, least), slices.Clone(f.repeats)
	f.distinct = distinct{copyTo(&a.bytes, f.distinct.text, least), copyTo(&a.frames, f.distinct.frames, least/frameBytes)}
	return f
}

// copyTo appends values to an array, or to a new one of at least some capacity.
func copyTo[T any](array *[]T, values []T, least int) []T {
	if len(values) > cap(*array)-len(*array) {
		*array = make([]T, 0, max(len(values), least))
	}
	*array = append(*array, values...)
	return slices.Clip((*array)[len(*array)-len(values):])
}
