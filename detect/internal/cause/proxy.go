package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

func isProxy(c call.Call) bool { return names.Proxy(c.Class) }

// proxyReentry claims a loop in which a proxy leads to itself. A proxy that merely
// stands between methods of the application which call each other is a bystander.
func proxyReentry(l *loop) *call.Verdict {
	proxies := where(l.calls, func(c call.Call) bool {
		return isProxy(c) && !strings.Contains(c.Class, "FastClass") && !strings.Contains(c.Method, "$")
	})
	if len(proxies) == 0 {
		return nil
	}
	proxied := func(c call.Call) bool {
		return slices.ContainsFunc(proxies, func(proxy call.Call) bool { return proxy.Method == c.Method })
	}
	app := where(l.own, inApp)
	targets := where(app, func(c call.Call) bool { return proxied(c) && !intercepts(c) })
	handlers := where(app, intercepts)
	if len(targets) > 0 && (l.has(named("toString hashCode equals")) || !l.delegatesOnly(targets, handlers)) {
		return nil
	}

	method := proxies[0].Method
	verdict := &call.Verdict{
		Cause: "proxy-reentry", Confidence: high,
		Summary:  fmt.Sprintf("a proxy's %s ends up calling the same proxy", method),
		Why:      "The proxy's target is the proxy itself, or an object that passes the call back to it.",
		Evidence: []string{fmt.Sprintf("the generated %s is in every turn", label(proxies[0]))},
		Fix:      fmt.Sprintf("Find where the object behind %s is wired, and give the proxy the real one: a bean of the same type, looked up by type, may be the proxy itself.", method),
	}
	switch {
	case len(targets) > 0:
		verdict.Confidence = medium
		verdict.Summary = fmt.Sprintf("%s delegates to a proxy that leads back to it", label(targets[0]))
		verdict.Fix = fmt.Sprintf("Check what is injected into %s: it must get the real implementation of %s (name it with a qualifier), not a proxy of itself.", classesIn(targets), method)
		verdict.Alternative, verdict.Check = "self-call", fmt.Sprintf("Open %s: a call of %s on its own proxy that is meant to recurse needs a base case instead.", label(targets[0]), method)
		verdict.Blame, verdict.BlameWhy = l.callersOf(isProxy), "hands the call to the proxy"
	case len(app) > 0:
		culprit := firstOr(l.callersOf(isProxy), app[0])
		verdict.Summary = fmt.Sprintf("%s calls %s on the proxy that it serves", label(culprit), method)
		verdict.Why = fmt.Sprintf("Every call on the proxy is handed to %s, which calls the proxy instead of the real object.", label(firstOr(l.calleesOf(isProxy), culprit)))
		verdict.Fix = fmt.Sprintf("In %s, call the real target and never the proxy: invoke the method on the wrapped object, and do not print or compare the proxy argument.", label(culprit))
		verdict.Blame, verdict.BlameWhy = append(inCallOrder(handlers), culprit), "calls the proxy from inside its own handler"
	default:
		verdict.Blameless = true
	}
	return verdict
}

func intercepts(c call.Call) bool {
	const methods names.Set = "invoke intercept answer around aroundInvoke handleInvocation"
	return methods.Has(c.Method) || names.Set("interceptor aspect advice").HasAny(classWords(c))
}

// delegatesOnly reports whether the targets do nothing but pass one method on.
func (l *loop) delegatesOnly(targets, handlers []call.Call) bool {
	others := len(where(l.own, inApp)) - len(targets) - len(handlers)
	return sameMethod(targets) && others == 0
}

// wraps reports whether a class is named as wrappers are. Some of the words are common
// in applications for other things, and count there only with a method that wrappers pass on.
func wraps(c call.Call) bool {
	const (
		plain names.Set = `wrapper wrapped wrapping decorator decorated delegate delegating delegated delegator forwarding proxy
			filtered filtering unmodifiable synchronized mapped concat concatenated chained lazy transformed layered`
		vague names.Set = "filter checked view sub composite buffered adapter sequence overlay layer reverse reversed"
	)
	words := classWords(c)
	return plain.HasAny(words) || vague.HasAny(words) && (passedOn.Has(c.Method) || c.Owner == call.Platform && !strings.HasPrefix(c.Class, "android"))
}

const passedOn names.Set = "hasNext next iterator size get contains containsKey lookup apply test read write flush close compare getResources"

// platformWrappers claims a loop that only passes a call down through the platform's views and composed functions.
func platformWrappers(l *loop) *call.Verdict {
	const composers names.Set = "Function Predicate Consumer BiFunction BiConsumer BiPredicate Comparator Comparators Streams StreamSpliterators"
	if len(l.own) > 0 || !every(l.calls, func(c call.Call) bool { return wraps(c) || composers.Has(names.Outer(c.Simple())) }) {
		return nil
	}
	verdict := wrapperChain(l)
	verdict.Confidence, verdict.Alternative, verdict.Check = high, "", ""
	return verdict
}

// decorators claims a loop in which one method passes through classes that wrap each other.
func decorators(l *loop) *call.Verdict {
	calls := l.own
	if len(calls) == 0 {
		calls = l.calls
	}
	if len(l.own) > 0 && every(l.calls, func(c call.Call) bool { return names.Lambda(c.Method) }) && len(distinct(l.calls)) <= 3 {
		return wrapperChain(l) // functions composed again and again
	}
	direct := every(l.calls, func(c call.Call) bool { return c.Method == calls[0].Method || names.Generated(c) })
	if !direct || !decorated(calls) {
		return nil
	}
	// Mappers, too, share a method name and the end of a class name.
	if best := l.rank()[0]; !every(calls, wraps) && (best.score > strong || best.score >= enough && best.cause == "serialization-cycle") {
		return nil
	}
	verdict := wrapperChain(l)
	const selfTargeting names.Set = "lazy delegate delegating delegator proxy switchable routing"
	if !l.Irregular && !every(calls, func(c call.Call) bool { return !selfTargeting.HasAny(classWords(c)) || c.Owner != call.App }) {
		verdict.Cause, verdict.Alternative = verdict.Alternative, verdict.Cause
		verdict.Summary = fmt.Sprintf("%s passes %s to a delegate that leads back to it", classesIn(l.actors()[:1]), calls[0].Method)
		verdict.Why = "A delegate was set to the wrapper itself, or to something that wraps it."
		verdict.Fix = fmt.Sprintf("Where the delegate of %s is set, hand it the real object and not one of its own wrappers.", classesIn(l.actors()))
	}
	return verdict
}

// decorated reports whether class names read as those of wrappers.
func decorated(calls []call.Call) bool {
	const roles names.Set = "service dao repository controller impl manager module node expr expression step task"
	endings := make(map[string]bool)
	for _, c := range calls {
		words := classWords(c)
		if len(words) == 0 {
			continue
		}
		participle := len(words[0]) > 4 && strings.HasSuffix(words[0], "ed") || len(words) > 1 && len(words[0]) > 5 && strings.HasSuffix(words[0], "ing")
		if wraps(c) || participle && (len(classNames(calls)) > 1 || passedOn.Has(c.Method)) || passedOn.Has(c.Method) && strings.Contains(c.Simple(), "$") {
			return true
		}
		endings[words[len(words)-1]] = !roles.Has(words[len(words)-1])
	}
	for _, decorator := range endings {
		return decorator && len(endings) == 1 && len(classNames(calls)) > 1
	}
	return false
}

func wrapperChain(l *loop) *call.Verdict {
	actors := l.actors()
	verdict := &call.Verdict{
		Cause: "wrapper-chain", Confidence: medium,
		Summary:  fmt.Sprintf("one call passes through layer upon layer of %s", classesIn(actors)),
		Why:      "Something wraps an object that is already wrapped, on every request, refresh or round of a loop. The code that wraps has returned long ago, so it is not on this stack.",
		Evidence: []string{fmt.Sprintf("the loop does nothing but pass %s on", names.List(names.Each(actors, func(c call.Call) string { return c.Method })))},
		Fix:      fmt.Sprintf("Find the code that puts %s round an object that is already wrapped, as in x = wrap(x). Wrap the original once, or copy the contents instead of wrapping again.", names.List(classNames(actors))),
		Suspects: classNames(where(actors, inApp)), BlameWhy: "is one of the layers; the code that creates it holds the fix",
	}
	if !l.Irregular {
		verdict.Alternative = "proxy-reentry"
		verdict.Check = "Compare the wrapped objects of two turns in a debugger: the same object means that a delegate points at itself, and different ones mean layers."
	}
	return verdict
}
