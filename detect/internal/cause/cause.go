// Package cause says why a loop loops, and which frames to open first.
//
// It holds the mechanisms that need no knowledge of a library. They judge by the frames
// in the loop, and never by the tip alone.
package cause

import (
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

const (
	high   = "high"
	medium = "medium"
	low    = "low"
)

// A Library is what is known of the code that a class belongs to.
type Library struct {
	Name  string
	Agent bool
}

// A Case is a scene with what surrounds it.
type Case struct {
	*call.Scene
	Rules    []call.Verdict // of the catalogue's matching rules, best first
	Library  func(class string) Library
	Counts   []int // where the turns differ, how often each call of the loop is made
	Branches bool  // the application's own calls differ from turn to turn, and not only the JDK's
	Whole    bool  // the stack is printed down to its first frame
}

type mechanism struct {
	tier  call.Tier
	judge func(*loop) *call.Verdict
}

// mechanisms are tried in this order, each tier after the catalogue's rules of that tier.
func mechanisms() []mechanism {
	return []mechanism{
		{call.Instrumentation, throwableHook},
		{call.Instrumentation, securityCheck},
		{call.Instrumentation, wovenCall},
		{call.Instrumentation, agentFrames},
		{call.Mechanism, regexDepth},
		{call.Mechanism, requestWrappers},
		{call.Mechanism, causeChainWalk},
		{call.Mechanism, loggingReentry},
		{call.Mechanism, classLoading},
		{call.Mechanism, proxyReentry},
		{call.Mechanism, futureChain},
		{call.Role, platformWrappers},
		{call.Role, toStringCycle},
		{call.Role, equalityCycle},
		{call.Role, constructorsOnly},
		{call.Shape, decorators},
		{call.Shape, byVocabulary},
	}
}

// Decide returns the verdict on a case, with its blame ranked.
func Decide(c Case) (call.Verdict, []Blame) {
	l := newLoop(c)
	verdict := l.decide()
	if verdict.Rule == "" {
		verdict.Rule = verdict.Cause
	}
	if len(verdict.Evidence) == 0 && len(l.calls) > 0 {
		verdict.Evidence = []string{"the loop runs through " + names.List(names.Each(l.actors(), place))}
	}
	if c.Weak && verdict.Confidence == high {
		verdict.Confidence = medium
	} else if c.Weak {
		verdict.Confidence = low
	}
	return verdict, l.blame(verdict)
}

func (l *loop) decide() call.Verdict {
	if len(l.calls) == 0 {
		if len(l.Rules) > 0 {
			return l.Rules[0]
		}
		return noLoop(l)
	}
	for _, m := range mechanisms() {
		if len(l.Rules) > 0 && l.Rules[0].Tier <= m.tier {
			return l.Rules[0]
		}
		if verdict := m.judge(l); verdict != nil {
			return l.refined(*verdict)
		}
	}
	return l.refined(plainRecursion(l))
}

// refined prefers a rule that agrees with a mechanism, for it knows the exact fix.
func (l *loop) refined(general call.Verdict) call.Verdict {
	at := slices.IndexFunc(l.Rules, func(rule call.Verdict) bool { return rule.Cause == general.Cause })
	if at < 0 {
		return l.forItsOwner(general)
	}
	exact := l.Rules[at]
	if len(exact.Blame) == 0 && !exact.Blameless {
		exact.Blame, exact.BlameWhy = general.Blame, general.BlameWhy
	}
	return exact
}

// forItsOwner keeps a fix from telling users to edit a library.
func (l *loop) forItsOwner(verdict call.Verdict) call.Verdict {
	const codeFaults names.Set = "self-call mutual-recursion tostring-cycle equality-cycle constructor-cycle listener-reentry retry-recursion exception-cycle class-loading-cycle dispatch-loop"
	if len(l.own) == 0 || l.has(inApp) || !codeFaults.Has(verdict.Cause) {
		return verdict
	}
	if name := l.Library(l.own[0].Class).Name; name != "" {
		verdict.Fix = fmt.Sprintf("The loop is all inside %s: check what you hand to it, and look for a release that fixes it. If that code is yours: %s", name, verdict.Fix)
	}
	return verdict
}
