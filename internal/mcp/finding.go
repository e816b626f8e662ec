package mcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// A finding is what an assistant needs of a detect.Finding. It leaves out the stack and the log's messages.
type finding struct {
	Kind        string   `json:"kind" jsonschema:"overflow, runaway, recursion (unproven), deadlock or agent-threads"`
	Summary     string   `json:"summary"`
	Cause       string   `json:"cause" jsonschema:"the likeliest cause; an id for explain"`
	Rule        string   `json:"rule,omitempty" jsonschema:"the more exact knowledge that decided it"`
	Confidence  string   `json:"confidence" jsonschema:"high, medium or low; below high, check before you change code"`
	Reason      string   `json:"reason,omitempty" jsonschema:"why it does not stop: cyclic data, deep data, code, or unknown"`
	Basis       []string `json:"basis,omitempty" jsonschema:"the kinds of evidence used"`
	Why         string   `json:"why,omitempty"`
	Evidence    []string `json:"evidence,omitempty"`
	Fix         string   `json:"fix" jsonschema:"what to change; at low confidence, what to check first"`
	Alternative string   `json:"alternative,omitempty" jsonschema:"another cause that fits, and how to tell them apart"`
	Blame       []place  `json:"blame,omitempty" jsonschema:"the frames to open, best first"`
	Fields      []place  `json:"fields,omitempty" jsonschema:"declarations that close the cycle"`
	Threads     []place  `json:"threads,omitempty" jsonschema:"where the stuck threads stand"`
	Suspects    []string `json:"suspects,omitempty"`
	Loop        []string `json:"loop,omitempty" jsonschema:"the methods that repeat, the application's first"`
	Notes       []string `json:"notes,omitempty"`
	Tests       []string `json:"tests,omitempty" jsonschema:"the failing tests"`
	Count       int      `json:"count"`
	FirstAt     string   `json:"first_at"`
	Fingerprint string   `json:"fingerprint"`

	fixLabel string
}

// A place is a frame or a field, with its line where the sources have it.
type place struct {
	Name string `json:"name"`
	Why  string `json:"why,omitempty"`
	Path string `json:"path,omitempty"`
	Line int    `json:"line,omitempty"`
	Code string `json:"code,omitempty"`
}

func newFinding(f detect.Finding) finding {
	brief := finding{
		Kind: string(f.Kind), Summary: short(f.Summary(), longestSentence), Fix: short(f.Fix(), longestSentence),
		Cause: words.Topic(&f), Confidence: string(words.Confidence(&f)),
		Suspects: first(f.Suspects, mostItems, longestName), Notes: first(f.Notes, mostItems, longestSentence),
		Tests: first(f.Tests, mostItems, longestName),
		Count: f.Count, FirstAt: short(words.Place(f.Example.Input, f.Example.Line), longestName), Fingerprint: f.Fingerprint,
		fixLabel: strings.ToLower(words.FixLabel(&f)),
	}
	if f.Cause != nil {
		brief.addCause(f.Cause)
	}
	if f.Loop != nil {
		brief.Loop = first(methods(f.Loop), mostMethods, longestName)
	}
	for _, blame := range f.Blame[:min(len(f.Blame), 2)] {
		brief.Blame = append(brief.Blame, newPlace(blame.String(), blame.Why, blame.Source))
	}
	for _, field := range f.Fields[:min(len(f.Fields), mostItems)] {
		brief.Fields = append(brief.Fields, newPlace(field.Class+"."+field.Name, "", &field.Source))
	}
	if f.Stall != nil {
		for _, thread := range f.Stall.Threads[:min(len(f.Stall.Threads), mostItems)] {
			brief.Threads = append(brief.Threads, threadPlace(thread))
		}
	}
	return brief
}

func (f *finding) addCause(cause *detect.Cause) {
	f.Reason, f.Why = string(cause.Reason), short(cause.Why, longestSentence)
	f.Evidence = first(cause.Evidence, mostItems, longestName)
	if cause.Rule != cause.ID {
		f.Rule = short(cause.Rule, longestName)
	}
	for _, basis := range cause.Basis {
		f.Basis = append(f.Basis, string(basis))
	}
	if other := cause.Alternative; other != nil {
		f.Alternative = short(other.ID+": "+other.Check, longestSentence)
	}
}

func methods(loop *detect.Loop) []string {
	var own, others []string
	for _, frame := range loop.Frames {
		list := &others
		if frame.App {
			list = &own
		}
		if name := words.SimpleName(frame.Class) + "." + frame.Method; !slices.Contains(*list, name) {
			*list = append(*list, name)
		}
	}
	return append(own, others...)
}

func threadPlace(thread detect.Thread) place {
	if thread.Frame == nil {
		return newPlace(thread.Name, thread.Doing, nil)
	}
	return newPlace(thread.Frame.String(), thread.Name+" "+thread.Doing, thread.Frame.Source)
}

// newPlace gives no line of a file that does not match the trace, since an assistant would edit it.
func newPlace(name, why string, source *detect.Source) place {
	p := place{Name: short(name, longestName), Why: short(why, longestName)}
	if source != nil {
		p.Path = words.Clean(source.Path)
		if !source.Stale {
			p.Line, p.Code = source.Line, short(strings.TrimSpace(source.Text), longestName)
		}
	}
	return p
}

func (p place) String() string {
	text := p.Name
	if p.Path != "" {
		text += " in " + words.Place(p.Path, p.Line)
	}
	if p.Why != "" {
		text += ": " + p.Why
	}
	return text
}

func (f finding) String() string {
	lines := []string{
		words.KindName(detect.Kind(f.Kind)) + ": " + f.Summary,
		fmt.Sprintf("%s, %s confidence; %s, first at %s", f.Cause, f.Confidence, words.Count(f.Count, "trace"), f.FirstAt),
	}
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, label+": "+text)
		}
	}
	for _, blame := range f.Blame[:min(len(f.Blame), 1)] {
		add(f.fixLabel+" here", blame.String())
	}
	for _, field := range f.Fields {
		add("field", field.String())
	}
	for _, thread := range f.Threads {
		add("thread", thread.String())
	}
	add("suspects", strings.Join(f.Suspects, ", "))
	add("tests", strings.Join(f.Tests, ", "))
	add("why", f.Why)
	add(f.fixLabel, f.Fix)
	add("or else", f.Alternative)
	for _, note := range f.Notes {
		add("note", note)
	}
	return strings.Join(lines, "\n")
}
