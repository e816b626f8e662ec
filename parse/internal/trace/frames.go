package trace

import (
	"bytes"
	"hash/maphash"
	"sync"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/scan"
)

// frames holds the frames that were printed in one stack. Nothing in it points to anything, so it costs the collector little.
type frames struct {
	text     []byte
	runs     []run
	own      int
	sharedAt Span // the `... N more` row
}

type runKind uint8

const (
	single   runKind = iota // one frame, known to equal that period frames above unless period is 0
	rows                    // plain rows, as they stood in the input
	repeated                // rows that equal those period rows above
	implied                 // the same, but told by a marker instead of printed
)

type run struct {
	span          Span
	from, to      int32 // in text
	count, period int32
	kind          runKind
	dialect       dialect.Dialect
	breaks        scan.Breaks
}

const runBytes = 48

type frameText struct {
	text    []byte
	dialect dialect.Dialect
}

// number gives every frame of the trace its ID.
func (t *Trace) number() {
	table := tables.Get().(*idTable)
	defer table.release()
	for _, s := range t.Stacks {
		ids := make([]int32, 0, s.own)
		for i := range s.runs {
			ids = s.runs[i].appendIDs(ids, s.text, table)
		}
		s.ownIDs = ids
	}
	t.distinct = append([]frameText(nil), table.frames...)
	t.numbered.Store(true)
}

func (r *run) appendIDs(ids []int32, text []byte, table *idTable) []int32 {
	switch text = text[r.from:r.to]; r.kind {
	case single:
		if r.period > 0 {
			return append(ids, ids[len(ids)-int(r.period)])
		}
		return append(ids, table.id(frameText{text, r.dialect}))
	case rows:
		for range r.count {
			frame, length := r.breaks.Split(text)
			ids, text = append(ids, table.id(frameText{text: frame})), text[length:]
		}
		return ids
	}
	// Each copy doubles the turns that the next can copy from.
	for from, end := len(ids)-int(r.period), len(ids)+int(r.count); len(ids) < end; {
		ids = append(ids, ids[from:min(len(ids), from+end-len(ids))]...)
	}
	return ids
}

// place works out the span of every printed frame.
func (f *frames) place() []Span {
	spans := make([]Span, 0, f.own)
	for _, r := range f.runs {
		at, text := r.span, f.text[r.from:r.to]
		for range r.count {
			if r.kind == single || r.kind == implied {
				spans = append(spans, r.span)
				continue
			}
			switch {
			case r.span.Start == r.span.End:
			case r.kind == rows:
				_, length := r.breaks.Split(text)
				at.End, text = at.Start+int64(length), text[length:]
			default:
				above := spans[len(spans)-int(r.period)]
				at.End = at.Start + above.End - above.Start
			}
			spans = append(spans, at)
			if at.Start = at.End; r.breaks == scan.LineFeeds {
				at.Line++
			}
		}
	}
	return spans
}

// An idTable numbers distinct frames. It is an open hash table, because a map would copy every key.
type idTable struct {
	seed   maphash.Seed
	slots  []int32 // ID + 1
	frames []frameText
}

const initialSlots = 512

var tables = sync.Pool{New: func() any { return &idTable{seed: maphash.MakeSeed(), slots: make([]int32, initialSlots)} }}

func (t *idTable) id(frame frameText) int32 {
	slot := t.find(frame)
	if *slot != 0 {
		return *slot - 1
	}
	t.frames = append(t.frames, frame)
	*slot = int32(len(t.frames))
	if 2*len(t.frames) > len(t.slots) {
		t.slots = make([]int32, 4*len(t.slots))
		for i, known := range t.frames {
			*t.find(known) = int32(i + 1)
		}
	}
	return int32(len(t.frames) - 1)
}

func (t *idTable) find(frame frameText) *int32 {
	for i := maphash.Bytes(t.seed, frame.text); ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		if *slot == 0 {
			return slot
		}
		if known := &t.frames[*slot-1]; known.dialect == frame.dialect && bytes.Equal(known.text, frame.text) {
			return slot
		}
	}
}

func (t *idTable) release() {
	if len(t.slots) > initialSlots {
		return
	}
	clear(t.slots)
	clear(t.frames)
	t.frames = t.frames[:0]
	tables.Put(t)
}
