// Package words holds the phrases that every renderer and alert shares, so that a finding reads the same everywhere.
// What it returns is one line of plain text, free of control characters, and still to be escaped for HTML or Markdown.
package words

import (
	"fmt"
	"strings"
	"time"

	"github.com/whyloop/whyloop/detect"
)

// KindName names a kind at the start of a sentence.
func KindName(kind detect.Kind) string {
	switch kind {
	case detect.Overflow:
		return "StackOverflowError"
	case detect.Runaway:
		return "Runaway recursion"
	case detect.Recursion:
		return "Unproven recursion"
	case detect.Deadlock:
		return "Deadlock"
	case detect.AgentThreads:
		return "Agent threads"
	}
	return Clean(string(kind))
}

// Topic is what `whyloop explain` takes for a finding: its cause, or else its kind.
func Topic(f *detect.Finding) string {
	if f.Cause != nil {
		return Clean(f.Cause.ID)
	}
	return Clean(string(f.Kind))
}

// Confidence says how far the input supports a finding, whatever its kind.
func Confidence(f *detect.Finding) detect.Confidence {
	switch {
	case f.Cause != nil:
		return f.Cause.Confidence
	case f.Stall != nil:
		return f.Stall.Confidence
	}
	return detect.Low
}

// Verdict is the line under the headline: "tostring-cycle, high confidence".
func Verdict(f *detect.Finding) string {
	return Clean(fmt.Sprintf("%s, %s confidence", Topic(f), Confidence(f)))
}

// FixLabel heads a finding's advice. At low confidence that is a check to make, and not yet a change.
func FixLabel(f *detect.Finding) string {
	if Confidence(f) == detect.Low && f.Loop != nil {
		return "Check"
	}
	return "Fix"
}

// SimpleName drops the package from a class name.
func SimpleName(class string) string {
	return Clean(class[strings.LastIndexByte(class, '.')+1:])
}

// Method names a frame as in "Order.hashCode".
func Method(frame *detect.Frame) string { return SimpleName(frame.Class) + "." + Clean(frame.Method) }

// Occurrences says how often a finding was seen, and how many incidents that is where one thread logged it in bursts.
func Occurrences(f *detect.Finding) string {
	traces := Count(f.Count, "trace")
	if f.Seen.Repeats == 0 {
		return traces
	}
	return fmt.Sprintf("%s, but only %s: the other %s came in a burst from the same thread",
		traces, Count(f.Count-f.Seen.Repeats, "incident"), Number(f.Seen.Repeats))
}

// When says from when to when a finding was seen, or "" where the log has no times.
func When(seen detect.Seen) string {
	switch {
	case seen.First == nil:
		return ""
	case seen.Clock == "received":
		return "received " + period(seen) + " UTC"
	case seen.Clock == "utc":
		return period(seen) + " UTC"
	}
	return period(seen)
}

func period(seen detect.Seen) string {
	first := Time(*seen.First)
	if seen.Last == nil || Time(seen.Last.In(seen.First.Location())) == first {
		return "at " + first
	}
	last := seen.Last.In(seen.First.Location())
	if last.Format(time.DateOnly) == seen.First.Format(time.DateOnly) {
		return fmt.Sprintf("from %s to %s", first, last.Format(time.TimeOnly))
	}
	return fmt.Sprintf("from %s to %s", first, Time(last))
}

// Time writes a time as the log had it, so without a year or a date where the log had none.
func Time(t time.Time) string {
	if t.Year() == 0 && t.YearDay() == 1 {
		return t.Format(time.TimeOnly)
	}
	if t.Year() == 0 {
		return t.Format("Jan 2 15:04:05")
	}
	return t.Format(time.DateTime)
}

// Place writes a line of an input: "app.log:12", or "line 12" of standard input.
func Place(input string, line int) string {
	switch stdin := input == "-" || input == ""; {
	case stdin && line == 0:
		return "standard input"
	case stdin:
		return fmt.Sprintf("line %d", line)
	case line == 0:
		return Clean(input)
	}
	return fmt.Sprintf("%s:%d", Clean(input), line)
}

// Understood says what whyloop reads, for those whose input held no stack.
const Understood = "whyloop reads Java stack traces, thread dumps (jstack, jcmd, kill -3), JVM crash logs and stacks " +
	"copied from a debugger, alone or inside text, JSON and XML logs."

// NoFindings says what a report without findings means, given the number of traces that were read.
func NoFindings(traces int) string {
	if traces == 0 {
		return "No Java stack found in the input."
	}
	return fmt.Sprintf("No overflow, runaway recursion or deadlock in the %s read.", Count(traces, "stack trace"))
}

// Ungrouped explains the occurrences that a report could not keep apart.
func Ungrouped(occurrences int) string {
	return fmt.Sprintf("Past the limit of 10,000 distinct findings, %s counted together.", Count(occurrences, "more trace"))
}
