package cause

import (
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// saying returns a test for frames whose method has one of some words.
func saying(words names.Set) func(call.Call) bool {
	return func(c call.Call) bool { return words.HasAny(names.Words(c.Method)) }
}

// starting returns a test for frames whose method starts with one of some verbs.
func starting(verbs names.Set) func(call.Call) bool {
	return func(c call.Call) bool {
		words := slices.DeleteFunc(names.Words(c.Method), names.Set("do internal").Has)
		return len(words) > 0 && verbs.Has(words[0])
	}
}

func retryRecursion(l *loop) *call.Verdict {
	actors := l.actors()
	retrier := firstOr(where(actors, saying("retry reconnect attempt again poll")), actors[0])
	return &call.Verdict{
		Cause:   "retry-recursion",
		Summary: fmt.Sprintf("%s tries again by calling itself", label(retrier)),
		Why:     "Each attempt is made from inside the last, so the stack grows for as long as the failure lasts.",
		Fix:     fmt.Sprintf("Turn the retry in %s into a loop with a limit on attempts, and find out why every attempt fails.", label(retrier)),
		Blame:   []call.Call{retrier}, BlameWhy: "starts the next attempt",
	}
}

func exceptionCycle(l *loop) *call.Verdict {
	actors := l.actors()
	handlers := where(actors, saying("error exception failure fault crash uncaught fail failed cause"))
	handler := firstOr(handlers, actors[0])
	verdict := &call.Verdict{
		Cause:   "exception-cycle",
		Summary: fmt.Sprintf("handling an error in %s raises it again", label(handler)),
		Why:     "The error handler uses the very thing that failed, and the new failure goes to the same handler.",
		Fix:     fmt.Sprintf("In %s, catch a failure of the handling itself and give up (print it to System.err); do not hand it to the same handler.", label(handler)),
		Blame:   handlers, BlameWhy: "handles the error in a way that fails again",
	}
	if built := where(l.calls, buildsOwnThrowable); len(built) > 0 {
		verdict.Summary = fmt.Sprintf("building %s throws another", names.Article(built[0].Simple()))
		verdict.Why = fmt.Sprintf("The constructor of %s does work that can fail, and that work reports its failure with the same exception.", built[0].Simple())
		verdict.Fix = fmt.Sprintf("In %s, fall back on a plain value when that work fails, or do it later, in getMessage.", label(built[0]))
		verdict.Blame, verdict.BlameWhy = built, "does work that throws the exception again"
	} else if len(actors) == 1 || l.has(saying("cause causes root unwrap")) {
		verdict.Summary = fmt.Sprintf("%s follows a chain of causes that has no end", label(handler))
		verdict.Why = "An exception is among its own causes, so a walk down getCause never reaches null."
		verdict.Fix = fmt.Sprintf("In %s, walk the causes in a loop and stop at one already seen (Collections.newSetFromMap(new IdentityHashMap<>())).", label(handler))
		verdict.BlameWhy = "walks the causes"
	}
	return verdict
}

func buildsOwnThrowable(c call.Call) bool {
	return c.Method == "<init>" && handwritten(c) && ThrowableName(c.Simple())
}

func listenerReentry(l *loop) *call.Verdict {
	raises := func(c call.Call) bool {
		return starting("fire notify emit publish trigger broadcast dispatch post announce")(c) || c.Method == "callEvent"
	}
	handles := func(c call.Call) bool {
		return !raises(c) && (starting("on after before handle")(c) || saying("changed change performed updated invalidated")(c))
	}
	actors := l.actors()
	// The innermost handler is the application's own, past any that only fan the event out.
	listeners := slices.Concat(where(where(l.own, inApp), handles), l.calleesOf(raises), where(l.own, handles))
	listener := firstOr(listeners, actors[0])
	fix := fmt.Sprintf("In %s, return early for a change that it made itself: skip the update when the value is unchanged, or set a flag while it writes.", label(listener))
	if setters := where(inCallOrder(l.calls), starting("set")); len(setters) > 0 && setters[0] != listener {
		fix = fmt.Sprintf("In %s, do not let %s run for a change that the listener made itself: skip it when the value is unchanged, or set a flag while it writes.", label(listener), label(setters[0]))
	}
	return &call.Verdict{
		Cause:   "listener-reentry",
		Summary: fmt.Sprintf("%s raises the event that it handles", label(listener)),
		Why:     "The listener changes the thing that it listens to, and is told of its own change before it has returned.",
		Fix:     fix,
		Blame:   listeners, BlameWhy: "is the listener that causes its own event",
	}
}

func asyncChain(l *loop) *call.Verdict {
	actors := l.actors()
	verdict := &call.Verdict{
		Cause: "async-chain", Confidence: medium,
		Summary: fmt.Sprintf("callbacks complete one another on one stack, through %s", methodsIn(actors)),
		Why:     "A step that finishes at once runs the next one inside its own callback, so a long series of steps never unwinds.",
		Fix:     "Find the code that chains each step to the one before. Drive the steps from a loop, or hand every step to an executor so that the stack unwinds.",
	}
	isCallback := func(c call.Call) bool { return starting("on lambda")(c) || saying("complete completed")(c) }
	starters := slices.Concat(where(actors, func(c call.Call) bool { return saying("next drain pump request loop")(c) && !isCallback(c) }),
		where(l.closers(l.cast()), func(c call.Call) bool { return !isCallback(c) }))
	if l.has(inApp) || len(l.LeadIn) == 0 && !l.has(isFutureLink) {
		verdict.Blame, verdict.BlameWhy = starters[:min(1, len(starters))], "starts the next step from inside the last one's callback"
	}
	if l.has(inApp) {
		verdict.Fix = fmt.Sprintf("In %s, go on in a loop when a step completes at once, or hand the next step to an executor so that the stack unwinds.", label(firstOr(starters, actors[0])))
	}
	return verdict
}

func dispatchLoop(l *loop) *call.Verdict {
	var senders []call.Call
	// The surest verb first: whoever forwards is at fault, not whoever is on the way.
	for _, verbs := range []names.Set{"forward reroute redirect navigate", "route dispatch deliver include", "render"} {
		senders = append(senders, l.callersOf(starting(verbs))...)
	}
	senders = where(senders, func(c call.Call) bool { return !onTheWay(c) || len(senders) == 1 })
	sender := firstOr(senders, l.actors()[0])
	return &call.Verdict{
		Cause:   "dispatch-loop",
		Summary: fmt.Sprintf("%s sends a request on to a target that leads back to it", label(sender)),
		Why:     "The request is forwarded, routed or rendered again from inside its own handling, and takes the same way each time.",
		Fix:     fmt.Sprintf("Look at the target that %s picks: it must not match the mapping that leads here. Answer directly, or count the hops and stop.", place(sender)),
		Blame:   senders, BlameWhy: "sends the request round again",
	}
}

func serializationCycle(l *loop) *call.Verdict {
	actors := l.actors()
	back := l.closer()
	verdict := &call.Verdict{
		Cause:   "serialization-cycle",
		Summary: circling(actors) + " while converting objects that refer to each other",
		Why:     "The conversion follows every reference, and one of them leads back to an object that is still being converted.",
		Fix:     fmt.Sprintf("Leave the back-reference out in %s and write an id in its place, or keep an IdentityHashMap of the objects already converted.", label(back)),
		Blame:   where([]call.Call{back}, inApp), BlameWhy: "follows the back-reference",
	}
	if len(actors) == 1 {
		verdict.Alternative, verdict.Check = "deep-input", sameOrNew(actors[0])
	}
	if !l.has(inApp) {
		verdict.Fix = "Find the field that leads back to its owner in the object being converted, and exclude it (transient, or the library's ignore annotation), or convert to a flat object first."
	}
	return verdict
}

func dependencyCycle(l *loop) *call.Verdict {
	actors := l.actors()
	resolver, closer := firstOr(where(actors, starting("resolve get lookup inject")), actors[0]), l.closer()
	return &call.Verdict{
		Cause:   "dependency-cycle",
		Summary: circling(actors) + " round a circle of dependencies",
		Why:     "Resolving one thing first resolves what it depends on, and the dependencies lead back to the first.",
		Fix: fmt.Sprintf("Remove or defer one of the dependencies that %s follows. To see the circle, keep the names in progress in %s and fail with that list when one comes up again.",
			label(closer), label(resolver)),
	}
}

func deepInput(l *loop) *call.Verdict {
	actors := l.actors()
	descent := firstOr(where(actors, starting("visit")), l.hub())
	verdict := &call.Verdict{
		Cause:    "deep-input",
		Summary:  circling(actors) + " once for each level of very deep data",
		Why:      "The recursion follows the nesting of its input, and this input is nested deeper than the stack allows.",
		Fix:      fmt.Sprintf("Count the depth in %s and reject deeper input, or walk it with an explicit stack. If such input is legitimate, a larger stack (-Xss) will do.", label(descent)),
		Blame:    where([]call.Call{descent}, inApp),
		BlameWhy: "descends one level of the data",
	}
	if !l.has(inApp) {
		verdict.Fix = fmt.Sprintf("Flatten, split or limit what is handed to %s. If such input is legitimate, a larger stack (-Xss) will do.", classesIn(actors[:1]))
	}
	if l.Irregular {
		verdict.Evidence = []string{"the turns differ, as they do when data steers the recursion"}
	} else {
		verdict.Alternative, verdict.Check = plainRecursion(l).Cause, sameOrNew(actors[0])
	}
	return verdict
}

func sameOrNew(c call.Call) string {
	return fmt.Sprintf("Print the arguments of %s for a few turns: values that recur or run past their end mean endless recursion, and ever new valid ones mean deep data.", label(c))
}

func plainRecursion(l *loop) call.Verdict {
	actors := l.actors()
	first := l.closer()
	next := actors[(slices.IndexFunc(actors, func(c call.Call) bool { return c.Name() == first.Name() })+1)%len(actors)]
	verdict := call.Verdict{
		Cause: "mutual-recursion", Confidence: medium,
		Summary:     methodsIn(actors) + " keep calling each other",
		Why:         "Each leaves the work to the next, and nothing on the way round stops it: a base case is missing, or the data leads in a circle.",
		Fix:         fmt.Sprintf("Break the circle at one call: let %s answer from its own data instead of calling %s, or stop at what has been seen already.", place(first), label(next)),
		Blame:       []call.Call{first},
		Alternative: "deep-input", Check: sameOrNew(actors[0]),
	}
	// A lambda, a bridge or Clojure's invoke is part of the method that it serves.
	methods := where(distinct(l.own), func(c call.Call) bool {
		return !names.Lambda(c.Method) && (c.Method != "invoke" || !l.has(named("invokeStatic")))
	})
	if sameMethod(l.calls) && len(classNames(l.calls)) > 1 {
		verdict.Alternative = "wrapper-chain"
		verdict.Check = "Compare this in a few turns in a debugger: ever new objects mean layer upon layer of wrappers, not a circle."
	}
	if len(methods) == 1 && len(classNames(l.own)) == 1 || len(distinct(l.calls)) == 1 {
		self := firstOr(methods, actors[0])
		verdict.Cause, verdict.Blame = "self-call", []call.Call{self}
		verdict.Summary = label(self) + " keeps calling itself"
		verdict.Why = "Its base case is missing, or is never reached with these arguments."
		verdict.Fix = fmt.Sprintf("At %s, make each call move towards a base case that it cannot step over.", place(self))
		verdict.Check = sameOrNew(self)
		if len(l.calls) == 2 && !l.Irregular && l.calls[0].Line != l.calls[1].Line && sameMethod(l.calls) {
			verdict.Why = "Two overloads, or an override and the bridge method that the compiler made for it, call each other."
			verdict.Fix = fmt.Sprintf("In %s, check which method the call picks: a cast does not reach the superclass (write super.%s), and an argument may match the same overload again.", label(self), self.Method)
		} else if starting("get set is")(self) {
			verdict.Fix = fmt.Sprintf("At %s, use the field, super.%s or the delegate if that was meant; otherwise add the missing base case.", place(self), self.Method)
		}
	}
	return verdict
}
