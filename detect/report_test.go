package detect_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/parse"
)

func logged(second int, thread, trace string) string {
	return fmt.Sprintf("2026-03-01T10:%02d:%02d.000Z ERROR [%s] z.Api - request failed\n%s", second/60, second%60, thread, trace)
}

func TestOneBugHasOneFingerprint(t *testing.T) {
	want := onlyFinding(t, overflowOf("z.Pet.toString:4", "java.lang.String.valueOf:4", "z.Owner.toString:9", "z.Owner.lambda$show$0:3")).Fingerprint
	for name, input := range map[string]string{
		"cut elsewhere, with moved lines": overflowOf("z.Owner.toString:19", "z.Owner.lambda$show$4:13", "z.Pet.toString:14", "java.lang.String.valueOf:4"),
		"on another JDK":                  overflowOf("z.Pet.toString:4", "java.lang.StringBuilder.append:4", "z.Owner.toString:9", "z.Owner.access$000:1", "z.Owner.lambda$null$1:3"),
		"with its lead-in":                overflowHeader + looping(90, "z.Pet.toString:4", "z.Owner.toString:9", "z.Owner.lambda$show$0:3") + at("z.Main.main:1"),
		"in Eclipse": "Thread [main] (Suspended (exception StackOverflowError))\n" + strings.Repeat(
			"\tPuppy(Pet).toString() line: 4\n\tString.valueOf(Object) line: 4\n\tOwner.toString() line: 9\n\tOwner.lambda$0(Pet) line: 3\n\t1915318863.run() line: not available\n", 3),
	} {
		assert.Equal(t, want, onlyFinding(t, input, detect.WithApp("other")).Fingerprint, name)
	}
	assert.NotEqual(t, want, onlyFinding(t, overflowOf("z.Pet.toString:4", "java.lang.String.valueOf:4", "z.Vet.toString:9")).Fingerprint)
}

// Alerts and mute lists are keyed by these values.
func TestFingerprintsNeverChange(t *testing.T) {
	assert.Equal(t, "e15036ff40fbdeb8", onlyFinding(t, overflowOf("z.Pet.feed:4", "jdk.proxy1.$Proxy3.feed", "java.util.ArrayList.forEach:1", "z.Owner$1.lambda$wake$0:9")).Fingerprint)
	assert.Equal(t, "234271af81eef868", onlyFinding(t, overflowOf("java.util.regex.Pattern$Loop.match:4", "java.util.regex.Pattern$BmpCharProperty.match:9")).Fingerprint)
	assert.Equal(t, "ade817e9bfa3efc4", onlyFinding(t, overflowHeader).Fingerprint)
}

func TestEchoesBelongToTheOverflowBesideThem(t *testing.T) {
	turn := []string{"z.Front.doGet:3", "z.Container.forward:4", "z.Container.invoke:5"}
	whole := overflowOf(turn...)
	wrappers := func(method string) string {
		return overflowOf("jakarta.servlet.ServletRequestWrapper." + method + ":9")
	}
	for name, c := range map[string]struct {
		input  string
		counts []int
	}{
		"a header before":              {logged(1, "t", overflowHeader) + logged(1, "t", whole), []int{1}},
		"a header after":               {logged(1, "t", whole) + logged(1, "t", overflowHeader), []int{1}},
		"a header much later":          {logged(1, "t", whole) + logged(900, "t", overflowHeader), []int{1, 1}},
		"a header long before another": {logged(1, "t", overflowHeader) + logged(900, "t", overflowHeader) + logged(900, "t", whole), []int{1, 1}},
		"a summary of two frames":      {logged(1, "t", whole) + logged(1, "t", overflowHeader+at(turn[:2]...)), []int{2}},
		"other frames":                 {logged(1, "t", whole) + logged(1, "t", overflowHeader+at("z.Far.away:1")), []int{1, 1}},
		"wrappers before and after":    {logged(1, "t", wrappers("a")) + logged(1, "t", wrappers("b")) + logged(1, "t", whole) + logged(1, "t", wrappers("a")), []int{4}},
		"wrappers on another thread":   {logged(1, "t", whole) + logged(1, "u", wrappers("a")), []int{1, 1}},
	} {
		var counts []int
		for _, f := range analyzed(t, c.input).Findings {
			counts = append(counts, f.Count)
		}
		assert.Equal(t, c.counts, counts, name)
	}
	alone := onlyFinding(t, wrappers("getAttribute"))
	assert.Equal(t, "dispatch-loop", alone.Cause.ID)
	assert.Equal(t, detect.Low, alone.Cause.Confidence)
}

func TestABurstIsToldFromSeparateFailures(t *testing.T) {
	trace := overflowOf("z.A.a:1")
	f := onlyFinding(t, logged(1, "t", trace)+logged(1, "t", trace)+logged(1, "u", trace)+logged(30, "t", trace))
	assert.Equal(t, 4, f.Count)
	assert.Equal(t, 1, f.Seen.Repeats)
	assert.Equal(t, 29.0, f.Seen.Last.Sub(*f.Seen.First).Seconds())
}

func TestLaterInitialisationErrorsAreConsequences(t *testing.T) {
	later := "java.lang.NoClassDefFoundError: Could not initialize class z.Units\n" + at("z.Main.main:3")
	frames := looping(1024, "z.Unit.<init>:5", "z.Dimension.<init>:5")
	for name, input := range map[string]string{
		"before JDK 17": overflowHeader + frames + later + later,
		"from JDK 17":   later + "Caused by: java.lang.ExceptionInInitializerError: Exception java.lang.StackOverflowError [in thread \"main\"]\n" + frames,
	} {
		assert.Contains(t, strings.Join(onlyFinding(t, input).Notes, " "), "z.Units", name)
	}
	unrelated := onlyFinding(t, later+overflowHeader+frames+later)
	assert.NotContains(t, strings.Join(unrelated.Notes, " "), "z.Units")
}

func randomTraces(seed uint64, n int) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	traces := make([]string, n)
	for i := range traces {
		bug := random.IntN(4)
		turn := []string{fmt.Sprintf("z.Bug%d.a:1", bug), "z.B.b:2", "z.C.c:3"}[:1+bug%3]
		trace := overflowHeader + at(fmt.Sprintf("z.Tip.t%d:1", i)) + looping(30+random.IntN(9), turn...) + at("z.Main.main:1")[:random.IntN(2)*len(at("z.Main.main:1"))]
		switch random.IntN(4) {
		case 0:
			trace = dumpOf(threadOf("worker", "runnable", "RUNNABLE", looping(1024, turn...)))
		case 1, 2:
			tip, cut := random.IntN(80), random.IntN(len(turn))
			trace = overflowHeader + looping(tip, "z.Tip.t:1", turn[0]) + looping(1024-tip, slices.Concat(turn[cut:], turn[:cut])...)
		}
		traces[i] = logged(10*i, fmt.Sprint("t", random.IntN(3)), trace)
	}
	return traces
}

func stored(t *testing.T, report *detect.Report) string {
	t.Helper()
	for i := range report.Findings {
		report.Findings[i].Example.Line = 0 // counted from the start of its part
	}
	text, err := json.Marshal(report)
	require.NoError(t, err)
	return string(text)
}

func TestPartsAddUpToTheWhole(t *testing.T) {
	for seed := range uint64(5) {
		traces := randomTraces(seed, 24)
		part := func(from, to int) *detect.Report {
			report, err := detect.ReadReport(strings.NewReader(stored(t, analyzed(t, strings.Join(traces[from:to], "")))))
			require.NoError(t, err)
			return report
		}
		left, right, tail := part(0, 5), part(0, 5), part(5, 13)
		left.Merge(part(5, 13))
		left.Merge(part(13, 24))
		tail.Merge(part(13, 24))
		right.Merge(tail)
		whole := stored(t, part(0, 24))
		assert.JSONEq(t, whole, stored(t, left))
		assert.JSONEq(t, whole, stored(t, right))
	}
}

func TestSkippingOrdinaryExceptionsChangesNoReport(t *testing.T) {
	const ordinary = "java.lang.IllegalStateException: closed\n"
	short, deep := at("z.Api.get:1", "z.Main.main:1"), looping(1024, "z.Unit.<init>:5", "z.Dimension.<init>:5")
	kinds := append(randomTraces(4, 4),
		ordinary+short,
		ordinary+deep,
		ordinary+looping(300, "z.A.a:1")+short,
		ordinary+looping(300, "z.A.a:1")+"\t... 9 more\n",
		ordinary+short+"Caused by: "+overflowHeader+looping(30, "z.B.b:2")+"\t... 1 more\n",
		ordinary+short+strings.Repeat("Caused by: "+ordinary+looping(8, "z.C.c:3")+"\t... 1 more\n", 40),
		"z.Failed: Handler dispatch failed: java.lang.StackOverflowError\n"+short,
		overflowHeader,
		overflowHeader+deep,
		"java.lang.ExceptionInInitializerError\n"+short,
		"java.lang.NoClassDefFoundError: Could not initialize class z.Units\n"+short,
	)
	detector, err := detect.New()
	require.NoError(t, err)
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		var log strings.Builder
		for i := range 8 {
			log.WriteString(logged(i/2, fmt.Sprint("t", random.IntN(2)), kinds[random.IntN(len(kinds))]))
		}
		session := detector.NewSession()
		parser := parse.NewParser(func(trace *parse.Trace) { session.Add(trace) })
		fmt.Fprint(parser, log.String())
		require.NoError(t, parser.Close())
		sifted, err := detector.Analyze(strings.NewReader(log.String()))
		require.NoError(t, err)
		require.Equal(t, session.Report(), sifted, "seed %d", seed)
	}
}

// countingBothWays feeds one session that recognises known bugs, and one that diagnoses every trace.
func countingBothWays(t *testing.T) (parser *parse.Parser, quick, thorough *detect.Session) {
	t.Helper()
	detector, err := detect.New()
	require.NoError(t, err)
	quick, thorough = detector.NewSession(), detect.ThoroughSession(detector)
	parser = parse.NewParser(func(trace *parse.Trace) {
		quick.Add(trace)
		thorough.Add(trace)
		quick.Report(trace) // must leave no mark
	})
	return parser, quick, thorough
}

func TestCountingAKnownBugEqualsDiagnosingIt(t *testing.T) {
	parser, quick, thorough := countingBothWays(t)
	fmt.Fprint(parser, strings.Join(randomTraces(9, 60), ""))
	require.NoError(t, parser.Close())
	assert.Len(t, quick.Report().Findings, 4)
	assert.Equal(t, thorough.Report(), quick.Report())
}

func TestALoopWhoseTurnsDifferIsCountedUnderItsOwnFingerprint(t *testing.T) {
	parser, quick, thorough := countingBothWays(t)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 40 {
		var frames []string
		for len(frames) < 1024 {
			branch := []string{"z.Tree.left:2", "z.Tree.right:3", "z.Tree.middle:4"}[random.IntN(3)]
			if i%4 == 0 && len(frames) < 60 || i%4 == 1 && random.IntN(20) == 0 { // only in the tip, or seldom
				branch = "z.Tree.leaf:5"
			}
			frames = append(frames, "z.Tree.walk:1", branch)
		}
		fmt.Fprint(parser, overflowHeader+at(frames...))
	}
	require.NoError(t, parser.Close())
	counts := func(s *detect.Session) map[string]int {
		byFingerprint := map[string]int{}
		for _, f := range s.Report().Findings {
			byFingerprint[f.Fingerprint] = f.Count
		}
		return byFingerprint
	}
	assert.Len(t, counts(quick), 2)
	assert.Equal(t, counts(thorough), counts(quick))
}

func TestFindingsPastTheLimitAreCountedTogether(t *testing.T) {
	many := detect.NewReport()
	for i := range 10_003 {
		many.Findings = append(many.Findings, detect.Finding{Kind: detect.Overflow, Fingerprint: fmt.Sprint(i), Count: 2})
	}
	report := detect.NewReport()
	report.Merge(many)
	report.Add(many.Findings[7])
	assert.Len(t, report.Findings, 10_000)
	assert.Equal(t, 6, report.Ungrouped)
	assert.Equal(t, 4, report.Findings[0].Count)
}

func TestReadReportNamesWhatIsWrong(t *testing.T) {
	const head = `{"schema":1,"fingerprint_version":1,"findings":`
	for input, want := range map[string]string{
		`{"schema":7}`:                         "unknown schema 7",
		`{"schema":1,"fingerprint_version":2}`: "unknown fingerprint_version 2",
		`{"log":"x"}`:                          `no "schema"`,
		`at z.A.a(A.java:1)`:                   "not a JSON report",
		head + `[]} {}`:                        "more follows",
		head + `[{"kind":"overflow"}]}`:        "finding 1 lacks",
		head + `[{"kind":"overflow","fingerprint":"a","count":1,"loop":{"calls":[{"caller":3}]}}]}`: "not in its loop",
	} {
		_, err := detect.ReadReport(strings.NewReader(input))
		assert.ErrorContains(t, err, want)
	}
}

func TestACloneSharesNothing(t *testing.T) {
	f := onlyFinding(t, overflowHeader+at("z.Tip.t:1")+looping(30, "z.A.a:1", "z.B.b:2")+at("z.Main.main:3"))
	before, err := json.Marshal(f)
	require.NoError(t, err)
	clone := f.Clone()
	require.Equal(t, f, clone)
	for _, frame := range []*detect.Frame{&clone.Blame[0].Frame, &clone.Loop.Frames[0], clone.Stack.Tip[0].Frame, clone.Stack.LeadIn[0].Frame} {
		frame.Note, *frame.Line = "changed", 99
	}
	clone.Cause.Evidence[0], clone.Cause.Fix = "", ""
	after, err := json.Marshal(f)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(before, after))
}

func TestFoldsKeepOneTurnOfEachRun(t *testing.T) {
	var folds []detect.Fold
	parser := parse.NewParser(func(trace *parse.Trace) { folds = slices.Concat(folds, detect.Folds(trace.Stacks()[0])) })
	fmt.Fprint(parser, overflowHeader, looping(100, "z.W.w:1"), at("z.Tip.t:1"), looping(90, "z.A.a:1", "z.B.b:2", "z.C.c:3"), at("z.Main.main:3"))
	require.NoError(t, parser.Close())
	assert.Equal(t, []detect.Fold{{From: 1, To: 100, Period: 1}, {From: 104, To: 191, Period: 3}}, folds)
}

func BenchmarkDeepStack(b *testing.B) {
	for _, frames := range []int{1024, 100_000, 1_000_000} {
		input := overflowHeader + looping(frames, "z.A.a:1", "z.B.b:2", "java.util.ArrayList.forEach:3")
		b.Run(fmt.Sprint(frames), func(b *testing.B) {
			b.SetBytes(int64(len(input)))
			for b.Loop() {
				onlyFinding(b, input)
			}
		})
	}
}

func TestDifferentBugsDoNotShareAFingerprint(t *testing.T) {
	pages := func(a, b string) string {
		return "Thread [main] (Suspended (exception StackOverflowError))\n" + strings.Repeat("\t"+a+".jsp line: 4\n\t"+b+".jsp line: 5\n", 5)
	}
	for _, pair := range [][2]string{
		{pages("a", "b"), pages("c", "d")},
		{overflowOf("zoo.Subject.toString:1", "zoo.Teacher.toString:2"), overflowOf("zoo.Teacher.toString:2")},
		{overflowOf("zoo.System.update:1"), overflowOf("zoo.Unsafe.read:1")},
		{overflowOf("Ex1.main:1"), overflowOf("Ex2.main:1")},
	} {
		assert.NotEqual(t, onlyFinding(t, pair[0]).Fingerprint, onlyFinding(t, pair[1]).Fingerprint)
	}
}

func TestRecursionLeavesRoomForAnOverflow(t *testing.T) {
	report := detect.NewReport()
	for i := range 10_000 {
		report.Findings = append(report.Findings, detect.Finding{Kind: detect.Recursion, Fingerprint: fmt.Sprint(i), Count: 1})
	}
	report.Add(detect.Finding{Kind: detect.Overflow, Fingerprint: "real", Count: 1})
	assert.Equal(t, "overflow", kindsOf(report))
	assert.Zero(t, report.Ungrouped)
}

func TestOnlyNamesAreTakenFromMessages(t *testing.T) {
	chain := strings.Repeat(`the secret is hunter2["x"]->org.bson.Document["hunter2"]->z.Pet["hunter2.smith"]->`, 3)
	f := onlyFinding(t, "z.Failed: Infinite recursion (StackOverflowError) (through reference chain: "+chain+")\n"+looping(1024, "z.A.a:1")+
		"java.lang.NoClassDefFoundError: Could not initialize class u:hunter2@h\n"+at("z.Main.main:1"))
	f.Example = detect.Example{}
	text, err := json.Marshal(f)
	require.NoError(t, err)
	assert.NotContains(t, string(text), "hunter2")
}

func TestConsequencesAddUpInAnyOrder(t *testing.T) {
	broken := func(class, leadIn string) *detect.Report {
		return analyzed(t, "java.lang.NoClassDefFoundError: Could not initialize class "+class+"\n"+at("z.Main.main:1")+
			"Caused by: java.lang.ExceptionInInitializerError: Exception java.lang.StackOverflowError\n"+looping(40, "z.A.a:1")+leadIn)
	}
	left, right, tail := broken("z.One", ""), broken("z.One", ""), broken("z.Two", "")
	left.Merge(broken("z.Two", ""))
	left.Merge(broken("z.Three", at("z.Main.main:1")))
	tail.Merge(broken("z.Three", at("z.Main.main:1")))
	right.Merge(tail)
	assert.Equal(t, 3, strings.Count(strings.Join(left.Findings[0].Notes, " "), "Consequence"))
	assert.Equal(t, left, right)
}
