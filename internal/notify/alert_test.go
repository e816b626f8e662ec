package notify

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/notify/notifytest"
)

// bodies returns what each kind of receiver accepts for a finding, having broken none of its rules.
func bodies(t *testing.T, labels Labels, f detect.Finding) map[string]string {
	t.Helper()
	accepted := map[string]string{}
	synctest.Test(t, func(t *testing.T) {
		standIns := []standIn{
			{"webhook", notifytest.Webhook()}, {"alertmanager", notifytest.Webhook()},
			{"slack", notifytest.Slack()}, {"pagerduty", notifytest.PagerDuty()},
		}
		n := connect(t, Config{Labels: labels}, standIns...)
		n.Observe(f)
		assert.NoError(t, n.Close(t.Context()))
		for _, s := range standIns {
			require.NoError(t, s.Breaches(), s.kind)
			accepted[s.kind] = s.Alerts()[0]
		}
	})
	return accepted
}

func TestAnAlertSaysWhatWhereAndSinceWhenButQuotesNoLog(t *testing.T) {
	f := overflow(0xbeef, 412, "shop")
	f.Seen.Sources, f.Seen.First = []string{"shop-7d9"}, new(time.Date(1999, 3, 1, 9, 30, 0, 0, time.UTC))
	f = atSite(f, "0000000a")
	f.Seen.Last = f.Seen.First
	f.Proof = &detect.Proof{Text: "name is ann@example.com"}
	f.Facts = []detect.Fact{{Kind: "k", Basis: detect.FromValues, Text: "ann@example.com"}}
	f.Example.Message, f.Example.Thread, f.Seen.Threads = "card of ann@example.com", "GET /ann", []string{"GET /ann"}

	for kind, body := range bodies(t, Labels{"env": "prod", "severity": "page"}, f) {
		for _, want := range []string{"Alarm.ring calls itself", "Alarm.java", "Nothing is broken", "shop-7d9", "prod", "412", "1999-03-01", "000000000000beef"} {
			assert.Contains(t, body, want, kind)
		}
		assert.NotContains(t, body, "ann@", kind)
		assert.NotContains(t, body, "/ann", kind)
	}
	assert.NotEmpty(t, f.Example.Message, "the caller's finding is left alone")
}

func TestOversizedAndHostileTextStaysWithinEachLimit(t *testing.T) {
	for _, unit := range []string{"<!channel> & ``` \x1b[2J\n", "&", "線", "x"} {
		text := strings.Repeat(unit, 3000)
		f := overflow(1, 1, text)
		f.Cause.Summary, f.Cause.Why, f.Cause.Fix, f.Seen.Sources = text, text, text, []string{text}
		f.Blame[0].Class = text
		f.Loop.Frames = slices.Repeat([]detect.Frame{f.Blame[0].Frame}, 30)

		accepted := bodies(t, nil, f)
		var backticks []int
		for _, block := range decode[struct{ Blocks []slackBlock }](t, []string{accepted["slack"]})[0].Blocks {
			if block.Text != nil && block.Text.Type == "mrkdwn" {
				backticks = append(backticks, strings.Count(block.Text.Text, "`"))
			}
		}
		assert.Equal(t, []int{6, 6}, backticks, "markup is read in two code blocks only, and neither is closed early")
		for _, kind := range []string{"slack", "alertmanager"} {
			assert.NotContains(t, accepted[kind], `\u001b`, kind)
		}
	}
}

func TestADeadlockListsItsThreads(t *testing.T) {
	f := detect.Finding{Kind: detect.Deadlock, Fingerprint: "d", Count: 1, Stall: &detect.Stall{
		Summary: "two threads wait for each other", Fix: "Lock in one order.",
		Threads: []detect.Thread{{Name: "transfer-1", Doing: "waits for Account"}},
	}}
	for kind, body := range bodies(t, nil, f) {
		assert.Contains(t, body, "waits for Account", kind)
	}
}
