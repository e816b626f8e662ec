package cause

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A Blame is a call to open, with the reason.
type Blame struct {
	call.Call
	Why string
}

const (
	mostBlamed    = 3
	mostRunnersUp = 8 // of more frames than this, a few would be picked by chance
)

// blame ranks what the verdict points at, then the application's frames in the loop,
// then the way in, and last the library whose own code loops.
func (l *loop) blame(verdict call.Verdict) []Blame {
	if verdict.Blameless {
		return nil
	}
	var ranked []Blame
	add := func(calls []call.Call, why string) {
		for _, c := range calls {
			known := slices.ContainsFunc(ranked, func(b Blame) bool { return b.Name() == c.Name() })
			if !known && len(ranked) < mostBlamed && c.Class != "" {
				ranked = append(ranked, Blame{c, why})
			}
		}
	}
	why := cmp.Or(verdict.BlameWhy, "makes a call that closes the loop")
	add(where(verdict.Blame, func(c call.Call) bool { return c.Owner != call.Platform }), why)
	others := where(l.own, inApp)
	if len(ranked) > 0 {
		why, others = "is part of the loop", where(others, func(c call.Call) bool { return !onTheWay(c) })
		if len(others) > mostRunnersUp {
			others = where(others, func(c call.Call) bool { return c.Class == ranked[0].Class })
		}
	}
	add(l.closers(others), why)
	if len(ranked) == 0 {
		add(l.wayIn(), "is the nearest caller below the loop that is not the JDK's")
	}
	if len(ranked) == 0 && len(l.own) > 0 && !obeys(verdict) {
		add(l.closers(l.own)[:1], fmt.Sprintf("loops inside %s; no application frame is in sight", cmp.Or(l.Library(l.own[0].Class).Name, "a library")))
	}
	return ranked
}

// obeys reports whether a library only does as its data or its set-up tell it.
// One that no rule knows may simply lack a guard against cycles.
func obeys(verdict call.Verdict) bool {
	const setUp, data names.Set = "regex-depth proxy-reentry logging-reentry dispatch-loop", "serialization-cycle dependency-cycle"
	return setUp.Has(verdict.Cause) || data.Has(verdict.Cause) && verdict.Rule != verdict.Cause
}

func (l *loop) wayIn() []call.Call {
	callers := where(l.LeadIn, inApp)
	if len(callers) == 0 {
		callers = where(l.LeadIn, handwritten)
	}
	return callers[:min(1, len(callers))]
}

// closer returns the actor that is most likely to hold the fix.
func (l *loop) closer() call.Call { return l.closers(l.cast())[0] }

// hub returns, where the turns differ, the actor that most of them pass through.
func (l *loop) hub() call.Call {
	hub, most := l.closer(), 0
	for i, count := range l.Counts {
		if c := l.Loop[i]; count > most && c.Owner == hub.Owner && !names.Generated(c) && !names.Lambda(c.Method) && !onTheWay(c) {
			hub, most = c, count
		}
	}
	return hub
}

// closers orders calls by how likely they are to hold the fix. Code that every request
// passes through comes last, and the class with the most methods in the loop first.
func (l *loop) closers(calls []call.Call) []call.Call {
	occurrences, methods := make(map[call.Call]int), make(map[string]int)
	for _, c := range calls {
		occurrences[c]++
	}
	calls = inCallOrder(calls)
	for _, c := range calls {
		methods[names.Outer(c.Simple())]++
	}
	penalty := make(map[call.Call]int, len(calls))
	for _, c := range calls {
		for weight, applies := range []bool{len(l.witnesses) > 0 && !slices.Contains(l.witnesses, c), names.Lambda(c.Method), c.Line == 0, occurrences[c] > 1, onTheWay(c)} {
			if applies {
				penalty[c] += 1 << weight
			}
		}
	}
	slices.SortStableFunc(calls, func(a, b call.Call) int {
		return cmp.Or(cmp.Compare(penalty[a], penalty[b]), cmp.Compare(methods[names.Outer(b.Simple())], methods[names.Outer(a.Simple())]))
	})
	return calls
}

// onTheWay reports whether a frame only passes calls along.
func onTheWay(c call.Call) bool {
	const methods names.Set = "doFilter doFilterInternal internalDoFilter proceed accept next"
	const classes names.Set = "filter chain pipeline bus dispatcher emitter"
	words := classWords(c)
	return methods.Has(c.Method) || len(words) > 0 && classes.Has(words[len(words)-1])
}
