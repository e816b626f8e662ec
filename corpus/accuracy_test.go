package corpus

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	knownMissesFile = "known-misses.txt"
	accuracyPage    = "../docs/accuracy.md"
)

var update = flag.Bool("update", false, "rewrite "+knownMissesFile+" and the table of "+accuracyPage)

// mayMiss are the measures that a known miss may fail. A miss by any other fails the tests.
var mayMiss = []string{"cause", "blame", notOverconfident, notUnderconfident}

var accuracyTable = regexp.MustCompile(`\| Measure \| Right \| Of \|\n(\|.*\n)+`)

func TestStoredTraces(t *testing.T) {
	var misses strings.Builder
	for _, c := range loadCases(t) {
		for _, m := range judge(c.Findings, analyze(t, storedTrace(t, c))) {
			if !m.right {
				assert.Contains(t, mayMiss, m.measure, "%s: %s", c.Name, m)
				fmt.Fprintf(&misses, "%s: %s\n", c.Name, m)
			}
		}
	}
	if t.Failed() {
		return
	}
	assertText(t, knownMissesFile, misses.String())
}

// TestAccuracy prints, under -v, the table of docs/accuracy.md. Known misses count as wrong.
func TestAccuracy(t *testing.T) {
	var table scoreboard
	for _, c := range loadCases(t) {
		table.add(judge(c.Findings, analyze(t, storedTrace(t, c))))
	}
	t.Log("\n" + table.String())

	page := readText(t, accuracyPage)
	at := accuracyTable.FindStringIndex(page)
	require.NotNil(t, at, "%s has no table for the corpus", accuracyPage)
	assertText(t, accuracyPage, page[:at[0]]+table.String()+page[at[1]:])
}

// assertText holds a file to the text that the results give, or under -update writes it.
func assertText(t *testing.T, path, text string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	assert.Equal(t, readText(t, path), text, "if the change is meant, run: go test ./corpus -update")
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
