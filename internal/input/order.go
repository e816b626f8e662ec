package input

import (
	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/stream"
)

// lookAhead bounds the inputs that are open, or done and waiting for an earlier one.
const lookAhead = 32

// A result is what some inputs held.
type result struct {
	sum         stream.Sum
	errs        []error
	interrupted bool
}

func resultOf(report *detect.Report) result {
	var r result
	r.sum.Add(report)
	return r
}

func (r *result) add(next result) {
	r.sum.Add(next.sum.Report())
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
	return sum
}
