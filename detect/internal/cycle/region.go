package cycle

// A region is a stretch of a stack in which the spans of recurring frames overlap.
type region struct {
	lo, hi   int
	repeated int // frames that are not the first of their id
}

// A recursion with fewer repeats than this may be part of a turn of common frames.
const ownRegionRepeats = 24

// regions splits IDs[lo:hi] into regions, topmost first. Common frames may not join two
// recursions into one, so they only form regions in the stretches between the others.
func (f *finder) regions(lo, hi int) []region {
	var own []region
	for _, r := range f.overlaps(lo, hi, false) {
		if r.repeated >= ownRegionRepeats {
			own = append(own, r)
		}
	}
	var all []region
	from := lo
	for _, r := range own {
		all = append(append(all, f.overlaps(from, r.lo, true)...), r)
		from = r.hi
	}
	return append(all, f.overlaps(from, hi, true)...)
}

// overlaps merges the spans, from first to last occurrence, of the frames in IDs[lo:hi].
func (f *finder) overlaps(lo, hi int, withCommon bool) []region {
	ids, lastOf := f.IDs[lo:hi], f.last
	for i, id := range ids {
		lastOf[id] = int32(i)
	}
	var found []region
	for i := 0; i < len(ids); i++ {
		start, end, repeated := i, i, 0
		for j := i; j <= end; j++ {
			last := int(lastOf[ids[j]])
			if last > end && (withCommon || !f.Common[ids[j]]) {
				end = last
			}
			if last > j {
				repeated++
			}
		}
		if end > start {
			found = append(found, region{lo + start, lo + end + 1, repeated})
		}
		i = end
	}
	return found
}
