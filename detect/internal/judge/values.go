package judge

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/rules"
)

// values returns what the wordings may name. docs/engine.md lists them.
func (t *judgement) values(blamed []candidate, suspects []string) map[string]string {
	if len(suspects) == 0 {
		suspects = t.Suspects
	}
	values := map[string]string{"suspects": names.List(suspects), "suspect": rules.BackReference(suspects)}
	for _, fact := range slices.Backward(slices.Concat(t.support, t.facts)) {
		for _, name := range []string{"library", "field", "agent"} {
			values[name] = cmp.Or(fact.Values[name], values[name])
		}
	}
	if callers := knowledge.Where(t.leadIn, (*frame).App); len(callers) > 0 {
		values["caller"] = callers[0].Label()
	}
	if len(t.turn) == 0 {
		return values
	}
	subjects := t.subjects()
	class := func(f *frame) string { return names.Proxied(f.Class) }
	values["methods"], values["classes"] = knowledge.Listed(subjects, (*frame).Label), knowledge.Listed(subjects, class)
	values["circling"] = values["methods"] + " call each other"
	if len(subjects) == 1 {
		values["circling"] = values["methods"] + " calls itself"
		others := knowledge.Where(knowledge.Main(t.turn), func(f *frame) bool { return names.Enclosing(f.Call) != names.Enclosing(subjects[0].Call) })
		if len(others) > 0 {
			values["circling"] += " through " + knowledge.Listed(others, (*frame).Label)
		}
	}
	first := subjects[0]
	if len(blamed) > 0 {
		first = blamed[0].frame
		values["blamed"] = first.Label()
	}
	values["blame"], values["class"], values["method"], values["place"] = first.Label(), class(first), first.Method, first.Label()
	if first.Line > 0 {
		values["place"] = fmt.Sprintf("%s (line %d)", first.Label(), first.Line)
	}
	if i := slices.IndexFunc(subjects, func(f *frame) bool { return f.Name() == first.Name() }); i >= 0 && len(subjects) > 1 {
		next := subjects[(i+1)%len(subjects)]
		values["next"] = next.Label()
		if class(next) != class(first) {
			values["nextclass"] = class(next)
		}
	}
	for _, fact := range t.facts {
		if field := fact.Values["field"]; strings.HasPrefix(strings.Trim(field, "`"), class(first)+".") {
			values["ownfield"] = field
		}
	}
	values["language"] = languages[path.Ext(first.File)]
	return values
}

var languages = map[string]string{".kt": "kotlin", ".kts": "kotlin", ".scala": "scala", ".groovy": "groovy", ".gradle": "groovy", ".clj": "clojure", ".cljc": "clojure"}

// subjects returns the methods to name in a sentence, callers first: the application's if it has any.
func (t *judgement) subjects() []*frame {
	subjects := knowledge.Main(t.turn)
	if app := knowledge.Where(subjects, (*frame).App); len(app) > 0 {
		subjects = app
	}
	subjects = slices.Clone(subjects)
	slices.Reverse(subjects)
	// A lambda goes by the method that it is written in, where that is in the loop too.
	written := make(map[string]bool)
	for _, f := range subjects {
		written[f.Name()] = true
	}
	return knowledge.Methods(knowledge.Where(subjects, func(f *frame) bool {
		enclosing := names.Enclosing(f.Call)
		return enclosing == f.Name() || !written[enclosing]
	}))
}
