package trace

import (
	"bytes"
	"hash/maphash"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
)

// distinct holds the distinct frames of a trace, by ID.
type distinct struct {
	text   []byte
	frames []frameText
}

type frameText struct {
	identity
	from, to int32
	given    *dialect.Frame // for one that was never text
}

var seed = maphash.MakeSeed()

func identify(text []byte, in *dialect.Dialect) identity {
	return identity{maphash.Bytes(seed, text), in}
}

func (d *distinct) textOf(id int32) []byte { return d.text[d.frames[id].from:d.frames[id].to] }

func (d *distinct) is(id int32, text []byte, in *dialect.Dialect) bool {
	return d.frames[id].dialect == in && bytes.Equal(d.textOf(id), text)
}

func (d *distinct) parse(id int) dialect.Frame {
	if given := d.frames[id].given; given != nil {
		return *given
	}
	return d.frames[id].dialect.Parse(d.textOf(int32(id)))
}

// An index finds the ID of a frame.
type index struct {
	ids    map[identity]int32
	recent [64]int32 // IDs by a cheaper hash, perhaps stale. They spare a loop's frames the map
}

// An identity stands for a frame's text, which a map would have to copy. The keys are seeded, so no input can make two collide.
type identity struct {
	key     uint64
	dialect *dialect.Dialect
}

// number returns the ID of a frame's text, which is added if it is new.
func (x *index) number(d *distinct, text []byte, in *dialect.Dialect) int32 {
	recent := &x.recent[run.Hash(text)%uint32(len(x.recent))]
	if int(*recent) >= len(d.frames) || !d.is(*recent, text, in) {
		*recent = x.findOrAdd(d, frameText{identity: identify(text, in)}, text)
	}
	return *recent
}

func (x *index) findOrAdd(d *distinct, frame frameText, text []byte) int32 {
	if id, known := x.ids[frame.identity]; known {
		return id
	}
	if x.ids == nil {
		x.ids = map[identity]int32{}
	}
	if len(d.text)+len(text) > cap(d.text) { // append grows a large slice by a quarter, and so copies it five times over
		d.text = slices.Grow(d.text, len(d.text)+len(text))
	}
	id := int32(len(d.frames))
	frame.from, frame.to = int32(len(d.text)), int32(len(d.text)+len(text))
	x.ids[frame.identity], d.frames, d.text = id, append(d.frames, frame), append(d.text, text...)
	return id
}
