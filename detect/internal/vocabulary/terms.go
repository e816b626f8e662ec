package vocabulary

import (
	"math"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A Term is a word in its place, such as "verb:parse", a form of the loop, such as "form:one-method", or a kind of fact.
type Term struct {
	Name  string
	Value float64
}

// Terms describes one turn of a loop and the kinds of fact that it gives, sorted by name.
// Its words together have the same weight in a long turn as in a short one.
func Terms(turn []*knowledge.Frame, kinds []string) []Term {
	const mostMethods, kindValue = 200, 0.35
	main, bystander := knowledge.Methods(knowledge.Main(turn)), knowledge.Role("bystander")
	main = main[:min(len(main), mostMethods)]
	var words []string
	for _, f := range main {
		words = appendWords(words, f, "")
	}
	others := knowledge.Where(knowledge.Methods(turn), func(f *knowledge.Frame) bool { return !f.Own() && !slices.Contains(main, f) && !bystander.Matches(f) })
	others = others[:min(len(others), mostMethods)]
	for _, f := range others {
		words = appendWords(words, f, "via-")
	}

	terms := slices.Concat(forms(main, len(turn)), constructs(main), sharing(1, words), wholeNames(main, others))
	for _, kind := range kinds {
		terms = append(terms, Term{"kind:" + kind, kindValue})
	}
	slices.SortFunc(terms, func(a, b Term) int { return strings.Compare(a.Name, b.Name) })
	return terms
}

// sharing makes a term of each distinct name, such that together they have one weight however many they are.
func sharing(weight float64, names []string) []Term {
	slices.Sort(names)
	names = slices.Compact(names)
	terms := make([]Term, len(names))
	for i, name := range names {
		terms[i] = Term{name, weight / math.Sqrt(float64(len(names)))}
	}
	return terms
}

// wholeNames lets a loop be known again by its methods and packages, since the same libraries overflow for many people.
func wholeNames(main, others []*knowledge.Frame) []Term {
	const methodWeight, packageWeight, platformWeight = 1.2, 0.5, 0.7
	var methods, packages, platform []string
	for _, f := range main {
		methods, packages = append(methods, "frame:"+wholeName(f)), append(packages, "in:"+f.Package())
	}
	for _, f := range others {
		platform = append(platform, "via-frame:"+wholeName(f))
	}
	return slices.Concat(sharing(methodWeight, methods), sharing(packageWeight, packages), sharing(platformWeight, platform))
}

func wholeName(f *knowledge.Frame) string {
	return strings.Join(singular(f.Simple()), "-") + "." + strings.Join(singular(f.Method), "-")
}

// appendWords adds the words of a frame. Those of the platform's frames have a prefix, since a loop only passes through them.
func appendWords(words []string, f *knowledge.Frame, prefix string) []string {
	const stemLength = 5 // serialize, serialise and serializer are one word
	add := func(place string, some ...string) {
		for _, word := range some {
			words = append(words, prefix+place+":"+word)
		}
	}
	method, class := singular(f.Method), singular(f.Simple())
	if len(method) > 0 {
		add("verb", method[0])
		add("method", strings.Join(method, "-"))
	}
	add("word", method...)
	add("class", class...)
	add("suffix", class[max(0, len(class)-1):]...)
	if _, below, qualified := strings.Cut(f.Package(), "."); qualified {
		add("package", names.Words(below)...)
	}
	if prefix != "" {
		return words
	}
	for _, word := range slices.Concat(method, class) {
		add("stem", word[:min(len(word), stemLength)])
	}
	add("pair", pairs(method)...)
	add("class-pair", pairs(class)...)
	if len(method) > 0 && len(class) > 0 {
		add("last", method[len(method)-1])
		add("verb-suffix", method[0]+"-"+class[len(class)-1])
		if names.Anonymous(f.Simple()) {
			add("callback", method[0])
		}
	}
	return words
}

// pairs joins each word to the next, since "type variable" says more than its words do apart.
func pairs(words []string) (joined []string) {
	for i := 1; i < len(words); i++ {
		joined = append(joined, words[i-1]+"-"+words[i])
	}
	return joined
}

// singular returns the words of an identifier without their plural endings, and without those that compilers and habit add.
func singular(identifier string) []string {
	const filler names.Set = "lambda anonfun do internal impl"
	words := slices.DeleteFunc(names.Words(identifier), filler.Has)
	for i, word := range words {
		if stem, plural := strings.CutSuffix(word, "ies"); plural {
			words[i] = stem + "y"
		} else if len(word) > len("has") && !strings.HasSuffix(word, "ss") {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

func forms(main []*knowledge.Frame, frames int) []Term {
	const longTurn, detail = 5, 0.5
	same := func(key func(*knowledge.Frame) string) bool {
		return !slices.ContainsFunc(main, func(f *knowledge.Frame) bool { return key(f) != key(main[0]) })
	}
	if same(func(f *knowledge.Frame) string { return names.Enclosing(f.Call) }) {
		if frames == 1 {
			return []Term{{"form:one-method", 1}, {"form:one-frame", detail}}
		}
		return []Term{{"form:one-method", 1}}
	}
	terms := []Term{{"form:several-methods", 1}}
	for name, holds := range map[string]bool{
		"form:one-name":    same(func(f *knowledge.Frame) string { return f.Method }),
		"form:one-class":   same(func(f *knowledge.Frame) string { return f.Class }),
		"form:two-methods": len(main) == 2,
		"form:long-turn":   len(main) >= longTurn,
	} {
		if holds {
			terms = append(terms, Term{name, detail})
		}
	}
	return terms
}

// constructs says how the loop's code is written, which its words leave out.
func constructs(main []*knowledge.Frame) (terms []Term) {
	const weight = 0.35
	for name, is := range map[string]func(*knowledge.Frame) bool{
		"has:anonymous-class": func(f *knowledge.Frame) bool { return names.Anonymous(f.Simple()) },
		"has:nested-class": func(f *knowledge.Frame) bool {
			return !names.Anonymous(f.Simple()) && names.Outer(f.Simple()) != f.Simple()
		},
		"has:lambda":         func(f *knowledge.Frame) bool { return names.Lambda(f.Method) },
		"has:constructor":    func(f *knowledge.Frame) bool { return f.Method == "<init>" },
		"has:second-project": func(f *knowledge.Frame) bool { return f.Project() != main[0].Project() },
	} {
		if slices.ContainsFunc(main, is) {
			terms = append(terms, Term{name, weight})
		}
	}
	return terms
}
