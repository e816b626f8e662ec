package main

import (
	"context"
	"slices"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/input"
	"github.com/whyloop/whyloop/internal/testreports"
)

const stillTrimmed = `a test's frames are still missing. A <trimStackTrace> in the POM wins over whyloop's setting,
and only reports named TEST-*.xml below the project's directory are read.`

// addTestReports adds the overflows in the reports that a build has just written. Gradle prints no frames anywhere else.
func addTestReports(s streams, detector *detect.Detector, report *detect.Report, files []string) {
	if len(files) > 0 {
		reader := input.Reader{Detector: detector}
		reported, problems := reader.Read(context.Background(), input.List(files))
		for _, problem := range problems {
			s.complain(problem)
		}
		testreports.Merge(report, reported)
	}
	if slices.ContainsFunc(report.Findings, func(f detect.Finding) bool { return len(f.Tests) > 0 && f.Stack != nil && f.Stack.Depth == 0 }) {
		s.complain(stillTrimmed)
	}
}
