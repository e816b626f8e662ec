package bytecode

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
	"github.com/whyloop/whyloop/internal/classfile/flow"
)

// A lateStore is something that a turn tests before its call, and sets only once that call has returned.
type lateStore struct {
	step   *step
	place  *term   // the field, or the map that a field holds
	tested []*term // all that picks the value: its owner and its key
	isFlag bool    // what is stored is a mark, and not the call's result
}

// lazyValue finds a value that is asked for while it is being computed. That is certain where it is the same value in every turn.
// Where owner or key move on, it is a walk that remembers its results, which progress describes.
func (t *turn) lazyValue() []detect.Fact {
	var sure, doubtful []lateStore
	for _, p := range t.passes {
		for _, late := range p.lateStores() {
			same := all(late.tested, func(t *term) bool { return p.isStable(t, newEffects(), 0) })
			switch {
			case same && late.isFlag && t.regular:
				return []detect.Fact{fact("flag-set-late", []*site{late.step.site}, "value", late.name(), "frame", late.step.name())}
			case same && !late.isFlag:
				sure = append(sure, late)
			case !late.isFlag && late.step.frame.App: // frameworks fill many caches on the way
				doubtful = append(doubtful, late)
			}
		}
	}
	moves := func(p *pass) bool {
		_, counts := p.counter()
		return counts || len(p.links()) > 0
	}
	switch {
	case len(sure) > 0:
		return t.askedAgain("stored-late", sure)
	case len(doubtful) > 0 && !slices.ContainsFunc(t.passes, moves):
		return t.askedAgain("perhaps-stored-late", doubtful)
	}
	return nil
}

// askedAgain points at the frames that ask for the values, which is where the loop can be cut.
// Of several, the one furthest down its file comes first: what is written later tends to close a cycle.
func (t *turn) askedAgain(kind string, stores []lateStore) []detect.Fact {
	slices.SortStableFunc(stores, func(a, b lateStore) int { return t.asker(b).line() - t.asker(a).line() })
	var askers []*site
	for _, late := range stores {
		askers = append(askers, t.asker(late))
	}
	return []detect.Fact{fact(kind, askers, "value", stores[0].name())}
}

// asker returns the nearest frame before a value's accessor. Scala splits that in two, x and x$lzycompute.
func (t *turn) asker(late lateStore) *site {
	accessor := func(s *site) string { return strings.TrimSuffix(s.name(), "$lzycompute") }
	at := slices.Index(t.sites, late.step.site)
	for _, s := range slices.Backward(slices.Concat(t.sites[at:], t.sites[:at])) {
		if s.isWritten() && accessor(s) != accessor(late.step.site) {
			return s
		}
	}
	return late.step.site
}

func (l lateStore) name() string {
	place := l.place
	if place.typ.Class() == "java.lang.Object" && len(place.args) > 0 && place.args[0].kind == field {
		place = place.args[0] // the field of a general holder says less than the field that keeps the holder
	}
	name := "`" + place.String() + "`"
	if place.kind == field {
		name = "`" + short(place.member.Class, strings.TrimSuffix(place.member.Name, "$delegate")) + "`"
	}
	if words("Map Cache").within(place.typ.Class()) {
		return "an entry of " + name
	}
	return name
}

func (p *pass) lateStores() []lateStore {
	after, keepsResult := newEffects(), false
	var stores []lateStore
	for _, st := range p.steps {
		nodes := st.site.code.After(st.calls[0])
		after.add(st.scope, nodes)
		keepsResult = keepsResult || slices.ContainsFunc(nodes, st.storesResult)
		inLibrary := slices.ContainsFunc(st.through, func(s *site) bool { return lazyFrames.within(s.frame.Class + "." + s.frame.Method) })
		if inLibrary && len(st.call.args) > 0 {
			stores = append(stores, lateStore{step: st, place: st.call.args[0], tested: where(st.call.args, func(t *term) bool { return t != st.target })})
		}
	}
	for _, t := range where(p.exits(), func(t test) bool { return t.relation != "" }) {
		isLate := func(f *term) bool {
			set := after.fields[f.member] != nil && p.before.fields[f.member] == nil
			filled := after.contents[f.member] && !p.before.contents[f.member] && f != t.left && !strings.HasPrefix(string(f.typ), "[")
			return f.kind == field && (set || filled)
		}
		place := t.left.find(isLate)
		if place == nil {
			place = t.right.find(isLate)
		}
		if place == nil {
			continue
		}
		late := lateStore{step: t.step, place: place, tested: []*term{t.left, t.right}}
		late.isFlag = !keepsResult && !t.goesOnIfNull() && !words("init load ready built comput resolv cache").within(strings.ToLower(place.member.Name))
		if strings.HasPrefix(place.member.Name, "bitmap$") { // Scala's flags for all the lazy values of a class
			value := classfile.Member{Class: place.member.Class, Name: strings.TrimSuffix(t.step.frame.Method, "$lzycompute")}
			late.place = newTerm(term{kind: field, member: value})
		}
		stores = append(stores, late)
	}
	return stores
}

func (t test) goesOnIfNull() bool {
	return t.relation == "==" && t.right.kind == constant && t.right.value == nil
}

// storesResult reports whether an instruction keeps, in a field or a map, what the frame's call gives.
func (st *step) storesResult(n *flow.Node) bool {
	const setters words = "put putIfAbsent putAll addAll set compareAndSet"
	if n.Kind != flow.PutField && (n.Kind != flow.Call || !setters.has(n.Member.Name)) || len(n.Args) == 0 {
		return false
	}
	result := st.calls[0]
	if result.Member.Name == "<init>" && len(result.Args) > 0 {
		result = result.Args[0]
	}
	kept := st.termOf(result)
	return st.termOf(n.Args[len(n.Args)-1]).find(func(t *term) bool { return t == kept }) != nil
}
