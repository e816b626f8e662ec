package detect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/parse"
)

// An overflow inside a static initialiser breaks the class for good. These notes tie
// the later errors to it, and stay with a finding whichever of its traces is shown.
const consequence = "Consequence: "

const (
	failedInitialiser = "ExceptionInInitializerError"
	missingClass      = "NoClassDefFoundError"
)

// brokenClass returns the class that a trace says could not be initialised.
func brokenClass(trace *parse.Trace) (string, bool) {
	for _, stack := range trace.Stacks() {
		if class, found := strings.CutPrefix(stack.Message(), "Could not initialize class "); found && strings.HasSuffix(stack.Type(), missingClass) {
			class, _, _ = strings.Cut(strings.ReplaceAll(class, "\n", " "), " ")
			return class, names.Plain(class)
		}
	}
	return "", false
}

func brokenClassNote(class string) string {
	return fmt.Sprintf(`%sthe overflow broke the static initialiser of %s, so every later use fails with "Could not initialize class" until the JVM restarts.`, consequence, class)
}

func likelyBrokenClassNote(class string) string {
	return fmt.Sprintf(`%s"Could not initialize class %s" follows this overflow. It likely happened inside that class's static initialiser, which then fails until the JVM restarts.`, consequence, class)
}

func brokenClassNotes(s *sighting, scene *call.Scene) []string {
	if class, ok := brokenClass(s.trace); ok {
		return []string{brokenClassNote(class)}
	}
	for _, c := range scene.LeadIn {
		if c.Method == "<clinit>" {
			return []string{brokenClassNote(c.Class)}
		}
	}
	return nil
}

// withConsequence returns f with one more such note. They come last and sorted, so that the order of adding up leaves no trace.
func (f Finding) withConsequence(note string) Finding {
	const most = 8
	if slices.Contains(f.Notes, note) {
		return f
	}
	others, consequences := []string{}, []string{note}
	for _, existing := range f.Notes {
		if strings.HasPrefix(existing, consequence) {
			consequences = append(consequences, existing)
		} else {
			others = append(others, existing)
		}
	}
	slices.Sort(consequences)
	f.Notes = append(others, consequences[:min(len(consequences), most)]...)
	return f
}
