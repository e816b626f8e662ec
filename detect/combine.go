package detect

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/whyloop/whyloop/parse"
)

// order gives a kind's place in a report. Kinds of later releases come last.
func (k Kind) order() int {
	kinds := [...]Kind{Overflow, Runaway, Recursion, Deadlock, AgentThreads}
	if at := slices.Index(kinds[:], k); at >= 0 {
		return at
	}
	return len(kinds)
}

// insight says how much a trace shows of its bug.
func insight(kind Kind, weak, leadIn bool) int {
	score := -4 * kind.order()
	if !weak {
		score += 2
	}
	if leadIn {
		score++
	}
	return score
}

func (f *Finding) insight() int {
	return insight(f.Kind, f.Loop == nil || f.Loop.Weak || f.onlyUnwound(), f.Stack != nil && f.Stack.LeadInDepth > 0 && !f.Stack.Capped)
}

func (s *identification) insight() int {
	_, unwound := s.trace.Unwinding()
	return insight(s.kind, s.stack.Loop == nil || s.stack.Loop.Weak || unwound, !s.stack.Capped && s.stack.End < s.stack.Len())
}

func (s *identification) addsNothingTo(known *Finding) bool {
	bug := known.bugAt(s.site.ID)
	return bug != nil && s.kind == bug.Kind && s.insight() <= bug.insight()
}

// combine adds up two findings of one fingerprint, and changes neither. It keeps the frames of the one
// that shows more, or else of the earlier, and judges them by the facts of both. That makes it associative.
func combine(earlier, later Finding) Finding {
	kept, other := earlier, later
	if later.insight() > earlier.insight() {
		kept, other = later, earlier
	}
	if earlier.Kind == later.Kind {
		kept.Example = earlier.Example
	}
	kept.addCounts(&other)
	kept.learn(other.Facts)
	kept.Proof = earlier.Proof.or(later.Proof)
	kept.Seen = kept.Seen.and(other.Seen)
	return kept.withBroken(other.BrokenClasses...).withSitesOf(&earlier, &later)
}

func compareFindings(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.Kind.order(), b.Kind.order()), cmp.Compare(b.Count, a.Count), cmp.Compare(a.Fingerprint, b.Fingerprint))
}

// at returns s with one more occurrence.
func (s Seen) at(origin parse.Origin) Seen {
	if !origin.Time.IsZero() {
		s = s.spanning(new(origin.Time.UTC()))
	}
	s.Threads, s.Sources = withName(s.Threads, origin.Thread), withName(s.Sources, origin.Source)
	s.Services, s.Inputs = withName(s.Services, origin.Service), withName(s.Inputs, origin.Input)
	s.ByService = withCounts(s.ByService, ServiceCount{origin.Service, 1})
	return s
}

func (s Seen) and(other Seen) Seen {
	if s.Last == nil || other.Last != nil && other.Last.After(*s.Last) {
		s.Clock = other.Clock
	}
	s = s.spanning(other.First).spanning(other.Last)
	s.Threads, s.Sources = withName(s.Threads, other.Threads...), withName(s.Sources, other.Sources...)
	s.Services, s.Inputs = withName(s.Services, other.Services...), withName(s.Inputs, other.Inputs...)
	s.ByService = withCounts(s.ByService, other.ByService...)
	s.Repeats += other.Repeats
	return s
}

func (s Seen) spanning(t *time.Time) Seen {
	if t != nil && (s.First == nil || t.Before(*s.First)) {
		s.First = t
	}
	if t != nil && (s.Last == nil || t.After(*s.Last)) {
		s.Last = t
	}
	return s
}

// mostNames bounds each list of Seen. Keeping the first in sorted order does not depend on how reports are added up.
const mostNames = 50

// withName returns sorted with more names in it, and leaves its array alone.
func withName(sorted []string, names ...string) []string {
	for _, name := range names {
		if len(name) > longestText {
			name = clip(name)
		}
		if at, found := slices.BinarySearch(sorted, name); !found && name != "" && at < mostNames {
			sorted = slices.Concat(sorted[:at], []string{strings.Clone(name)}, sorted[at:min(len(sorted), mostNames-1)])
		}
	}
	return sorted
}
