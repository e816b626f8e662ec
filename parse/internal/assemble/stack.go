package assemble

import (
	"slices"

	"cmp"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// maxTraceBytes bounds a trace whose frames are few enough but enormous, and all open traces together.
const maxTraceBytes = 256 << 20

// room returns how many of count frames the stack may still take, and warns when that is not all.
func (l *log) room(src *source, count, line int) int {
	room, limit := min(count, trace.MaxFrames-src.Len()), "2,000,000 frames"
	if src.full || src.Bytes() > maxTraceBytes {
		room, limit = 0, "256 MiB"
	}
	if room < count && !src.full {
		src.full = true
		l.warn(line, "a stack is over the limit of "+limit+"; the frames past it were not read")
	}
	return room
}

// warnOnce keeps a paste with every line damaged from giving a warning for each.
func (l *log) warnOnce(src *source, line int, message string) {
	if !src.warned {
		l.warn(line, message)
	}
	src.warned = true
}

// addFrame adds the frame in value, or else the one in the text.
func (l *log) addFrame(src *source, at *arrival, value any, span trace.Span) {
	if l.room(src, 1, span.Line) == 0 {
		src.Gap(1, false)
		return
	}
	switch given, ok := value.(dialect.Frame); {
	case ok:
		src.Given(given, span)
	case at.dialect == dialect.Printed: // it leaves nothing to the frame above, which is then spared its number
		src.Frame(at.frame, at.dialect, span)
	default:
		src.Frame(at.dialect.Complete(at.frame, src.Last()), at.dialect, span)
	}
	l.lend(src)
	src.dialect, src.streak = at.dialect, src.streak+1
	if at.dialect == dialect.Guessed {
		l.warnOnce(src, span.Line, "these frames are in an unknown layout; their parts and their order were guessed")
	}
}

func (l *log) addUnreadable(src *source, line int, warning string) {
	l.warnOnce(src, line, warning)
	src.Gap(1, false)
	src.streak = 0
}

// addRepeat adds count frames that go on as the last period did.
func (l *log) addRepeat(src *source, period, count int, span trace.Span) {
	if period == 0 || period > src.Len() {
		src.Gap(count, true)
		return
	}
	room := l.room(src, count, span.Line)
	if room > 0 {
		src.Repeat(period, room, span)
	}
	if room < count {
		src.Gap(count-room, false)
	}
	src.streak = 0
}

// addMarker applies a line that stands for frames.
func (l *log) addMarker(src *source, m dialect.Marker, span trace.Span) {
	src.streak = 0
	src.endRepeated()
	switch {
	case src.Ended(): // the stack is whole; the words are about something else
	case m.Kind == dialect.Shared:
		src.Share(m.Frames, span)
	case m.Kind == dialect.Repeat:
		l.addRepeat(src, m.Period, m.Frames, span)
	case m.Kind == dialect.ARTCount && src.Stack().Role == trace.Thread && src.Len() >= 3:
		l.addRepeat(src, 1, m.Frames+1, span) // ART prints three, and its count leaves out one more
	case m.Kind == dialect.ARTCount:
		src.Gap(0, true)
	case m.Kind == dialect.Again && m.Period <= src.Len():
		l.addRepeat(src, m.Period, m.Period, span) // a second turn shows where the loop starts
		src.Gap(0, true)
	default:
		src.Gap(m.Frames, m.Repeats)
		src.repeatsBelow = m.Kind == dialect.Below
	}
}

// endRepeated marks the end of the frames that a poster has announced as repeating.
func (s *source) endRepeated() {
	endsStack := func(gap trace.Gap) bool { return gap.At == s.Len() }
	if s.repeatsBelow && !slices.ContainsFunc(s.Stack().Gaps, endsStack) && !s.isAtBottom() {
		s.Gap(0, true)
	}
	s.repeatsBelow = false
}

// addDetail applies a line that tells more of a thread.
func (s *source) addDetail(d dialect.Detail) {
	if s.Stack().Role != trace.Thread {
		return
	}
	s.addLock(d.Lock)
	info := &s.Stack().Thread
	info.State, info.HidesVirtual = cmp.Or(d.State, info.State), d.HidesVirtual || info.HidesVirtual
	if last := len(info.Locks) - 1; d.Owner != "" && last >= 0 && info.Locks[last].Action != dialect.Holds {
		info.Locks[last].Action, info.Locks[last].Owner = dialect.Enters, d.Owner
	}
}

// addLock leaves out an awaited lock that the header has named already, since that knows more.
func (s *source) addLock(lock dialect.Lock) {
	const maxLocks = 1 << 16
	locks := s.Stack().Thread.Locks
	named := len(locks) > 0 && lock.Action != dialect.Holds && locks[0].Action != dialect.Holds && locks[0].Object == lock.Object
	if lock.Object == "" || named || len(locks) >= maxLocks {
		return
	}
	if lock.Frame != dialect.Synchronizer {
		lock.Frame = max(s.Len()-1, 0)
	}
	s.Lock(lock)
}
