package observe

import (
	"math"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// shape says what the form of the loop is, whatever its methods are called. Kinds ask for these by name.
func (t *trace) shape() map[string]bool {
	const longChain, manyInitialisers, manyTurns, longTurn, fewHelpers = 200, 8, 40, 10, 3
	// A lambda is part of the method that it is written in.
	methods := distinct(t.main, func(f *frame) string { return names.Enclosing(f.Call) })
	sites := distinct(knowledge.Main(t.turn), func(f *frame) call.Call { return f.Call })
	initialisers := slices.DeleteFunc(slices.Clone(t.Tip), func(c call.Call) bool { return c.Method != "<clinit>" })
	app := knowledge.Where(t.turn, (*frame).App)
	workers := slices.DeleteFunc(slices.Clone(app), knowledge.Role("intercepts").Matches)
	proxied := func(f *frame) bool {
		return slices.ContainsFunc(t.turn, func(proxy *frame) bool { return names.Proxy(proxy.Class) && proxy.Method == f.Method })
	}
	return map[string]bool{
		"loop":           len(t.turn) > 0,
		"frames":         len(t.turn)+len(t.Tip) > 0,
		"several-frames": len(t.Tip) > 3,
		"second-hand":    t.SecondHand,
		"whole":          t.Whole || len(t.Tip) >= longChain,
		"initialisers":   len(initialisers) >= manyInitialisers,

		"one-method":  methods == 1,
		"two-methods": methods == 2,
		"long-turn":   methods >= longTurn,
		"one-name":    distinct(t.main, func(f *frame) string { return f.Method }) == 1,
		"one-class":   distinct(t.main, func(f *frame) string { return names.Proxied(f.Class) }) == 1,
		"one-site":    len(t.turn) == 1 && !t.Irregular && !t.Partial,
		"many-sites":  methods == 1 && (sites >= 3 || t.Irregular),
		"direct":      !t.Partial && len(knowledge.Where(t.turn, func(f *frame) bool { return f.Owner == call.Platform })) == 0,
		"irregular":   t.Irregular,
		"branches":    t.Branches,
		"many-turns":  t.Turns >= manyTurns,

		"app":                 slices.ContainsFunc(t.turn, (*frame).App),
		"own":                 slices.ContainsFunc(t.turn, (*frame).Own),
		"one-library":         t.inOneLibrary(),
		"several-app-classes": distinct(app, func(f *frame) string { return f.Class }) > 1,
		"one-app-name":        distinct(workers, func(f *frame) string { return f.Method }) == 1,
		"handlers-only":       len(knowledge.Methods(workers)) <= fewHelpers && !slices.ContainsFunc(workers, proxied),
		"lineless":            2*len(knowledge.Where(t.main, func(f *frame) bool { return f.Line == 0 })) > len(t.main)+1,
		"no-work":             (t.Overflowed || len(t.Tip) == 0) && len(t.called) == 0 && t.linesAbove() <= 2,
		"short-body":          len(t.called) > 0 && (t.linesAbove() == 1 || t.linesAbove() == 2),
		"small":               len(t.called) == 0 && t.linesAbove() <= 2 || t.linesAbove() == 1 || t.linesAbove() == 2,
		"long-body":           t.linesAbove() >= LongBody,
		"two-way":             twoWay(t.Suspects),
	}
}

func distinct[T comparable](frames []*frame, key func(*frame) T) int {
	seen := make(map[T]bool)
	for _, f := range frames {
		seen[key(f)] = true
	}
	return len(seen)
}

func (t *trace) inOneLibrary() bool {
	library := func(f *frame) string { return t.library(f.Class).Name }
	return len(t.main) > 0 && !slices.ContainsFunc(t.turn, (*frame).App) && library(t.main[0]) != ""
}

// linesAbove says how far above its recursive call the loop's method was when the stack ran out.
// A method that calls itself by mistake has little else in it.
func (t *trace) linesAbove() int {
	most := 0
	for _, c := range t.Tip {
		if len(t.main) != 1 || c.Line == 0 || c.Name() != t.main[0].Name() {
			continue
		}
		nearest := math.MaxInt
		for _, site := range knowledge.Main(t.turn) {
			nearest = min(nearest, max(site.Line-c.Line, c.Line-site.Line))
		}
		most = max(most, nearest)
	}
	return most
}

// twoWay reports whether one property of a reference chain is named after the class of another, as in
// Post.comments and Comment.post. That is how the way back to an owner is named, and no step of a long chain.
func twoWay(properties []string) bool {
	for _, property := range properties {
		class, name, _ := strings.Cut(property, ".")
		if slices.ContainsFunc(properties, func(other string) bool {
			owner, _, _ := strings.Cut(other, ".")
			return owner != class && names.After(name, owner)
		}) {
			return true
		}
	}
	return false
}
