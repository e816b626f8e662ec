package trace

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/scan"
)

// MaxFrames is the most frames that a stack may have.
const MaxFrames = 2_000_000

// A Builder collects the stacks of one trace. It can be reset and used again, and keeps its memory.
type Builder struct {
	Clues Clues

	stacks  []draft
	store   frames         // the text and runs of all stacks
	owners  []owner        // the latest throwable at each depth of suppression
	recent  map[string]int // a run that is this single frame
	singles int            // runs in a row, in the current stack, that are single frames
	period  int            // how far above the last frame its text stood before
	extra   int            // bytes held outside the store
}

type draft struct {
	Heading
	firstRun int
	own      int
	owner    int // the stack that encloses it, or -1
	more     int
	sharedAt Span
	wraps    bool // printed as `Wrapped by:`
}

type owner struct{ stack, indent int }

const (
	draftBytes = 512 // a draft and the stack made from it
	lockBytes  = 128
	idBytes    = 4
	keptBytes  = 1 << 20 // the most that Reset keeps
)

// Reset empties the builder.
func (b *Builder) Reset() {
	if b.Bytes() > keptBytes {
		*b = Builder{}
		return
	}
	clear(b.recent)
	*b = Builder{stacks: b.stacks[:0], owners: b.owners[:0], recent: b.recent, store: frames{text: b.store.text[:0], runs: b.store.runs[:0]}}
}

// Bytes estimates the memory that the trace holds.
func (b *Builder) Bytes() int { return len(b.store.text) + runBytes*len(b.store.runs) + b.extra }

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
	next := draft{Heading: heading, owner: -1, firstRun: len(b.store.runs)}
	if top := len(b.owners) - 1; top >= 0 {
		next.owner = b.owners[top].stack
		if heading.Role != Suppressed {
			indent, b.owners = b.owners[top].indent, b.owners[:top]
		}
	}
	b.owners = append(b.owners, owner{len(b.stacks), indent})
	b.stacks, b.singles = append(b.stacks, next), 0
	b.extra += draftBytes + len(heading.Type) + len(heading.Message)
}

// Wrap starts the stack of a throwable that was caused by the one before it.
func (b *Builder) Wrap(heading Heading) {
	b.Begin(heading, 0)
	b.current().wraps = true
}

// Restart forgets the frames of the current stack.
func (b *Builder) Restart() {
	s := b.current()
	s.firstRun, s.own, s.Gaps, b.singles = len(b.store.runs), 0, nil, 0
}

// Extend adds lines to the message of the current stack.
func (b *Builder) Extend(message []byte) {
	b.Stack().Message += string(message)
	b.extra += len(message)
}

// Frame adds one frame.
func (b *Builder) Frame(text []byte, d dialect.Dialect, span Span) {
	const ordinaryDepth = 100 // only below it is it worth looking for the same text
	period := 0
	if b.singles > ordinaryDepth {
		period = b.distanceTo(text, d)
	}
	singles := b.singles
	r := b.add(single, 1, span)
	if r.dialect, r.period, b.singles = d, int32(period), singles+1; period > 0 {
		same := &b.store.runs[len(b.store.runs)-1-period]
		r.from, r.to = same.from, same.to
	} else {
		r.from, r.to = b.keep(text)
	}
}

// distanceTo returns how many frames above this one the same text stands, or 0. In a loop, it is as far as last time.
func (b *Builder) distanceTo(text []byte, d dialect.Dialect) int {
	const maxRecent = 4096
	next := len(b.store.runs)
	isSame := func(distance int) bool {
		if distance <= 0 || distance > b.singles {
			return false
		}
		r := &b.store.runs[next-distance]
		return r.dialect == d && bytes.Equal(b.store.text[r.from:r.to], text)
	}
	if isSame(b.period) {
		return b.period
	}
	if b.period = next - b.recent[string(text)]; isSame(b.period) {
		return b.period
	}
	if b.recent == nil {
		b.recent = map[string]int{}
	}
	if len(b.recent) < maxRecent {
		b.recent[string(text)] = next
	}
	return 0
}

// Rows adds a run of plain rows.
func (b *Builder) Rows(text []byte, r scan.Run, breaks scan.Breaks, span Span) {
	next := b.add(repeated, r.Count, span)
	if next.period, next.breaks = int32(r.Period), breaks; r.Period == 0 {
		next.kind = rows
		next.from, next.to = b.keep(text)
	}
}

// Repeat adds count frames that go on repeating the last period frames.
func (b *Builder) Repeat(period, count int, span Span) {
	b.add(implied, count, span.Blurred()).period = int32(period)
}

func (b *Builder) keep(text []byte) (from, to int32) {
	from = int32(len(b.store.text))
	b.store.text = append(b.store.text, text...)
	return from, int32(len(b.store.text))
}

func (b *Builder) add(kind runKind, count int, span Span) *run {
	b.store.runs = append(b.store.runs, run{})
	r := &b.store.runs[len(b.store.runs)-1]
	r.kind, r.count, r.span = kind, int32(count), span
	b.current().own += count
	b.extra += idBytes * count
	b.singles = 0
	return r
}

// Holds reports whether a frame is among the latest of the trace.
func (b *Builder) Holds(text []byte) bool {
	const window = 32 << 10
	return bytes.Contains(b.store.text[max(0, len(b.store.text)-window):], text)
}

// Gap marks missing frames below those added so far. Gaps in a row are one gap.
func (b *Builder) Gap(frames int, repeats bool) {
	s := b.current()
	if last := len(s.Gaps) - 1; last >= 0 && s.Gaps[last].At == s.own {
		gap := &s.Gaps[last]
		gap.Frames, gap.Repeats = min(gap.Frames+frames, 1<<30), gap.Repeats || repeats
		return
	}
	s.Gaps = append(s.Gaps, Gap{s.own, frames, repeats})
	b.extra += runBytes
}

// Lock adds a lock row.
func (b *Builder) Lock(lock Lock) {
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
func (b *Builder) Snapshot(cache *dialect.Cache) *Trace {
	t := &Trace{Clues: b.Clues, Cache: cache, Stacks: make([]*Stack, len(b.stacks))}
	text, runs := slices.Clip(b.store.text), slices.Clip(b.store.runs)
	if b.Bytes() <= keptBytes { // larger stores are only appended to, and never reused
		text, runs = bytes.Clone(text), slices.Clone(runs)
	}
	stacks := make([]Stack, len(b.stacks))
	for i := range b.stacks {
		d, s := &b.stacks[i], &stacks[i]
		s.Heading, s.trace = d.Heading, t
		s.Gaps, s.Thread.Locks = slices.Clone(d.Gaps), slices.Clone(d.Thread.Locks)
		end := len(runs)
		if i+1 < len(b.stacks) {
			end = b.stacks[i+1].firstRun
		}
		s.frames = frames{text: text, runs: runs[d.firstRun:end], own: d.own, sharedAt: d.sharedAt}
		t.Stacks[i] = s
	}
	b.link(t, stacks)
	return t
}
