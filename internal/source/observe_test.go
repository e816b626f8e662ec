package source

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/evidence"
)

// judged diagnoses an overflow of one turn with its sources.
func judged(t *testing.T, sources files, turn ...string) detect.Finding {
	t.Helper()
	detector, err := detect.New()
	require.NoError(t, err)
	report, err := detector.Analyze(strings.NewReader("java.lang.StackOverflowError\n" + strings.Repeat("\tat "+strings.Join(turn, "\n\tat ")+"\n", 40)))
	require.NoError(t, err)
	require.Len(t, report.Findings, 1)
	return evidence.Providers{inProject(t, sources)}.Apply(report.Findings[0])
}

func TestSourcesDecideWhatFramesCannot(t *testing.T) {
	for name, c := range map[string]struct {
		file, code string // the code is the file's second line
		frame      string
		cause      string
		confidence detect.Confidence
		reason     detect.Reason
		fix        string
	}{
		"super":                 {"A.java", "@Override void work() { flush(); work(); }", "work", "wrong-target", detect.High, detect.ReasonCode, "`super.work`"},
		"an overload":           {"A.java", "A plus(Integer c) { return plus(c); } A plus(long c) { return this; }", "plus", "wrong-target", detect.High, detect.ReasonCode, "other overload"},
		"a field":               {"A.java", "int size; int getSize() { return this.getSize(); }", "getSize", "wrong-target", detect.High, detect.ReasonCode, "`size`"},
		"no exit":               {"A.java", "int getCount(int n) { return n * getCount(n - 1); }", "getCount", "self-call", detect.High, detect.ReasonCode, "base case"},
		"a parent":              {"A.java", "A up; int getId() { if (up == null) return 0; return up.getId(); }", "getId", "cyclic-data", detect.Medium, detect.ReasonUnknown, "A.up"},
		"a parent by a getter":  {"A.java", "A up; int getId() { return getUp().getId(); }", "getId", "cyclic-data", detect.Medium, detect.ReasonUnknown, "A.up"},
		"a Kotlin tail call":    {"A.kt", "fun go(n: Int): Int = if (n == 0) 0 else go(n - 1)", "go", "deep-input", detect.Medium, detect.ReasonUnknown, "`tailrec`"},
		"a Scala tail call":     {"A.scala", "def go(n: Int): Int = if (n == 0) 0 else go(n - 1)", "go", "deep-input", detect.Medium, detect.ReasonUnknown, "`@tailrec`"},
		"a line without a call": {"A.java", `public String toString() { return "a"; }`, "toString\njava.lang.String.valueOf(String.java:9)", "instrumentation-reentry", detect.Medium, detect.ReasonUnknown, "agent"},
	} {
		t.Run(name, func(t *testing.T) {
			turn := strings.Split(c.frame, "\n")
			turn[0] = "z.A." + turn[0] + "(" + c.file + ":2)"
			cause := judged(t, files{"z/" + c.file: "package z; class A {\n" + c.code + "\n}"}, turn...).Cause
			assert.Equal(t, c.cause, cause.ID)
			assert.Equal(t, c.confidence, cause.Confidence)
			assert.Equal(t, c.reason, cause.Reason)
			assert.Contains(t, cause.Fix, c.fix)
			assert.Contains(t, cause.Basis, detect.FromSource)
		})
	}
}

func TestSourcesThatDecideNothingAreNoEvidence(t *testing.T) {
	for file, code := range map[string]string{
		"A.java":  "void poll() { if (!ready()) poll(); }",
		"A.kt":    "fun poll(n: Int): Int = if (n == 0) 0 else poll(n - 1) + 1",
		"A.scala": "def poll(n: Int): Int = if (n == 0) 0 else 1 + poll(n - 1)",
	} {
		f := judged(t, files{"z/" + file: "package z; class A {\n" + code + "\n}"}, "z.A.poll("+file+":2)")
		assert.NotContains(t, f.Cause.Basis, detect.FromSource, file)
	}
}

func TestAClojureTailCallWantsRecur(t *testing.T) {
	code := "(ns acme.core)\n(defn add-up [xs acc]\n  (if (empty? xs) acc\n    (add-up (rest xs) (+ acc (first xs)))))\n"
	f := judged(t, files{"acme/core.clj": code}, "acme.core$add_up.invokeStatic(core.clj:4)", "acme.core$add_up.invoke(core.clj:2)")
	assert.Contains(t, f.Cause.Fix, "`recur`")
}

func TestOnlyABackReferenceMakesACycleCertain(t *testing.T) {
	turn := []string{"z.Folder.toString(Folder.java:1)", "z.Entry.toString(Entry.java:1)", "java.util.AbstractCollection.toString(AbstractCollection.java:4)"}
	with := func(field string) detect.Finding {
		return judged(t, files{
			"z/Folder.java": "package z; @Data class Folder { List<Entry> entries; }",
			"z/Entry.java":  "package z; @Data class Entry { Folder " + field + "; }",
		}, turn...)
	}
	back := with("folder")
	assert.Equal(t, detect.High, back.Cause.Confidence)
	assert.Equal(t, detect.ReasonCyclic, back.Cause.Reason)
	assert.Equal(t, "Mark Entry.folder with `@ToString.Exclude`.", back.Cause.Fix)
	assert.Equal(t, "z.Entry", back.Blame[0].Class)
	assert.NotNil(t, back.Blame[0].Source, "judging again keeps the line")

	onward := with("target")
	assert.Equal(t, detect.Medium, onward.Cause.Confidence)
	assert.Equal(t, detect.ReasonUnknown, onward.Cause.Reason)
	assert.Equal(t, "deep-input", onward.Cause.Alternative.ID)
}
