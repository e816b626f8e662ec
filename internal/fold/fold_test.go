package fold

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/bench/synth"
)

const errorName = "StackOverflowError"

const turn = "\tat com.acme.Ping.send(Ping.java:7)\n\tat com.acme.Pong.<init>(Pong.java:9)\n"

var trace = "java.lang.StackOverflowError: null\n" + strings.Repeat(turn, 512)

func newDetector(t *testing.T) *detect.Detector {
	detector, err := detect.New()
	require.NoError(t, err)
	return detector
}

// newSteadyWriter returns a Writer for which time stands still, so that a slow machine is no pause in the input.
func newSteadyWriter(t *testing.T, out io.Writer) *Writer {
	w := NewWriter(out, newDetector(t))
	w.clock = func() time.Time { return time.Time{} }
	return w
}

func folded(t *testing.T, log string, chunk int) string {
	var out strings.Builder
	w := newSteadyWriter(t, &out)
	for piece := range slices.Chunk([]byte(log), chunk) {
		_, err := w.Write(piece)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return out.String()
}

func diagnoses(t *testing.T, log string) []string {
	report, err := newDetector(t).Analyze(strings.NewReader(log))
	require.NoError(t, err)
	var all []string
	for _, f := range report.Findings {
		diagnosis := fmt.Sprint(f.Kind, " ", f.Fingerprint)
		if f.Cause != nil {
			diagnosis += fmt.Sprint(" ", f.Cause.ID, " ", f.Cause.Confidence)
		}
		if len(f.Blame) > 0 {
			diagnosis += " " + f.Blame[0].String()
		}
		all = append(all, diagnosis)
	}
	slices.Sort(all)
	return all
}

func TestALoopBecomesOneTurnAndARepeatOneLine(t *testing.T) {
	lines := slices.Collect(strings.Lines(folded(t, "before\n"+trace+"between\n"+trace+"after", 1<<20)))
	require.Len(t, lines, 9)
	assert.Equal(t, []string{"before\n", "java.lang.StackOverflowError: null\n"}, lines[:2])
	assert.Regexp(t, `^\[whyloop\] .*Pong`, lines[2])
	assert.Equal(t, turn+"\t... 1022 folded frames: the 2 above, over and over\nbetween\n", strings.Join(lines[3:7], ""))
	assert.Regexp(t, `^\[whyloop\] stack overflow [0-9a-f]{16}, for the 2nd time: `, lines[7])
	assert.Equal(t, "after", lines[8])
}

func TestTheCorpusReadsBackToTheSameDiagnoses(t *testing.T) {
	paths, err := filepath.Glob("../../corpus/*/trace.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			log := string(data)
			short := folded(t, log, 4096)
			assert.Equal(t, diagnoses(t, log), diagnoses(t, short))
			assert.Equal(t, short, folded(t, short, 4096), "folding again changes nothing")
			if !strings.Contains(log, errorName) {
				assert.Equal(t, log, short)
			}
		})
	}
}

func eachLine(text string, wrap func(line string) string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(wrap(line))
	}
	return out.String()
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func TestFoldingKeepsEachCarrierValid(t *testing.T) {
	const bystander = "[pod/b/app] still serving\n"
	wrapped := "java.util.concurrent.ExecutionException: java.lang.StackOverflowError\n" +
		"\tat com.acme.Pool.join(Pool.java:3)\n\tat com.acme.Main.main(Main.java:5)\nCaused by: " + trace + "\t... 1 more\n"
	for name, carry := range map[string]func(string) string{
		"plain": func(s string) string { return s },
		"crlf":  func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"jars":  func(s string) string { return strings.ReplaceAll(s, ")\n", ") ~[app.jar:1.0]\n") },
		"prefix": func(s string) string {
			return eachLine(s, func(line string) string { return "web-1  | " + line })
		},
		"interleaved": func(s string) string {
			return eachLine(s, func(line string) string { return "[pod/a/app] " + line + bystander })
		},
		"csv": func(s string) string { return `ERROR,"` + strings.TrimSuffix(s, "\nnext\n") + `",shop` + "\n" },
		"json string": func(s string) string {
			return `{"level":"ERROR","stack_trace":` + quote(strings.TrimSuffix(s, "\n")) + `,"service":"shop"}` + "\n"
		},
		"json lines": func(s string) string {
			return eachLine(s, func(line string) string { return `{"log":` + quote(line) + `,"stream":"stderr"}` + "\n" })
		},
	} {
		for shape, one := range map[string]string{"alone": trace, "wrapped": wrapped} {
			t.Run(name+"/"+shape, func(t *testing.T) {
				log := carry(one+"next\n") + carry(one+"next\n")
				short := folded(t, log, 1<<20)
				assert.Less(t, strings.Count(short, "Ping.java"), 8, short)
				assert.Equal(t, diagnoses(t, log), diagnoses(t, short), short)
				assert.Equal(t, strings.Count(log, bystander), strings.Count(short, bystander))
				assert.Equal(t, short, folded(t, log, 7), "the size of the writes does not matter")
				if name != "csv" {
					assert.Contains(t, short, "for the 2nd time")
				}
				for line := range strings.Lines(short) {
					assert.Equal(t, log[0] == '{', json.Valid([]byte(line)), line)
				}
			})
		}
	}
}

func TestRowsJoinedOnOneLineKeepTheirDiagnosis(t *testing.T) {
	for _, separator := range []string{" ", "|\t"} {
		log := strings.ReplaceAll(trace, "\n\t", separator)
		require.NotEmpty(t, diagnoses(t, log))
		assert.Equal(t, diagnoses(t, log), diagnoses(t, folded(t, log, 4096)))
	}
}

func TestAStormShrinksAndKeepsItsBugsAndOtherLines(t *testing.T) {
	var log strings.Builder
	_, err := synth.Write(&log, synth.Storm, 4<<20, 1)
	require.NoError(t, err)
	short := folded(t, log.String(), 64<<10)
	assert.Less(t, len(short), log.Len()/5)
	assert.Equal(t, diagnoses(t, log.String()), diagnoses(t, short))
	assert.Equal(t, strings.Count(log.String(), "Gateway"), strings.Count(short, "Gateway"))
}

func TestOnlyWhatWasShownBeforeBecomesOneLine(t *testing.T) {
	wrapped := func(message, more string) string {
		return "com.acme.BillingException: " + message + "\n\tat com.acme.Billing.charge(Billing.java:3)\n" + more + "Caused by: " + trace
	}
	enteredFrom := func(method string) string {
		filters := strings.Repeat("\tat org.web.Chain.doFilter(Chain.java:4)\n", 3)
		return "java.lang.StackOverflowError\n" + strings.Repeat(turn, 100) + "\tat com.acme.Api." + method + "(Api.java:5)\n" + filters
	}
	const suppressed = "\tSuppressed: java.sql.SQLException: rollback failed\n\t\tat com.acme.Db.rollback(Db.java:4)\n"
	for news, traces := range map[string][2]string{
		"BillingException": {trace, wrapped("invoice 1", "")},
		"invoice 2":        {wrapped("invoice 1", ""), wrapped("invoice 2", "")},
		"by hand":          {wrapped("invoice 1", ""), wrapped("invoice 1\nretry by hand", "")},
		"rollback failed":  {wrapped("invoice 1", ""), wrapped("invoice 1", suppressed)},
		"Api.refund":       {enteredFrom("pay"), enteredFrom("refund")},
		"worker-7":         {trace, `Exception in thread "worker-7" ` + trace},
	} {
		short := folded(t, traces[0]+"INFO next\n"+traces[1]+"INFO end\n", 1<<20)
		assert.Contains(t, short, news)
		assert.Contains(t, short, "for the 2nd time")
		assert.Less(t, strings.Count(short, "\n"), 30, short)
	}
}

func TestEachSiteOfALibraryLoopHasItsOwnDiagnosis(t *testing.T) {
	from := func(class string) string {
		return "java.lang.StackOverflowError\n" +
			strings.Repeat("\tat java.util.regex.Pattern$Loop.match(Pattern.java:1)\n\tat java.util.regex.Pattern$Branch.match(Pattern.java:2)\n", 100) +
			"\tat com.acme." + class + ".ok(" + class + ".java:5)\nINFO next\n"
	}
	short := folded(t, from("Review")+from("Login")+from("Login"), 1<<20)
	assert.Contains(t, short, "open com.acme.Review.ok")
	assert.Contains(t, short, "open com.acme.Login.ok")
	assert.Equal(t, 1, strings.Count(short, "for the 2nd time"), short)
}

func TestAnotherTipIsNoNews(t *testing.T) {
	other := "java.lang.StackOverflowError: null\n\tat java.util.HashMap.get(HashMap.java:5)\n" +
		strings.Repeat(turn, 511) + "\tat com.acme.Ping.send(Ping.java:7)\n"
	assert.NotContains(t, folded(t, trace+other, 1<<20), "HashMap")
}

func TestALoopWhoseTurnsDifferKeepsItsBlame(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		lines := []string{"java.lang.StackOverflowError"}
		for len(lines) <= 1024 {
			lines = append(lines,
				fmt.Sprintf("\tat com.acme.Parser.factor(Parser.java:%d)", 30+random.IntN(2)),
				fmt.Sprintf("\tat com.acme.Parser.term(Parser.java:%d)", 20+random.IntN(2)),
				fmt.Sprintf("\tat com.acme.Parser.expression(Parser.java:%d)", 10+random.IntN(2)))
		}
		log := strings.Join(lines[:1025], "\n") + "\n"
		short := folded(t, log, 1<<20)
		assert.Equal(t, diagnoses(t, log), diagnoses(t, short))
		assert.Less(t, len(short), len(log)/4)
	}
}

func TestAnOverflowThatOnlyAMessageTellsOfIsFolded(t *testing.T) {
	log := "java.util.regex.PatternSyntaxException: Stack overflow during pattern compilation near index 9\n" + strings.Repeat(turn, 512)
	assert.Contains(t, folded(t, log, 100), "1022 folded frames")
}

func TestAReferenceChainBecomesTwoTurns(t *testing.T) {
	const intro, links = "Infinite recursion (StackOverflowError) (through reference chain: List[0]->", `A["b"]->B["a"]->`
	line := intro + strings.Repeat(links, 300) + `A["b"])` + "\n"
	want := intro + links + links + `... 596 folded links: the 2 before, over and over->A["b"])` + "\n"
	assert.Equal(t, want, folded(t, line, 100))
	assert.Equal(t, quote(want)+"\n", folded(t, quote(line)+"\n", 100))
}

func TestJacksonsNestingLimitIsFoldedLikeAnOverflow(t *testing.T) {
	log := "com.fasterxml.jackson.core.exc.StreamConstraintsException: Document nesting depth (1001) exceeds the maximum " +
		"allowed (1000, from `StreamWriteConstraints.getMaxNestingDepth()`)\n" + strings.Repeat(turn, 512)
	assert.Contains(t, folded(t, log, 100), "1022 folded frames")
}

func TestOtherTextPassesByteForByte(t *testing.T) {
	for _, text := range []string{
		"", "no end", "\x00\xff\x1b[31m\r\n\r", "we once had a StackOverflowError\nand fixed it\n",
		"java.lang.IllegalStateException\n" + strings.Repeat(turn, 40),
		"java.lang.StackOverflowError\n\tat com.acme.Main.main(Main.java:5)\n",
	} {
		assert.Equal(t, text, folded(t, text, 5))
	}
}

func TestTextOnTheLineOfAFrameIsKept(t *testing.T) {
	const frame = "\tat com.acme.Ping.send(Ping.java:7)"
	half := strings.Repeat(turn, 100)
	for _, line := range []string{"Enter amount: " + frame, frame + "10:00:00 INFO payment 17 committed", frame + "  <-- my code", "10.0.0.7:8080" + frame, frame + " failed\n\tat com.acme.Pong.<init>(Pong.java:9) disk full\n" + frame} {
		overflow := "java.lang.StackOverflowError: null\n" + half + line + strings.TrimPrefix(turn, frame) + half
		got := folded(t, trace+"\n"+overflow, 1<<20)
		assert.Contains(t, got, strings.TrimSuffix(line, "\n"+frame)+"\n")
		assert.Less(t, strings.Count(got, "\n"), 20)
		assert.Equal(t, diagnoses(t, trace), diagnoses(t, got))
	}
}

func TestWhatALayoutAddsToEveryFrameIsFoldedWithIt(t *testing.T) {
	log := strings.NewReplacer(":7)\n", ":7) ping.jar\n", ":9)\n", ":9) pong.jar\n").Replace(trace)
	got := folded(t, log, 1<<20)
	assert.Less(t, strings.Count(got, "\n"), 10)
}

func TestALoopAboveTheCauseThatNamesTheErrorIsFolded(t *testing.T) {
	log := "java.lang.BootstrapMethodError: no call site\n" + strings.Repeat(turn, 512) +
		"Caused by: java.lang.StackOverflowError\n\tat java.util.HashMap.hash(HashMap.java:3)\n\t... 1023 more\n"
	for _, chunk := range []int{9, len(log)} {
		short := folded(t, log+log, chunk)
		assert.Equal(t, 9, strings.Count(short, "\n"), short)
		assert.Equal(t, diagnoses(t, log), diagnoses(t, short))
	}
}

func TestLinesOutsideAThrowableAreNotDelayed(t *testing.T) {
	var out bytes.Buffer
	w := newSteadyWriter(t, &out)
	defer w.Close()
	for _, text := range []string{"INFO starting\n", "\"main\" #1 prio=5 tid=0x1 nid=0x2 runnable\n" + turn} {
		_, err := io.WriteString(w, text)
		require.NoError(t, err)
		assert.Equal(t, text, out.String())
		out.Reset()
	}
}

func TestAPauseReleasesAPromptAndAnOpenOverflow(t *testing.T) {
	for text, want := range map[string]string{"password: ": "password: ", "java.io.IOException\n" + turn: turn, trace: "1022 folded frames"} {
		in, out := io.Pipe()
		w := NewWriter(out, newDetector(t))
		_, err := io.WriteString(w, text)
		require.NoError(t, err)
		passed := make([]byte, 4096)
		n, err := in.Read(passed)
		require.NoError(t, err)
		assert.Contains(t, string(passed[:n]), want)
		require.NoError(t, w.Close())
		assert.Len(t, w.Report().Findings, strings.Count(text, errorName))
	}
}

func TestAFailedOutputIsReported(t *testing.T) {
	in, out := io.Pipe()
	require.NoError(t, in.Close())
	w := newSteadyWriter(t, out)
	_, err := io.WriteString(w, "line\n")
	assert.ErrorIs(t, err, io.ErrClosedPipe)
	assert.ErrorIs(t, w.Close(), io.ErrClosedPipe)
}
