package detect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/parse"
)

const mostGrowing = 4096

// A threadLoop is one thread in one loop.
type threadLoop struct{ fingerprint, source, thread string }

func threadLoopOf(seen *identification) threadLoop {
	return threadLoop{seen.fingerprint, seen.origin.Source, seen.origin.Thread}
}

// A growth is one thread's depth in one loop, rising from dump to dump.
type growth struct {
	dump      int
	depths    []int
	uncounted []parse.Origin // where it was still too shallow to report
}

// A growthNote is the depths that a finding's note gives.
type growthNote []int

func (depths growthNote) String() string {
	var numbers []string
	for _, depth := range depths {
		numbers = append(numbers, strconv.Itoa(depth))
	}
	return "The thread is deeper in each dump: " + strings.Join(numbers, ", then ") + " frames."
}

// addLoopingThread counts a thread that is deep in a loop, or deeper in each dump.
func (s *Session) addLoopingThread(seen *identification) {
	s.recordCPU(seen)
	g := s.grow(seen)
	if g.runsAway() {
		seen.kind = Runaway
	}
	if seen.kind == "" {
		return
	}
	s.count(seen)
	f, known := s.tally.findings[seen.fingerprint]
	if !known || seen.kind != Runaway {
		return
	}
	for _, origin := range g.uncounted {
		f = f.counting(seen.site.ID, func(f *Finding) { f.Count, f.Seen = f.Count+1, f.Seen.at(origin) })
	}
	g.uncounted = nil
	s.growing[threadLoopOf(seen)] = g
	if len(g.depths) > 1 {
		f.Notes = s.withGrowthNote(&f, g.depths)
	}
	s.store(f)
}

// withGrowthNote returns a finding's notes with this one first, in place of the last that the session gave it.
func (s *Session) withGrowthNote(f *Finding, note growthNote) []string {
	outdated := s.growthNotes[f.Fingerprint].String()
	if s.growthNotes == nil {
		s.growthNotes = make(map[string]growthNote)
	}
	s.growthNotes[f.Fingerprint] = note
	others := slices.DeleteFunc(slices.Clone(f.Notes), func(text string) bool { return text == outdated })
	return slices.Insert(others, 0, note.String())
}

// grow records a thread's depth, and returns its growth before this dump is counted.
func (s *Session) grow(seen *identification) growth {
	const remembered = 4
	if s.growing == nil || len(s.growing) >= mostGrowing {
		s.growing = make(map[threadLoop]growth)
	}
	key := threadLoopOf(seen)
	g, depth := s.growing[key], seen.stack.Len()
	if len(g.depths) == 0 || g.dump == seen.origin.Dump || depth <= g.depths[len(g.depths)-1] {
		g = growth{}
	}
	g.dump, g.depths = seen.origin.Dump, slices.Concat(g.depths[max(0, len(g.depths)-remembered):], []int{depth})
	stored := g
	if seen.kind != Runaway {
		stored.uncounted = slices.Concat(g.uncounted[max(0, len(g.uncounted)-remembered):], []parse.Origin{seen.origin})
	}
	s.growing[key] = stored
	return g
}

// runsAway asks for more than chance: a healthy recursion is deeper in every other dump.
func (g growth) runsAway() bool {
	first, last := g.depths[0], g.depths[len(g.depths)-1]
	return len(g.depths) >= 3 && last >= first+20 && last >= 50 || len(g.depths) == 2 && last >= 150 && 2*last >= 3*first
}
