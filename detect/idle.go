package detect

import (
	"slices"
	"time"
)

// A cpuUse is what the dumps say of one thread's work in one loop.
type cpuUse struct {
	dump     int
	used     time.Duration
	compared bool // it has been in two dumps
	worked   bool // it used more in a later one, or a dump does not say
}

const idleNote = "The thread used no CPU between the dumps, so it is not going round this loop. It may be waiting at the end of a bounded recursion."

// recordCPU notes how much a thread in a loop has worked so far.
func (s *Session) recordCPU(seen *identification) {
	if s.cpu == nil || len(s.cpu) >= mostGrowing {
		s.cpu = make(map[threadLoop]cpuUse)
	}
	now := cpuUse{dump: seen.origin.Dump, used: seen.trace.Stacks()[0].Thread().CPU}
	before, known := s.cpu[threadLoopOf(seen)]
	now.compared = before.compared || known && before.dump != now.dump
	now.worked = now.used == 0 || before.worked || known && before.used != now.used
	s.cpu[threadLoopOf(seen)] = now
}

// doubtIdle takes back the claim of a runaway whose threads all stood still from dump to dump.
func (s *Session) doubtIdle() {
	idle := make(map[string]bool)
	for thread, use := range s.cpu {
		others, known := idle[thread.fingerprint]
		idle[thread.fingerprint] = use.compared && !use.worked && (others || !known)
	}
	for fingerprint, still := range idle {
		if f := s.tally.findings[fingerprint]; still && f.Kind == Runaway && f.oneBug() {
			f.Kind, f.Notes = Recursion, slices.Concat([]string{idleNote}, f.Notes)
			s.tally.findings[fingerprint] = f
		}
	}
}
