package server

import (
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/store"
)

// Past either limit a source is closed. Its findings are in the store.
const (
	maxSources    = 1024
	sourcesBudget = 64 << 20 // bytes, as stream.Size estimates them
)

// sources holds a reader for each recent source. Where both are locked, this is locked before the reader.
type sources struct {
	detector *detect.Detector
	store    *store.Store
	budget   int

	// gate is read-locked while a request is being counted, so that closing never splits one.
	gate   sync.RWMutex
	closed bool

	mu      sync.Mutex
	readers *simplelru.LRU[source, *reader]
	evicted uint64
}

func newSources(detector *detect.Detector, kept *store.Store) *sources {
	s := &sources{detector: detector, store: kept, budget: sourcesBudget}
	s.readers, _ = simplelru.NewLRU[source, *reader](maxSources, nil) // fails only for a size below 1
	return s
}

// add queues all of a request's records for the store, or none if the server is stopping.
func (s *sources) add(records *batch) bool {
	s.gate.RLock()
	defer s.gate.RUnlock()
	if s.closed {
		return false
	}
	received := map[string]int{}
	for _, c := range records.chunks {
		for !s.reader(c.source).write(c, records.arrived) { // evicted in between: its successor takes the chunk
		}
		received[c.source.service] += c.records
	}
	for service, count := range received {
		s.store.Received(service, count)
	}
	return true
}

func (s *sources) reader(from source) *reader {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, found := s.readers.Get(from)
	if found {
		return r
	}
	if s.readers.Len() == maxSources {
		s.evict(s.leastMissed()[0])
	}
	r = newReader(from, s.detector, s.store)
	s.readers.Add(from, r)
	return r
}

// leastMissed orders the readers for eviction: those that are between traces first, and else those silent longest.
func (s *sources) leastMissed() []*reader {
	var between, inside []*reader
	for _, r := range s.readers.Values() {
		if r.inTrace.Load() {
			inside = append(inside, r)
		} else {
			between = append(between, r)
		}
	}
	return slices.Concat(between, inside)
}

// evict closes a reader, unless that has happened. The caller holds s.mu.
func (s *sources) evict(r *reader) {
	if current, _ := s.readers.Peek(r.source); current != r {
		return
	}
	s.readers.Remove(r.source)
	r.close()
	s.evicted++
}

// review lets each reader settle its findings, and keeps the readers within their budget.
func (s *sources) review(now time.Time) {
	s.mu.Lock()
	readers := s.leastMissed()
	s.mu.Unlock()

	total := 0
	for _, r := range slices.Backward(readers) {
		if size := r.review(now); total+size <= s.budget {
			total += size
			continue
		}
		s.mu.Lock()
		s.evict(r)
		s.mu.Unlock()
	}
}

// count returns how many are open, and how many were closed to make room.
func (s *sources) count() (open int, evicted uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.readers.Len(), s.evicted
}

func (s *sources) close() {
	s.gate.Lock()
	defer s.gate.Unlock()
	s.closed = true
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.readers.Values() {
		r.close()
	}
	s.readers.Purge()
}
