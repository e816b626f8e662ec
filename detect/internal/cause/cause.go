// Package cause says why a loop loops, and which frames to open first.
//
// It holds the mechanisms that need no knowledge of a library. They judge by the frames
// in the loop, and never by the tip alone.
package cause

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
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
	Rules   []call.Verdict // of the catalogue's matching rules, best first
	Library func(class string) Library
	Whole   bool // the stack is printed down to its first frame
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
	return plainRecursion(l)
}

// refined prefers a rule that agrees with a mechanism, for it knows the exact fix.
func (l *loop) refined(general call.Verdict) call.Verdict {
	at := slices.IndexFunc(l.Rules, func(rule call.Verdict) bool { return rule.Cause == general.Cause })
	if at < 0 {
		return general
	}
	exact := l.Rules[at]
	if len(exact.Blame) == 0 && !exact.Blameless {
		exact.Blame, exact.BlameWhy = general.Blame, general.BlameWhy
	}
	return exact
}
