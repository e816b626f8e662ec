// Package judge weighs the facts of a bug, and gives the verdict: cause, confidence, blame and advice.
// It knows no cause, library or provider by name. All of that is in package knowledge.
package judge

import (
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
)

// A Case is a bug as a report holds it. The cause and the confidence depend on Facts, Weak and Partial alone.
type Case struct {
	Facts        []knowledge.Fact
	Loop, LeadIn []call.Call
	Calls        map[call.Call]int // where the turns differ, how often each call of Loop is made
	Tip          []call.Call       // given where there is no loop
	Weak         bool              // the loop is inferred from about one turn
	Partial      bool              // the input is known to leave out some of the loop's methods
	Suspects     []string          // properties that close a cycle
}

// A Verdict is what the judge makes of a Case.
type Verdict struct {
	Cause, Rule, Reason, Confidence string
	Basis                           []string
	Summary, Why, Fix               string
	Evidence                        []string
	Alternative, Check              string // the next likeliest cause, and how to tell that it is that one
	Blame                           []Blame
	Suspects                        []string
	CallerHelps                     bool // the code that entered the loop is the place to look
}

// A Blame is a call to open, with the reason.
type Blame struct {
	call.Call
	Why string
}

// A judgement is a case on its way to a verdict.
type judgement struct {
	Case
	tip, turn, leadIn []*knowledge.Frame
	facts             []weighed
	best, rival       hypothesis
	alike             bool      // the two leave the same frames
	support           []weighed // the facts that speak for best, those with the most exact advice first
}

// Decide gives the verdict.
func Decide(c Case) Verdict {
	facts, disputed := weighAll(c.Facts)
	t := &judgement{Case: c, tip: knowledge.Frames(c.Tip), turn: knowledge.Frames(c.Loop), leadIn: knowledge.Frames(c.LeadIn), facts: facts}
	for _, f := range t.turn {
		f.Calls = c.Calls[f.Call]
	}
	ranked := rank(t.facts)
	t.best, t.rival = ranked[0], ranked.alternative()
	t.alike = ranked.byReasonAlone(t.rival)
	t.support = supportFor(t.best, t.facts)

	v := Verdict{Cause: t.best.cause, Confidence: confidence(t.facts, c.Weak, c.Partial || disputed)}
	v.Reason, v.Basis = reason(ranked, v.Confidence), t.basis()
	if own, found := ownRule(c.Facts); found {
		return t.byOwnRule(own, v)
	}
	t.word(&v)
	return v
}

// basis lists the kinds of evidence that weighed.
func (t *judgement) basis() []string {
	return slices.DeleteFunc(slices.Clone(knowledge.Bases), func(basis string) bool {
		return basis != knowledge.Bases[0] && !slices.ContainsFunc(t.facts, func(f weighed) bool { return f.Basis == basis })
	})
}
