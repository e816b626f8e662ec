package split

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A healthy stack repeats frames too: a request passes through a chain of filters, and a test through runners.
// In a paste from which most of the loop was cut, those may be the most that repeats.

// nests reports whether a frame is one that servers, test runners and build tools stack up for any work.
func nests(c call.Call) bool {
	const classes names.Set = "ApplicationFilterChain OncePerRequestFilter GenericFilterBean DelegatingFilterProxy FilterChainProxy CompositeFilter " +
		"ObservationFilterChainDecorator ServletHandler FilterHolder HandlerWrapper ScopedHandler FilterHandler ManagedFilter PredicateHandler " +
		"FilterChainImpl WebAppFilterChain FilterInstanceWrapper PluginServletFilter ChainedServletFilter " +
		"ParentRunner Suite NodeTestTask ThrowableCollector SameThreadHierarchicalTestExecutorService InvocationInterceptorChain " +
		"DefaultBuildOperationRunner DefaultBuildOperationExecutor"
	return classes.Has(names.Outer(c.Simple())) || c.Name() == "org.junit.platform.engine.support.hierarchical.Node.around"
}

// onlyNests reports whether such frames recur among some, and no others do but the JDK's.
// Two methods alone are a filter that calls itself, and below a dispatcher the request was sent round again.
func (s *sequence) onlyNests(ids []int32) bool {
	const fewestMethods = 3
	methods, nested := make(map[string]bool), false
	for i, id := range ids {
		c, recurs := s.calls[id], !s.Common[id] && slices.Contains(ids[:i], id)
		if recurs && !nests(c) || c.Method == "forward" || c.Method == "include" {
			return false
		}
		methods[c.Name()], nested = true, nested || recurs
	}
	return nested && len(methods) >= fewestMethods
}

// preferAbove looks for the loop above one that is likelier to be the lead-in: a healthy chain,
// or frames that the stack shares with the throwable that wraps it.
func (s *Stack) preferAbove(seq *sequence, shared int) {
	const mostTurns = 6 // a chain has no more that are equal
	if s.Capped || s.Len() > shortStack {
		return
	}
	start, lower := seq.indexOf(s.Start), *s
	chain := (s.Loop.Irregular() || s.Loop.Turns <= mostTurns) && seq.onlyNests(seq.IDs[start:seq.indexOf(s.End)])
	if !chain && s.Start < s.Len()-shared {
		return
	}
	above := *seq
	above.IDs = seq.IDs[:start]
	above.Gaps = slices.DeleteFunc(slices.Clone(seq.Gaps), func(gap int) bool { return gap > start })
	s.Start, s.End, s.Loop = s.Len(), s.Len(), nil
	if !s.search(&above) && !chain {
		*s = lower
	}
}
