package cause

import (
	"fmt"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

func regexDepth(l *loop) *call.Verdict {
	if !every(l.calls, func(c call.Call) bool {
		return strings.HasPrefix(c.Simple(), "Pattern$") && strings.HasPrefix(c.Method, "match")
	}) {
		return nil
	}
	pattern := "the pattern"
	if callers := where(l.LeadIn, handwritten); len(callers) > 0 {
		pattern += " that " + label(callers[0]) + " matches"
	}
	return &call.Verdict{
		Cause: "regex-depth", Confidence: high,
		Summary:  "a regular expression recurses once for each repetition over a long input",
		Why:      "java.util.regex matches a repeated group by recursion, so the depth grows with the length of the text.",
		Evidence: []string{"every frame of the loop is a node of java.util.regex.Pattern"},
		Fix:      fmt.Sprintf("In %s, replace the repeated group with a character class ([ab]* for (a|b)*), make it possessive ((?:a|b)*+), or split the text first.", pattern),
	}
}

// RequestWrappers reports whether a turn only passes one call down through a servlet container's wrappers.
func RequestWrappers(turn []call.Call) bool {
	const wrappers names.Set = "ServletRequestWrapper HttpServletRequestWrapper ServletResponseWrapper HttpServletResponseWrapper ApplicationHttpRequest ApplicationRequest ApplicationHttpResponse"
	return sameMethod(turn) && !every(turn, func(c call.Call) bool { return !wrappers.Has(c.Simple()) })
}

func requestWrappers(l *loop) *call.Verdict {
	if !RequestWrappers(l.calls) {
		return nil
	}
	return &call.Verdict{
		Cause: "dispatch-loop", Rule: "request-wrappers", Confidence: low, Blameless: len(l.LeadIn) == 0,
		Summary:     "a request is wrapped hundreds of times, as a loop of forwards would wrap it",
		Why:         "Each forward or include puts one more wrapper round the request. A call through all of them fills the printed frames and hides the loop beneath.",
		Evidence:    []string{fmt.Sprintf("the loop only passes %s down through %s", l.calls[0].Method, classesIn(l.calls))},
		Fix:         "Look for a servlet, filter or error page that forwards to a path which it is mapped to itself. The other traces of the same thread usually show it.",
		Alternative: "wrapper-chain",
		Check:       "Print the whole stack: RequestDispatcher.forward or include repeating below the wrappers means a dispatch loop.",
	}
}

func causeChainWalk(l *loop) *call.Verdict {
	const walks names.Set = "printEnclosedStackTrace printStackTrace getCause getMessage getLocalizedMessage fillInStackTrace getSuppressed"
	walkers := where(l.calls, func(c call.Call) bool {
		return ThrowableName(c.Simple()) && (walks.Has(c.Method) || c.Method == "toString") || strings.HasPrefix(c.Simple(), "Throwable") && handwritten(c)
	})
	if len(walkers) == 0 || l.has(appends) && !every(l.own, func(c call.Call) bool { return !inApp(c) || ThrowableName(c.Simple()) }) {
		return nil
	}
	verdict := exceptionCycle(l)
	verdict.Confidence = medium
	verdict.Summary = fmt.Sprintf("%s never gets to the end of a throwable", methodsIn(l.actors()))
	verdict.Why = "The throwable leads back to itself: through its causes, its suppressed exceptions, or a message that prints the throwable."
	verdict.Evidence = []string{fmt.Sprintf("%s is in every turn", place(walkers[0]))}
	verdict.Fix = fmt.Sprintf("Do not pass an exception to initCause or addSuppressed of one that it already contains, keep toString and this out of getMessage, and let %s skip throwables that it has seen (an IdentityHashMap).", label(l.actors()[0]))
	if texts := where(l.own, named("getMessage getLocalizedMessage toString")); len(texts) > 0 && l.has(named("toString")) {
		verdict.Summary = fmt.Sprintf("%s prints the exception, which asks for its message again", label(texts[0]))
		verdict.Why = "Throwable.toString calls getMessage, so a message that is made from toString, this or a cause that leads back never ends."
		verdict.Fix = fmt.Sprintf("In %s, build the text from super.getMessage() and plain fields, not from this or toString.", label(texts[0]))
		verdict.Blame, verdict.BlameWhy = texts, "prints the exception that it describes"
	}
	return verdict
}

// ThrowableName reports whether a simple class name reads as a throwable's.
func ThrowableName(simple string) bool {
	return strings.HasSuffix(simple, "Exception") || strings.HasSuffix(simple, "Error") || strings.HasSuffix(simple, "Throwable")
}

// logs reports whether a frame is part of a logging call.
func logs(c call.Call) bool {
	const packages names.Set = "java.util.logging. org.slf4j. org.apache.log4j. org.apache.logging. ch.qos.logback. org.apache.commons.logging. org.jboss.logging. org.jboss.logmanager. org.apache.juli. timber.log."
	const levels names.Set = "log write trace debug info warn warning error severe fine fatal d e i w getLogger"
	if c.Owner == call.Platform && (c.Simple() == "PrintStream" || c.Simple() == "PrintWriter") {
		return true
	}
	words := classWords(c)
	return packages.Starts(c.Class) || levels.Has(c.Method) && len(words) > 0 && names.Set("log logger logs logging").Has(words[len(words)-1])
}

// appends reports whether a frame receives what is logged.
func appends(c call.Call) bool {
	words := classWords(c)
	return names.Set("append doAppend subAppend callAppenders").Has(c.Method) && names.Set("appender logger category").HasAny(words) ||
		c.Method == "publish" && names.Set("handler").HasAny(words)
}

func feedsASink(c call.Call) bool {
	return handwritten(c) && (c.Method == "append" || c.Method == "emit" || names.Set("appender sink").HasAny(classWords(c)))
}

func loggingReentry(l *loop) *call.Verdict {
	printsObject := l.has(func(c call.Call) bool { return c.Method == "toString" && handwritten(c) && !logs(c) })
	logs := logs
	if !l.has(logs) && l.has(feedsASink) {
		logs = named("warn info debug error severe log") // a home-made logger, under any name
	}
	if !l.has(logs) || printsObject || l.has(func(c call.Call) bool { return names.Proxy(c.Class) }) {
		return nil
	}
	verdict := &call.Verdict{Cause: "logging-reentry", Confidence: high, Evidence: []string{fmt.Sprintf("%s is in every turn", label(inCallOrder(where(l.calls, logs))[0]))}}
	loggers, sinks := l.callersOf(logs), l.calleesOf(logs)
	streams := l.has(func(c call.Call) bool { return c.Simple() == "PrintStream" || c.Simple() == "PrintWriter" })
	if every(where(l.calls, logs), handwritten) && !l.has(appends) && l.has(func(c call.Call) bool { return logs(c) && inApp(c) }) {
		verdict.Confidence = medium // a home-made logger, known only by its name
	}
	switch {
	case len(loggers) == 0 && l.has(inApp):
		verdict.Confidence = medium
		verdict.Summary = circling(l.actors()) + " while logging"
		verdict.Why = "Writing one log record writes another."
		verdict.Fix = fmt.Sprintf("Let %s report its own troubles to System.err, not through the logger.", label(l.actors()[0]))
	case len(loggers) == 0:
		verdict.Blameless = true
		verdict.Summary = "logging libraries hand each record back to each other"
		verdict.Why = "A bridge sends one logging API to a second, while a binding sends the second back to the first."
		verdict.Fix = fmt.Sprintf("Keep one direction only: find the jars that hold %s (mvn dependency:tree, gradle dependencies) and exclude the bridge or the binding.", classesIn(l.actors()))
	case streams:
		verdict.Summary = fmt.Sprintf("%s writes to a stream that is redirected back to it", label(loggers[0]))
		verdict.Why = fmt.Sprintf("System.out or System.err was replaced by a stream that ends in %s, and what that writes goes to the same stream.", label(sinks[0]))
		verdict.Fix = fmt.Sprintf("Keep the original System.out and System.err before replacing them, and let the console appender and %s write to those.", label(loggers[0]))
	default:
		verdict.Summary = fmt.Sprintf("%s logs while a log record is being handled", label(loggers[0]))
		verdict.Why = fmt.Sprintf("Each record reaches %s, which leads to a logging call in %s; that record takes the same way.", label(sinks[0]), label(loggers[0]))
		verdict.Fix = fmt.Sprintf("Keep the logger of %s away from %s (turn off additivity or parent handlers), or make %s return at once when its thread is already inside it.",
			classesIn(loggers[:1]), classesIn(sinks[:1]), label(sinks[0]))
	}
	verdict.Blame, verdict.BlameWhy = loggers, "logs from inside the logging system"
	return verdict
}

func loadsClass(c call.Call) bool {
	const always names.Set = "loadClass findClass loadClassOrNull findLoadedClass"
	const inLoaders names.Set = "getResource getResources findResource findResources getResourceAsStream getPackage defineClass"
	const loaders names.Set = "loader classloader realm"
	if always.Has(c.Method) || inLoaders.Has(c.Method) && loaders.HasAny(classWords(c)) {
		return true
	}
	return strings.HasSuffix(names.Outer(c.Simple()), "ClassLoader") && saying("class resource resources")(c) && saying("load loading find search")(c)
}

func classLoading(l *loop) *call.Verdict {
	if !l.has(loadsClass) {
		return nil
	}
	defines := l.has(func(c call.Call) bool { return strings.HasPrefix(c.Method, "defineClass") })
	if defines && len(l.own) == 0 {
		return &call.Verdict{
			Cause: "deep-input", Confidence: medium,
			Summary:     "a class has a very long line of supertypes, each loaded while the last is defined",
			Why:         "Defining a class loads its superclass and interfaces first, on the same stack.",
			Evidence:    []string{"the loop holds only the JDK's defineClass and loadClass"},
			Fix:         "Give the thread a larger stack (-Xss), or load the base classes first.",
			Alternative: "class-loading-cycle", Check: "Run with -verbose:class: new class names mean depth, and none mean a cycle.",
		}
	}
	actors := l.actors()
	loader := firstOr(where(actors, loadsClass), actors[0])
	verdict := &call.Verdict{
		Cause: "class-loading-cycle", Confidence: high,
		Summary:  fmt.Sprintf("%s hands a look-up to a loader that hands it back", label(loader)),
		Why:      "A class loader asks another for what it lacks, and the request comes round to the first again.",
		Evidence: []string{fmt.Sprintf("%s is in every turn", place(loader))},
		Fix:      fmt.Sprintf("Let %s ask other loaders only for what they hold themselves, or keep a per-thread set of the names being looked up and give up on a second request.", classesIn([]call.Call{loader})),
		BlameWhy: "passes the look-up on",
	}
	// What a loader calls besides other loaders is where it delegates, or where it needs a class.
	verdict.Blame = where(l.callersOf(loadsClass), func(c call.Call) bool { return !loadsClass(c) })
	switch helpers := where(actors, func(c call.Call) bool {
		return !names.Set("loader classloader realm strategy").HasAny(classWords(c)) && !loadsClass(c) && !saying("class")(c)
	}); {
	case len(actors) == 1 && loader.Method == "findClass":
		verdict.Summary = fmt.Sprintf("%s calls loadClass, which calls it back", label(loader))
		verdict.Blame = []call.Call{loader}
		verdict.Why = "ClassLoader.loadClass calls findClass when the parent lacks a class, and findClass then asks this loader again, or one that asks back."
		verdict.Fix = fmt.Sprintf("In %s, throw ClassNotFoundException for a class that it does not hold. If it must ask other loaders, give up on a name that the thread is already looking up.", label(loader))
	case len(helpers) > 0 && l.has(inApp):
		verdict.Summary = fmt.Sprintf("loading a class runs %s, which needs a class to be loaded", label(helpers[0]))
		verdict.Why = fmt.Sprintf("%s is used while a class is loaded, and starts another search that comes back to it.", capital(label(helpers[0])))
		verdict.Blame, verdict.BlameWhy = helpers[:1], "sends the loader on another search"
		verdict.Fix = fmt.Sprintf("Load the classes that %s needs before the loader is used, or let %s leave them to its parent; give up on a name that the thread is already looking up.", label(helpers[0]), label(loader))
	}
	if siblings := where(actors, func(c call.Call) bool {
		return names.Set("sibling siblings peer peers dependency dependencies imports required").HasAny(names.Words(c.Method))
	}); len(siblings) > 0 {
		verdict.Blame = siblings
	}
	return verdict
}

func isFutureLink(c call.Call) bool {
	const packages names.Set = "reactor.core. io.reactivex. rx.internal. scala.concurrent. kotlin.coroutines. kotlinx.coroutines. io.smallrye.mutiny. com.google.common.util.concurrent."
	return names.Outer(c.Simple()) == "CompletableFuture" || packages.Starts(c.Class)
}

func futureChain(l *loop) *call.Verdict {
	links := where(l.calls, isFutureLink)
	if len(links) == 0 || l.has(named("toString hashCode equals")) || l.has(named("runBlocking join blockingGet block")) {
		return nil
	}
	verdict := asyncChain(l)
	verdict.Evidence = []string{fmt.Sprintf("%s is in every turn", label(links[0]))}
	if best := l.rank()[0]; best.cause == "retry-recursion" && best.score >= strong {
		verdict.Alternative, verdict.Check = best.cause, "Log the outcome of each step: the same failure every time means a retry without a limit."
	} else if !l.has(inApp) {
		verdict.Confidence = high
	}
	return verdict
}
