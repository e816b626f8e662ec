package detect_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func unnamedThread(id int, state, rows string) string {
	return fmt.Sprintf("\"\" #%d prio=5 tid=0x%x nid=0x29 runnable\n   java.lang.Thread.State: %s\n%s\n", id, id, state, rows)
}

func TestAThreadWithoutANameGoesByItsID(t *testing.T) {
	locks := func(wants, holds int) string {
		return at("z.Bank.move:9") + fmt.Sprintf("\t- waiting to lock <0x0%d> (a z.Account)\n\t- locked <0x0%d> (a z.Account)\n", wants, holds)
	}
	f := onlyFinding(t, dumpOf(unnamedThread(31, "BLOCKED", locks(1, 2)), unnamedThread(32, "BLOCKED", locks(2, 1))))
	assert.Equal(t, "#31", f.Stall.Threads[0].Name)
	assert.Contains(t, f.Stall.Threads[0].Doing, `"#32" holds`)

	f = onlyFinding(t, dumpOf(unnamedThread(33, "RUNNABLE", looping(1024, "z.Tree.walk:3"))))
	assert.Equal(t, []string{"#33"}, f.Seen.Threads)
}

func TestGrowthHasOneNoteWithTheLatestDepths(t *testing.T) {
	var dumps string
	for _, depth := range []int{300, 500, 700} {
		dumps += dumpOf(unnamedThread(7, "RUNNABLE", looping(depth, "z.Tree.walk:3")+at("z.Main.main:1")))
	}
	notes := strings.Join(onlyFinding(t, dumps).Notes, "\n")
	assert.Equal(t, 1, strings.Count(notes, "deeper in each dump"))
	assert.Contains(t, notes, "301, then 501, then 701 frames")
}

func TestBrokenClassesOfTheFirstReleaseSurviveAMerge(t *testing.T) {
	const stored = `{"schema": 1, "fingerprint_version": 1, "findings": [{"kind": "overflow", "fingerprint": "1", "count": 1, "notes": %s}]}`
	notes := []string{
		`Consequence: the overflow broke the static initialiser of z.A, ` +
			`so every later use fails with "Could not initialize class" until the JVM restarts.`,
		`Consequence: "Could not initialize class z.B" follows this overflow. ` +
			`It likely happened inside that class's static initialiser, which then fails until the JVM restarts.`,
	}
	sum := detect.NewReport()
	for _, note := range notes {
		list, err := json.Marshal([]string{note})
		require.NoError(t, err)
		report, err := detect.ReadReport(strings.NewReader(fmt.Sprintf(stored, list)))
		require.NoError(t, err)
		sum.Merge(report)
	}
	assert.Equal(t, []detect.BrokenClass{{Class: "z.A", Certain: true}, {Class: "z.B"}}, sum.Findings[0].BrokenClasses)
	assert.Equal(t, notes, sum.Findings[0].Notes)
}
