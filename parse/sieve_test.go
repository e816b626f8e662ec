package parse_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

func wantsSome(class, message string, frames int) bool {
	return strings.HasSuffix(class, "Error") || message == "wanted" || frames == 3
}

// sift returns all that can be learnt of the traces that a sieve must let through, and how many there were in all.
func sift(t *testing.T, log string, options ...parse.Option) (wanted []string, traces int) {
	r := read(t, log, append(options, parse.WithSieve(wantsSome, func() { traces++ }))...)
	traces += len(r.traces)
	return onlyWanted(r).everything(), traces
}

func onlyWanted(r *result) *result {
	return &result{warnings: r.warnings, traces: slices.DeleteFunc(slices.Clone(r.traces), func(trace *parse.Trace) bool {
		return !slices.ContainsFunc(trace.Stacks(), func(s *parse.Stack) bool {
			return s.Role() == parse.Thread || s.Role() == parse.Bare || len(s.Gaps()) > 0 || wantsSome(s.Type(), s.Message(), s.Len())
		})
	})}
}

func TestASieveSkipsOnlyWhatItDoesNotWant(t *testing.T) {
	skipped := 0
	for seed := range uint64(60) {
		log := randomLog(rand.New(rand.NewPCG(seed, 3)))
		whole := read(t, log)
		read(t, log, parse.WithSieve(wantsSome, func() { skipped++ }))
		wanted, traces := sift(t, log)
		require.Len(t, whole.traces, traces, "seed %d", seed)
		require.Equal(t, onlyWanted(whole).everything(), wanted, "seed %d", seed)
	}
	require.Positive(t, skipped)
}

func TestTracesThatAreOnlyCountedDoNotChangeHowLongAnotherWaits(t *testing.T) {
	others := ""
	for pod := range 12 {
		others += prefixed(fmt.Sprintf("web-%c | ", 'a'+pod), "java.io.IOException: closed\n"+framesOf(5, 5))
	}
	frames, quiet := prefixed("web-y | ", framesOf(5, 5)), func(lines int) string { return prefixed("web-z | ", chatter(lines)) }
	for above := 100; above < 356; above += 16 {
		log := quiet(above) + frames + quiet(150) + others + quiet(120) + frames + quiet(800)
		wanted, _ := sift(t, log)
		require.Equal(t, onlyWanted(read(t, log)).everything(), wanted, "below %d lines", above)
	}
}

// oddLines may stand anywhere in or near an ordinary trace, and change what it is.
var oddLines = []string{
	"", "\t... 1 more", "\t... 90 more", "...", "the rest of the message", "\tat com.shop.Cart.price(Cart.java:4)", "\tat com.shop.Ca",
	"Caused by: java.lang.StackOverflowError", "Caused by: com.shop.Failure: wanted", "Caused by: java.io.IOException: wanted",
	"\tSuppressed: java.lang.AssertionError", "java.lang.StackOverflowError", "java.io.IOException: closed", `"main" #1 prio=5`,
	"(the same lines repeat)",
	"2025-03-01T10:00:00.000Z ERROR [main] com.shop.Api : failed: java.lang.StackOverflowError",
	"2025-03-01T10:00:00.000Z ERROR [main] com.shop.Api : Caused by: java.lang.OutOfMemoryError",
	"2025-03-01T10:00:00.000Z ERROR [main] com.shop.Api : POST to cart.add(item) gave <none>",
	"2025-03-01T10:00:00.000Z INFO  [main] com.shop.Api : a line that no filter would ever look at",
}

// ordinaryEvent returns a log line and an exception. Some are wanted, and some have an odd line.
func ordinaryEvent(r *rand.Rand) string {
	pick := func(usual string, others ...string) string {
		if r.IntN(6) > 0 {
			return usual
		}
		return others[r.IntN(len(others))]
	}
	frames := func() string {
		return strings.Repeat(fmt.Sprintf("\tat com.shop.Part.run(Part.java:%d)%s\n", r.IntN(900), pick("", " ~[shop.jar:1.2]")), 2+r.IntN(12))
	}
	header := func() string {
		return pick("java.io.IOException", "java.lang.NullPointerException", "java.lang.AssertionError", "com.shop.Failure") +
			pick(": closed", "", ": wanted", `: Cannot invoke "Cart.price()"`, `: {"id": 7}`, ": &quot;wanted&quot;") + "\n"
	}
	event := chatter(1) + pick("", "\n", `Exception in thread "main" `) + header() + frames()
	for range r.IntN(3) {
		event += "Caused by: " + header() + frames() + pick("\t... 1 more\n", "", "\t... 2 common frames omitted\n")
	}
	lines := slices.Collect(strings.Lines(event + pick("", "\n") + chatter(r.IntN(12))))
	for r.IntN(4) == 0 {
		lines = slices.Insert(lines, r.IntN(len(lines)+1), oddLines[r.IntN(len(oddLines))]+"\n")
	}
	return strings.Join(lines, "") + chatter([]int{0, 12, 30, 220}[r.IntN(4)])
}

// ordinaryLog has one program write such events, or several pods in random order.
func ordinaryLog(r *rand.Rand) string {
	pods := make([][]string, 1+r.IntN(6))
	prefixed := len(pods) > 1 || r.IntN(4) == 0
	var b strings.Builder
	for range 2500 {
		pod := r.IntN(len(pods))
		if len(pods[pod]) == 0 {
			pods[pod] = slices.Collect(strings.Lines(ordinaryEvent(r)))
		}
		if prefixed {
			fmt.Fprintf(&b, "[pod/shop-%d/app] 2025-03-01T10:00:00.%06dZ ", pod, r.IntN(1e6))
		}
		b.WriteString(pods[pod][0])
		pods[pod] = pods[pod][1:]
	}
	return strings.ReplaceAll(b.String(), "\n", []string{"\n", "\n", "\r\n"}[r.IntN(3)])
}

func TestOrdinaryTracesCountTheSameUnread(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 5))
		log := ordinaryLog(r)
		whole := read(t, log, parse.WithTuning(1<<20, 1, false))
		for _, blocks := range []int{1 << 20, 4096 << r.IntN(5)} {
			wanted, traces := sift(t, log, parse.WithTuning(blocks, 2, true))
			require.Len(t, whole.traces, traces, "seed %d, blocks of %d", seed, blocks)
			require.Equal(t, onlyWanted(whole).everything(), wanted, "seed %d, blocks of %d", seed, blocks)
		}
	}
}

func TestALogLineIsFoundAmongManyPods(t *testing.T) {
	pod := func(n int, text string) string { return prefixed(fmt.Sprintf("[pod/shop-%d/app] ", n), text) }
	log := pod(1, chatter(100)) + pod(2, "2025-03-01T10:00:00.000Z ERROR [exec-9] com.shop.Api : no total\n") + pod(1, chatter(40)) +
		pod(2, "java.lang.StackOverflowError\n\tat com.shop.Order.total(Order.java:77)\n")
	origin := only(t, log).Origin()
	require.Equal(t, []string{"exec-9", "no total"}, []string{origin.Thread, origin.Message})
}
