package assemble

import (
	"strings"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

func (l *log) beginThread(t *token.Token, src *source, thread dialect.Thread, line int, at *arrival, above []candidate) {
	if thread.Mounted && src.Stacks() > 0 {
		src.Stack().Thread.HidesVirtual = false
	}
	l.begin(t, src, line, at, above)
	src.Begin(trace.Heading{Role: trace.Thread, Type: thread.Throwable, Thread: thread.Info}, 0)
	src.Clues.Thread = thread.Name
}

// readThread reads a thread's header, and the lines between that and its first frame.
func (l *log) readThread(t *token.Token, src *source, lines []candidate, o opening, at *arrival) {
	above := lines[:o.at]
	if len(above) > 0 && !prefix.IsLogged(above[len(above)-1].body) {
		above = nil // the end of the thread before
	}
	l.beginThread(t, src, o.thread, lines[o.at].span.Line, at, above)
	for _, c := range lines[o.at:] {
		l.history.use(c.entry)
		if d, ok := dialect.ParseDetail(c.body); ok {
			if d.MayEnter && at != nil && !text.Contains(at.frame, ".wait") {
				d.Lock.Action = dialect.Enters
			}
			src.addDetail(d)
		} else if m, ok := dialect.ParseMarker(c.body); ok && (m.Frames > 0 || text.HasAnyPrefix(text.TrimLeft(c.body), "..", "…")) {
			l.addMarker(src, m, c.span)
		}
	}
	if !o.thread.Alone {
		l.placeInDump(src, o.thread)
	}
}

// placeInDump numbers a thread's dump. A thread that was seen before is a second copy, or else starts the next dump.
func (l *log) placeInDump(src *source, t dialect.Thread) {
	const maxThreads = 1 << 16
	identity := t.Name + "\x00" + t.Info.ID
	in := l.dumps.of(src.name, src.Clues.Line)
	switch {
	case t.Listed && in.threads[t.Name], in.current == identity:
		src.duplicate, in.current = true, ""
	case in.threads[identity]:
		in = l.dumps.next(src.name, src.Clues.Line)
	}
	if len(in.threads) < maxThreads {
		in.threads[identity], in.threads[t.Name] = true, true
	}
	if l.incident.Current {
		in.current, src.Stack().Type, l.incident = identity, l.incident.Throwable, dialect.Incident{}
	}
	src.dump, src.Clues.Dump = in, in.number
}

// dumps numbers the thread dumps of an input. Each source has its own.
type dumps struct {
	count    int
	bySource map[name]*dump
	titles   int
	titled   *name // the words of the latest title, with its prefix; nil where it holds for any source
}

type dump struct {
	number, titles, lastLine int
	threads                  map[string]bool // by name, and by name and ID
	current                  string          // the thread that a javacore lists first, and then again
}

func (d *dumps) title(by *name) { d.titles, d.titled = d.titles+1, by }

// of returns the dump that a source is printing at this line. A title or a long pause starts the next.
func (d *dumps) of(source name, line int) *dump {
	const longestPause = 2000
	in, titled := d.bySource[source], d.titled == nil || d.titled.stream == source.stream && strings.HasPrefix(d.titled.key, source.key)
	if in == nil || line-in.lastLine > longestPause || in.titles != d.titles && titled {
		return d.next(source, line)
	}
	in.titles, in.lastLine = d.titles, line
	return in
}

func (d *dumps) next(source name, line int) *dump {
	const maxDumpers = 256
	if d.bySource == nil || len(d.bySource) == maxDumpers {
		d.bySource = map[name]*dump{}
	}
	d.count++
	d.bySource[source] = &dump{number: d.count, titles: d.titles, lastLine: line, threads: map[string]bool{}}
	return d.bySource[source]
}

// awaited is an entry of the JVM's deadlock section, until the line that names the lock's holder.
// Without jstack's -l, only that section says who holds a ReentrantLock.
type awaited struct {
	dialect.Deadlocked
	line int
}

// takeHolder emits the entry as a thread with no frames and one lock, once the line that completes it has come.
func (l *log) takeHolder(t *token.Token) {
	entry := l.awaited
	holder, _ := dialect.ParseDeadlocked(t.Text)
	if holder.Owner != "" || t.Span.Line > entry.line+token.Patience {
		l.awaited = awaited{}
	}
	if holder.Owner == "" {
		return
	}
	var before prefix.Prefix
	before.Learn([]byte(entry.Prefix))
	source := l.sources.nameOf(t.Stream, []byte(entry.Prefix))
	for i := l.history.next - 1; i >= l.history.first; i-- {
		e := l.history.at(i)
		if thread, ok := dialect.ParseThread(before.Strip(e.text)); ok && thread.Listed && !e.used && e.mayHave(source) {
			b := trace.Builder{Clues: trace.Clues{Line: e.span.Line, Thread: thread.Name, Prefix: entry.Prefix, Record: t.Record.Value()}}
			b.Clues.Dump, entry.Owner = l.dumps.of(source, e.span.Line).number, holder.Owner
			b.Begin(trace.Heading{Role: trace.Thread}, 0)
			b.Lock(entry.Lock)
			l.finish(b.Snapshot())
			l.history.use(e)
			return
		}
	}
}
