package assemble

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/repair"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A log is the lines of the input, or of one record, with the traces that are open in it.
type log struct {
	*Assembler
	sources  sources
	history  history
	fragment repair.Fragment
	incident dialect.Incident
	awaited  awaited
	wants    trace.Wants // nil while a trace may yet prove to be a second copy

	last     *source // of the latest frame
	adjacent bool    // the line before this one was that frame
	above    []candidate

	done  []*trace.Trace // by line
	parts [][]*trace.Trace
}

const maxSources = 8192

// waits reports whether a line above awaits one that may come from any source.
func (l *log) waits() bool {
	return l.history.held > 0 || l.fragment.IsOpen() || l.awaited.Object != ""
}

// horizon returns the first line of the history that may still count: those above it may have been passed over.
func (l *log) horizon(prefixed bool) int {
	h, line := &l.history, l.line
	if h.held > 0 {
		line = h.at(h.oldestHeld()).seen
	}
	line -= reach(prefixed, len(l.sources.all))
	return h.first + sort.Search(h.next-h.first, func(i int) bool { return h.at(h.first+i).seen >= line })
}

// reach returns how many lines a source looks back while so many are open.
func reach(prefixed bool, sources int) int {
	const mostSources = 32 // with more, only a header that is held keeps lines for longer
	least := token.Context
	if prefixed {
		least = token.PrefixedContext
	}
	return max(least, token.Context*min(sources, mostSources))
}

// isPrefixed reports whether a line of a source stands behind a prefix in the input itself.
func isPrefixed(t *token.Token, source name) bool { return t.Depth == 0 && source.key != "" }

// sweep ends the traces of the sources that have been silent for too long, which is longer among many.
// Among a few it must not depend on their number, since traces that are only counted may or may not open a source.
func (l *log) sweep() {
	const linesPerSource = 4
	oldest, held := l.line-token.Silence-linesPerSource*max(len(l.sources.all), mostCompared), 0
	for _, src := range slices.Clone(l.sources.all) { // closing one changes the list
		held += src.Bytes()
		if src.lastLine < oldest {
			l.close(src)
		} else if held > maxTraceBytes && len(l.sources.all) > 1 {
			l.warn(l.line, "the open traces are over the limit of 256 MiB; one was ended early")
			held -= src.Bytes()
			l.close(src)
		}
	}
}

func (l *log) open(stream uint64, before []byte, line int) *source {
	if len(l.sources.all) == maxSources {
		l.warn(line, "more than 8,192 traces are open at once; the stalest were ended early")
		byAge := slices.SortedStableFunc(slices.Values(l.sources.all), func(a, b *source) int { return cmp.Compare(a.lastLine, b.lastLine) })
		for _, stale := range byAge[:maxSources/4] {
			l.close(stale)
		}
	}
	if len(l.spare) == 0 {
		l.spare = append(l.spare, new(source))
	}
	src := l.spare[len(l.spare)-1]
	l.spare = l.spare[:len(l.spare)-1]
	src.lastLine, src.prefixVaries, src.listGoesOn, src.Arena = line, false, false, l.Arena
	l.sources.add(src, stream, before)
	l.history.depth = min(maxHistory, token.Context*len(l.sources.all))
	return src
}

// end finishes the source's trace, and leaves it ready for another.
func (l *log) end(src *source) {
	src.endRepeated()
	src.confirmWorded()
	switch {
	case src.Stacks() == 0 || src.duplicate:
	case l.wants != nil && src.Unwanted(l.wants):
		l.to.Skip()
	default:
		l.done, l.changed = src.appendTraces(l.done), true
	}
	if src.dump != nil {
		src.dump.lastLine = src.lastLine
	}
	src.Reset()
	src.machine = machine{}
}

func (l *log) close(src *source) {
	l.end(src)
	l.sources.remove(src)
	l.changed = true
	if l.last == src {
		l.last, l.adjacent = nil, false
	}
	l.spare = append(l.spare, src)
}

func (l *log) closeAll() {
	l.endFragment()
	for len(l.sources.all) > 0 {
		l.close(l.sources.all[0])
	}
	for l.history.held > 0 {
		l.giveUp(l.history.oldestHeld())
	}
	l.history.dropUntil(l.history.next)
	l.awaited = awaited{}
}

func (l *log) finish(t *trace.Trace) { l.done, l.changed = insert(l.done, t), true }

func insert(traces []*trace.Trace, t *trace.Trace) []*trace.Trace {
	at := len(traces)
	for at > 0 && traces[at-1].Clues.Line > t.Clues.Line {
		at--
	}
	return slices.Insert(traces, at, t)
}

func (l *log) earliestOpen() int {
	earliest := math.MaxInt
	if l.history.held > 0 {
		earliest = l.history.at(l.history.oldestHeld()).span.Line
	}
	for _, src := range l.sources.all {
		earliest = min(earliest, src.Clues.Line)
	}
	return earliest
}

func (l *log) pending() []*trace.Trace {
	traces := slices.Clone(l.done)
	for _, src := range l.sources.all {
		if !src.duplicate {
			traces = src.appendTraces(traces)
		}
	}
	for i := l.history.first; i < l.history.next; i++ {
		if t := l.frameless(i); t != nil {
			traces = insert(traces, t)
		}
	}
	return traces
}
