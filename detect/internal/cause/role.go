package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// container returns what a collection's frame is called in a sentence, or "".
func container(c call.Call) string {
	for _, kind := range [][2]string{{"Map", "a Map"}, {"Set", "a Set"}, {"List", "a List"}, {"Bag", "a List"}, {"Collection", "a collection"}} {
		if c.Owner != call.App && strings.HasSuffix(names.Outer(c.Simple()), kind[0]) {
			return kind[1]
		}
	}
	return ""
}

// through names the collections that a loop passes through, as " through a List".
func (l *loop) through() string {
	containers := names.Each(where(l.calls, func(c call.Call) bool { return container(c) != "" }), container)
	if len(containers) == 0 {
		return ""
	}
	return " through " + names.List(containers)
}

// backReference returns the walker to change and the one that it calls. Of a parent and its
// children it is the child, which reaches the other without passing through a collection.
func (l *loop) backReference(walkers []call.Call) (from, to call.Call) {
	walks := make(map[string]bool)
	for _, walker := range walkers {
		walks[walker.Name()] = true
	}
	from, to = walkers[0], walkers[1%len(walkers)]
	var above call.Call
	direct, settled := false, false
	for _, c := range slices.Backward(slices.Concat(l.calls, l.calls)) {
		switch {
		case !walks[c.Name()]:
			direct = direct && container(c) == ""
			continue
		case direct && above.Class != c.Class && !settled:
			from, to, settled = above, c, true
		}
		above, direct = c, true
	}
	return from, to
}

// walkers returns the frames that play a role, callers first: the application's if it has any.
func (l *loop) walkers(plays func(call.Call) bool) []call.Call {
	for _, candidates := range [][]call.Call{where(l.own, inApp), l.own, l.calls} {
		if found := where(candidates, plays); len(found) > 0 {
			return inCallOrder(found)
		}
	}
	return nil
}

// objectWalk fills in what toString and equality cycles have in common.
func (l *loop) objectWalk(cause string, walkers []call.Call) *call.Verdict {
	method := walkers[0].Method
	back, _ := l.backReference(walkers)
	verdict := &call.Verdict{
		Cause: cause, Confidence: high,
		Summary:  circling(walkers) + l.through(),
		Why:      fmt.Sprintf("The objects refer to each other, and each one's %s includes the other's, so the walk never ends.", method),
		Evidence: []string{fmt.Sprintf("every turn passes through %s", names.List(names.Each(walkers, place)))},
		Blame:    []call.Call{back}, BlameWhy: "follows the back-reference",
	}
	switch classes := classNames(walkers); {
	case walkers[0].Owner == call.Platform:
		verdict.Summary = fmt.Sprintf("a collection contains itself, so its %s never ends", method)
		verdict.Why = "A map, list or set holds itself, directly or through another collection."
		verdict.Fix = "Find where the collection is put into one of its own elements, and put in a copy or an id instead. An IdentityHashMap can hold such a collection as a key."
		verdict.Blame = nil
	case len(classes) == 1:
		verdict.Confidence = medium
		verdict.Why = fmt.Sprintf("%s of %s includes the object itself, or another %[2]s that refers back to it.", method, classes[0])
		verdict.Alternative = "deep-input"
		verdict.Check = fmt.Sprintf("Compare this in two turns in a debugger: the same %s again means a cycle, and ever new ones a very long chain.", classes[0])
	}
	if l.Irregular {
		verdict.Confidence = medium
	}
	return verdict
}

// printsItself matches toDebugString and the like, but not a conversion to some format.
func printsItself(c call.Call) bool {
	return strings.HasPrefix(c.Method, "to") && strings.HasSuffix(c.Method, "String") && !saying("json xml yaml sql")(c) || c.Method == "inspect" || c.Method == "repr"
}

// deepObjects takes over a walk whose turns differ: a cycle of objects would be walked the same way each time.
func (l *loop) deepObjects(cyclic string) *call.Verdict {
	const manyTurns = 40
	if !l.Branches || l.Turns < manyTurns {
		return nil
	}
	verdict := deepInput(l)
	verdict.Confidence = medium
	verdict.Alternative, verdict.Check = cyclic, "Compare this in several turns in a debugger: if an object comes up again, it is a cycle after all."
	return verdict
}

func toStringCycle(l *loop) *call.Verdict {
	walkers := l.walkers(named("toString"))
	if len(walkers) == 0 {
		walkers = l.walkers(printsItself)
	}
	if len(walkers) == 0 || walkers[0].Owner == call.Platform && l.has(inApp) {
		return nil
	}
	if deep := l.deepObjects("tostring-cycle"); deep != nil {
		return deep
	}
	verdict := l.objectWalk("tostring-cycle", walkers)
	back, owner := l.backReference(walkers)
	switch classes := classNames(walkers); {
	case verdict.Fix != "":
	case l.has(logs):
		logger := firstOr(l.callersOf(logs), back)
		verdict.Confidence = medium
		verdict.Summary = fmt.Sprintf("%s logs the object that is being printed", label(logger))
		verdict.Why = fmt.Sprintf("%s leads to a logging call whose argument is printed with the same toString.", label(walkers[0]))
		verdict.Fix = fmt.Sprintf("Keep %s to the object's own fields, or log an id instead of the object in %s.", label(back), label(logger))
		verdict.Alternative, verdict.Check = "", ""
	case len(classes) == 1:
		verdict.Fix = fmt.Sprintf("In %s, leave out this and any field that leads back to a %s, such as a parent; print its id or name instead.", label(back), classes[0])
	default:
		verdict.Fix = fmt.Sprintf("Leave the back-reference out: in %s, print only the id or name of the %s. With Lombok, mark that field @ToString.Exclude; a record or a data class needs a toString of its own.", label(back), owner.Simple())
	}
	return verdict
}

func equalityCycle(l *loop) *call.Verdict {
	walkers := l.walkers(named("hashCode equals compareTo"))
	if len(walkers) == 0 {
		walkers = l.walkers(named("compare deepEquals deepHashCode computeHash computeHashCode isEqualTo isEqual sameAs"))
	}
	if len(walkers) == 0 || walkers[0].Owner == call.Platform && l.has(inApp) {
		return nil
	}
	if deep := l.deepObjects("equality-cycle"); deep != nil {
		return deep
	}
	verdict := l.objectWalk("equality-cycle", walkers)
	back, owner := l.backReference(walkers)
	switch classes := classNames(walkers); {
	case verdict.Fix != "":
	case len(classes) == 1:
		verdict.Fix = fmt.Sprintf("Base %s on an id or on plain fields: leave out this and any field that leads back to a %s.", label(back), classes[0])
	case strings.HasPrefix(back.Method, "compare"):
		verdict.Fix = fmt.Sprintf("In %s, compare the %s by its id or name instead of as a whole.", label(back), owner.Simple())
	default:
		verdict.Fix = fmt.Sprintf("Leave the back-reference out: base equals and hashCode of %s on its id, without the %s. With Lombok, mark that field @EqualsAndHashCode.Exclude; a record or a data class needs both written out.", back.Simple(), owner.Simple())
	}
	return verdict
}

func constructs(c call.Call) bool {
	return c.Method == "<init>" && handwritten(c) && !buildsOwnThrowable(c)
}

func constructorsOnly(l *loop) *call.Verdict {
	if len(l.own) == 0 || !every(l.own, constructs) || l.Irregular {
		return nil
	}
	verdict := constructorCycle(l)
	if slices.ContainsFunc(l.own, func(c call.Call) bool { return names.Set("dto vo response snapshot").HasAny(classWords(c)) }) {
		verdict.Alternative, verdict.Check = "serialization-cycle", "If the constructors copy a model, it is the model's back-reference that must not be copied."
	} else if l.rank()[0].cause == verdict.Cause && len(l.own) == len(l.calls) {
		verdict.Confidence = high
	}
	return verdict
}

func constructorCycle(l *loop) *call.Verdict {
	builders := l.walkers(constructs)
	classes := classNames(builders)
	verdict := &call.Verdict{
		Cause: "constructor-cycle", Confidence: medium,
		Summary:  fmt.Sprintf("the constructors of %s create each other", names.List(classes)),
		Why:      "Building one object builds a new one of the next, in a constructor or a field initialiser, and the last builds the first again.",
		Evidence: []string{fmt.Sprintf("every turn passes through %s", names.List(names.Each(builders, place)))},
		Fix:      fmt.Sprintf("In %s, take the existing %s as a parameter instead of creating a new one.", classes[len(classes)-1], classes[0]),
		Blame:    slices.Concat(builders[len(builders)-1:], builders), BlameWhy: "creates the next object of the cycle",
	}
	if len(classes) == 1 {
		verdict.Summary = fmt.Sprintf("constructing %s creates another", names.Article(classes[0]))
		verdict.Why = "A constructor or a field initialiser asks for a new object of its own class before the first is finished."
		verdict.Fix = fmt.Sprintf("At %s, use this instead of a new %s, or create the other one later, on first use.", place(builders[0]), classes[0])
	}
	if lazy := where(l.own, named("get getInstance instance shared current")); len(lazy) > 0 {
		verdict.Why = fmt.Sprintf("%s stores its instance only once the constructor has returned, and the constructor asks for it before that.", label(lazy[0]))
		verdict.Fix = fmt.Sprintf("In %s, do not ask for a shared instance: look it up when it is first used, or take it as a parameter.", label(verdict.Blame[0]))
	}
	return verdict
}
