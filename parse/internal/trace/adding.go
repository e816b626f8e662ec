package trace

import (
	"hash/maphash"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
)

// An addition is a frame, or a run of them, whose text is still the caller's.
type addition struct {
	text    []byte
	span    Span
	dialect *dialect.Dialect // nil for a run
	lines   []run.Line
	breaks  run.Breaks
}

// Frame adds one frame. Its text must stay as it is until Number is called.
func (b *Builder) Frame(frame []byte, in *dialect.Dialect, span Span) {
	const mostWaiting = 128 // few traces with more are only counted
	if len(b.waiting) >= mostWaiting {
		b.Number()
	}
	if len(b.waiting) == 0 && b.frames.count >= mostWaiting {
		b.number(frame, in, span)
	} else {
		b.waiting = append(b.waiting, addition{text: frame, span: span, dialect: in})
	}
	b.lengthen(1, true)
}

// Run adds the plain frames of a run. Its text and its Lines must stay as well.
func (b *Builder) Run(text []byte, r run.Run, breaks run.Breaks, span Span) {
	if r.Period > 0 {
		b.frames.repeats = append(b.frames.repeats, repeat{b.frames.count, r.Count, r.Period, span, breaks.Lines()})
	} else {
		b.waiting = append(b.waiting, addition{text: text, span: span, lines: r.Lines, breaks: breaks})
	}
	b.lengthen(r.Count, true)
}

// Repeat adds count frames that a marker says go on repeating the last period frames.
func (b *Builder) Repeat(period, count int, span Span) {
	b.frames.repeats = append(b.frames.repeats, repeat{b.frames.count, count, period, span.Blurred(), 0})
	b.lengthen(count, false)
}

// Given adds a frame that was never text.
func (b *Builder) Given(frame dialect.Frame, span Span) {
	b.Number()
	given := frameText{key: maphash.Comparable(seed, frame), given: &frame}
	b.frames.add(b.index.findOrAdd(&b.frames.distinct, given, nil), span)
	b.lengthen(1, false)
}

func (b *Builder) lengthen(count int, inText bool) {
	b.frames.count += count
	b.current().own += count
	b.endsInText = inText
}

// Number gives an ID to the frames that have none yet, and so lets go of the text that they were added with.
func (b *Builder) Number() {
	for _, a := range b.waiting {
		if a.dialect != nil {
			b.number(a.text, a.dialect, a.span)
		} else {
			b.numberRun(a)
		}
	}
	b.waiting = slices.Delete(b.waiting, 0, len(b.waiting))
}

func (b *Builder) numberRun(a addition) {
	f := &b.frames
	for _, line := range a.lines {
		if span := a.span.cut(int64(line.Length), a.breaks.Lines()); line.Same > 0 {
			f.add(f.ids[len(f.ids)-int(line.Same)], span)
		} else {
			b.number(a.breaks.Frame(a.text[:line.Length]), dialect.Printed, span)
		}
		a.text = a.text[line.Length:]
	}
}

func (b *Builder) number(frame []byte, in *dialect.Dialect, span Span) {
	f := &b.frames
	id := b.index.findOrAdd(&f.distinct, frameText{key: keyOf(frame), dialect: in}, frame)
	if len(f.ids) > 0 {
		b.index.next[uint8(f.ids[len(f.ids)-1])] = uint8(id)
	}
	f.add(id, span)
}

// Again adds a plain frame if it is the one that last followed the latest, as in each turn of a loop. That spares it all other tests.
func (b *Builder) Again(frame []byte, span Span) bool {
	f := &b.frames
	if len(b.waiting) > 0 || len(f.ids) == 0 {
		return false
	}
	id := int32(b.index.next[uint8(f.ids[len(f.ids)-1])])
	if int(id) >= len(f.distinct.frames) || !f.distinct.is(id, frame, dialect.Printed) {
		return false
	}
	if plain := &b.index.plain[id]; !*plain {
		if *plain = dialect.IsPlain(frame); !*plain {
			return false
		}
	}
	f.add(id, span)
	b.lengthen(1, true)
	return true
}

// Last returns the text of the frame that the stack ends with. It is nil below a header or a marker.
func (b *Builder) Last() []byte {
	if !b.endsInText {
		return nil
	}
	b.Number() // a run repeats whole turns, so it ends as the frames above it do
	return b.frames.distinct.textOf(b.frames.ids[len(b.frames.ids)-1])
}

// Holds reports whether the trace has a frame.
func (b *Builder) Holds(frame []byte, in *dialect.Dialect) bool {
	b.Number()
	return *b.index.slot(&b.frames.distinct, keyOf(frame), in) != 0
}

// StartsWith reports whether a frame is the trace's first.
func (b *Builder) StartsWith(frame []byte, in *dialect.Dialect) bool {
	b.Number()
	return len(b.frames.ids) > 0 && b.frames.distinct.is(0, frame, in)
}

// FirstRecurs reports whether a frame is the trace's first, and would be the first to recur.
func (b *Builder) FirstRecurs(frame []byte, in *dialect.Dialect) bool {
	return b.StartsWith(frame, in) && len(b.frames.distinct.frames) == b.frames.count
}
