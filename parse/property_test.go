package parse_test

import (
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/parse"
)

// randomTrace returns a throwable with a loop and causes, as a JVM prints it.
func randomTrace(r *rand.Rand) string {
	frames := func(n int) string {
		var b strings.Builder
		for range n {
			class := fmt.Sprintf("Part%d", r.IntN(40))
			module := []string{"", "", "java.base/", "app//"}[r.IntN(4)]
			method := []string{"run", "<init>", "lambda$run$0"}[r.IntN(3)]
			location := []string{fmt.Sprintf("%s.java:%d", class, 1+r.IntN(900)), "Native Method"}[r.IntN(8)/7]
			fmt.Fprintf(&b, "\tat %scom.shop.%s.%s(%s)%s\n", module, class, method, location, []string{"", " ~[shop.jar:1.2]"}[r.IntN(2)])
		}
		return b.String()
	}
	trace := "com.shop.OrderException: order 7 is \"late\"\n" + frames(2+r.IntN(4))
	for range r.IntN(3) {
		trace += "Caused by: java.lang.StackOverflowError\n" + frames(r.IntN(3)) + strings.Repeat(frames(1+r.IntN(5)), 1+r.IntN(30)) + "\t... 2 more\n"
	}
	return trace
}

func quote(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

func eachLine(text string, wrap func(line string) string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(wrap(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return b.String()
}

func inRecord(_ *rand.Rand, text string) string {
	return `{"message":"failed","error":{"stack_trace":` + quote(text) + "}}\n"
}

func inPrettyRecord(_ *rand.Rand, text string) string {
	return "{\n  \"message\": \"failed\",\n  \"stackTrace\": " + quote(text) + "\n}\n"
}

// inPieces cuts a line as a container runtime does, now and then.
func inPieces(r *rand.Rand, line string, wrap func(piece string, last bool) string) string {
	if r == nil || len(line) < 2 || r.IntN(4) > 0 {
		return wrap(line, true)
	}
	cut := 1 + r.IntN(len(line)-1)
	return wrap(line[:cut], false) + "\n" + wrap(line[cut:], true)
}

func inDocker(r *rand.Rand, text string) string {
	return eachLine(text, func(line string) string {
		return inPieces(r, line, func(piece string, last bool) string {
			return `{"log":` + quote(piece+map[bool]string{true: "\n"}[last]) + `,"stream":"stderr","time":"2025-03-01T10:00:00Z"}`
		})
	})
}

func inCRI(r *rand.Rand, text string) string {
	return eachLine(text, func(line string) string {
		return inPieces(r, line, func(piece string, last bool) string {
			return fmt.Sprintf("2025-03-01T10:00:00.%dZ stderr %s %s", r.IntN(1e6), map[bool]string{true: "F", false: "P"}[last], piece)
		})
	})
}

func inJournal(_ *rand.Rand, text string) string {
	return eachLine(text, func(line string) string { return `{"_PID":"4711","MESSAGE":` + quote(line) + "}" })
}

func inPod(r *rand.Rand, text string) string {
	pod := r.IntN(100)
	return eachLine(text, func(line string) string {
		neighbour := ""
		if r.IntN(3) == 0 {
			neighbour = fmt.Sprintf("\n[pod/db-%d/app] 2025-03-01T10:00:00.000Z checkpoint written in %d ms", r.IntN(3), r.IntN(99))
		}
		return fmt.Sprintf("[pod/shop-%d/app] 2025-03-01T10:00:00.%06dZ %s%s", pod, r.IntN(1e6), line, neighbour)
	})
}

func inSyslog(_ *rand.Rand, text string) string {
	return "Mar 01 10:00:00 host java[4711]: " + strings.NewReplacer("\n", "#012", "\t", "#011").Replace(strings.TrimSuffix(text, "\n")) + "\n"
}

func inJUnit(_ *rand.Rand, text string) string {
	return `<testcase name="t"><error>` + html.EscapeString(text) + "</error></testcase>\n"
}

func inColour(_ *rand.Rand, text string) string {
	return eachLine(text, func(line string) string { return "\x1b[31m" + line + "\x1b[0m" })
}

func inQuotation(_ *rand.Rand, text string) string { return prefixed("> ", text) }

func inCompose(_ *rand.Rand, text string) string { return prefixed("shop-1  | ", text) }

type wrapper = func(*rand.Rand, string) string

var (
	// A trace is first written by its program, and then handed on any number of times.
	writers = []wrapper{inRecord, inPrettyRecord, inSyslog, inJUnit, inColour, inQuotation, inCompose}
	relays  = []wrapper{inDocker, inCRI, inJournal, inPod, inCompose, inQuotation, inColour, inRecord}
)

func wrapAtRandom(r *rand.Rand, text string) string {
	text = writers[r.IntN(len(writers))](r, text)
	for range r.IntN(4) {
		text = relays[r.IntN(len(relays))](r, text)
	}
	return text
}

func TestNestedCarriersLeaveTheTraceAsItWas(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 1))
		trace := randomTrace(r)
		wrapped := wrapAtRandom(r, trace)
		got := read(t, chatter(20)+wrapped+chatter(20))
		require.Equal(t, read(t, trace).sketch(), got.sketch(), "seed %d:\n%.1500s", seed, wrapped)
		require.Empty(t, got.warnings, "seed %d", seed)
	}
}

var allReadings = slices.Concat(throwables, separateStacks, prose, pastes, threads, carriers)

func randomLog(r *rand.Rand) string {
	var b strings.Builder
	for range 8 {
		b.WriteString(chatter(r.IntN(50)))
		switch r.IntN(4) {
		case 0:
			b.WriteString(randomTrace(r))
		case 1:
			b.WriteString(wrapAtRandom(r, randomTrace(r)))
		case 2:
			b.WriteString(interleaved(inPod(r, chatter(r.IntN(30))+randomTrace(r)+chatter(12)), inPod(r, randomTrace(r)+chatter(r.IntN(30)))))
		default:
			b.WriteString(strings.ReplaceAll(allReadings[r.IntN(len(allReadings))].input, "→", "\t") + "\n")
		}
	}
	return b.String()
}

func TestTuningChangesNothing(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 2))
		log := randomLog(r)
		want := read(t, log, parse.WithTuning(1<<20, 1, false)).everything()
		blocks := parse.WithTuning(16<<r.IntN(10), 1+r.IntN(8), true)
		for way, got := range map[string]*result{
			"filtered":        read(t, log),
			"in small blocks": readFrom(t, iotest.HalfReader(strings.NewReader(log)), blocks),
			"from a file":     readFrom(t, fileWith(t, log), blocks),
			"in any writes":   writeInPieces(t, log, func() int { return 1 + r.IntN(1<<r.IntN(14)) }),
		} {
			require.Equal(t, want, got.everything(), "seed %d, %s", seed, way)
		}
	}
}

// podsLog has pods log in random order, some far more than others, and with times of any length.
func podsLog(r *rand.Rand) string {
	pods := make([][]string, 1+r.IntN([]int{4, 4, 24}[r.IntN(3)]))
	layout := []string{"[pod/shop-%d/app] 2025-03-01T10:00:00.%dZ %s", "shop-%d  | 10:00:00.%d %s", "10:00:00.%[2]d shop%[1]d: %[3]s"}[r.IntN(3)]
	shortest, lineBreak := []int{0, 1e6}[r.IntN(2)], []string{"\n", "\n", "\r\n"}[r.IntN(3)]
	var b strings.Builder
	for range 1500 {
		pod := r.IntN(1 + r.IntN(len(pods)))
		for len(pods[pod]) == 0 {
			text := []string{chatter(r.IntN(40)), chatter(r.IntN(12)), chatter(1) + randomTrace(r)}[r.IntN(3)]
			pods[pod] = slices.Collect(strings.Lines(text))
		}
		fmt.Fprintf(&b, layout+lineBreak, pod, shortest+r.IntN(1e6), strings.TrimSuffix(pods[pod][0], "\n"))
		pods[pod] = pods[pod][1:]
		switch r.IntN(600) {
		case 0:
			b.WriteString(inPod(r, chatter(r.IntN(700))))
		case 1:
			b.WriteString(chatter(1) + randomTrace(r))
		}
	}
	return b.String()
}

func TestInterleavedLinesReadTheSameInBulk(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 4))
		log := podsLog(r)
		if seed >= 40 { // as a terminal or a log shipper leaves it
			log = strings.ReplaceAll(log, "\t", "    ")
		}
		want := read(t, log, parse.WithTuning(1<<20, 1, false)).everything()
		require.Equal(t, want, read(t, log).everything(), "seed %d", seed)
		require.Equal(t, want, read(t, log, parse.WithTuning(1024<<r.IntN(7), 2, true)).everything(), "seed %d, in small blocks", seed)
	}
}

func TestAFrameThatWasCutInEarlierTurnsMayBeWrappedInLaterOnes(t *testing.T) {
	const turn = "\tat x.A.a(A.java:1)\n\tat x.B.b(B.java:2)\n\tat x.C.c(C.ja\n"
	log := chatter(80) + prefixed("[pod/shop-1/app] ", "java.lang.StackOverflowError\n"+strings.Repeat(turn, 60)+strings.Repeat(turn+"va:3)\n", 60))
	got := read(t, log)
	require.Equal(t, 3, got.traces[0].Stacks()[0].Frame(359).Line)
	require.Equal(t, read(t, log, parse.WithTuning(1<<20, 1, false)).everything(), got.everything())
}

func TestTracesThatShareTheirArraysKeepTheirOwnFrames(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 5))
	log := rows(400, func(int) string { return chatter(10) + randomTrace(r) })(0)
	require.Equal(t, writeInPieces(t, log, func() int { return 4096 }).everything(), readFrom(t, strings.NewReader(log)).everything())
}

func TestFramesThatAreNotIndentedLeaveLaterLinesTheirNumbers(t *testing.T) {
	log := chatter(80) + prefixed("shop-1 | ", "x.AError\n"+strings.Repeat("at x.A.a(A.java:1)\n", 3)) + chatter(20) +
		strings.Repeat("x.BError\n"+framesOf(5, 5), 2)
	require.Equal(t, read(t, log, parse.WithTuning(1<<20, 1, false)).everything(), read(t, log).everything())
}

// FuzzParser checks that any input is read, that all it yields can be asked for, and that chunking makes no difference.
func FuzzParser(f *testing.F) {
	for _, c := range allReadings {
		f.Add(strings.ReplaceAll(c.input, "→", "\t"), uint8(7))
	}
	f.Fuzz(func(t *testing.T, input string, size uint8) {
		r := read(t, input)
		for _, trace := range r.traces {
			require.NotEmpty(t, trace.Stacks())
			for _, s := range trace.Stacks() {
				if s.Len() > 10_000 {
					return // a marker with a large count: fine, but slow to write out
				}
				for i := range s.Len() {
					span := s.Span(i)
					require.True(t, 0 <= span.Start && span.Start <= span.End && span.End <= int64(len(input)), "%+v", span)
				}
			}
		}
		require.Equal(t, r.everything(), writeInPieces(t, input, func() int { return 1 + int(size) }).everything())
	})
}
