package assemble

import (
	"fmt"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A source is a writer with an open trace. It is known by its stream and the key of its prefix.
type source struct {
	trace.Builder
	state

	id          int
	index       int    // among the open sources
	name        []byte // stream and key
	streamBytes int
	opener      [2]byte // of its prefix
	shifting    bool    // no two of its rows have had the same key
	prefix      row.Prefix
	lead        row.Template // all that stood before its latest plain frame
	lastLine    int
}

// state is what a source knows about its present trace.
type state struct {
	dialect   dialect.Dialect
	strays    int  // rows since the last that belonged to the trace
	spaced    bool // a blank row or a code fence since then
	streak    int  // frames in a row
	skipping  int  // rows left of Reactor's annotations
	replace   bool // hs_err's Java frames follow, which repeat its native ones
	duplicate bool
	full      bool
	warned    bool
	dump      *dump
	class     string // of the latest row of a table that has ditto marks
}

func (s *source) stream() []byte { return s.name[:s.streamBytes] }
func (s *source) key() []byte    { return s.name[s.streamBytes:] }

// maxTraceBytes bounds a trace whose frames are few enough but enormous.
const maxTraceBytes = 256 << 20

// room returns how many of count frames the stack may still take, and warns when that is not all.
func (s *sorter) room(src *source, count, line int) int {
	room := min(count, trace.MaxFrames-src.Len())
	if src.full || src.Bytes() > maxTraceBytes {
		room = 0
	}
	if room < count && !src.full {
		limit := "2,000,000 frames"
		if src.Bytes() > maxTraceBytes {
			limit = fmt.Sprintf("%d MiB", maxTraceBytes>>20)
		}
		s.Warn(line, "a stack is over the limit of "+limit+"; the frames past it were not read")
	}
	return room
}

func (s *source) resolveDitto(frame []byte) []byte {
	place := text.SkipBack(frame, len(frame), func(c byte) bool { return c != ' ' })
	if string(frame[place:]) == dialect.Ditto {
		return append(frame[:place:place], s.class...)
	}
	s.class = string(frame[place:])
	return frame
}

// warnOnce keeps a paste with every row damaged from giving a warning for each.
func (s *sorter) warnOnce(src *source, line int, message string) {
	if !src.warned {
		s.Warn(line, message)
	}
	src.warned = true
}

func (s *sorter) addFrame(src *source, frame []byte, d dialect.Dialect, span trace.Span) {
	if src.replace {
		src.Restart()
		src.replace = false
	}
	if (src.full || src.Len() == trace.MaxFrames || src.Bytes() > maxTraceBytes) && s.room(src, 1, span.Line) == 0 {
		src.overflow(1)
		return
	}
	src.Frame(frame, d, span)
	src.dialect = d
	src.streak++
}

// repeat adds count frames that go on as the last period did.
func (s *sorter) repeat(src *source, period, count int, span trace.Span) {
	if period == 0 || period > src.Len() {
		src.Gap(count, true)
		return
	}
	room := s.room(src, count, span.Line)
	if room > 0 {
		src.Repeat(period, room, span)
	}
	if src.streak = 0; room < count {
		src.overflow(count - room)
	}
}

func (s *source) overflow(frames int) {
	s.Gap(frames, false)
	s.full = true
}

// mark applies a row that stands for frames.
func (s *sorter) mark(src *source, m row.Marker, span trace.Span) {
	src.streak = 0
	switch {
	case src.Ended(): // the stack is whole; the words are about something else
	case m.Kind == row.Shared:
		src.Share(m.Frames, span)
	case m.Kind == row.Repeat:
		s.repeat(src, m.Period, m.Frames, span)
	case m.Kind == row.ARTCount && src.Stack().Role == trace.Thread && src.Len() >= 3:
		s.repeat(src, 1, m.Frames+1, span) // ART prints three, and its count leaves out one more
	case m.Kind == row.ARTCount:
		src.Gap(0, true)
	default:
		src.Gap(m.Frames, m.Repeats)
	}
}

// addLock adds a lock row. ThreadInfo names the awaited lock twice, and its header knows more.
func (s *source) addLock(lock trace.Lock) {
	const maxLocks = 1 << 16
	locks := s.Stack().Thread.Locks
	if lock.Object == "" || s.Stack().Role != trace.Thread || len(locks) == maxLocks {
		return
	}
	if lock.Action != trace.Holds && len(locks) > 0 && locks[0].Action != trace.Holds && locks[0].Object == lock.Object {
		return
	}
	if lock.Frame != row.Synchronizer {
		lock.Frame = max(s.Len()-1, 0)
	}
	s.Lock(lock)
}
