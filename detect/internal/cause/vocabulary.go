package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A guess is a theme with what speaks for it.
type guess struct {
	theme
	score     int
	witnesses []call.Call // the frame with the strongest sign first
	best      int
}

func (g *guess) add(weight int, witness call.Call) {
	g.score += weight
	if weight > g.best {
		g.best, g.witnesses = weight, slices.Insert(g.witnesses, 0, witness)
	} else {
		g.witnesses = append(g.witnesses, witness)
	}
}

// rank scores every theme, best first. A word counts once, however many frames have it.
func (l *loop) rank() []guess {
	speaking := distinct(where(l.calls, func(c call.Call) bool {
		const eventSources names.Set = "PropertyChangeSupport Observable ObjectOutputStream ObjectInputStream"
		return !names.Generated(c) && (c.Owner != call.Platform || !names.Familiar(c.Simple()) || eventSources.Has(c.Simple()))
	}))
	// A getter that calls itself is the same slip in any class.
	loneAccessor := len(speaking) == 1 && starting("get set is has")(speaking[0]) && len(names.Words(speaking[0].Method)) > 1
	var guesses []guess
	for _, t := range themes() {
		g := guess{theme: t}
		counted := make(map[string]bool)
		for _, c := range speaking {
			g.hear(c, !loneAccessor, counted)
		}
		l.weighShape(&g)
		guesses = append(guesses, g)
	}
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.score, a.score) })
	return guesses
}

func (g *guess) hear(c call.Call, byClass bool, counted map[string]bool) {
	method := slices.DeleteFunc(names.Words(c.Method), names.Set("lambda anonfun do internal try real safe").Has)
	var class, phrase []string
	if byClass {
		class = classWords(c)
	}
	for i := 1; i < len(method); i++ {
		phrase = append(phrase, method[i-1]+"-"+method[i])
	}
	count := func(kind string, words []string, set names.Set, weight int) {
		for _, word := range words {
			if set.Has(word) && !counted[kind+word] {
				counted[kind+word] = true
				g.add(weight, c)
			}
		}
	}
	for _, s := range g.signs {
		count("method ", method[:min(1, len(method))], s.verbs, s.weight)
		count("method ", method, s.nouns, s.weight)
		count("method ", phrase, s.nouns, s.weight)
		count("class ", class, s.classes, s.weight)
	}
}

// weighShape adds what the form of the loop says.
func (l *loop) weighShape(g *guess) {
	switch g.cause {
	case "deep-input":
		if l.Branches {
			g.add(enough, l.hub())
		}
		if l.has(func(c call.Call) bool {
			return c.Owner != call.App && names.Set("compiler javac nsc dotc typechecker parser catalyst planner").HasAny(names.Words(c.Package()))
		}) {
			g.add(enough, l.calls[0])
		}
	case "constructor-cycle":
		if builders := where(l.calls, constructs); len(builders) > 0 {
			g.add(3+min(len(classNames(builders)), 3), builders[0])
			if app := where(l.own, inApp); len(app) > 0 && every(app, constructs) {
				g.add(2, builders[0])
			}
		}
	case "exception-cycle":
		if built := where(l.calls, buildsOwnThrowable); len(built) > 0 {
			g.add(enough, built[0])
		}
	case "retry-recursion":
		if weight := l.triesSomething(); weight > 0 {
			g.add(weight, l.closer())
		}
	case "dependency-cycle":
		if l.has(starting("expand")) && l.has(func(c call.Call) bool { return c.Simple() == "Matcher" }) {
			g.add(2, where(l.calls, starting("expand"))[0]) // text is replaced by text that is expanded in turn
		}
	case "listener-reentry":
		if sameMethod(l.calls) { // no one raises the event
			g.score = min(g.score, enough-1)
		}
	}
}

// triesSomething weighs what the loop's own code was calling when it was seen: a pause,
// an attempt, a user or a peer. For a single method that is the only hint of why it calls itself.
func (l *loop) triesSomething() int {
	const waits names.Set = "Thread.sleep TimeUnit.sleep Scanner.nextInt Scanner.nextLine Scanner.next Scanner.nextDouble BufferedReader.readLine Console.readLine"
	const peers names.Set = "java.net.Socket sun.nio.ch. sun.net.www.protocol.http java.net.http. java.sql.DriverManager"
	outside := where(l.Tip, func(t call.Call) bool { return !l.has(func(c call.Call) bool { return c.Name() == t.Name() }) })
	if len(outside) == 0 {
		return 0
	}
	nearest := outside[max(0, len(outside)-2):]
	attempt := func(c call.Call) bool {
		return waits.Has(c.Short()) || strings.HasPrefix(c.Method, "try") && c.Owner != call.Platform || c.Method == "tryLock"
	}
	switch {
	case attempt(nearest[len(nearest)-1]) || nearest[0].Owner != call.Platform && attempt(nearest[0]):
		if len(l.own) == 1 && !l.Irregular {
			return enough
		}
		return 2
	case slices.ContainsFunc(outside, func(c call.Call) bool { return peers.Starts(c.Class) }):
		return 2
	case len(l.Chain) > 0: // every turn may be failing
		return 1
	}
	return 0
}

func byVocabulary(l *loop) *call.Verdict {
	guesses := l.rank()
	best, second := guesses[0], guesses[1]
	if best.score < enough {
		return nil
	}
	l.witnesses = best.witnesses
	verdict := best.explain(l)
	verdict.Confidence = medium
	if len(verdict.Evidence) == 0 {
		verdict.Evidence = []string{fmt.Sprintf("the loop runs through %s, and such names give the role away", names.List(names.Each(best.witnesses, place)))}
	}
	switch {
	case second.score >= enough && best.score-second.score <= 1:
		verdict.Confidence = low
		verdict.Alternative = second.cause
		verdict.Check = fmt.Sprintf("The names fit both. Open %s and %s, and see which of the two starts the next turn.", label(best.witnesses[0]), label(second.witnesses[0]))
		if best.witnesses[0].Name() == second.witnesses[0].Name() {
			verdict.Check = fmt.Sprintf("The names fit both. Stop in %s and compare its arguments in two turns.", label(best.witnesses[0]))
		}
	case best.score >= sure && best.score-second.score >= margin && verdict.Alternative == "":
		verdict.Confidence = high
	case best.score < strong && verdict.Alternative == "":
		plain := plainRecursion(l)
		verdict.Alternative = plain.Cause
		verdict.Check = fmt.Sprintf("Only names speak for this cause. If %s does not do what its name says, look for a missing base case.", label(best.witnesses[0]))
		if best.cause == "deep-input" {
			verdict.Check = sameOrNew(best.witnesses[0])
		}
	}
	return verdict
}
