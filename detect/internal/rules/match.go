package rules

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// claims says whether the excerpt meets all the rule's conditions. The tip never counts.
func (r *Rule) claims(s *call.Excerpt) bool {
	s, r = r.view(s), r.conditionsFor(s)
	if r.Message != nil {
		if _, ok := r.Message.find(s.Messages); !ok {
			return false
		}
	}
	return r.fitsTurns(s) && r.fitsLoop(s.Loop) && r.fitsCalls(s) &&
		(r.LeadIn == nil || r.LeadIn.index(s.LeadIn) >= 0)
}

// conditionsFor returns the rule with or-message as its only condition, where it has one and no loop is seen.
func (r *Rule) conditionsFor(s *call.Excerpt) *Rule {
	if r.OrMessage == nil || len(s.Loop) > 0 {
		return r
	}
	alone := *r
	alone.Message, alone.Loop, alone.With, alone.Calls, alone.LeadIn, alone.Turns = r.OrMessage, nil, nil, nil, nil, ""
	return &alone
}

func (r *Rule) fitsTurns(s *call.Excerpt) bool {
	switch r.Turns {
	case "none":
		return len(s.Loop) == 0
	case "regular":
		return len(s.Loop) > 0 && !s.Irregular
	case "irregular":
		return s.Irregular
	}
	return true
}

func (r *Rule) fitsLoop(loop []call.Call) bool {
	for _, required := range r.required() {
		if required.index(loop) < 0 {
			return false
		}
	}
	if r.Without.index(loop) >= 0 {
		return false
	}
	return r.Only == nil || !slices.ContainsFunc(loop, func(c call.Call) bool {
		return !r.Only.matches(c) && !r.requires(c)
	})
}

// fitsCalls needs regular turns, since only they list their frames in calling order.
func (r *Rule) fitsCalls(s *call.Excerpt) bool {
	for _, e := range r.Calls {
		if _, _, ok := e.find(s.Loop); !ok || s.Irregular {
			return false
		}
	}
	return true
}

// required returns the sets that must each have a frame in the loop.
func (r *Rule) required() []frameSet {
	if r.Loop == nil {
		return r.With
	}
	return append([]frameSet{r.Loop}, r.With...)
}

func (r *Rule) requires(c call.Call) bool {
	return slices.ContainsFunc(r.required(), func(set frameSet) bool { return set.matches(c) })
}

// view returns the excerpt as the rule sees it. A class without a package passes for application code,
// unless the rule itself knows it as a library's.
func (r *Rule) view(s *call.Excerpt) *call.Excerpt {
	if !slices.ContainsFunc(s.Loop, isUnplaced) {
		return s
	}
	known := slices.DeleteFunc(slices.Concat(append(r.required(), r.Only)...), func(p pattern) bool { return p.pkg == "" })
	expectsNoApp := slices.Contains(r.Without, pattern{app: true, class: "*", method: "*"})
	seen := *s
	seen.Loop = slices.Clone(s.Loop)
	for i, c := range seen.Loop {
		if isUnplaced(c) && (known.matches(c) || expectsNoApp && known.resembles(c)) {
			seen.Loop[i].Owner = call.Library
		}
	}
	return &seen
}

// resembles says whether a call is likely a sibling of those in the set, since no rule lists all of a library's classes.
func (set frameSet) resembles(c call.Call) bool {
	return isDistinctive(c.Class) && slices.ContainsFunc(set, func(p pattern) bool {
		return p.method != "*" && matchGlob(p.method, c.Method)
	})
}

func isUnplaced(c call.Call) bool { return c.Owner == call.App && c.Package() == "" }
