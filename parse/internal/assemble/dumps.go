package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// dumps numbers the thread dumps of an input. Each source has its own.
type dumps struct {
	count    int
	bySource map[string]*dump
	titles   int
	titleKey []byte // the words of the latest title, with its prefix; nil where it holds for any source
}

type dump struct {
	number, titles, lastLine int
	threads                  map[string]bool // by name, and by name and ID
	current                  string          // the thread that a javacore lists first, and then again
}

func (d *dumps) title(key []byte) {
	d.titles++
	d.titleKey = bytes.Clone(key)
}

// of returns the dump that a source is printing at this line. A title or a long pause starts the next.
func (d *dumps) of(source []byte, line int) *dump {
	const longestPause = 2000
	in := d.bySource[string(source)]
	if in == nil || line-in.lastLine > longestPause || in.titles != d.titles && (d.titleKey == nil || bytes.HasPrefix(d.titleKey, source)) {
		return d.next(source, line)
	}
	in.titles, in.lastLine = d.titles, line
	return in
}

func (d *dumps) next(source []byte, line int) *dump {
	const maxDumpers = 256
	if d.bySource == nil || len(d.bySource) == maxDumpers {
		d.bySource = map[string]*dump{}
	}
	d.count++
	in := &dump{number: d.count, titles: d.titles, lastLine: line, threads: map[string]bool{}}
	d.bySource[string(source)] = in
	return in
}

// place puts a thread into its dump. One that was seen before is a second copy, or else starts the next dump.
func (d *dumps) place(src *source, t row.Thread, current bool) {
	const maxThreads = 1 << 16
	identity := t.Name + "\x00" + t.Info.ID
	in := d.of(src.name, src.Clues.Line)
	switch {
	case t.Listed && in.threads[t.Name], in.current == identity:
		src.duplicate, in.current = true, ""
	case in.threads[identity]:
		in = d.next(src.name, src.Clues.Line)
	}
	if len(in.threads) < maxThreads {
		in.threads[identity], in.threads[t.Name] = true, true
	}
	if current {
		in.current = identity
	}
	src.dump, src.Clues.Dump = in, in.number
}

// awaited is an entry of the JVM's deadlock section, until the row that names the lock's holder.
// Without jstack's -l, only that section says who holds a ReentrantLock.
type awaited struct {
	trace.Lock
	prefix string
	line   int
}

// takeHolder emits the entry as a thread with no frames and one lock, once the row that completes it has come.
func (s *sorter) takeHolder(r *carrier.Row) {
	entry := s.awaited
	holder, found := row.ParseHolder(r.Text)
	if found || r.Span.Line > entry.line+patience {
		s.awaited = awaited{}
	}
	if !found {
		return
	}
	var prefix row.Prefix
	prefix.Learn([]byte(entry.prefix))
	name := s.nameOf(r.Stream, []byte(entry.prefix))
	for i := s.recent.next - 1; i >= s.recent.first; i-- {
		e := s.recent.at(i)
		if t, ok := row.ParseThread(prefix.Strip(e.text)); ok && t.Listed && !e.used && e.startsWith(r.Stream, name[len(r.Stream):]) {
			var b trace.Builder
			b.Clues = trace.Clues{Line: e.span.Line, Thread: t.Name, Dump: s.dumps.of(name, e.span.Line).number, Prefix: entry.prefix, Record: keepRecord(r.Record)}
			b.Begin(trace.Heading{Role: trace.Thread}, 0)
			entry.Owner = holder
			b.Lock(entry.Lock)
			s.finish(b.Snapshot(s.cache))
			s.recent.use(e)
			return
		}
	}
}
