package bytecode

import (
	"math"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classfile"
)

// counter returns a parameter that moves by a constant in each turn, preferring one that is tested.
func (p *pass) counter() (index int, found bool) {
	for i, next := range p.next {
		if base, by := next.offset(); base.isParameter(i) && by != 0 && (!found || !p.tested(index)) {
			index, found = i, true
		}
	}
	return index, found
}

// counts compares a counter's step with the tests that could stop it.
func (p *pass) counts() []detect.Fact {
	index, found := p.counter()
	if !found {
		return nil
	}
	_, step := p.next[index].offset()
	limits, others := p.limitsOf(index)
	if len(limits) == 0 {
		return nil
	}
	about := func(kind string, limit test) []detect.Fact {
		return []detect.Fact{fact(kind, []*site{limit.step.site},
			"frame", p.start.name(), "name", p.parameters[index].String(), "next", p.next[index].String(), "limit", limit.right.String())}
	}
	towards := "<"
	if step < 0 {
		towards = ">"
	}
	bound := slices.IndexFunc(limits, func(t test) bool { return strings.HasPrefix(t.relation, towards) })
	equality := slices.IndexFunc(limits, test.isUnequal)
	isReal := words("F D").has(string(p.parameters[index].typ))
	switch {
	case isReal && bound >= 0 && all(limits, test.passesNaN):
		return about("nan-passes", limits[bound])
	case bound >= 0 && !isReal:
		return about("counts-to-limit", limits[bound])
	case bound >= 0, !all(others, p.isStableTest):
		return nil
	case equality < 0 && all(limits, func(t test) bool { return strings.ContainsAny(t.relation, "<>") }):
		return about("counts-away", limits[0])
	case equality < 0:
		return nil
	case step != math.Trunc(step), float64(len(where(limits, test.isUnequal))) < math.Abs(step): // tests for 0 and 1 catch a step of 2
		return about("steps-over", limits[equality])
	}
	return about("counts-to-equal", limits[equality])
}

func (t test) isUnequal() bool { return t.relation == "!=" }

// limitsOf splits the tests into those that compare a counter with something stable, turned so that it is on the left, and the rest.
func (p *pass) limitsOf(index int) (limits, others []test) {
	isCounter := func(t *term) bool { base, _ := t.offset(); return base.isParameter(index) }
	for _, t := range p.tests {
		if isCounter(t.right) {
			t.left, t.right, t.relation = t.right, t.left, strings.NewReplacer("<", ">", ">", "<").Replace(t.relation)
			t.compares = 0 // what NaN gives was for the other order
		}
		switch {
		case t.relation != "" && isCounter(t.left) && p.isStable(t.right, p.before, 0):
			limits = append(limits, t)
		case !t.throws:
			others = append(others, t)
		}
	}
	return limits, others
}

// passesNaN reports whether the turn goes on for NaN. fcmpl and dcmpl give -1 for it, and fcmpg and dcmpg give 1.
func (t test) passesNaN() bool {
	if !t.compares.In(classfile.Lcmp+1, classfile.Dcmpg) {
		return false
	}
	side := ">"
	if strings.HasSuffix(t.compares.String(), "l") {
		side = "<"
	}
	return t.relation == "!=" || strings.HasPrefix(t.relation, side)
}
