package detect

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/parse"
)

// A BrokenClass is one whose static initialiser overflowed, so that every later use of it fails.
// It stays with a finding whichever of its traces is shown, and has a note there.
type BrokenClass struct {
	Class   string `json:"class"`
	Certain bool   `json:"certain"` // false where its failure only follows the overflow in the log
}

const (
	failedInitialiser = "ExceptionInInitializerError"
	missingClass      = "NoClassDefFoundError"
)

func (b BrokenClass) note() string {
	if b.Certain {
		return fmt.Sprintf(`Consequence: the overflow broke the static initialiser of %s, `+
			`so every later use fails with "Could not initialize class" until the JVM restarts.`, b.Class)
	}
	return fmt.Sprintf(`Consequence: "Could not initialize class %s" follows this overflow. `+
		`It likely happened inside that class's static initialiser, which then fails until the JVM restarts.`, b.Class)
}

// uninitialisedClass returns the class that a trace says could not be initialised.
func uninitialisedClass(trace *parse.Trace) (string, bool) {
	for _, stack := range trace.Stacks() {
		class, found := strings.CutPrefix(stack.Message(), "Could not initialize class ")
		if found && strings.HasSuffix(stack.Type(), missingClass) {
			class, _, _ = strings.Cut(strings.ReplaceAll(class, "\n", " "), " ")
			return strings.Clone(class), names.Plain(class)
		}
	}
	return "", false
}

// brokenBy returns the class whose initialiser an overflow was in, if its trace shows one.
func brokenBy(trace *parse.Trace, leadIn []call.Call) []BrokenClass {
	if class, ok := uninitialisedClass(trace); ok {
		return []BrokenClass{{Class: class, Certain: true}}
	}
	for _, c := range leadIn {
		if c.Method == "<clinit>" {
			return []BrokenClass{{Class: c.Class, Certain: true}}
		}
	}
	return nil
}

// withBroken returns f with more broken classes, whose notes come last. They are sorted, so that the order of adding up leaves no trace.
func (f Finding) withBroken(more ...BrokenClass) Finding {
	const most = 8
	if !slices.ContainsFunc(more, func(b BrokenClass) bool { return !slices.Contains(f.BrokenClasses, b) }) {
		return f
	}
	all := slices.Concat(f.BrokenClasses, more)
	f.Notes = slices.DeleteFunc(copied(f.Notes), func(note string) bool {
		return slices.ContainsFunc(all, func(b BrokenClass) bool { return b.note() == note })
	})
	// Of two for one class, the certain one comes first and stays.
	doubt := map[bool]int{true: 0, false: 1}
	slices.SortFunc(all, func(a, b BrokenClass) int {
		return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(doubt[a.Certain], doubt[b.Certain]))
	})
	all = slices.CompactFunc(all, func(a, b BrokenClass) bool { return a.Class == b.Class })
	f.BrokenClasses = all[:min(len(all), most)]
	for _, b := range f.BrokenClasses {
		f.Notes = append(f.Notes, b.note())
	}
	return f
}

// firstReleaseNote matches the notes in which the first release stored broken classes: certain ones in group 1, others in group 2.
var firstReleaseNote = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^Consequence: (?:the overflow broke the static initialiser of (\S+),|"Could not initialize class (\S+)")`)
})

// upgraded returns a stored finding with the broken classes that only its notes name.
func (f Finding) upgraded() Finding {
	if len(f.BrokenClasses) > 0 {
		return f
	}
	for _, note := range f.Notes {
		if match := firstReleaseNote().FindStringSubmatch(note); match != nil {
			f.BrokenClasses = append(slices.Clip(f.BrokenClasses), BrokenClass{Class: match[1] + match[2], Certain: match[1] != ""})
		}
	}
	return f
}
