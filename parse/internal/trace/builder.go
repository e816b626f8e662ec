package trace

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
)

// MaxFrames is the most frames that a stack may have.
const MaxFrames = 2_000_000

// A Builder collects the stacks of one trace. It can be reset and used again, and keeps its memory.
// Most traces are only counted, so frames are numbered as late as can be.
type Builder struct {
	Clues Clues
	Arena *Arena // for its snapshots; optional

	stacks     []draft
	owners     []owner // the latest throwable at each depth of suppression
	frames     frames
	index      index
	waiting    []addition // the frames that are not yet numbered
	endsInText bool       // the stack ends with a frame that was read, and not with a header or a marker
	extra      int        // bytes held besides frames
}

type draft struct {
	Heading
	first    int
	own      int
	owner    int // the stack that encloses it, or -1
	more     int
	sharedAt Span
	wraps    bool // printed as `Wrapped by:`
}

type owner struct{ stack, indent int }

// What the parts of a trace weigh, roughly.
const (
	draftBytes    = 512 // a draft and the stack made from it
	lockBytes     = 128
	additionBytes = 88
	gapBytes      = 64
)

// Reset empties the builder. It keeps the memory of a small trace, and leaves that of a large one to its snapshots.
func (b *Builder) Reset() {
	if b.frames.isLarge() || b.extra > keptBytes {
		*b = Builder{Arena: b.Arena}
	}
	clear(b.index.slots)
	clear(b.index.plain[:])
	clear(b.waiting)
	b.frames.reset()
	b.Clues, b.stacks, b.owners, b.waiting, b.endsInText, b.extra = Clues{}, b.stacks[:0], b.owners[:0], b.waiting[:0], false, 0
}

// Bytes estimates the memory that the trace holds, or will once its repeats are expanded.
func (b *Builder) Bytes() int { return b.frames.bytes() + additionBytes*cap(b.waiting) + b.extra }

// Stacks counts the stacks begun.
func (b *Builder) Stacks() int { return len(b.stacks) }

func (b *Builder) current() *draft { return &b.stacks[len(b.stacks)-1] }

// Stack returns the heading of the stack that takes frames.
func (b *Builder) Stack() *Heading { return &b.current().Heading }

// Len counts the frames of that stack.
func (b *Builder) Len() int { return b.current().own }

// Ended reports whether that stack has had its `... N more`.
func (b *Builder) Ended() bool { return b.current().more > 0 }

// Begin starts a stack. Its indentation says which throwable owns a cause or a suppressed one.
func (b *Builder) Begin(heading Heading, indent int) {
	const leastIndent = 2 // less is the space after a prefix, or all that a paste left
	for n := len(b.owners); n > 1; n = len(b.owners) {
		top := b.owners[n-1].indent
		if top >= leastIndent && (top < indent || top == indent && heading.Role == Cause) {
			break
		}
		b.owners = b.owners[:n-1]
	}
	next := draft{Heading: heading, owner: -1, first: b.frames.count}
	if top := len(b.owners) - 1; top >= 0 {
		next.owner = b.owners[top].stack
		if heading.Role != Suppressed {
			indent, b.owners = b.owners[top].indent, b.owners[:top]
		}
	}
	b.owners = append(b.owners, owner{len(b.stacks), indent})
	b.stacks, b.endsInText = append(b.stacks, next), false
	b.extra += draftBytes + len(heading.Type) + len(heading.Message)
}

// Wrap starts the stack of a throwable that was caused by the one before it.
func (b *Builder) Wrap(heading Heading) {
	b.Begin(heading, 0)
	b.current().wraps = true
}

// Restart forgets all but the heading of the current stack.
func (b *Builder) Restart() {
	clues, heading := b.Clues, *b.Stack()
	b.Reset()
	b.Clues, heading.Gaps = clues, nil
	b.Begin(heading, 0)
}

// Extend adds lines to the message of the current stack.
func (b *Builder) Extend(message []byte) {
	b.Stack().Message += string(message)
	b.extra += len(message)
}

// Gap marks missing frames below those added so far. Gaps in a line are one gap.
func (b *Builder) Gap(frames int, repeats bool) {
	s := b.current()
	b.endsInText = false
	if last := len(s.Gaps) - 1; last >= 0 && s.Gaps[last].At == s.own {
		gap := &s.Gaps[last]
		gap.Frames, gap.Repeats = min(gap.Frames+frames, 1<<30), gap.Repeats || repeats
		return
	}
	s.Gaps = append(s.Gaps, Gap{s.own, frames, repeats})
	b.extra += gapBytes
}

// Lock adds a lock line.
func (b *Builder) Lock(lock dialect.Lock) {
	thread := &b.Stack().Thread
	thread.Locks = append(thread.Locks, lock)
	b.extra += lockBytes + len(lock.Object) + len(lock.Class) + len(lock.Owner)
}

// Share notes that the stack ends with the last count frames of its owner.
func (b *Builder) Share(count int, span Span) {
	s := b.current()
	s.more, s.sharedAt = count, span.Blurred()
}

// Unshare makes a gap of `... N more`, once frames below it show that somebody wrote it by hand.
func (b *Builder) Unshare() {
	b.Gap(b.current().more, false)
	b.current().more = 0
}

// Snapshot returns the trace so far, which shares nothing that the builder will change.
func (b *Builder) Snapshot() *Trace {
	b.Number()
	t := &Trace{Clues: b.Clues, Stacks: make([]*Stack, len(b.stacks)), frames: b.Arena.copy(b.frames)}
	stacks := make([]Stack, len(b.stacks))
	for i := range b.stacks {
		d, s := &b.stacks[i], &stacks[i]
		s.Heading, s.trace, s.first, s.own, s.sharedAt = d.Heading, t, d.first, d.own, d.sharedAt
		s.Gaps, s.Thread.Locks = slices.Clone(d.Gaps), slices.Clone(d.Thread.Locks)
		t.Stacks[i] = s
	}
	b.link(t, stacks)
	return t
}
