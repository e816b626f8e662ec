package trace

import (
	"bytes"
	"hash/maphash"
	"math/bits"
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

type place struct {
	start, end  int32
	line, frame uint16
}

type printed struct{ id, length int32 }

const entryBytes = 80

// expand lists the ID of every frame.
func (f *frames) expand() []int32 {
	ids, next := make([]int32, 0, f.count), f.printed
	for i := range f.entries {
		e := &f.entries[i]
		if e.period == 0 {
			for _, frame := range next[:e.count] {
				ids = append(ids, frame.id)
			}
			next = next[e.count:]
			continue
		}
		// Each copy doubles the turns that the next can copy from.
		for from, end := len(ids)-int(e.period), len(ids)+int(e.count); len(ids) < end; {
			ids = append(ids, ids[from:min(len(ids), from+end-len(ids))]...)
		}
	}
	return ids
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
				at = Span{e.span.Line + int(places[0].line), e.span.Start + int64(places[0].start), e.span.Start + int64(places[0].end)}
				places = places[1:]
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

// distinct holds the distinct frames of a trace, by ID.
type distinct struct {
	text   []byte
	frames []frameText
}

type frameText struct {
	from, to int32
	dialect  *dialect.Dialect
	next     int32          // the frame that came after it last time, and in a loop will again
	given    *dialect.Frame // for one that was never text
}

func (d *distinct) parse(id int) dialect.Frame {
	f := d.frames[id]
	if f.given != nil {
		return *f.given
	}
	return f.dialect.Parse(d.text[f.from:f.to])
}

// An index finds the ID of a frame. It is an open hash table, because a map would copy every key.
type index struct {
	slots  []int32 // ID + 1
	given  map[dialect.Frame]int32
	latest int32
}

const leastSlots = 512

var seed = maphash.MakeSeed()

func (x *index) slot(d *distinct, text []byte, in *dialect.Dialect) *int32 {
	if x.slots == nil {
		x.slots = make([]int32, leastSlots)
	}
	for i := maphash.Bytes(seed, text); ; i++ {
		slot := &x.slots[i&uint64(len(x.slots)-1)]
		if *slot == 0 || d.is(*slot-1, text, in) {
			return slot
		}
	}
}

func (x *index) number(d *distinct, text []byte, in *dialect.Dialect) int32 {
	if len(d.frames) == 0 {
		return x.search(d, text, in)
	}
	id := d.frames[x.latest].next
	if !d.is(id, text, in) {
		id = x.search(d, text, in)
		d.frames[x.latest].next = id
	}
	x.latest = id
	return id
}

func (d *distinct) is(id int32, text []byte, in *dialect.Dialect) bool {
	f := &d.frames[id]
	return f.dialect == in && bytes.Equal(d.text[f.from:f.to], text)
}

func (x *index) search(d *distinct, text []byte, in *dialect.Dialect) int32 {
	slot := x.slot(d, text, in)
	if *slot != 0 {
		return *slot - 1
	}
	d.frames = append(d.frames, frameText{from: int32(len(d.text)), to: int32(len(d.text) + len(text)), dialect: in})
	if len(d.text)+len(text) > cap(d.text) { // append grows a large slice by a quarter, and so copies it five times over
		d.text = slices.Grow(d.text, len(d.text)+len(text))
	}
	d.text = append(d.text, text...)
	*slot = int32(len(d.frames))
	if 2*len(d.frames) > len(x.slots) {
		x.slots = make([]int32, 1<<bits.Len(uint(4*len(d.frames))))
		for id, f := range d.frames {
			*x.slot(d, d.text[f.from:f.to], f.dialect) = int32(id + 1)
		}
	}
	return int32(len(d.frames) - 1)
}

func (x *index) numberGiven(d *distinct, frame dialect.Frame) int32 {
	id, known := x.given[frame]
	if !known {
		if x.given == nil {
			x.given = map[dialect.Frame]int32{}
		}
		id = int32(len(d.frames))
		x.given[frame], d.frames = id, append(d.frames, frameText{given: new(frame)})
	}
	return id
}
