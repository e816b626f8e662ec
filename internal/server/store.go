package server

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/whyloop/whyloop/detect"
)

// Past either limit, the source that has been silent longest is closed. Its findings are kept.
const (
	maxSources    = 1024
	sourcesBudget = 64 << 20 // bytes, as stream.weight estimates them
)

const maxRetired = 32 // reports of closed sources that wait to be merged

// A store holds the findings of all that was ingested: an open stream for each recent source,
// and reports for the rest. Where both are locked, the store is locked before the stream.
type store struct {
	detector *detect.Detector
	listener listener
	budget   int

	// gate is read-locked while a request is being counted, so that closing never splits one.
	gate   sync.RWMutex
	closed bool

	mu      sync.Mutex
	streams *simplelru.LRU[source, *stream]
	retired []*detect.Report // of the streams that were closed
	evicted uint64
	opened  uint64
}

func newStore(detector *detect.Detector, listener listener) *store {
	s := &store{detector: detector, listener: listener, budget: sourcesBudget}
	s.streams, _ = simplelru.NewLRU(maxSources, s.retire) // fails only for a size below 1
	return s
}

// retire keeps the findings of a stream that leaves. The caller holds s.mu.
func (s *store) retire(_ source, old *stream) {
	s.evicted++
	last := old.close()
	if s.retired = append(s.retired, last); len(s.retired) > maxRetired || len(last.Findings) > maxRetired {
		s.retired = []*detect.Report{sum(s.retired)}
	}
}

// sum merges in halves, since each merge takes as long as its result is large.
func sum(reports []*detect.Report) *detect.Report {
	if half := len(reports) / 2; half > 0 {
		total := sum(reports[:half])
		total.Merge(sum(reports[half:]))
		return total
	}
	total := detect.NewReport()
	if len(reports) == 1 {
		total.Merge(reports[0])
	}
	return total
}

// add counts all of a request's chunks, or none if the store is closed.
func (s *store) add(chunks []*chunk) bool {
	s.gate.RLock()
	defer s.gate.RUnlock()
	if s.closed {
		return false
	}
	for _, c := range chunks {
		for !s.stream(c.source).write(c) { // evicted in between: its successor takes the chunk
		}
	}
	return true
}

func (s *store) stream(from source) *stream {
	s.mu.Lock()
	defer s.mu.Unlock()
	open, found := s.streams.Get(from)
	if !found {
		open = newStream(from, s.detector, s.listener)
		open.serial, s.opened = s.opened, s.opened+1
		s.streams.Add(from, open)
	}
	return open
}

// report is a snapshot in which open traces count as if they had ended.
func (s *store) report() *detect.Report {
	s.mu.Lock()
	reports := slices.Clone(s.retired)
	streams := s.streams.Values()
	slices.SortFunc(streams, func(a, b *stream) int { return cmp.Compare(a.serial, b.serial) }) // the first source gives the example
	for _, open := range streams {
		reports = append(reports, open.report())
	}
	s.mu.Unlock()
	return sum(reports)
}

// review lets each stream announce its provisional findings, and keeps the streams within their budget.
func (s *store) review(now time.Time) {
	s.mu.Lock()
	oldestFirst := s.streams.Values()
	s.mu.Unlock()

	total := 0
	for _, open := range slices.Backward(oldestFirst) {
		if weight := open.review(now); total+weight <= s.budget {
			total += weight
		} else {
			s.evict(open)
		}
	}
}

func (s *store) evict(open *stream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if current, _ := s.streams.Peek(open.source); current == open {
		s.streams.Remove(open.source)
	}
}

// sources returns how many are open, and how many were closed to make room.
func (s *store) sources() (open int, evicted uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.streams.Len(), s.evicted
}

func (s *store) close() {
	s.gate.Lock()
	defer s.gate.Unlock()
	s.closed = true
	s.mu.Lock()
	defer s.mu.Unlock()
	s.streams.Purge()
}
