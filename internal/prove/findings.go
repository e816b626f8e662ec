package prove

import (
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/prove/values"
)

const swallowedNote = "The command's output does not show this overflow. It was seen in the JVM."

// An overflow is one bug that a JVM ran into.
type overflow struct {
	values.Result
	finding detect.Finding // from its frames alone
	count   int
	caught  *detect.Frame // the last time
	printed bool

	leadIn int // frames below the loop
	looks  int // times that its values were read
}

func (o *overflow) ownLoop() bool {
	return o.finding.Loop != nil && slices.ContainsFunc(o.finding.Loop.Frames, func(f detect.Frame) bool { return f.App })
}

func (o *overflow) fields() []string {
	if o.Proof == nil {
		return nil
	}
	return o.Proof.Fields
}

func (o *overflow) sameBug(f *detect.Finding) bool {
	return o.finding.Fingerprint == f.Fingerprint && (f.SiteID() == "" || f.SiteID() == o.finding.SiteID())
}

// AddTo adds the overflows that were seen in the JVMs to the report of what the command printed.
// One that was both seen and printed, in whatever form, is one finding and counts once.
func (w *Watcher) AddTo(printed *detect.Report) {
	for _, o := range w.overflows {
		if at := slices.IndexFunc(printed.Findings, o.printedAs); at >= 0 {
			o.finding.Fingerprint, o.printed = printed.Findings[at].Fingerprint, true
		}
	}
	findings := printed.Findings
	for i := range findings {
		if o := w.behind(&findings[i]); o != nil {
			findings[i].Fingerprint, o.printed = o.finding.Fingerprint, true
		}
	}
	for _, o := range w.overflows {
		f := o.finding.Clone()
		f.Count, f.Unwound = o.count, &detect.Unwound{Logged: o.count, Live: true}
		if !o.printed {
			f.Caught, f.Notes = o.caught, append(f.Notes, swallowedNote)
		}
		findings = append(findings, f)
	}
	printed.Findings = nil
	printed.Merge(&detect.Report{Findings: findings})
	printed.Traces = max(printed.Traces, len(printed.Findings))
}

// printedAs reports whether f shows o's loop. A printed trace has another fingerprint where its message names
// the properties that a serializer followed, and then those must be the fields that were seen.
func (o *overflow) printedAs(f detect.Finding) bool {
	if f.Fingerprint == o.finding.Fingerprint {
		return true
	}
	if f.Kind != detect.Overflow || f.Loop == nil || o.finding.Loop == nil || o.ownLoop() || len(f.Suspects) == 0 {
		return false
	}
	shared := slices.ContainsFunc(f.Loop.Members, func(m string) bool { return slices.Contains(o.finding.Loop.Members, m) })
	return shared && (len(o.fields()) == 0 || slices.ContainsFunc(o.fields(), func(field string) bool {
		class := field[:strings.LastIndexByte(field, '.')]
		class = class[strings.LastIndexAny(class, ".$")+1:]
		return slices.ContainsFunc(f.Suspects, func(suspect string) bool { return strings.Contains(suspect, class+".") })
	}))
}

// behind returns the overflow of which f is a header or a few frames, as a test runner prints it.
func (w *Watcher) behind(f *detect.Finding) *overflow {
	known := func(o *overflow) bool { return o.finding.Fingerprint == f.Fingerprint }
	if f.Kind != detect.Overflow || f.Loop != nil && !f.Loop.Weak || len(w.overflows) == 0 || slices.ContainsFunc(w.overflows, known) {
		return nil
	}
	shown := methodsOf(f)
	best, bestScore := w.overflows[0], -1
	for _, o := range w.overflows {
		score := 2 * len(slices.DeleteFunc(methodsOf(&o.finding), func(m string) bool { return !slices.Contains(shown, m) }))
		if !o.printed {
			score++
		}
		if score > bestScore {
			best, bestScore = o, score
		}
	}
	if len(shown) > 0 && bestScore < 2 {
		return nil
	}
	return best
}

// methodsOf lists the methods of a finding's loop, and those of the application around it.
func methodsOf(f *detect.Finding) []string {
	var methods []string
	if f.Loop != nil {
		methods = slices.Clone(f.Loop.Members)
	}
	if f.Stack == nil {
		return methods
	}
	for _, step := range slices.Concat(f.Stack.Tip, f.Stack.LeadIn) {
		if step.Frame != nil && step.Frame.App {
			methods = append(methods, step.Frame.Class+"."+step.Frame.Method)
		}
	}
	return methods
}

// Observe gives a finding the proof of its overflow, and returns the facts that go with it.
func (w *Watcher) Observe(f *detect.Finding) []detect.Fact {
	var best *overflow
	for _, o := range w.overflows {
		if o.Proof != nil && o.sameBug(f) && (best == nil || o.Proof.Proved && !best.Proof.Proved) {
			best = o
		}
	}
	if best == nil {
		return nil
	}
	f.Proof = best.Proof
	return best.Facts
}
