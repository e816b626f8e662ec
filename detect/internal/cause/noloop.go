package cause

import (
	"fmt"

	"github.com/whyloop/whyloop/detect/internal/call"
)

// noLoop explains an overflow in which nothing repeats.
func noLoop(l *loop) call.Verdict {
	verdict := call.Verdict{Cause: "no-loop", Confidence: medium, Blameless: true}
	initialisers := where(l.Tip, named("<clinit>"))
	const manyInitialisers, longChain = 8, 200
	switch {
	case len(initialisers) >= manyInitialisers:
		verdict.Rule, verdict.Confidence = "initialiser-chain", high
		verdict.Summary = "a long chain of static initialisers is deeper than the stack"
		verdict.Why = "Each class needs the next while it is initialised. The JVM initialises a class only once, so the chain is finite."
		verdict.Evidence = []string{fmt.Sprintf("%d different classes are being initialised, and none twice", len(initialisers))}
		verdict.Fix = fmt.Sprintf("Touch the classes from the far end of the chain first (%s is the deepest seen), make their references lazy, or give the thread a larger stack (-Xss).", initialisers[0].Simple())
	case l.Whole || len(l.Tip) >= longChain:
		verdict.Summary = "the stack ran out with no loop on it"
		verdict.Why = "No call repeats enough to matter, so the work is finite: the thread's stack is small, or the chain of calls very long."
		verdict.Evidence = []string{"no part of the stack repeats"}
		verdict.Fix = "Give the thread a larger stack (-Xss, or the stackSize argument of Thread's constructor), or run the steps from a loop."
	default:
		verdict.Rule, verdict.Confidence = "frames-cut", low
		verdict.Summary = "too few frames are shown to see the loop"
		verdict.Why = "The top frames of an overflow are only where the stack happened to run out; the loop is further down."
		verdict.Evidence = []string{fmt.Sprintf("only %d frames are shown, and none repeats", len(l.Tip))}
		verdict.Fix = "Get the whole trace: paste more of it, or lift the logger's limit (%ex{full} in Logback, trimStackTrace=false in Surefire, exceptionFormat 'full' in Gradle)."
		if len(l.Tip) == 0 {
			verdict.Summary = "the error was printed without its frames"
			verdict.Evidence = []string{"no frame follows the error"}
		}
	}
	return verdict
}
