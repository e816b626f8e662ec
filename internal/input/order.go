package input

import "github.com/whyloop/whyloop/detect"

// lookAhead bounds the inputs that are open, or done and waiting for an earlier one.
const lookAhead = 32

// A result is what some inputs held. Its report is nil where nothing was read.
type result struct {
	report      *detect.Report
	errs        []error
	interrupted bool
}

func (r *result) add(next result) {
	switch {
	case r.report == nil:
		r.report = next.report
	case next.report != nil:
		r.report.Merge(next.report)
	}
	r.errs = append(r.errs, next.errs...)
	r.interrupted = r.interrupted || next.interrupted
}

// inOrder runs n reads side by side and adds their results up by index, so that the sum does not depend on timing.
func inOrder(n int, read func(i int) result) result {
	queue := make(chan chan result, lookAhead)
	go func() {
		defer close(queue)
		for i := range n {
			done := make(chan result, 1)
			queue <- done
			go func() { done <- read(i) }()
		}
	}()
	var sum result
	for done := range queue {
		sum.add(<-done)
	}
	if sum.report == nil {
		sum.report = detect.NewReport()
	}
	return sum
}
