package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A loop is a case made ready for questions.
type loop struct {
	Case
	calls []call.Call // one turn, without hidden frames
	own   []call.Call // those that are neither the platform's nor generated

	witnesses []call.Call // those whose names decided the cause, if names did
}

func newLoop(c Case) *loop {
	l := &loop{Case: c}
	l.calls = where(c.Loop, func(c call.Call) bool { return !names.Hidden(c) })
	l.own = where(l.calls, handwritten)
	return l
}

func handwritten(c call.Call) bool { return c.Owner != call.Platform && !names.Generated(c) }
func inApp(c call.Call) bool       { return c.Owner == call.App && !names.Generated(c) }

func named(methods names.Set) func(call.Call) bool {
	return func(c call.Call) bool { return methods.Has(c.Method) }
}

func where(calls []call.Call, is func(call.Call) bool) []call.Call {
	var found []call.Call
	for _, c := range calls {
		if is(c) {
			found = append(found, c)
		}
	}
	return found
}

func every(calls []call.Call, is func(call.Call) bool) bool {
	return !slices.ContainsFunc(calls, func(c call.Call) bool { return !is(c) })
}

func (l *loop) has(is func(call.Call) bool) bool { return slices.ContainsFunc(l.calls, is) }

// callee and caller return the neighbours of calls[i], round the turn.
func (l *loop) callee(i int) call.Call { return l.calls[(i+len(l.calls)-1)%len(l.calls)] }
func (l *loop) caller(i int) call.Call { return l.calls[(i+1)%len(l.calls)] }

// callersOf returns, for each run of frames that is, the nearest handwritten frame that leads into it.
func (l *loop) callersOf(is func(call.Call) bool) []call.Call { return l.neighbours(is, 1) }

// calleesOf returns, for each run of frames that is, the nearest handwritten frame that it leads to.
func (l *loop) calleesOf(is func(call.Call) bool) []call.Call { return l.neighbours(is, -1) }

func (l *loop) neighbours(is func(call.Call) bool, step int) []call.Call {
	wanted := handwritten
	if l.has(func(c call.Call) bool { return inApp(c) && !is(c) }) {
		wanted = inApp
	}
	var found []call.Call
	n, pending := len(l.calls), false
	for i := range 2 * n { // twice round, for a run may end the turn
		switch c := l.calls[((i*step)%n+n)%n]; {
		case is(c):
			pending = true
		case pending && wanted(c):
			found, pending = append(found, c), false
		}
	}
	return distinct(found)
}

// actors returns the methods to name in a sentence, callers first.
func (l *loop) actors() []call.Call { return inCallOrder(l.cast()) }

// cast returns the frames that matter most: the application's if it has any.
func (l *loop) cast() []call.Call {
	for _, calls := range [][]call.Call{where(l.own, inApp), l.own, where(l.calls, func(c call.Call) bool { return !names.Reflective(c) })} {
		if len(calls) > 0 {
			return calls
		}
	}
	return l.calls
}

// inCallOrder returns each method once, callers first.
func inCallOrder(calls []call.Call) []call.Call {
	calls = slices.Clone(calls)
	slices.Reverse(calls)
	return distinct(calls)
}

func distinct(calls []call.Call) []call.Call {
	seen := make(map[string]bool)
	return where(calls, func(c call.Call) bool {
		first := !seen[c.Name()]
		seen[c.Name()] = true
		return first
	})
}

// label writes a frame for a sentence.
func label(c call.Call) string {
	if c.Class == "" {
		return c.File
	}
	if parts := strings.Split(c.Method, "$"); parts[0] == "lambda" && len(parts) > 2 && parts[1] != "null" {
		return "a lambda in " + c.Simple() + "." + parts[1]
	}
	return c.Short()
}

// place writes a frame with its line.
func place(c call.Call) string {
	if c.Line > 0 {
		return fmt.Sprintf("%s (line %d)", label(c), c.Line)
	}
	return label(c)
}

func methodsIn(calls []call.Call) string { return names.List(names.Each(calls, label)) }
func classesIn(calls []call.Call) string { return names.List(classNames(calls)) }

func classNames(calls []call.Call) []string {
	return names.Each(calls, func(c call.Call) string { return names.Proxied(c.Class) })
}

// circling says that methods call each other, or that one calls itself.
func circling(calls []call.Call) string {
	if len(names.Each(calls, label)) == 1 {
		return label(calls[0]) + " calls itself"
	}
	return methodsIn(calls) + " call each other"
}

func classWords(c call.Call) []string { return names.Words(c.Simple()) }

// sameMethod reports whether all calls have one method name.
func sameMethod(calls []call.Call) bool {
	return len(calls) > 0 && every(calls, func(c call.Call) bool { return c.Method == calls[0].Method })
}

func firstOr(calls []call.Call, fallback call.Call) call.Call {
	if len(calls) > 0 {
		return calls[0]
	}
	return fallback
}
