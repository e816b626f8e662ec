package trace

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// Frame adds one frame.
func (b *Builder) Frame(frame []byte, in *dialect.Dialect, span Span) {
	const mostCopied = 128 << 10
	if len(b.text) > mostCopied {
		b.Number()
	}
	b.text = append(b.text, frame...)
	b.add(entry{span: span, text: b.text[len(b.text)-len(frame):], dialect: in, count: 1})
}

// Given adds a frame that was never text.
func (b *Builder) Given(frame dialect.Frame, span Span) {
	b.Number()
	b.add(entry{span: span, count: 1})
	b.numbered++
	b.frames.printed = append(b.frames.printed, printed{id: b.index.numberGiven(&b.frames.distinct, frame)})
}

// Run adds count lines of plain frames. Unless period is 0, they repeat the last period frames.
// The lines must stay as they are until Number is called.
func (b *Builder) Run(lines []byte, count, period int, breaks run.Breaks, span Span) {
	b.add(entry{span: span, text: lines, dialect: dialect.Printed, count: int32(count), period: int32(period), layout: inRun, breaks: breaks})
}

// Scattered adds plain frames that stand among other lines of data. Their places count from a span.
// Both must stay as it is until Number is called.
func (b *Builder) Scattered(data []byte, frames []Place, from Span) {
	b.add(entry{span: from, text: data, dialect: dialect.Printed, count: int32(len(frames)), layout: scattered})
	b.scattered = append(b.scattered, frames)
}

// Repeat adds count frames that a marker says go on repeating the last period frames.
func (b *Builder) Repeat(period, count int, span Span) {
	b.add(entry{span: span.Blurred(), count: int32(count), period: int32(period)})
}

func (b *Builder) add(e entry) {
	if e.period > 0 && b.frames.repeat.period == 0 {
		b.frames.repeat = repeat{int32(b.frames.count), e.count, e.period}
	}
	b.frames.entries = append(b.frames.entries, e)
	b.frames.count += int(e.count)
	b.current().own += int(e.count)
	b.endsInText = e.text != nil
}

// Number gives an ID to the frames that have none yet, and so lets go of the text that they were added with.
func (b *Builder) Number() {
	f, places := &b.frames, b.scattered
	var known *[256]numberedAt
	if len(places) > 0 {
		known = new([256]numberedAt)
	}
	for ; b.numbered < len(f.entries); b.numbered++ {
		switch e := &f.entries[b.numbered]; {
		case e.period > 0:
		case e.layout == scattered:
			b.numberScattered(e.text, places[0], known)
			places = places[1:]
		case e.layout == inRun:
			b.numberRun(e.text, e.breaks)
		default:
			f.printed = append(f.printed, printed{id: b.index.number(&f.distinct, e.text, e.dialect)})
		}
		f.entries[b.numbered].text = nil
	}
	b.text, b.scattered = b.text[:0], slices.Delete(b.scattered, 0, len(b.scattered))
}

func (b *Builder) numberRun(lines []byte, breaks run.Breaks) {
	vector.Prefetch(text.Head(lines, 16<<10))
	for f := &b.frames; len(lines) > 0; {
		frame, length := breaks.Split(lines)
		f.printed, lines = append(f.printed, printed{b.index.number(&f.distinct, frame, dialect.Printed), int32(length)}), lines[length:]
	}
}

// A numberedAt is the ID of the text at some offset of a block.
type numberedAt struct{ from, id int32 }

func (b *Builder) numberScattered(data []byte, places []Place, known *[256]numberedAt) {
	f := &b.frames
	for i := range places {
		p := &places[i]
		at := &known[uint32(p.From)*0x9e3779b9>>24]
		if at.from != p.From {
			at.from, at.id = p.From, b.index.number(&f.distinct, data[p.From:p.To], dialect.Printed)
		}
		f.printed, f.places = append(f.printed, printed{at.id, p.End - p.Start}), append(f.places, place{p.Line, p.Start})
	}
}

// Last returns the text of the frame that the stack ends with, until the next is added. It is nil below a header or a marker.
func (b *Builder) Last() []byte {
	if !b.endsInText {
		return nil
	}
	b.Number() // a run repeats whole turns, so it ends as the frames above it do
	return b.frames.distinct.textOf(b.frames.printed[len(b.frames.printed)-1].id)
}

// Holds reports whether the trace has a frame.
func (b *Builder) Holds(frame []byte, in *dialect.Dialect) bool { return b.find(frame, in) >= 0 }

// FirstRecurs reports whether a frame is the trace's first, and would be the first to recur.
func (b *Builder) FirstRecurs(frame []byte, in *dialect.Dialect) bool {
	return b.find(frame, in) == 0 && len(b.frames.distinct.frames) == b.frames.count
}

func (b *Builder) find(frame []byte, in *dialect.Dialect) int {
	b.Number()
	return int(*b.index.slot(&b.frames.distinct, keyOf(frame), frame, in)) - 1
}
