package mcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// An assistant pays for each token, so every list and string of an answer has a limit.
const (
	mostFindings    = 5
	mostItems       = 4
	mostMethods     = 8
	longestName     = 300
	longestSentence = 700
)

// An answer is one page of a report.
type answer struct {
	Findings []finding `json:"findings"`
	Next     int       `json:"next_offset,omitempty" jsonschema:"set where there are more findings"`
	Total    int       `json:"total" jsonschema:"distinct findings in the input"`
	Traces   int       `json:"traces" jsonschema:"stacks read, healthy ones too; 0 if the input held none"`
	Warnings []string  `json:"warnings,omitempty" jsonschema:"what could not be read, and advice on the input"`
}

// newAnswer gathers evidence only for the findings that it shows.
func newAnswer(report *detect.Report, problems []error, offset uint, code *project) *answer {
	var bugs []detect.Finding
	for _, f := range report.Findings {
		bugs = append(bugs, f.Bugs()...)
	}
	a := &answer{Findings: []finding{}, Total: len(bugs), Traces: report.Traces}
	from := int(min(offset, uint(a.Total)))
	to := min(from+mostFindings, a.Total)
	for _, f := range bugs[from:to] {
		a.Findings = append(a.Findings, newFinding(code.providers().Apply(f)))
	}
	if to < a.Total {
		a.Next = to
	}

	var warnings []string
	for _, problem := range problems {
		warnings = append(warnings, "not read: "+problem.Error())
	}
	for _, w := range report.Warnings {
		warnings = append(warnings, words.Place(w.Input, w.Line)+": "+w.Message)
	}
	if report.Ungrouped > 0 {
		warnings = append(warnings, words.Ungrouped(report.Ungrouped))
	}
	a.Warnings = first(slices.Concat(warnings, code.problems, report.Hints), mostItems, longestSentence)
	return a
}

// String is for the assistants that show their model only the text, so it is enough to act on.
func (a *answer) String() string {
	var parts []string
	for _, f := range a.Findings {
		parts = append(parts, f.String())
	}
	switch {
	case a.Traces == 0 && a.Total == 0:
		parts = append(parts, words.NoFindings(0)+" "+words.Understood)
	case a.Total == 0:
		parts = append(parts, words.NoFindings(a.Traces))
	case len(a.Findings) == 0:
		parts = append(parts, fmt.Sprintf("The offset is past the end of the %s.", words.Count(a.Total, "finding")))
	case a.Next > 0:
		parts = append(parts, fmt.Sprintf("There are %d findings in all: call again with offset %d.", a.Total, a.Next))
	}
	return strings.Join(append(parts, a.Warnings...), "\n\n")
}

func short(text string, limit int) string { return words.Clean(words.Shorten(text, limit)) }

// first keeps the start of a list, and says how much it left out.
func first(items []string, most, longest int) []string {
	var kept []string
	for _, item := range items[:min(len(items), most)] {
		kept = append(kept, short(item, longest))
	}
	if len(items) > most {
		kept = append(kept, fmt.Sprintf("and %d more", len(items)-most))
	}
	return kept
}
