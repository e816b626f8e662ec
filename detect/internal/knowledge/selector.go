package knowledge

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/rules"
)

// A Selector matches frames. It is written as alternatives with | between them, each of tests with & between them:
//
//	verb:fire notify & !is:platform | javax.swing.*.fire* | @raiser
type Selector [][]test

type test struct {
	holds   func(*Frame) bool
	negated bool
}

// Matches reports whether some alternative holds for f.
func (s Selector) Matches(f *Frame) bool {
alternatives:
	for _, tests := range s {
		for _, t := range tests {
			if t.holds(f) == t.negated {
				continue alternatives
			}
		}
		return true
	}
	return false
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Selector) UnmarshalText(text []byte) error {
	for alternative := range strings.SplitSeq(string(text), "|") {
		var tests []test
		for written := range strings.SplitSeq(alternative, "&") {
			written, negated := strings.CutPrefix(strings.TrimSpace(written), "!")
			holds, err := parseTest(written)
			if err != nil {
				return err
			}
			tests = append(tests, test{holds, negated})
		}
		*s = append(*s, tests)
	}
	return nil
}

func parseTest(written string) (func(*Frame) bool, error) {
	if role, ok := strings.CutPrefix(written, "@"); ok {
		selector := sync.OnceValue(func() Selector { return Role(role) }) // it may be defined further on
		return func(f *Frame) bool { return selector().Matches(f) }, nil
	}
	key, list, _ := strings.Cut(written, ":")
	words := newWords(list)
	switch key {
	case "method":
		return func(f *Frame) bool { return words.has(f.Method) }, nil
	case "named":
		return func(f *Frame) bool { return words.has(f.Simple()) }, nil
	case "verb":
		return func(f *Frame) bool { return words.has(f.verb) }, nil
	case "word":
		return func(f *Frame) bool { return words.hasAny(f.methodWords) }, nil
	case "class":
		return func(f *Frame) bool { return words.hasAny(f.cutClass().classWords) }, nil
	case "suffix":
		return func(f *Frame) bool { return words.has(f.cutClass().suffix) }, nil
	case "package":
		return func(f *Frame) bool { return words.hasAny(f.cutClass().packageWords) }, nil
	case "under":
		return func(f *Frame) bool { return words.starts(f.Class) }, nil
	case "is":
		if holds, known := properties[list]; known {
			return holds, nil
		}
		return nil, fmt.Errorf("unknown property %q", list)
	}
	return parsePattern(written)
}

func parsePattern(written string) (func(*Frame) bool, error) {
	matches, err := rules.Matcher(written)
	return func(f *Frame) bool { return matches(&f.Call) }, err
}

// properties are what the JVM's own conventions say of a frame.
var properties = map[string]func(*Frame) bool{
	"app":       (*Frame).App,
	"own":       (*Frame).Own,
	"platform":  func(f *Frame) bool { return f.Owner == call.Platform },
	"jdk":       func(f *Frame) bool { return names.JDK(f.Class) },
	"agent":     func(f *Frame) bool { return f.Agent },
	"direct":    func(f *Frame) bool { return f.Direct },
	"generated": func(f *Frame) bool { return names.Generated(f.Call) },
	"proxy":     func(f *Frame) bool { return names.Proxy(f.Class) },
	"lambda":    func(f *Frame) bool { return names.Lambda(f.Method) },
	"throwable": func(f *Frame) bool { return names.Throwable(f.Simple()) },
	"mixin":     func(f *Frame) bool { _, ok := names.Mixin(f.Method); return ok },
	"anonymous": func(f *Frame) bool { return names.Anonymous(f.Simple()) },
	"lineless":  func(f *Frame) bool { return f.Line == 0 && !f.Native && strings.HasSuffix(f.File, ".java") },
	"lined":     func(f *Frame) bool { return f.Line > 0 },
}

// An Edge matches a call from one frame to the next. It is written caller -> callee, or with => where
// the callee must be of another class and, with ==>, of another package.
type Edge struct {
	caller, callee Selector
	apart          func(caller, callee *Frame) bool
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (e *Edge) UnmarshalText(text []byte) error {
	for arrow, apart := range map[string]func(a, b *Frame) bool{
		" -> ":  func(_, _ *Frame) bool { return true },
		" => ":  func(a, b *Frame) bool { return a.Class != b.Class },
		" ==> ": func(a, b *Frame) bool { return a.Package() != b.Package() },
	} {
		if caller, callee, ok := strings.Cut(string(text), arrow); ok {
			e.apart = apart
			if err := e.caller.UnmarshalText([]byte(caller)); err != nil {
				return err
			}
			return e.callee.UnmarshalText([]byte(callee))
		}
	}
	return fmt.Errorf("%q is not of the form caller -> callee", text)
}

// Matches reports whether the edge describes this call.
func (e *Edge) Matches(caller, callee *Frame) bool {
	return e.caller.Matches(caller) && e.callee.Matches(callee) && e.apart(caller, callee)
}

// words is a list. Most that it is asked for start otherwise than all that it has, which one test shows.
type words struct {
	all      []string
	initials uint64
}

func newWords(list string) *words {
	w := &words{all: strings.Fields(list)}
	for _, word := range w.all {
		w.initials |= initial(word)
	}
	return w
}

func initial(word string) uint64 { return 1 << (word[0] % 64) }

func (w *words) has(word string) bool {
	return word != "" && w.initials&initial(word) != 0 && slices.Contains(w.all, word)
}

func (w *words) hasAny(some []string) bool { return slices.ContainsFunc(some, w.has) }

func (w *words) starts(name string) bool {
	return name != "" && w.initials&initial(name) != 0 && slices.ContainsFunc(w.all, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
