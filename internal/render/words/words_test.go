package words

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/detect"
)

func TestCleanLeavesNothingThatSteersATerminal(t *testing.T) {
	for input, want := range map[string]string{
		"naïve 線程":        "naïve 線程",
		"a\tb\r\nc":       "a b  c",
		"\x1b[2J\a\x7f":   "�[2J��",
		"\u009b2J":        "�2J",
		"\x9b2J":          "�2J",
		"a\u202eb\u2066c": "a�b�c",
	} {
		assert.Equal(t, want, Clean(input))
	}
	assert.Equal(t, "a\tb\n�", CleanLines("a\tb\n\x1b"))
}

func TestTitleLeavesOutTheThreadThatTheHeadlineNames(t *testing.T) {
	f := &detect.Finding{
		Kind:    detect.Overflow,
		Cause:   &detect.Cause{Summary: "Tree.depth calls itself"},
		Example: detect.Example{Thread: "main\x1b"},
	}
	assert.Equal(t, `StackOverflowError in thread "main�": Tree.depth calls itself`, Headline(f))
	assert.Equal(t, "StackOverflowError: Tree.depth calls itself", Title(f))
}

func TestABurstIsNotCountedAsManyIncidents(t *testing.T) {
	assert.Equal(t, "1,204 traces", Occurrences(&detect.Finding{Count: 1204}))
	assert.Contains(t, Occurrences(&detect.Finding{Count: 602, Seen: detect.Seen{Repeats: 601}}), "602 traces, but only 1 incident:")
}

func TestWhenRepeatsNoMoreOfTheDateThanItMust(t *testing.T) {
	at := func(year, day, hour int) *time.Time {
		moment := time.Date(year, time.March, day, hour, 0, 0, 0, time.UTC)
		return &moment
	}
	for want, seen := range map[string]detect.Seen{
		"":                                      {},
		"at 2026-03-01 09:00:00":                {First: at(2026, 1, 9), Last: at(2026, 1, 9)},
		"from 2026-03-01 09:00:00 to 10:00:00":  {First: at(2026, 1, 9), Last: at(2026, 1, 10)},
		"from Mar 1 09:00:00 to Mar 2 09:00:00": {First: at(0, 1, 9), Last: at(0, 2, 9)},
	} {
		assert.Equal(t, want, When(seen))
	}
	assert.Equal(t, "21:47:49", Time(time.Date(0, time.January, 1, 21, 47, 49, 0, time.UTC)), "the log had no date")
}
