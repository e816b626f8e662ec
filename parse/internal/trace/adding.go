package trace

import (
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
)

// Frame adds one frame.
func (b *Builder) Frame(text []byte, in *dialect.Dialect, span Span) {
	e := b.add(1, 0, span)
	e.dialect, b.last = in, b.keep(e, text)
}

// Given adds a frame that was never text.
func (b *Builder) Given(frame dialect.Frame, span Span) {
	b.number()
	b.add(1, 0, span)
	b.numbered++
	b.frames.printed = append(b.frames.printed, printed{id: b.index.numberGiven(&b.frames.distinct, frame)})
}

// Run adds count lines of plain frames. Unless period is 0, they repeat the last period frames.
func (b *Builder) Run(lines []byte, count, period int, breaks run.Breaks, span Span) {
	e := b.add(count, period, span)
	e.dialect, e.lines, e.breaks = dialect.Printed, true, breaks
	if period == 0 {
		b.last = breaks.Last(b.keep(e, lines))
	} else {
		b.last = b.keep(e, breaks.Last(lines))
	}
}

// Repeat adds count frames that a marker says go on repeating the last period frames.
func (b *Builder) Repeat(period, count int, span Span) {
	b.add(count, period, span.Blurred())
	b.last = nil
}

func (b *Builder) add(count, period int, span Span) *entry {
	const mostUnnumbered = 128 << 10
	if len(b.text) > mostUnnumbered {
		b.number()
		b.text = b.text[:0]
	}
	f := &b.frames
	f.entries = append(f.entries, entry{span: span, count: int32(count), period: int32(period)})
	f.count += count
	b.current().own += count
	return &f.entries[len(f.entries)-1]
}

func (b *Builder) keep(e *entry, text []byte) []byte {
	e.from, e.to = int32(len(b.text)), int32(len(b.text)+len(text))
	b.text = append(b.text, text...)
	return b.text[e.from:]
}

// number gives an ID to the frames that have none yet.
func (b *Builder) number() {
	f := &b.frames
	for ; b.numbered < len(f.entries); b.numbered++ {
		e := &f.entries[b.numbered]
		if e.period > 0 {
			continue
		}
		text := b.text[e.from:e.to]
		for range e.count {
			frame, length := text, 0
			if e.lines {
				frame, length = e.breaks.Split(text)
			}
			f.printed, text = append(f.printed, printed{b.index.number(&f.distinct, frame, e.dialect), int32(length)}), text[length:]
		}
	}
}

// Last returns the text of the frame that the stack ends with, until the next is added. It is nil below a header or a marker.
func (b *Builder) Last() []byte { return b.last }

// Holds reports whether the trace has a frame.
func (b *Builder) Holds(frame []byte, in *dialect.Dialect) bool { return b.find(frame, in) >= 0 }

// FirstRecurs reports whether a frame is the trace's first, and would be the first to recur.
func (b *Builder) FirstRecurs(frame []byte, in *dialect.Dialect) bool {
	return b.find(frame, in) == 0 && len(b.frames.distinct.frames) == b.frames.count
}

func (b *Builder) find(frame []byte, in *dialect.Dialect) int {
	b.number()
	return int(*b.index.slot(&b.frames.distinct, frame, in)) - 1
}
