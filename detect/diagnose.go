package detect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/knowledge"
	"github.com/whyloop/whyloop/detect/internal/names"
	"github.com/whyloop/whyloop/detect/internal/observe"
	"github.com/whyloop/whyloop/detect/internal/retrace"
	"github.com/whyloop/whyloop/detect/internal/rules"
	"github.com/whyloop/whyloop/internal/prose"
	"github.com/whyloop/whyloop/parse"
)

// diagnose is the costly half of a diagnosis, done once for each bug.
func (d *Detector) diagnose(s *identification) Finding {
	excerpt := d.excerpt(s)
	f := newFinding(s.kind, s.fingerprint, s.origin)
	f.Example.Error = s.thrown
	f.Example.Message = clip(cmp.Or(s.origin.Message, s.trace.Stacks()[0].Message()))
	f.Loop = loopOf(s.stack.Loop, excerpt.Loop)
	f.Stack = d.stackOf(s.stack)
	f.Chain = append(f.Chain, underConstruction(s.stack, excerpt.Tip)...)
	f.Suspects = append(f.Suspects, excerpt.Suspects...)
	f.Facts, f.Unwound = d.facts(excerpt), s.occurrence().unwound
	verdict := f.judge()
	f.Notes = append(f.Notes, d.notes(s, excerpt, verdict.CallerHelps)...)
	d.addSite(&f, s)
	d.addUnwinding(&f, s)
	if s.kind == Overflow {
		f = f.withBroken(brokenBy(s.trace, excerpt.LeadIn)...)
	}
	return f
}

func (d *Detector) facts(excerpt *call.Excerpt) []Fact {
	return factsOf(observe.Facts(excerpt, d.catalogue, d.library))
}

func factsOf(observed []knowledge.Fact) []Fact {
	var facts []Fact
	for _, fact := range observed {
		facts = append(facts, Fact{Kind: fact.Kind, Basis: Basis(fact.Basis), Frames: fact.Frames, Text: fact.Text, Values: fact.Values})
	}
	return unionOfFacts(nil, facts)
}

func newFinding(kind Kind, fingerprint string, origin parse.Origin) Finding {
	return Finding{
		Kind: kind, Fingerprint: fingerprint, Count: 1,
		Blame: []Blame{}, Suspects: []string{}, Chain: []string{}, Fields: []Field{}, Notes: []string{}, Tests: testsOf(origin),
		Sites:   []Site{},
		Seen:    Seen{Threads: []string{}, Sources: []string{}, Services: []string{}, Inputs: []string{}}.at(origin),
		Example: Example{Input: origin.Input, Line: origin.Line, Thread: clip(origin.Thread)},
	}
}

const longestText = 300

// clip keeps the start of a text, and lets go of the buffer that it came from.
func clip(text string) string {
	return strings.Clone(prose.Clip(text, longestText))
}

func unique(into, items []string) []string {
	for _, item := range items {
		if !slices.Contains(into, item) {
			into = append(into, item)
		}
	}
	return into
}

func (d *Detector) library(class string) rules.Library {
	library, _ := d.catalogue.Library(class)
	for _, agent := range d.agents {
		if names.Under(class, agent) {
			return rules.Library{Name: cmp.Or(library.Name, agent), Agent: true}
		}
	}
	return library
}

// A large positive depth works on every JDK, where 0 and -1 each fail on some.
const liftTheCap = "`-XX:MaxJavaStackTraceDepth=1000000`"

// notes says what the input hides, and how to see it.
func (d *Detector) notes(s *identification, excerpt *call.Excerpt, callerHelps bool) []string {
	var notes []string
	loop := s.stack.Loop
	if s.stack.Capped && callerHelps && !slices.ContainsFunc(excerpt.LeadIn, func(c call.Call) bool { return c.Owner == call.App }) {
		notes = append(notes, fmt.Sprintf("The JVM's cap of 1,024 frames hid the lead-in. Run with %s to see how the loop was entered.", liftTheCap))
	}
	if loop != nil && loop.Weak {
		notes = append(notes, "Only about one turn is shown, so the loop is inferred. More of the trace would settle it.")
	}
	if loop != nil && loop.Foreign > 0 {
		notes = append(notes, fmt.Sprintf("%d frames of another thread were printed in between, and are left out of the loop.", loop.Foreign))
	}
	if s.origin.Test != "" && echoOf(s) != noEcho && !s.wrappers {
		notes = append(notes, trimmedNote(s.origin))
	}
	if s.reportedAs != "" {
		notes = append(notes, fmt.Sprintf("The overflow is known from the message of %s.", call.SimpleName(s.reportedAs)))
	}
	if s.apart {
		notes = append(notes, "These frames stand apart from the error, and are taken to be its loop.")
	}
	if s.kind == Recursion {
		notes = append(notes, "Nothing in the input says that the stack overflowed, so this may be bounded recursion.")
	}
	frames := slices.Concat(excerpt.Loop, excerpt.Tip[:min(len(excerpt.Tip), 8)])
	if d.mapping != nil && slices.ContainsFunc(frames, func(c call.Call) bool { return d.mapping.Foreign(c.File) }) {
		notes = append(notes, "The frames name another build than the mapping file does, so they were not retraced.")
	} else if obfuscated(frames) && d.mapping == nil {
		notes = append(notes, "These names look obfuscated. Pass this build's ProGuard or R8 file with `--mapping`.")
	} else if retraced, ok := s.stack.Frames.(*retrace.Stack); ok && retraced.Unmatched || obfuscated(frames) {
		notes = append(notes, "Some names still look obfuscated: the mapping file may be that of another build.")
	}
	return notes
}

func obfuscated(calls []call.Call) bool {
	own, shrunk := 0, 0
	for _, c := range calls {
		if c.Owner == call.App {
			if own++; retrace.Obfuscated(c) {
				shrunk++
			}
		}
	}
	return 2*shrunk > own
}
