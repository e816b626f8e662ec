package cause

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A sign is a group of words that point at a cause with the same weight.
type sign struct {
	weight  int
	verbs   names.Set // the word that a method name starts with
	nouns   names.Set // any word of a method name, or its first two, as in "to-map"
	classes names.Set // any word of a class name
}

// A theme is a cause that shows only in what its methods are called.
type theme struct {
	cause   string
	explain func(*loop) *call.Verdict
	signs   []sign
}

const (
	enough = 3 // a theme with a lower score says less than plain recursion does
	strong = 5 // more than one weak word
	sure   = 6 // several words agree
	margin = 4 // over the next theme, to be sure
)

// themes are listed in the order that settles a tie.
func themes() []theme {
	return []theme{
		{"retry-recursion", retryRecursion, []sign{
			{5, "redial relogin reauthenticate resend resubmit reprompt", "retry retries retrying reconnect attempt backoff again", ""},
			{3, "poll prompt ask await wait", "until", "retry retrying retrier poller backoff reconnector reconnecting"},
			{2, "connect acquire reopen upload download", "connection token timeout disconnect disconnected failover", ""},
			{1, "open fetch request send read login refresh recover lock", "status response close closed lost valid input menu ready", "client connection connector downloader uploader session prompt menu"},
		}},
		{"exception-cycle", exceptionCycle, []sign{
			{3, "", "error errors exception exceptions failure throwable fault cause causes crash uncaught", "errors exceptions failures throwables causes"},
			{2, "fail rethrow", "problem failed", "error exception failure throwable fault crash problem"},
		}},
		{"listener-reentry", listenerReentry, []sign{
			{3, "fire notify", "changed listener listeners observer observers performed watchers", ""},
			{2, "emit publish trigger broadcast announce bind after before", "change event events updated invalidated subscribers modified saved",
				"listener listeners observer observable watcher event events emitter trigger signal binding binder"},
			{1, "on set update raise post sync", "selected selection click clicked save", "bus hook subject model change"},
		}},
		{"async-chain", asyncChain, []sign{
			{3, "fulfil fulfill", "complete completed completion callback callbacks on-next", "promise continuation coroutine subscription"},
			{2, "resume drain then settle subscribe", "success done async finished ack acked available sent written", "future deferred callback subscriber publisher completion executor async"},
			{1, "request pump", "next result", "queue"},
		}},
		{"dispatch-loop", dispatchLoop, []sign{
			{4, "forward reroute redirect", "", ""},
			{3, "route navigate", "", "router servlet"},
			{2, "dispatch deliver render rewrite serve", "partial template route redirect", "route routes routing dispatcher endpoint template navigator middleware rewrite alias"},
			{1, "include handle service filter execute", "request page view layout", "controller page pages view pipeline gateway request handler front"},
		}},
		{"serialization-cycle", serializationCycle, []sign{
			{4, "", "serialize deserialize serialise deserialise marshal unmarshal marshall", ""},
			{3, "", "copy clone json xml dto dtos yaml bson to-map to-model to-document to-response to-domain to-entity from-entity", "serializer deserializer serialiser marshaller mapper converter copier cloner assembler"},
			{2, "encode convert map dump export snapshot", "entity proto vo", "dto codec encoder json exporter dumper"},
			{1, "write decode from to", "model document map fields bean object", "writer adapter"},
		}},
		{"dependency-cycle", dependencyCycle, []sign{
			{4, "inject autowire interpolate", "dependency dependencies deps prerequisite prerequisites placeholder placeholders", "injector placeholder placeholders interpolator"},
			{3, "resolve provide instantiate substitute", "bean beans", "dependency dependencies"},
			{2, "wire import install", "schema module ref reference imports requires requirements",
				"container registry module resolver locator schema bean cell sheet ref reference wiring config properties"},
			{1, "expand require load build create lookup ensure start", "instance singleton variable variables property service task", "provider factory task services plugin package packages target project"},
		}},
		{"deep-input", deepInput, []sign{
			{3, "parse visit compile dfs", "", "parser visitor compiler ast"},
			{2, "accept walk traverse eval evaluate optimize transform simplify flood draw measure sort quick quicksort descend", "expression expr tree nested", "walker tree expression expr evaluator interpreter optimizer analyzer"},
			{1, "read insert compose analyze layout fill scan", "term factor node nodes child children depth height array value element", "node reader scanner graph"},
		}},
		{"constructor-cycle", constructorCycle, nil},
	}
}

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
	if len(method) > 1 {
		phrase = []string{method[0] + "-" + method[1]}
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
		if l.Irregular && !l.Weak {
			g.add(enough, l.calls[0])
		}
		if l.has(func(c call.Call) bool {
			return c.Owner != call.App && names.Set("compiler javac nsc dotc typechecker parser catalyst planner").HasAny(names.Words(c.Package()))
		}) {
			g.add(enough, l.calls[0])
		}
	case "constructor-cycle":
		if builders := where(l.calls, constructs); len(builders) > 0 {
			g.add(3+min(len(classNames(builders)), 3), builders[0])
		}
	case "exception-cycle":
		if built := where(l.calls, buildsOwnThrowable); len(built) > 0 {
			g.add(enough, built[0])
		}
	case "retry-recursion":
		if l.pauses() {
			g.add(2, l.calls[0])
		}
	case "listener-reentry":
		if sameMethod(l.calls) { // no one raises the event
			g.score = min(g.score, enough-1)
		}
	}
}

// pauses reports whether the loop itself was sleeping, or waiting for a user or a peer, when it was seen.
func (l *loop) pauses() bool {
	const waits names.Set = "Thread.sleep TimeUnit.sleep Socket.connect Socket.<init> Scanner.nextInt Scanner.nextLine Scanner.next Scanner.nextDouble BufferedReader.readLine"
	for i := len(l.Tip) - 1; i >= 0; i-- {
		if !slices.ContainsFunc(l.calls, func(c call.Call) bool { return c.Name() == l.Tip[i].Name() }) {
			return waits.Has(l.Tip[i].Short())
		}
	}
	return false
}

func byVocabulary(l *loop) *call.Verdict {
	guesses := l.rank()
	best, second := guesses[0], guesses[1]
	if best.score < enough {
		return nil
	}
	verdict := best.explain(l)
	verdict.Confidence = medium
	if len(verdict.Evidence) == 0 {
		verdict.Evidence = []string{fmt.Sprintf("the loop runs through %s, and such names give the role away", list(each(best.witnesses, place)))}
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
	}
	return verdict
}
