package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

const instrumentationReentry = "instrumentation-reentry"

// HookedThrowable reports whether Throwable's constructor makes a call that its source does not have.
func HookedThrowable(caller, callee call.Call) bool {
	const itsOwnCalls names.Set = "fillInStackTrace toString getMessage getLocalizedMessage nativeFillInStackTrace"
	return caller.Method == "<init>" && caller.Simple() == "Throwable" && !itsOwnCalls.Has(callee.Method) &&
		callee.Name() != caller.Name()
}

func throwableHook(l *loop) *call.Verdict {
	for i, c := range l.calls {
		if callee := l.callee(i); HookedThrowable(c, callee) && !l.Irregular {
			return l.hookVerdict(callee)
		}
	}
	return nil
}

func (l *loop) hookVerdict(hook call.Call) *call.Verdict {
	verdict := &call.Verdict{
		Cause: instrumentationReentry, Rule: "throwable-hook", Confidence: high,
		Summary:  "a hook in Throwable's constructor re-enters itself",
		Evidence: []string{fmt.Sprintf("Throwable.<init> calls %s, which the JDK's own code never does", label(hook))},
	}
	if len(l.Chain) > 1 {
		verdict.Evidence = append(verdict.Evidence, fmt.Sprintf("building %s led to %s, each through %s",
			call.SimpleName(l.Chain[len(l.Chain)-2]), call.SimpleName(l.Chain[len(l.Chain)-1]), label(hook)))
	}
	loaders := where(l.LeadIn, func(c call.Call) bool { return handwritten(c) && loadsClass(c) })
	const parentFirst = "ask the parent first for java.*, sun.* and, from JDK 9, jdk.* classes, so that loading them throws nothing"
	switch {
	case l.has(func(c call.Call) bool { return strings.HasPrefix(c.Simple(), "MethodAccessorGenerator") }):
		verdict.Why = "An agent wove a reflective hook into Throwable's constructors. On the hook's 16th call the JVM generates an " +
			"accessor class for it. The agent's class loader throws while that class is being defined; building the exception runs the " +
			"hook, which defines the class again and gets a ClassCircularityError; building that runs the hook, for ever."
		verdict.Fix = "In the agent's class loader, " + parentFirst + ". Or leave Throwable out of what the agent instruments."
		if len(loaders) > 0 {
			verdict.Fix = fmt.Sprintf("In %s, %s. Or leave Throwable out of what the agent instruments.", label(loaders[0]), parentFirst)
			verdict.Blame, verdict.BlameWhy = loaders[:1], "the exception that it threw while the hook's accessor was being defined started the loop"
		}
	case len(l.own) > 0:
		entry := firstOr(l.calleesOf(func(c call.Call) bool { return c.Simple() == "Throwable" }), l.own[0])
		verdict.Why = fmt.Sprintf("An agent wove a call to %s into Throwable's constructors. That code creates a throwable itself, which runs the hook again.", label(entry))
		verdict.Fix = fmt.Sprintf("Make %s return at once when its thread is already inside it (a ThreadLocal flag, cleared in finally), or leave Throwable out of what the agent instruments.", label(entry))
		verdict.Blame, verdict.BlameWhy = []call.Call{entry}, "is the hook, and runs again for every throwable that it creates"
	default:
		verdict.Why = "An agent or a recorder wove a call into Throwable's constructors. That call needs a class which is still being loaded, " +
			"so the JVM creates an error, whose constructor makes the same call."
		verdict.Fix = "Load the hook's classes before Throwable is instrumented, and keep other agents' transformers away from them. Start without each -javaagent in turn to find the one at fault."
	}
	return verdict
}

func securityCheck(l *loop) *call.Verdict {
	checks := func(c call.Call) bool {
		return c.Method == "checkPermission" && (c.Owner == call.Platform || strings.Contains(c.Simple(), "SecurityManager")) ||
			strings.HasPrefix(c.Method, "check") && strings.HasSuffix(c.Simple(), "SecurityManager")
	}
	var guards []call.Call
	for i, c := range l.calls {
		const jdkChecks names.Set = "checkPermission checkRead checkWrite checkPackageAccess checkPropertyAccess checkConnect checkAccess checkExec checkDelete"
		if handwritten(c) && (checks(c) || jdkChecks.Has(c.Method) && l.caller(i).Owner == call.Platform && !names.Reflective(l.caller(i))) {
			guards = append(guards, c)
		}
	}
	if len(guards) == 0 && !l.has(checks) || !l.has(func(c call.Call) bool { return c.Owner == call.Platform }) {
		return nil
	}
	guard := firstOr(append(guards, l.calleesOf(checks)...), firstOr(where(l.calls, checks), l.calls[0]))
	verdict := &call.Verdict{
		Cause: instrumentationReentry, Rule: "security-check", Confidence: high,
		Summary:  fmt.Sprintf("the security check %s does something that is itself checked", label(guard)),
		Why:      fmt.Sprintf("The JDK asks %s before a guarded action. To answer, it takes a guarded action of its own, so the JDK asks again.", label(guard)),
		Evidence: []string{fmt.Sprintf("%s is called by the JDK in every turn", place(guard))},
		Fix:      fmt.Sprintf("Read the settings and load the classes that %s needs before the security manager is installed, or make it return at once when its thread is already inside it.", label(guard)),
	}
	if handwritten(guard) {
		verdict.Blame, verdict.BlameWhy = []call.Call{guard}, "is the check that triggers itself"
	}
	return verdict
}

// Woven reports whether a call is missing from the caller's source, so that an agent must have put it there.
func Woven(caller, callee call.Call) bool {
	if callee.Owner == call.Platform || names.Generated(caller) || names.Generated(callee) || caller.Class == callee.Class {
		return false
	}
	if caller.Owner == call.Platform && neverCallsOut(caller) && !callbacks.Has(callee.Method) && !starting("check create new charset")(callee) {
		return true
	}
	// Code that is woven in at a method's entry comes before its first line number.
	return caller.Line == 0 && !caller.Native && strings.HasSuffix(caller.File, ".java") && callee.Line > 0 && caller.Package() != callee.Package()
}

const callbacks names.Set = `toString hashCode equals compareTo compare run call get apply accept test <init> <clinit> loadClass length charAt
	subSequence iterator hasNext next size toArray entrySet getKey getValue write read flush close initialValue childValue
	removeEldestEntry formatTo uncaughtException fillInStackTrace getMessage finalize clone println print`

func neverCallsOut(c call.Call) bool {
	const closed names.Set = `String StringBuilder AbstractStringBuilder StringBuffer Integer Long Double Math Object System File FileInputStream
		FileOutputStream RandomAccessFile WeakReference AtomicLong AtomicInteger Random Date`
	const containers names.Set = "ArrayList LinkedList HashMap HashSet ConcurrentHashMap Hashtable ArrayDeque Thread ThreadLocal"
	const plain names.Set = "<init> add get put remove size containsKey contains start currentThread set"
	return names.JDK(c.Class) && (closed.Has(c.Simple()) && c.Method != "transform" || containers.Has(c.Simple()) && plain.Has(c.Method))
}

func wovenCall(l *loop) *call.Verdict {
	for i, target := range l.calls {
		hook := l.callee(i)
		if l.Irregular || !Woven(target, hook) || l.passesThrough(hook) {
			continue
		}
		verdict := l.reentry(hook)
		verdict.Rule = "woven-call"
		verdict.Summary = fmt.Sprintf("%s, woven into %s, calls the code that it watches", label(hook), label(target))
		verdict.Evidence = []string{fmt.Sprintf("%s calls %s, which the JDK's own code never does", label(target), label(hook))}
		if target.Owner != call.Platform {
			verdict.Evidence = []string{fmt.Sprintf("%s calls %s from no line of its source, as woven code does", label(target), label(hook))}
			if !l.isHook(hook) {
				verdict.Confidence = medium
			}
		}
		verdict.Fix = fmt.Sprintf("Leave %s out of what %s instruments, or make %s return at once when its thread is already inside it (a ThreadLocal flag, cleared in finally).",
			label(target), l.agentName(), label(hook))
		return verdict
	}
	return nil
}

// passesThrough reports whether advice only surrounds a recursion that the application's own lines make.
func (l *loop) passesThrough(hook call.Call) bool {
	proceeds := l.has(func(c call.Call) bool {
		return c.Method == "proceed" || strings.Contains(c.Class, "$auxiliary$") || strings.Contains(c.Class, "$AjcClosure")
	})
	return proceeds && l.has(func(c call.Call) bool {
		original := strings.Contains(c.Method, "$original$") || strings.Contains(c.Method, "_aroundBody") && !strings.Contains(c.Method, "$advice")
		return original && c.Line > 0 && c.Class != hook.Class
	})
}

// isHook reports whether a frame is an agent's, or advice of some kind.
func (l *loop) isHook(c call.Call) bool {
	const (
		hookClasses names.Set = "advice hook hooks probe probes profiler tracer instrumenter instrumentation weaver spy coverage agent"
		hookMethods names.Set = "enter exit before after hit onEnter onExit onEntry onBefore onAfter onCall record"
		anywhere    names.Set = "methodEnter methodExit onMethodEnter onMethodExit beforeHookedMethod afterHookedMethod replaceHookedMethod handleHookedMethod"
	)
	if _, injected := names.Mixin(c.Method); injected || c.Method == "$jacocoInit" || strings.HasPrefix(c.Method, "ajc$") && !strings.HasPrefix(c.Method, "ajc$interMethod") {
		return true
	}
	if c.Owner == call.Platform {
		return c.Simple() == "TransformerManager"
	}
	return l.Library(c.Class).Agent || anywhere.Has(c.Method) || hookClasses.HasAny(classWords(c)) && hookMethods.Has(c.Method)
}

func agentFrames(l *loop) *call.Verdict {
	hooks := where(l.calls, l.isHook)
	rebased := l.has(func(c call.Call) bool { return strings.Contains(c.Method, "$accessor$") && !names.Proxy(c.Class) })
	if len(hooks) == 0 && rebased {
		hooks = l.callersOf(func(c call.Call) bool { return strings.Contains(c.Class, "$auxiliary$") })
	}
	if len(hooks) == 0 {
		return nil
	}
	// The outermost frame of the hook is where the watched code enters it.
	ordered := inCallOrder(hooks)
	hook := slices.Concat(where(ordered, inApp), where(ordered, handwritten), l.calleesOf(l.isHook), hooks)[0]
	// Advice behind a proxy's interceptor was not woven in.
	if l.passesThrough(hook) || l.has(isProxy) && l.has(named("invoke intercept")) && !l.Library(hook.Class).Agent {
		return nil
	}
	verdict := l.reentry(hook)
	verdict.Rule = "agent-frames"
	if mod, ok := names.Mixin(hook.Method); ok && mod != "" {
		verdict.Suspects = []string{mod}
	}
	if l.has(func(c call.Call) bool { return inApp(c) && c.Line > 0 && c.Package() != hook.Package() }) || inApp(hook) && !l.Library(hook.Class).Agent {
		verdict.Confidence = medium
		verdict.Alternative, verdict.Check = "mutual-recursion", "Run once without the agent: if the overflow stays, the application recurses by itself."
	}
	return verdict
}

func (l *loop) reentry(hook call.Call) *call.Verdict {
	watched := where(l.actors(), func(c call.Call) bool { return c.Package() != hook.Package() })
	target := "the classes in the loop"
	if len(watched) > 0 {
		target = classesIn(watched)
	}
	return &call.Verdict{
		Cause: instrumentationReentry, Confidence: high,
		Summary:  fmt.Sprintf("the hook %s re-enters the code that it watches", label(hook)),
		Why:      fmt.Sprintf("%s runs whenever the instrumented code does, and itself calls that code, so each run starts another.", capital(label(hook))),
		Evidence: []string{fmt.Sprintf("%s, which belongs to %s, is in every turn", place(hook), l.agentName())},
		Fix: fmt.Sprintf("Leave %s out of what %s instruments, or make %s return at once when its thread is already inside it (a ThreadLocal flag, cleared in finally).",
			target, l.agentName(), label(hook)),
		Blame: []call.Call{hook}, BlameWhy: "is the hook, and calls what it was woven into",
	}
}

func (l *loop) agentName() string {
	for _, c := range slices.Concat(l.calls, l.LeadIn) {
		if library := l.Library(c.Class); library.Agent {
			return library.Name
		}
		if mod, ok := names.Mixin(c.Method); ok && mod != "" {
			return "the mod " + mod
		}
	}
	return "the agent"
}

// capital starts a sentence with a label. Class names keep their case.
func capital(text string) string {
	if rest, ok := strings.CutPrefix(text, "a lambda "); ok {
		return "A lambda " + rest
	}
	return text
}
