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

// Run adds count lines of plain frames, which must stay as well. Unless period is 0, they repeat the last period frames.
func (b *Builder) Run(lines []byte, count, period int, breaks run.Breaks, span Span) {
	if period > 0 {
		b.frames.repeats = append(b.frames.repeats, repeat{b.frames.count, count, period, span, breaks.Lines()})
	} else {
		b.waiting = append(b.waiting, addition{text: lines, span: span, breaks: breaks})
	}
	b.lengthen(count, true)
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
			continue
		}
		for len(a.text) > 0 {
			frame, length := a.breaks.Split(a.text)
			b.number(frame, dialect.Printed, a.span.cut(int64(length), a.breaks.Lines()))
			a.text = a.text[length:]
		}
	}
	b.waiting = slices.Delete(b.waiting, 0, len(b.waiting))
}

func (b *Builder) number(frame []byte, in *dialect.Dialect, span Span) {
	b.frames.add(b.index.number(&b.frames.distinct, frame, in), span)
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

// FirstRecurs reports whether a frame is the trace's first, and would be the first to recur.
func (b *Builder) FirstRecurs(frame []byte, in *dialect.Dialect) bool {
	b.Number()
	d := &b.frames.distinct
	return len(d.frames) > 0 && len(d.frames) == b.frames.count && d.is(0, frame, in)
}
