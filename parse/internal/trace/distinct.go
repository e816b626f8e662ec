package trace

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
)

// distinct holds the distinct frames of a trace, by ID.
type distinct struct {
	text   []byte
	frames []frameText
}

type frameText struct {
	key      uint64
	from, to int32
	dialect  *dialect.Dialect
	given    *dialect.Frame // for one that was never text
}

var seed = maphash.MakeSeed()

func keyOf(text []byte) uint64 { return maphash.Bytes(seed, text) }

func (d *distinct) textOf(id int32) []byte { return d.text[d.frames[id].from:d.frames[id].to] }

func (d *distinct) is(id int32, text []byte, in *dialect.Dialect) bool {
	return d.frames[id].dialect == in && bytes.Equal(d.textOf(id), text)
}

func (d *distinct) appendKeys(keys []uint64, ids []int32) []uint64 {
	for _, id := range ids {
		keys = append(keys, d.frames[id].key)
	}
	return keys
}

func (d *distinct) parse(id int) dialect.Frame {
	if given := d.frames[id].given; given != nil {
		return *given
	}
	return d.frames[id].dialect.Parse(d.textOf(int32(id)))
}

// An index finds the ID of a frame. It is an open hash table, which takes half the time of a map.
type index struct {
	slots []int32    // ID + 1
	next  [256]uint8 // a guess at the ID that follows each, since only low bytes are kept and they outlive the trace
	plain [256]bool  // the IDs whose text has been found plain
}

// slot returns where a frame has its ID, or would have. Keys are seeded, so no input can make two collide.
func (x *index) slot(d *distinct, key uint64, in *dialect.Dialect) *int32 {
	const leastSlots = 32 // thousands of traces may be open, and a builder that is used again keeps more
	if x.slots == nil {
		x.slots = make([]int32, leastSlots)
	}
	for i := key; ; i++ {
		slot := &x.slots[i&uint64(len(x.slots)-1)]
		if *slot == 0 || d.frames[*slot-1].key == key && d.frames[*slot-1].dialect == in {
			return slot
		}
	}
}

// findOrAdd returns the ID of a frame, which is added if it is new.
func (x *index) findOrAdd(d *distinct, frame frameText, text []byte) int32 {
	slot := x.slot(d, frame.key, frame.dialect)
	if *slot != 0 {
		return *slot - 1
	}
	if len(d.text)+len(text) > cap(d.text) { // append grows a large slice by a quarter, and so copies it five times over
		d.text = slices.Grow(d.text, len(d.text)+len(text))
	}
	frame.from, frame.to = int32(len(d.text)), int32(len(d.text)+len(text))
	d.frames, d.text = append(d.frames, frame), append(d.text, text...)
	*slot = int32(len(d.frames))
	if 2*len(d.frames) > len(x.slots) {
		x.slots = make([]int32, 1<<bits.Len(uint(4*len(d.frames))))
		for id, f := range d.frames {
			*x.slot(d, f.key, f.dialect) = int32(id + 1)
		}
	}
	return int32(len(d.frames) - 1)
}
