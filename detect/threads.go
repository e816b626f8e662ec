package detect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/dump"
	"github.com/whyloop/whyloop/detect/internal/fingerprint"
	"github.com/whyloop/whyloop/parse"
)

// dumps is what a session remembers of thread dumps.
type dumps struct {
	open    map[string]*dump.Dump // by source
	growing map[burst]growth
}

// A growth is one thread's depth in one loop, rising from dump to dump.
type growth struct {
	dump      int
	depths    []int
	uncounted []parse.Origin // where it was still too shallow to report
}

const (
	mostOpenDumps = 64
	mostGrowing   = 4096
	growthNote    = "The thread is deeper in each dump: "
	hiddenVirtual = "A carrier thread runs a virtual thread whose frames this dump leaves out. To see them: jcmd PID Thread.dump_to_file -format=json FILE"
)

func (d dumps) clone() dumps {
	c := dumps{make(map[string]*dump.Dump, len(d.open)), maps.Clone(d.growing)}
	for source, open := range d.open {
		c.open[source] = open.Clone()
	}
	return c
}

func (s *Session) addThread(trace *parse.Trace) {
	stacks := trace.Stacks()
	if len(stacks) == 0 || stacks[0].Role() != parse.Thread {
		return
	}
	origin, info := trace.Origin(), stacks[0].Thread()
	if info.HidesVirtual {
		s.hints = unique(s.hints, []string{hiddenVirtual})
	}
	open := s.open[origin.Source]
	if open != nil && open.Number != origin.Dump {
		s.closeDump(origin.Source)
		open = nil
	}
	if open == nil {
		if len(s.open) >= mostOpenDumps {
			s.closeDumps()
		}
		if s.open == nil {
			s.open = make(map[string]*dump.Dump)
		}
		open = dump.New(origin.Dump, s.detector.agents)
		s.open[origin.Source] = open
	}
	open.Add(origin, info, s.detector.frames(stacks[0]))
}

func (s *Session) closeDumps() {
	for _, source := range slices.Sorted(maps.Keys(s.open)) {
		s.closeDump(source)
	}
}

func (s *Session) closeDump(source string) {
	for _, stall := range s.open[source].Deadlocks() {
		s.add(s.detector.stalled(Deadlock, stall))
	}
	for _, stall := range s.open[source].AgentThreads() {
		s.add(s.detector.stalled(AgentThreads, stall))
	}
	delete(s.open, source)
}

func (d *Detector) stalled(kind Kind, stall dump.Stall) Finding {
	const mostThreads, mostBlamed = 200, 3
	f := newFinding(kind, fingerprint.Of(string(kind), stall.Key), stall.Origin)
	f.Stall = &Stall{Summary: stall.Summary, Confidence: High, Fix: stall.Fix, Threads: []Thread{}}
	if !stall.Proven {
		f.Stall.Confidence = Medium
		f.Notes = append(f.Notes, "The dump does not say who waits for whom. If a second dump shows the same stacks, it is a deadlock.")
	}
	if len(stall.Members) > mostThreads {
		f.Notes = append(f.Notes, fmt.Sprintf("Only the first %d of %d threads are listed.", mostThreads, len(stall.Members)))
	}
	blame := func(c call.Call, why string) {
		frame := frameOf(d.owned(c))
		if c.Class != "" && len(f.Blame) < mostBlamed && !slices.ContainsFunc(f.Blame, func(b Blame) bool { return b.String() == frame.String() }) {
			f.Blame = append(f.Blame, Blame{frame, why})
		}
	}
	for _, member := range stall.Members[:min(len(stall.Members), mostThreads)] {
		thread := Thread{Name: member.Name, Doing: member.Doing}
		if member.At.Class != "" {
			thread.Frame = new(frameOf(d.owned(member.At)))
		}
		blame(member.Took, "took the first lock, and keeps it while the thread waits")
		blame(member.At, "is where a thread stands")
		f.Stall.Threads = append(f.Stall.Threads, thread)
		f.Seen.Threads = withName(f.Seen.Threads, member.Name)
	}
	return f
}

// addLoopingThread counts a thread that is deep in a loop, or deeper in each dump.
func (s *Session) addLoopingThread(seen *sighting) {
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
	s.growing[burst{seen.fingerprint, seen.origin.Source, seen.origin.Thread}] = g
	if len(g.depths) > 1 {
		f.Notes = slices.DeleteFunc(slices.Clone(f.Notes), func(note string) bool { return strings.HasPrefix(note, growthNote) })
		depths := strings.ReplaceAll(strings.Trim(fmt.Sprint(g.depths), "[]"), " ", ", then ")
		f.Notes = slices.Insert(f.Notes, 0, growthNote+depths+" frames.")
	}
	s.store(f)
}

// grow records a thread's depth, and returns its growth before this dump is counted.
func (s *Session) grow(seen *sighting) growth {
	const remembered = 4
	if s.growing == nil || len(s.growing) >= mostGrowing {
		s.growing = make(map[burst]growth)
	}
	key := burst{seen.fingerprint, seen.origin.Source, seen.origin.Thread}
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
