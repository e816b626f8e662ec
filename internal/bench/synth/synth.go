// Package synth writes service logs whose overflows are known, for benchmarks and tests.
// The same shape, size and seed always give the same bytes.
package synth

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"time"
)

// A Shape is a kind of log.
type Shape string

// The shapes.
const (
	Plain Shape = "plain" // request lines, a tenth of the bytes in ordinary exceptions, and rare overflows
	Storm Shape = "storm" // mostly overflows
	JSON  Shape = "json"  // the plain log, with one JSON record for each event
	Pods  Shape = "pods"  // the plain log from four pods, interleaved line by line under a prefix
)

// Counts maps one method of each bug's loop to the number of its overflows.
type Counts map[string]int

// Write writes at least size bytes of whole events.
func Write(w io.Writer, shape Shape, size int, seed uint64) (Counts, error) {
	log := &log{service: newService(seed), shape: shape, counts: Counts{}, now: time.Date(2026, 5, 4, 8, 0, 0, 0, time.UTC)}
	out := bufio.NewWriterSize(w, 1<<20)
	if shape == Pods {
		log.writePods(out, size)
	}
	for shape != Pods && size > 0 {
		n, err := out.WriteString(log.next())
		if err != nil {
			return nil, err
		}
		size -= n
	}
	return log.counts, out.Flush()
}

// Overflow returns one StackOverflowError of the given depth, with a loop of seven frames.
func Overflow(frames int) string {
	s := newService(1)
	return "java.lang.StackOverflowError\n" + strings.Join(s.looping(s.newLoop("report", 7), frames), "")
}

type log struct {
	*service
	shape  Shape
	counts Counts
	now    time.Time
}

// next returns the text of one event.
func (l *log) next() string {
	const exceptionEvery, overflowEvery, stormEvery = 400, 8000, 50
	l.now = l.now.Add(time.Duration(1+l.random.IntN(5)) * time.Millisecond)
	switch n := l.random.IntN(overflowEvery); {
	case n == 0 || l.shape == Storm && n%stormEvery == 0:
		bug := l.bugs[l.random.IntN(len(l.bugs))]
		l.counts[bug.member]++
		return l.event("ERROR", "unhandled failure", l.overflow(bug))
	case n%exceptionEvery == 1:
		return l.event("WARN", "giving up on a request", l.exception())
	}
	return l.event("INFO", l.request(), "")
}

func (l *log) event(level, message, trace string) string {
	stamp, thread := l.now.Format("2006-01-02T15:04:05.000Z"), 1+l.random.IntN(16)
	if l.shape != JSON {
		return fmt.Sprintf("%s %-5s [worker-%d] n.f.api.Gateway - %s\n%s", stamp, level, thread, message, trace)
	}
	if trace != "" {
		quoted, _ := json.Marshal(trace) // a string always encodes
		trace = `,"stack_trace":` + string(quoted)
	}
	return fmt.Sprintf(`{"@timestamp":%q,"level":%q,"thread_name":"worker-%d","message":%q%s}`+"\n", stamp, level, thread, message, trace)
}

// writePods gives each line to a pod picked at random, as `kubectl logs --prefix` shows several.
func (l *log) writePods(out io.Writer, size int) {
	var unwritten [4]string
	for size > 0 || unwritten != [len(unwritten)]string{} {
		pod := l.random.IntN(len(unwritten))
		if unwritten[pod] == "" && size > 0 {
			unwritten[pod] = l.next()
		}
		if line, rest, ok := strings.Cut(unwritten[pod], "\n"); ok {
			n, err := fmt.Fprintf(out, "[pod/fleet-6c5b-%d/api] %s %s\n", pod, l.now.Format("2006-01-02T15:04:05.000000000Z"), line)
			if err != nil {
				return // the buffer keeps the error for Flush
			}
			unwritten[pod], size = rest, size-n
		}
	}
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
