// Package observe is the provider of facts from a trace's frames and messages.
// What to look for is data, in package knowledge and in the catalogue of rules.
package observe

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/rules"
)

type frame = knowledge.Frame

// What is looked at in a tip.
const (
	MostCalled = 12 // frames, those nearest the loop
	LongBody   = 4  // lines between where a method was and its recursive call, from which on it does real work
)

// A trace is an excerpt made ready for questions.
type trace struct {
	*call.Excerpt
	library      func(class string) rules.Library
	turn, leadIn []*frame
	main         []*frame // one frame for each method that the loop is about
	called       []*frame // what the last turn had called when the stack ran out
	shapes       map[string]bool
}

// Facts returns all that the frames and messages of an excerpt show.
func Facts(excerpt *call.Excerpt, catalogue *rules.Catalogue, library func(class string) rules.Library) []knowledge.Fact {
	facts := newTrace(excerpt, library).facts(slices.Concat(knowledge.Kinds("frames"), knowledge.Kinds("messages")))
	for _, claim := range catalogue.Match(excerpt) {
		facts = append(facts, ruleFact(claim))
	}
	return facts
}

func newTrace(excerpt *call.Excerpt, library func(class string) rules.Library) *trace {
	t := &trace{Excerpt: excerpt, library: library, turn: knowledge.Frames(excerpt.Loop), leadIn: knowledge.Frames(excerpt.LeadIn)}
	for _, f := range t.turn {
		f.Agent = library(f.Class).Agent
	}
	if len(t.turn) == 0 {
		// The loop lies below the frames that are shown, so the lowest of them are the nearest to it.
		t.leadIn = knowledge.Frames(excerpt.Tip[max(0, len(excerpt.Tip)-MostCalled):])
		slices.Reverse(t.leadIn)
	}
	t.markDirect()
	t.main = knowledge.Methods(knowledge.Main(t.turn))
	t.called = t.lastCalls()
	t.shapes = t.shape()
	return t
}

func (t *trace) facts(kinds []*knowledge.Kind) (facts []knowledge.Fact) {
	var holding []*knowledge.Kind
	for _, kind := range kinds {
		if subject, holds := t.meets(&kind.When); holds {
			facts, holding = append(facts, t.fact(kind, subject)), append(holding, kind)
		}
	}
	for i, kind := range holding {
		if kind.Shares != nil {
			facts[i].Values = t.shares(holding)
		}
	}
	return facts
}

// markDirect finds the back-references. Of a parent and its children it is the child that reaches the other directly.
func (t *trace) markDirect() {
	collection, direct := knowledge.Role("collection"), true
	for _, f := range slices.Concat(t.turn, t.turn) { // twice round, for a collection may end the turn
		if f.App() {
			f.Direct, direct = direct, true
		} else if collection.Matches(f) {
			direct = false
		}
	}
}

// lastCalls returns the tip's frames nearest the loop. In a thread dump they only say where the thread is now.
func (t *trace) lastCalls() []*frame {
	if !t.Overflowed && len(t.turn) > 0 {
		return nil
	}
	called := knowledge.Frames(t.Tip[max(Aftermath(t.Tip), len(t.Tip)-MostCalled):])
	// What the JVM does when it first needs a class or a lambda is no part of a turn.
	for i, f := range slices.Backward(called) {
		if knowledge.Role("linking").Matches(f) {
			called = called[i+1:]
			break
		}
	}
	return slices.DeleteFunc(called, func(f *frame) bool {
		return slices.ContainsFunc(t.turn, func(member *frame) bool { return member.Method == f.Method && member.Class == f.Class })
	})
}

// meets returns the frames that the conditions are about, if all hold.
func (t *trace) meets(when *knowledge.When) (subject []*frame, holds bool) {
	for _, shape := range when.Shape {
		name, denied := strings.CutPrefix(shape, "!")
		if t.shapes[name] == denied {
			return nil, false
		}
	}
	if when.Has != nil {
		subject = knowledge.Where(t.turn, when.Has.Matches)
	} else if when.Calls != nil {
		subject = t.callees(when.Calls)
	} else if when.Tip != nil {
		subject = knowledge.Where(t.called, when.Tip.Matches)
	} else {
		subject = t.main
	}
	has := func(s knowledge.Selector) bool { return s != nil && slices.ContainsFunc(t.turn, s.Matches) }
	switch {
	case len(subject) == 0 && (when.Has != nil || when.Calls != nil || when.Tip != nil || when.Every != nil),
		slices.ContainsFunc(when.With, func(s knowledge.Selector) bool { return !has(s) }),
		has(when.Without),
		when.Every != nil && len(knowledge.Where(t.main, when.Every.Matches)) < len(t.main),
		when.Calls != nil && len(t.callees(when.Calls)) == 0,
		when.Tip != nil && !slices.ContainsFunc(t.called, when.Tip.Matches),
		when.Message != nil && !t.says(when.Message):
		return nil, false
	}
	return subject, true
}

// callees needs regular turns, since only they list their frames in calling order.
func (t *trace) callees(edge *knowledge.Edge) (found []*frame) {
	for i, callee := range t.turn {
		if !t.Irregular && edge.Matches(t.callerOf(i), callee) {
			found = append(found, callee)
		}
	}
	return found
}

func (t *trace) callerOf(i int) *frame { return t.turn[(i+1)%len(t.turn)] }

func (t *trace) says(phrases []string) bool {
	return slices.ContainsFunc(t.Messages, func(message string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
	})
}

// fact keeps the names that the kind's texts may need, since a merged report has no trace to take them from.
func (t *trace) fact(kind *knowledge.Kind, subject []*frame) knowledge.Fact {
	fact := knowledge.Fact{Kind: kind.ID, Basis: kind.Basis}
	for _, f := range knowledge.Pick(kind.Blame, t.turn, t.leadIn) {
		fact.Frames = append(fact.Frames, f.Name())
	}
	const mostFrames = 3
	fact.Frames = fact.Frames[:min(len(fact.Frames), mostFrames)]
	for name, value := range t.values(subject) {
		if !kind.Uses(name) {
			continue
		}
		if text := value(); text != "" {
			if fact.Values == nil {
				fact.Values = make(map[string]string)
			}
			fact.Values[name] = text
		}
	}
	return fact
}

// values works each out only when asked, since a kind uses one or two.
func (t *trace) values(subject []*frame) map[string]func() string {
	suspects := func() string { return names.List(t.Suspects) }
	if len(subject) == 0 {
		return map[string]func() string{"suspects": suspects}
	}
	methods := knowledge.Methods(subject)
	first := sync.OnceValue(func() *frame { return knowledge.Rank(methods, t.turn)[0] })
	return map[string]func() string{
		"suspects": suspects,
		"agent":    t.agentName,
		"frame":    func() string { return first().Label() },
		"frames":   func() string { return knowledge.Listed(methods, (*frame).Label) },
		"library":  func() string { return t.library(first().Class).Name },
		"share": func() string {
			return strconv.FormatFloat(min(1, float64(len(methods))/float64(max(1, len(t.main)))), 'f', 2, 64)
		},
		"from": func() string {
			if i := slices.Index(t.turn, first()); i >= 0 {
				return t.callerOf(i).Label()
			}
			return ""
		},
	}
}

func (t *trace) agentName() string {
	for _, f := range slices.Concat(t.turn, t.leadIn) {
		if mod, _ := names.Mixin(f.Method); mod != "" {
			return "the mod " + mod
		}
		if library := t.library(f.Class); library.Agent {
			return library.Name
		}
	}
	return ""
}

// Phrases returns all that is looked for in messages.
func Phrases(catalogue *rules.Catalogue) []string {
	phrases := catalogue.Phrases()
	for _, kind := range knowledge.Kinds("messages") {
		phrases = append(phrases, kind.Message...)
	}
	return phrases
}
