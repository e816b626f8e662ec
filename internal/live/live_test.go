package live

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/stream"
)

// A recorder is a stream that notes what it is told, and when.
type recorder struct {
	monitor  *Monitor
	elapsed  time.Duration
	told     []string
	observed []int
}

func newRecorder() *recorder {
	r := &recorder{}
	r.monitor = &Monitor{
		Stream:   r,
		Annotate: func(f detect.Finding) detect.Finding { return f },
		Observe:  func(f detect.Finding) { r.observed = append(r.observed, f.Count) },
	}
	return r
}

func (r *recorder) note(what string, f *detect.Finding) error {
	r.told = append(r.told, fmt.Sprintf("%v %s %s %d", r.elapsed, what, f.Fingerprint, f.Count))
	return nil
}

func (r *recorder) Found(f *detect.Finding) error  { return r.note("found", f) }
func (r *recorder) Raised(f *detect.Finding) error { return r.note("raised", f) }

func (r *recorder) Totals(*detect.Report) error {
	r.told = append(r.told, "totals")
	return nil
}

// show lets the named input show the same findings for a while.
func (r *recorder) show(name string, duration time.Duration, findings ...detect.Finding) {
	r.review(name, duration, stream.Review{Shown: reportOf(findings...), Settled: findings})
}

func (r *recorder) review(name string, duration time.Duration, soFar stream.Review) {
	for end := r.elapsed + duration; r.elapsed < end; {
		r.elapsed += 200 * time.Millisecond
		r.monitor.Watch(name, soFar, time.Time{}.Add(r.elapsed))
	}
}

func reportOf(findings ...detect.Finding) *detect.Report {
	report := detect.NewReport()
	for _, f := range findings {
		report.Add(f)
	}
	return report
}

func overflow(fingerprint string, count int) detect.Finding {
	return detect.Finding{Kind: detect.Overflow, Fingerprint: fingerprint, Count: count, Loop: &detect.Loop{}, Cause: &detect.Cause{}, Stack: &detect.Stack{}}
}

func TestRepeatsAreWrittenAtMostEveryTenSecondsButObservedAtOnce(t *testing.T) {
	r := newRecorder()
	r.show("-", time.Second, overflow("a", 1))
	r.show("-", time.Second, overflow("a", 2))
	r.show("-", time.Minute, overflow("a", 5))
	assert.Equal(t, []string{"600ms found a 1", "10.6s raised a 5"}, r.told)
	assert.Equal(t, []int{1, 2, 5}, r.observed)
}

func TestAQuickPipeAndAPassingFindingWriteNothing(t *testing.T) {
	r := newRecorder()
	r.show("-", 400*time.Millisecond, overflow("a", 1))
	r.show("-", time.Second)
	r.show("-", 200*time.Millisecond, overflow("b", 1))
	r.show("-", time.Second)
	assert.False(t, r.monitor.Written())
}

func TestARunawayThatOverflowsIsNewsAgain(t *testing.T) {
	r := newRecorder()
	r.show("-", time.Second, detect.Finding{Kind: detect.Runaway, Fingerprint: "a", Count: 1})
	r.show("-", time.Second, overflow("a", 2))
	assert.Equal(t, []string{"600ms found a 1", "1.2s found a 2"}, r.told)
}

func TestAFindingIsShownAtOnceButObservedOnlyWhenSettled(t *testing.T) {
	r := newRecorder()
	r.review("-", 20*time.Second, stream.Review{Shown: reportOf(overflow("a", 1))})
	assert.Len(t, r.told, 1)
	assert.Empty(t, r.observed)
	r.show("-", time.Second, overflow("a", 1))
	assert.Len(t, r.observed, 1)
}

func TestPipesAreAddedUp(t *testing.T) {
	r := newRecorder()
	r.show("one", time.Second, overflow("a", 1))
	r.show("two", time.Second, overflow("a", 2))
	assert.Equal(t, []int{1, 3}, r.observed)
}

func TestFinishTellsWhatHasNotBeenTold(t *testing.T) {
	r := newRecorder()
	r.show("-", time.Second, overflow("a", 1))
	require.NoError(t, r.monitor.Finish(reportOf(overflow("a", 3), overflow("b", 1))))
	assert.Equal(t, []string{"600ms found a 1", "1s found b 1", "totals"}, r.told)
}

func TestAnOverflowIsObservedThoughItsLoopWasFirstSeenAsRecursion(t *testing.T) {
	r := newRecorder()
	unproven := overflow("a", 1)
	unproven.Kind = detect.Recursion
	r.review("-", 3*time.Second, stream.Review{Shown: reportOf(unproven)})
	require.Empty(t, r.observed)
	r.show("-", time.Second, overflow("a", 1))
	assert.Equal(t, []int{1}, r.observed)
}
