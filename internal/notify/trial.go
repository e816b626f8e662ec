package notify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/store"
)

const testFiringTime = 5 * time.Minute

// Test sends each target an alert that is marked as a test, and writes a line for each that took it.
func (n *Notifier) Test(ctx context.Context, progress io.Writer) error {
	finding := testFinding()
	now := time.Now().UTC()
	finding.Count, finding.Seen.First, finding.Seen.Last = 1, &now, &now
	a := n.alertOf(&store.Alert{Finding: *finding, Service: n.config.Labels[serviceLabel], Starts: now, Ends: now.Add(testFiringTime)})
	a.test, a.link = true, ""

	var failures []error
	for _, r := range n.routes {
		if err := r.send(ctx, a); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.target, err))
			continue
		}
		fmt.Fprintf(progress, "%s: test alert delivered\n", r.target)
	}
	return errors.Join(failures...)
}

// testFinding has the shape of a real finding, so that templates and routes can be tried on it.
func testFinding() *detect.Finding {
	frame := detect.Frame{Class: "com.example.Alarm", Method: "ring", File: new("Alarm.java"), Line: new(7), App: true}
	return &detect.Finding{
		Kind:        detect.Overflow,
		Fingerprint: "0000000000000000",
		Cause: &detect.Cause{
			ID:         "self-call",
			Rule:       "test-alert",
			Confidence: detect.High,
			Summary:    "Alarm.ring calls itself",
			Why:        "Somebody ran whyloop test-alert.",
			Evidence:   []string{},
			Fix:        "Nothing is broken. This alert only shows that real ones will arrive.",
		},
		Blame:    []detect.Blame{{Frame: frame, Why: "closes the loop"}},
		Suspects: []string{},
		Loop:     &detect.Loop{Members: []string{"com.example.Alarm.ring"}, Period: new(1), Turns: 1024, Frames: []detect.Frame{frame}, Calls: []detect.Call{}},
		Chain:    []string{},
		Stack:    &detect.Stack{Depth: 1024, LoopDepth: 1024, Capped: true, Tip: []detect.Step{}, LeadIn: []detect.Step{}},
		Fields:   []detect.Field{},
		Notes:    []string{},
		Seen:     detect.Seen{Services: []string{}, Inputs: []string{}},
		Example:  detect.Example{Input: "whyloop test-alert", Error: "java.lang.StackOverflowError"},
	}
}
