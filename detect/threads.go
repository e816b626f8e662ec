package detect

import (
	"maps"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/dump"
	"github.com/whyloop/whyloop/parse"
)

// dumps is what a session remembers of thread dumps.
type dumps struct {
	open        map[string]*dump.Dump // by source
	growing     map[threadLoop]growth
	cpu         map[threadLoop]cpuUse
	growthNotes map[string]growthNote // by fingerprint
}

const (
	mostOpenDumps = 64
	hiddenVirtual = "A carrier thread runs a virtual thread whose frames this dump leaves out. " +
		"To see them: jcmd PID Thread.dump_to_file -format=json FILE"
)

func (d dumps) clone() dumps {
	c := dumps{make(map[string]*dump.Dump, len(d.open)), maps.Clone(d.growing), maps.Clone(d.cpu), maps.Clone(d.growthNotes)}
	for source, open := range d.open {
		c.open[source] = open.Clone()
	}
	return c
}

// originOf is the trace's origin, in which a thread without a name, as virtual threads are, goes by its ID.
func originOf(trace *parse.Trace) parse.Origin {
	origin := trace.Origin()
	if stack := trace.Stacks()[0]; origin.Thread == "" && stack.Role() == parse.Thread && stack.Thread().ID != "" {
		origin.Thread = "#" + stack.Thread().ID
	}
	return origin
}

// addThread adds a thread to its source's dump. A dump is searched when the next begins, or for a report.
func (s *Session) addThread(trace *parse.Trace) {
	stacks := trace.Stacks()
	if len(stacks) == 0 || stacks[0].Role() != parse.Thread {
		return
	}
	origin, info := originOf(trace), stacks[0].Thread()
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
		s.add(s.detector.stallFinding(Deadlock, stall))
	}
	for _, stall := range s.open[source].AgentThreads() {
		s.add(s.detector.stallFinding(AgentThreads, stall))
	}
	delete(s.open, source)
}
