package assemble

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/scan"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A sorter keeps the sources of one log, or of one record, apart.
type sorter struct {
	*Assembler
	recent   recent
	fragment fragment
	crash    crash
	awaited  awaited
	sieve    trace.Sieve // nil while a trace may yet prove to be a second copy

	sources    []*source
	byName     map[string]*source
	keyLengths [row.MaxKey + 1]int32 // how many open sources have a key of each length
	longestKey int
	streamed   int // the length of their streams together
	lastID     int
	last       *source // of the latest frame
	adjacent   bool    // the row before this one was that frame
	name       []byte
	lanes      lanes
	roster     int // changes whenever the open sources do
	above      []candidate

	done  []*trace.Trace // by line
	parts [][]*trace.Trace
}

const (
	maxSources = 8192
	// A source that has been silent for sweepLines, and a little more for each rival, has ended its trace.
	sweepLines = 256
	// maxOpenBytes bounds all open traces together.
	maxOpenBytes = maxTraceBytes
	// fewSources can be searched faster than a map.
	fewSources = 4
)

func newSorter(a *Assembler) *sorter { return &sorter{Assembler: a, byName: map[string]*source{}} }

func (s *sorter) busy() bool {
	return len(s.sources) > 0 || s.recent.held > 0 || s.fragment.open || s.awaited.Object != ""
}

// horizon returns the first recent entry that may still count: the gate may have skipped the lines above it.
func (s *sorter) horizon() int {
	q, line := &s.recent, s.line
	if q.held > 0 {
		line = q.at(q.oldestHeld()).seen
	}
	const rivals = 32 // with more, only a header that is held keeps rows for longer
	line -= scan.Context * min(max(1, len(s.sources)), rivals)
	first := q.next
	for first > q.first && q.at(first-1).seen >= line {
		first--
	}
	return first
}

func (s *sorter) sweep(line int) {
	const linesPerRival = 4
	if len(s.sources) == 0 {
		return
	}
	horizon, held := line-sweepLines-linesPerRival*len(s.sources), 0
	for _, src := range slices.Clone(s.sources) {
		if held += src.Bytes(); src.lastLine < horizon {
			s.close(src)
		} else if held > maxOpenBytes && len(s.sources) > 1 {
			s.Warn(line, "the open traces are over the limit of 256 MiB; one was ended early")
			held -= src.Bytes()
			s.close(src)
		}
	}
}

// find returns the open source with this stream and key.
func (s *sorter) find(name []byte) *source {
	if len(s.sources) > fewSources {
		return s.byName[string(name)]
	}
	for _, src := range s.sources {
		if bytes.Equal(src.name, name) {
			return src
		}
	}
	return nil
}

// nameOf returns the name of the source with this prefix, until the next call.
func (s *sorter) nameOf(stream, prefix []byte) []byte {
	s.name = row.AppendKey(append(s.name[:0], stream...), prefix, row.MaxKey)
	return s.name
}

func (s *sorter) open(stream, prefix []byte, line int) *source {
	if len(s.sources) == maxSources {
		s.Warn(line, "more than 8,192 traces are open at once; the stalest were ended early")
		byAge := slices.SortedStableFunc(slices.Values(s.sources), func(a, b *source) int { return cmp.Compare(a.lastLine, b.lastLine) })
		for _, stale := range byAge[:maxSources/4] {
			s.close(stale)
		}
	}
	if len(s.spare) == 0 {
		s.spare = append(s.spare, new(source))
	}
	src := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	s.lastID++
	src.id, src.index, src.lastLine, src.shifting = s.lastID, len(s.sources), line, false
	s.sources = append(s.sources, src)
	s.recent.depth = min(maxEntries, scan.Context*len(s.sources))
	s.register(src, stream, prefix)
	return src
}

func (s *sorter) register(src *source, stream, prefix []byte) {
	src.name, src.streamBytes = append(src.name[:0], s.nameOf(stream, prefix)...), len(stream)
	src.prefix.Learn(prefix)
	src.lead.Forget()
	copy(src.opener[:], prefix)
	s.byName[string(src.name)] = src
	s.keyLengths[len(src.key())]++
	s.streamed += src.streamBytes
	s.roster++
	s.longestKey = max(s.longestKey, len(src.key()))
}

func (s *sorter) unregister(src *source) {
	delete(s.byName, string(src.name))
	s.keyLengths[len(src.key())]--
	s.streamed -= src.streamBytes
	s.roster++
	for s.longestKey > 0 && s.keyLengths[s.longestKey] == 0 {
		s.longestKey--
	}
}

// end finishes the source's trace, and leaves it ready for another.
func (s *sorter) end(src *source) {
	switch {
	case src.Stacks() == 0 || src.duplicate:
	case s.sieve != nil && src.Unwanted(s.sieve):
		s.to.Skip()
	default:
		s.finish(src.Snapshot(s.cache))
	}
	if src.dump != nil {
		src.dump.lastLine = src.lastLine
	}
	src.Reset()
	src.state = state{}
}

func (s *sorter) close(src *source) {
	const maxSpare = 8
	s.end(src)
	s.unregister(src)
	s.stirred = true
	moved := s.sources[len(s.sources)-1]
	s.sources[src.index], moved.index = moved, src.index
	s.sources[len(s.sources)-1] = nil
	s.sources = s.sources[:len(s.sources)-1]
	if s.last == src {
		s.last, s.adjacent = nil, false
	}
	if len(s.spare) < maxSpare {
		s.spare = append(s.spare, src)
	}
}

func (s *sorter) closeAll() {
	s.flushFragment()
	for len(s.sources) > 0 {
		s.close(s.sources[0])
	}
	for s.recent.held > 0 {
		s.expire()
	}
	s.recent.clear()
	s.awaited = awaited{}
}

func (s *sorter) finish(t *trace.Trace) { s.done, s.stirred = insert(s.done, t), true }

func insert(traces []*trace.Trace, t *trace.Trace) []*trace.Trace {
	at := len(traces)
	for at > 0 && traces[at-1].Clues.Line > t.Clues.Line {
		at--
	}
	return slices.Insert(traces, at, t)
}

func (s *sorter) earliestOpen() int {
	earliest := math.MaxInt
	if s.recent.held > 0 {
		earliest = s.recent.at(s.recent.oldestHeld()).span.Line
	}
	for _, src := range s.sources {
		earliest = min(earliest, src.Clues.Line)
	}
	return earliest
}

func (s *sorter) pending() []*trace.Trace {
	traces := slices.Clone(s.done)
	for _, src := range s.sources {
		if !src.duplicate {
			traces = insert(traces, src.Snapshot(s.cache))
		}
	}
	for i := s.recent.first; i < s.recent.next; i++ {
		if s.recent.at(i).held {
			if t := s.frameless(i); t != nil {
				traces = insert(traces, t)
			}
		}
	}
	return traces
}
