package assemble

import (
	"bytes"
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

// dumps numbers the thread dumps of an input. Each source has its own.
type dumps struct {
	count    int
	bySource map[string]*dump
	titles   int
	titleKey []byte // the words of the latest title, with its prefix; nil where it holds for any source
}

type dump struct {
	number, titles, lastLine int
	threads                  map[string]struct{} // by name, and by name and ID
	current                  string              // the thread that a javacore lists first, and then again
}

func (d *dumps) title(key []byte) {
	d.titles++
	d.titleKey = bytes.Clone(key)
}

// place puts a thread into its dump. A title, a long pause or a thread seen before starts the next.
func (d *dumps) place(src *source, t row.Thread, current bool) {
	const longestPause, maxThreads, maxDumpers = 2000, 1 << 17, 256
	identity := t.Name + "\x00" + t.Info.ID
	in := d.bySource[string(src.name)]
	if in != nil && in.titles != d.titles && (d.titleKey == nil || bytes.HasPrefix(d.titleKey, src.name)) {
		in = nil
	}
	if in != nil {
		_, named := in.threads[t.Name]
		if src.dump = in; t.Listed && named || in.current == identity {
			src.duplicate, in.current = true, ""
			return
		}
		if _, seen := in.threads[identity]; seen || src.Clues.Line-in.lastLine > longestPause {
			in = nil
		}
	}
	if in == nil {
		if d.bySource == nil || len(d.bySource) == maxDumpers {
			d.bySource = map[string]*dump{}
		}
		d.count++
		in = &dump{number: d.count, threads: map[string]struct{}{}}
		d.bySource[string(src.name)] = in
	}
	if len(in.threads) < maxThreads {
		in.threads[identity], in.threads[t.Name] = struct{}{}, struct{}{}
	}
	if current {
		in.current = identity
	}
	in.titles, in.lastLine = d.titles, src.Clues.Line
	src.dump, src.Clues.Dump = in, in.number
}

// crash holds what hs_err and javacore files say far above the frames.
type crash struct {
	throwable, thread string
	current           bool // a javacore's next thread is the one that the event happened in
}

// note reports whether the row was such a statement.
func (c *crash) note(line []byte, d *dumps) bool {
	const overflow = "java.lang.StackOverflowError"
	if len(line) == 0 {
		return false
	}
	switch line[0] {
	case '#':
		if text.Contains(line, "A fatal error has been detected") {
			c.thread = ""
		} else if text.Contains(line, "fatal error: Saw ") {
			c.throwable = quoted(line, "Saw ", ",")
			return true
		} else if text.Contains(line, "EXCEPTION_STACK_OVERFLOW") {
			c.throwable = overflow
		}
	case 'A':
		if text.HasPrefix(line, "An irrecoverable stack overflow has occurred") {
			c.throwable = overflow
		}
	case 'C':
		if text.HasPrefix(line, "Current thread (") {
			c.thread = quoted(line, `Thread "`, `" `)
		}
	case '1':
		if text.HasPrefix(line, "1TISIGINFO") {
			c.throwable = string(bytes.ReplaceAll([]byte(quoted(line, `Detail "`, `"`)), []byte("/"), []byte(".")))
			d.title(nil)
			return true
		}
		c.current = text.HasPrefix(line, "1XMCURTHDINFO") || c.current && !text.HasPrefix(line, "1XMTHDINFO")
	}
	return false
}

func quoted(line []byte, open, shut string) string {
	_, rest, _ := bytes.Cut(line, []byte(open))
	inside, _, _ := bytes.Cut(rest, []byte(shut))
	return string(inside)
}

// apply makes the frames of an hs_err file the thread that crashed.
func (c *crash) apply(src *source, d dialect.Dialect) {
	if d == dialect.CrashLog {
		src.Stack().Role, src.Stack().Type, src.Clues.Thread, src.Clues.Above = trace.Thread, c.throwable, c.thread, ""
		*c = crash{}
	}
}

// takeCurrent gives a javacore's current thread the throwable that caused the dump, and reports whether src is that thread.
func (c *crash) takeCurrent(src *source) bool {
	if !c.current {
		return false
	}
	src.Stack().Type = c.throwable
	*c = crash{}
	return true
}
