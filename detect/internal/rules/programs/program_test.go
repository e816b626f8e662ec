package programs_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/detect/internal/rules"
	"github.com/whyloop/whyloop/detect/internal/rules/programs"
)

var update = flag.Bool("update", false, "run only the programs that changed, and store their traces")

func TestEveryRuleClaimsWhatItsProgramsPrinted(t *testing.T) {
	for _, program := range programs.All() {
		t.Run(program.Name, func(t *testing.T) {
			trace, fresh := storedTrace(program)
			require.True(t, fresh, "the program changed; run .ci/steps/rules.sh -update")
			assertClaimed(t, program, trace)
		})
	}
}

func findingsOf(t *testing.T, output string) []detect.Finding {
	t.Helper()
	detector, err := detect.New()
	require.NoError(t, err)
	report, err := detector.Analyze(strings.NewReader(output))
	require.NoError(t, err)
	return report.Findings
}

func assertClaimed(t *testing.T, program programs.Program, trace string) {
	t.Helper()
	findings := findingsOf(t, trace)
	require.NotEmpty(t, findings)
	assert.Equal(t, detect.Overflow, findings[0].Kind)
	assert.Equal(t, program.Rule(), findings[0].Cause.Rule, findings[0].Cause.Summary)
}

func TestAnExampleIsTheMarkedLinesOfItsVariant(t *testing.T) {
	program := programs.Program{Text: `- jvm: -Xss1m
+ jvm: -Xss9m
-- Main.java --
class Main {
=   void main() {
-     main();
=   }
}
`}
	assert.Equal(t, "jvm: -Xss1m\nvoid main() {\n  main();\n}\n", program.Example(programs.Broken))
	assert.Equal(t, "jvm: -Xss9m\nvoid main() {\n}\n", program.Example(programs.Fixed))
	assert.Equal(t, []string{"-Xss9m"}, program.Setting(programs.Fixed, "jvm"))
	assert.Equal(t, "  jvm: -Xss9m\n-- Main.java --\nclass Main {\n    void main() {\n    }\n}\n", program.Archive(programs.Fixed))
}

func builtInRules(t *testing.T) []*rules.Rule {
	t.Helper()
	catalogue, err := rules.Load()
	require.NoError(t, err)
	return catalogue.Rules()
}

func TestARuleHasAProgramOrSaysWhyNot(t *testing.T) {
	for _, rule := range builtInRules(t) {
		proofs := programs.Of(rule.ID)
		for _, written := range []string{rule.Unproved, rule.Broken, rule.Fixed} {
			assert.Equal(t, proofs == nil, written != "", "%s: unproved, broken and fixed stand in for a program", rule.ID)
		}
		if proofs != nil {
			assert.Equal(t, rule.ID, proofs[0].Name, "no program gives the example")
			assert.NotEqual(t, proofs[0].Example(programs.Broken), proofs[0].Example(programs.Fixed), rule.ID)
		}
	}
}

func TestEachStoredTraceHasItsProgram(t *testing.T) {
	var traces []string
	for _, program := range programs.All() {
		traces = append(traces, tracePath(program))
	}
	stored, err := fs.Glob(os.DirFS("."), "testdata/traces/*")
	require.NoError(t, err)
	assert.ElementsMatch(t, traces, stored)
}

func TestTheDocsCountTheProvedRules(t *testing.T) {
	var current, old, unproved int
	for _, rule := range builtInRules(t) {
		switch proofs := programs.Of(rule.ID); {
		case proofs == nil:
			unproved++
		case slices.ContainsFunc(proofs, func(p programs.Program) bool { return !p.Old() }):
			current++
		default:
			old++
		}
	}
	docs, err := os.ReadFile("../../../../docs/rules.md")
	require.NoError(t, err)
	for _, row := range []string{
		fmt.Sprintf("| %d | Proved with current releases", current),
		fmt.Sprintf("| %d | Proved with an older release", old),
		fmt.Sprintf("| %d | Not proved", unproved),
	} {
		assert.True(t, strings.Contains(string(docs), row), "docs/rules.md lacks the row %q", row)
	}
}

func TestSomeProgramPrintsEachMessageThatMeansAnOverflow(t *testing.T) {
	var printed strings.Builder
	for _, program := range programs.All() {
		stored, err := os.ReadFile(tracePath(program))
		require.NoError(t, err)
		printed.Write(stored)
	}
	table, err := os.ReadFile("../catalogue/messages.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(table)) {
		if phrase := strings.TrimSpace(line); rules.KindOf(phrase) != rules.Ordinary {
			assert.True(t, strings.Contains(printed.String(), phrase), phrase)
		}
	}
}

func TestAdviceNamesOnlyTheLibraryInTheFrames(t *testing.T) {
	for name, want := range map[string]struct{ has, lacks string }{
		"json-bean-cycle":                       {"@Json(ignore = true)", "@JSONPropertyIgnore"},
		"json-bean-cycle.json-java":             {"@JSONPropertyIgnore", "transient"},
		"jackson-deserializer-reentry":          {"JsonDeserializer.None", "ValueDeserializer"},
		"jackson-deserializer-reentry.jackson3": {"ValueDeserializer.None", "JsonDeserializer.None"},
		"console-redirected-to-logger":          {"cacheOutputStream", "follow"},
		"lazy-view-chain.kotlin":                {"toList()", "copyOf"},
		"kryo-cycle":                            {"setReferences", "spark"},
		"gson-cycle":                            {"transient", "@Expose"},
		"reactor-chain":                         {"over the items, with", "InnerOperator"},
	} {
		all := programs.All()
		trace, _ := storedTrace(all[slices.IndexFunc(all, func(p programs.Program) bool { return p.Name == name })])
		fix := findingsOf(t, trace)[0].Cause.Fix
		assert.Contains(t, fix, want.has, name)
		assert.NotContains(t, fix, want.lacks, name)
	}
}
