package detect

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/parse"
)

// One overflow is often printed several times, and not always with its loop: as a bare header,
// cut to a few frames, or buried under request wrappers. Such a trace belongs to the overflow
// printed beside it, and is a finding of its own only where there is none.
type neighbourhood struct {
	recent []neighbour     // the last overflows that showed their frames, oldest first
	held   []held          // overflows that wait for such a neighbour
	broken map[string]bool // classes that have failed to initialise

	headerless *identification // the last frames that repeat and have no header
}

type place struct {
	source, thread string
	test           string // that failed with the trace; "" for a line of the summary
	line           int
	time           time.Time
}

type neighbour struct {
	fingerprint, site string
	place
}

type held struct {
	Finding
	sort    echo
	methods []string // of its first frames
	last    place
}

// An echo is a way in which a trace shows less than a loop.
type echo int

const (
	noEcho       echo = iota
	headerOnly        // not a trace to count
	fewFrames         // the same overflow, if the frames agree
	onlyWrappers      // the same overflow, if the thread does
)

const mostNeighbours = 32

func (n neighbourhood) clone() neighbourhood {
	return neighbourhood{slices.Clone(n.recent), slices.Clone(n.held), maps.Clone(n.broken), n.headerless}
}

func placeOf(o parse.Origin) place {
	if inSummary(o) {
		o.Test = ""
	}
	return place{o.Source, o.Thread, o.Test, o.Line, o.Time}
}

// beside reports whether two traces could be of one overflow. Those of two failing tests cannot.
func beside(a, b place) bool {
	return near(a, b) && a.source == b.source && (a.test == "" || b.test == "" || sameTest(a.test, b.test))
}

// near allows for a build's summary, which comes long after its traces and has no times.
func near(a, b place) bool {
	const lines, pause = 20_000, time.Minute
	return max(a.line-b.line, b.line-a.line) <= lines && (a.time.IsZero() || b.time.IsZero() || a.time.Sub(b.time).Abs() <= pause)
}

func echoOf(seen *identification) echo {
	switch loop := seen.stack.Loop; {
	case seen.wrappers:
		return onlyWrappers
	case loop == nil && (seen.secondHand || seen.stack.Len() == 0):
		return headerOnly
	case loop == nil && !seen.stack.Rooted && !seen.stack.Capped, loop != nil && loop.Weak:
		return fewFrames
	}
	return noEcho
}

func (s *Session) addOverflow(seen *identification) {
	here := placeOf(seen.origin)
	sort := echoOf(seen)
	if sort == noEcho {
		s.count(seen)
		s.welcome(neighbour{seen.fingerprint, seen.site.ID, here})
		return
	}
	h := held{sort: sort, methods: firstMethods(seen), last: here}
	for _, n := range slices.Backward(s.recent) {
		if f, known := s.tally.findings[n.fingerprint]; known && h.belongsTo(f, n.place) {
			if sort != headerOnly {
				seen.site.ID = n.site
				s.store(s.countedIn(f, seen))
			}
			return
		}
	}
	s.hold(h, seen)
}

func firstMethods(seen *identification) []string {
	const most = 32
	var methods []string
	for i := range min(seen.stack.Len(), most) {
		methods = unique(methods, []string{seen.stack.Call(i).Name()})
	}
	return methods
}

func (h held) belongsTo(f Finding, at place) bool {
	if !beside(h.last, at) {
		return false
	}
	switch h.sort {
	case onlyWrappers:
		return h.last.thread == at.thread && f.Loop != nil
	case fewFrames:
		inTip := func(step Step) bool {
			return step.Frame != nil && !names.JDK(step.Frame.Class) && slices.Contains(h.methods, step.Frame.Class+"."+step.Frame.Method)
		}
		inLoop := func(member string) bool { return slices.Contains(h.methods, member) }
		top := len(f.Stack.Tip) > 0 && f.Stack.Tip[0].Frame != nil && h.methods[0] == f.Stack.Tip[0].Frame.Class+"."+f.Stack.Tip[0].Frame.Method
		return top || slices.ContainsFunc(f.Stack.Tip, inTip) || f.Loop != nil && slices.ContainsFunc(f.Loop.Members, inLoop)
	}
	return true
}

func (s *Session) hold(h held, seen *identification) {
	at := slices.IndexFunc(s.held, func(other held) bool {
		sameThread := other.last.thread == h.last.thread || h.sort == headerOnly // a header's neighbour may be of any thread
		return other.Fingerprint == seen.fingerprint && other.sort == h.sort && near(other.last, h.last) &&
			other.last.source == h.last.source && sameThread && other.last.test == h.last.test
	})
	if at >= 0 {
		s.held[at].Finding, s.held[at].last = s.countedIn(s.held[at].Finding, seen), h.last
		return
	}
	if len(s.held) >= mostNeighbours {
		oldest := s.held[0].last
		s.release(func(other held) bool { return other.last == oldest })
	}
	h.Finding = s.diagnosed(seen)
	s.held = append(s.held, h)
}

// welcome remembers an overflow, and gives it the echoes that came before it.
func (s *Session) welcome(n neighbour) {
	if _, known := s.tally.findings[n.fingerprint]; known {
		s.recent = append(slices.Delete(s.recent, 0, max(0, len(s.recent)-mostNeighbours+1)), n)
		s.claim(n, func(held) bool { return true })
	}
}

// claim adds to an overflow those of the chosen echoes that belong to it.
func (s *Session) claim(n neighbour, chosen func(held) bool) {
	f, known := s.tally.findings[n.fingerprint]
	s.held = slices.DeleteFunc(s.held, func(h held) bool {
		if !known || !chosen(h) || !h.belongsTo(f, n.place) {
			return false
		}
		if h.sort != headerOnly {
			f = f.counting(n.site, func(f *Finding) {
				f.addCounts(&h.Finding)
				f.Seen = f.Seen.and(h.Seen)
				if h.sort == onlyWrappers {
					f.Seen.Repeats++
				}
			})
			s.store(f)
		}
		return true
	})
}

// release makes findings of the echoes that no neighbour has claimed.
func (s *Session) release(due func(held) bool) {
	// A loop of about one turn is still more than its echoes show, so it claims them first.
	for {
		at := slices.IndexFunc(s.held, func(h held) bool { return h.sort == fewFrames && h.Loop != nil && due(h) })
		if at < 0 {
			break
		}
		h := s.held[at]
		s.held = slices.Delete(s.held, at, at+1)
		s.add(h.Finding)
		s.claim(neighbour{fingerprint: h.Fingerprint, place: h.last}, func(other held) bool { return other.Loop == nil })
	}
	waiting := slices.Clone(s.held)
	s.held = slices.DeleteFunc(s.held, due)
	for _, h := range waiting {
		saysMore := func(other held) bool {
			return (other.sort != headerOnly || other.last.test != "" && h.last.test == "") && beside(h.last, other.last)
		}
		if due(h) && (h.sort != headerOnly || !slices.ContainsFunc(waiting, saysMore)) {
			s.add(h.Finding)
		}
	}
}

// addConsequence ties a class's first failure to initialise to the overflow just before it,
// whose <clinit> frame the cap may have cut. Before JDK 17 the failure does not name its cause.
func (s *Session) addConsequence(trace *parse.Trace) {
	const mostClasses = 1024
	stacks := trace.Stacks()
	if slices.ContainsFunc(stacks, func(stack *parse.Stack) bool { return strings.HasSuffix(stack.Type(), failedInitialiser) }) {
		s.recent = nil // an initialiser has failed for a reason of its own
		return
	}
	class, ok := uninitialisedClass(trace)
	if !ok || s.broken[class] || len(s.broken) >= mostClasses {
		return
	}
	if s.broken == nil {
		s.broken = make(map[string]bool)
	}
	s.broken[class] = true
	here := placeOf(trace.Origin())
	if at := lastIndex(s.recent, func(n neighbour) bool { return n.source == here.source && near(n.place, here) }); at >= 0 {
		if f := s.tally.findings[s.recent[at].fingerprint]; f.Stack.Capped || f.Stack.LeadInDepth == 0 {
			s.store(f.withBroken(BrokenClass{Class: class}))
		}
	}
}
