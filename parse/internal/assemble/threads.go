package assemble

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

func (s *sorter) beginThread(r *carrier.Row, src *source, rows []candidate, o opening, at *arrival) {
	t := o.thread
	if t.Mounted && src.Stacks() > 0 {
		src.Stack().Thread.HidesVirtual = false
	}
	above := rows[:o.at]
	if len(above) > 0 && !row.IsLogged(above[len(above)-1].body) {
		above = nil // the end of the thread before
	}
	s.begin(r, src, rows[o.at].span.Line, at, above)
	t.Info.Locks = slices.Clone(t.Info.Locks)
	src.Begin(trace.Heading{Role: trace.Thread, Type: t.Throwable, Thread: t.Info}, 0)
	src.Clues.Thread = t.Name
	for _, c := range rows[o.at:] {
		s.recent.use(c.entry)
		s.readThreadRow(src, c)
	}
	// Eclipse has one row for a monitor that is awaited, whether to enter it or in Object.wait.
	if at != nil && at.dialect == dialect.Eclipse && !text.Contains(at.frame, ".wait") {
		for i, lock := range src.Stack().Thread.Locks {
			if lock.Action == trace.Waits {
				src.Stack().Thread.Locks[i].Action = trace.Enters
			}
		}
	}
	if !t.Alone {
		s.dumps.place(src, t, s.crash.takeCurrent(src))
	}
}

// readThreadRow reads a row between a thread's header and its first frame.
func (s *sorter) readThreadRow(src *source, c candidate) {
	info := &src.Stack().Thread
	if state, ok := row.ParseState(c.body); ok {
		info.State = state
	} else if owner, ok := row.ParseOwner(c.body); ok {
		if lock, named := row.ParseReleased(c.body); named {
			src.addLock(lock)
		}
		if last := len(info.Locks) - 1; last >= 0 && info.Locks[last].Action != trace.Holds {
			info.Locks[last].Action, info.Locks[last].Owner = trace.Enters, owner
		}
	} else if lock, ok := row.ParseLock(c.body); ok {
		src.addLock(lock)
	} else if text.Contains(c.body, "Carrying virtual thread #") {
		info.HidesVirtual = true
	} else if m, ok := row.ParseMarker(c.body); ok && (m.Frames > 0 || text.HasAnyPrefix(text.TrimLeft(c.body), "..", "…")) {
		s.mark(src, m, c.span)
	}
}
