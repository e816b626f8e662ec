// Package rendertest builds findings of any shape for the tests of renderers.
package rendertest

import (
	"fmt"
	"strings"

	"github.com/whyloop/whyloop/detect"
)

// HostileTexts would each be more than text to HTML, SVG, Markdown, Mermaid, a tracker or a terminal.
var HostileTexts = []string{
	`<init>`,
	`</title></text></svg><script>alert(1)</script>`,
	`"><img src=x onerror=alert(1)> '`,
	"`a` ``b`` ```",
	`"] --> evil["x`,
	`**bold** _x_ ~~y~~ [a](b) ![c](d) | \`,
	`&lt; #60; $$x$$ %%{init:{}}%% fa:fa-car`,
	`@here #12 :smile: www.example.com https://example.com`,
	"a\n\n# b\r\n\x1b[2J\x00\u202e\xff",
	`1. item`,
	`- - -`,
}

// Frames makes a frame of each "pkg.Class.method". Those in the package "app" are the application's.
func Frames(names ...string) []detect.Frame {
	frames := make([]detect.Frame, len(names))
	for i, name := range names {
		dot := strings.LastIndexByte(name, '.')
		frames[i] = detect.Frame{Class: name[:dot], Method: name[dot+1:], App: strings.HasPrefix(name, "app.")}
	}
	return frames
}

// Numbered makes n frames from a format such as "app.Step%d.run".
func Numbered(format string, n int) []detect.Frame {
	var frames []detect.Frame
	for i := range n {
		frames = append(frames, Frames(fmt.Sprintf(format, i))...)
	}
	return frames
}

// Ring is an overflow that repeats turn until the JVM cuts the trace.
func Ring(turn []detect.Frame) *detect.Finding {
	const frameCap = 1024
	return &detect.Finding{
		Kind: detect.Overflow, Fingerprint: "00000000000000a1", Count: 1,
		Cause: &detect.Cause{ID: "some-cause", Confidence: detect.High, Summary: "it loops", Fix: "Stop it."},
		Loop:  &detect.Loop{Period: new(len(turn)), Turns: frameCap / len(turn), Frames: turn},
		Stack: &detect.Stack{Depth: frameCap, LoopDepth: frameCap, Capped: true},
	}
}

// Graph is an overflow whose turns differ.
func Graph(members []detect.Frame, calls ...detect.Call) *detect.Finding {
	f := Ring(members)
	f.Loop.Period, f.Loop.Calls = nil, calls
	return f
}

// Report holds the findings as they are.
func Report(findings ...*detect.Finding) *detect.Report {
	r := &detect.Report{Traces: len(findings)}
	for _, f := range findings {
		r.Findings = append(r.Findings, *f)
	}
	return r
}

// Saturated is a report with a ring, a call graph and a deadlock, which has text wherever a string can be.
// `whyloop merge` reads reports from files, so no field is above suspicion.
func Saturated(text string) *detect.Report {
	source := detect.Source{Path: text, Line: 1, Text: text}
	frame := detect.Frame{Class: text, Method: text, File: &text, Line: new(1), App: true, Note: text, Source: &source}
	plain := detect.Frame{Class: text, Method: text}
	texts := []string{text, text}
	steps := []detect.Step{{Frame: &frame, Times: 2}, {Frame: &plain}, {Frame: &plain}, {Skipped: 3}}

	ring := Ring([]detect.Frame{frame, plain})
	graph := Graph([]detect.Frame{frame, plain}, detect.Call{Callee: 1, Count: 2}, detect.Call{Caller: 1, Count: 1})
	deadlock := &detect.Finding{Stall: &detect.Stall{
		Summary: text, Confidence: detect.Confidence(text), Fix: text,
		Threads: []detect.Thread{{Name: text, Doing: text, Frame: &frame}},
	}}
	for _, f := range []*detect.Finding{ring, graph} {
		f.Stack.Tip, f.Stack.LeadIn = steps, steps
		f.Proof = &detect.Proof{Text: text, Proved: f == ring, Fields: texts}
		f.Cause = &detect.Cause{
			ID: text, Rule: text, Confidence: detect.Confidence(text), Summary: text, Why: text, Evidence: texts, Fix: text,
			Alternative: &detect.Alternative{ID: text, Check: text},
		}
	}
	for _, f := range []*detect.Finding{ring, graph, deadlock} {
		f.Kind, f.Fingerprint, f.Suspects, f.Chain, f.Notes = detect.Kind(text), text, texts, texts, texts
		f.Blame = []detect.Blame{{Frame: frame, Why: text}}
		f.Fields = []detect.Field{{Class: text, Name: text, Source: source}}
		f.Seen = detect.Seen{Threads: texts, Sources: texts, Services: texts, Inputs: texts}
		f.Seen.ByService = []detect.ServiceCount{{Service: text, Count: 1}, {Service: text, Count: 2}}
		f.Sites = []detect.Site{{ID: text, Frame: frame, Count: 1, Seen: f.Seen}}
		f.Example = detect.Example{Input: text, Line: 1, Thread: text, Error: text, Message: text}
	}
	r := Report(ring, graph, deadlock)
	r.Hints, r.Warnings = texts, []detect.Warning{{Input: text, Line: 1, Message: text}}
	return r
}
