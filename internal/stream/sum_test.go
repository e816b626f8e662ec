package stream

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/detect"
)

func reportOfBug(bug int) *detect.Report {
	report := detect.NewReport()
	report.Traces = 1
	report.Add(detect.Finding{Kind: detect.Overflow, Fingerprint: fmt.Sprint(bug), Count: 1, Example: detect.Example{Line: bug}})
	return report
}

func TestASumIsWhatMergingInTurnGives(t *testing.T) {
	var sum Sum
	want := detect.NewReport()
	assert.Equal(t, want, sum.Report())
	for i := range 100 {
		report := reportOfBug(i * i % 37)
		report.Findings[0].Example.Input = fmt.Sprint(i)
		sum.Add(report)
		want.Merge(report)
	}
	assert.Equal(t, want, sum.Report())
}

// The findings that go through a merge stand in for time.
func TestASumTakesLinearWork(t *testing.T) {
	merges := func(reports int) int {
		var sum Sum
		merged := 0
		for i := range reports {
			sum.Add(reportOfBug(i))
			if len(sum.waiting) == 0 {
				merged += len(sum.total.Findings)
			}
		}
		return merged
	}
	assert.Less(t, merges(1600), 3*1600)
}
