package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/notify/notifytest"
	"github.com/whyloop/whyloop/internal/store"
)

// direct hands requests to a stand-in without a socket, so that tests run on synctest's clock.
type direct struct{ http.Handler }

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	response := httptest.NewRecorder()
	d.ServeHTTP(response, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return response.Result(), nil
}

func environment(name string) string {
	return map[string]string{routingKeyVariable: notifytest.RoutingKey, "HOOK": "http://127.0.0.1:1/secret"}[name]
}

type standIn struct {
	kind string
	*notifytest.Receiver
}

func connect(t *testing.T, config Config, standIns ...standIn) *run {
	t.Helper()
	var specs []string
	for _, s := range standIns {
		if s.kind == "pagerduty" {
			specs = append(specs, "pagerduty=http://127.0.0.1:1")
		} else {
			specs = append(specs, s.kind+"=env:HOOK")
		}
	}
	var err error
	config.Targets, err = ParseTargets(specs, environment)
	require.NoError(t, err)
	kept, err := store.Open(config.StoreOptions(""))
	require.NoError(t, err)
	n := New(config, kept)
	for i, s := range standIns {
		n.routes[i].client.HTTPClient.Transport = direct{s}
	}
	t.Cleanup(func() {
		_ = n.Close(context.Background())
		assert.NoError(t, kept.Close())
	})
	return &run{n, kept.NewFeed(), t}
}

// A run feeds a notifier's store.
type run struct {
	*Notifier
	feed *store.Feed
	t    *testing.T
}

// Observe takes a finding with its total so far.
func (r *run) Observe(f detect.Finding) {
	r.feed.Settle(f)
	require.NoError(r.t, r.store.Flush())
}

func overflow(number, count int, services ...string) detect.Finding {
	f := testFinding()
	f.Fingerprint, f.Count, f.Seen.Services = fmt.Sprintf("%016x", number), count, services
	for _, service := range services {
		f.Seen.ByService = append(f.Seen.ByService, detect.ServiceCount{Service: service, Count: count})
	}
	return *f
}

func decode[T any](t *testing.T, bodies []string) []T {
	t.Helper()
	values := make([]T, len(bodies))
	for i, body := range bodies {
		require.NoError(t, json.Unmarshal([]byte(body), &values[i]))
	}
	return values
}

type keyAndCount struct {
	Key   string `json:"dedup_key"`
	Count int
}

func TestABugIsAlertedOnceForEachServiceUntilItsQuietPeriodEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hook := notifytest.Webhook()
		n := connect(t, Config{}, standIn{"webhook", hook})
		for total := range 100 {
			n.Observe(overflow(1, 100*(total+1), "shop"))
		}
		n.Observe(overflow(1, 2, "billing"))
		time.Sleep(59 * time.Minute)
		n.Observe(overflow(1, 10_001, "shop"))
		time.Sleep(3 * time.Hour)
		want := []keyAndCount{{"shop/0000000000000001", 10_000}, {"billing/0000000000000001", 2}}
		assert.Equal(t, want, decode[keyAndCount](t, hook.Alerts()))

		n.Observe(overflow(1, 10_002, "shop"))
		require.NoError(t, n.Close(t.Context()))
		assert.Equal(t, append(want, keyAndCount{"shop/0000000000000001", 10_002}), decode[keyAndCount](t, hook.Alerts()))
	})
}

func TestATotalThatHasNotRisenIsNoNews(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hook := notifytest.Webhook()
		n := connect(t, Config{Labels: Labels{"service": "shop"}}, standIn{"webhook", hook})
		n.Observe(overflow(1, 1))
		n.Observe(overflow(1, 3))
		time.Sleep(2 * time.Hour)
		n.Observe(overflow(1, 3))
		require.NoError(t, n.Close(t.Context()))
		assert.Equal(t, []keyAndCount{{"shop/0000000000000001", 3}}, decode[keyAndCount](t, hook.Alerts()))
	})
}

func TestRecursionAndIgnoredBugsAreNotAlerted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hook := notifytest.Webhook()
		n := connect(t, Config{Ignore: Ignore{"0000000000000002", "tostring-cycle", "deadlock"}}, standIn{"webhook", hook})
		unproven, byCause := overflow(1, 1), overflow(3, 1)
		unproven.Kind, byCause.Cause.ID = detect.Recursion, "tostring-cycle"
		deadlock := detect.Finding{Kind: detect.Deadlock, Fingerprint: "d", Count: 1}
		for _, f := range []detect.Finding{unproven, overflow(2, 1), byCause, deadlock, overflow(4, 1)} {
			n.Observe(f)
		}
		require.NoError(t, n.Close(t.Context()))
		assert.Equal(t, []keyAndCount{{"0000000000000004", 1}}, decode[keyAndCount](t, hook.Alerts()))
	})
}

func TestOverloadFailuresAndTimeOutsAreRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		faults := []int{429, 500, notifytest.Hang}
		standIns := []standIn{{"slack", notifytest.Slack(faults...)}, {"pagerduty", notifytest.PagerDuty(faults...)}}
		n := connect(t, Config{}, standIns...)
		n.Observe(overflow(1, 1))
		require.NoError(t, n.Close(t.Context()))
		for _, s := range standIns {
			assert.Len(t, s.Alerts(), 1)
			assert.NoError(t, s.Breaches())
			require.Len(t, s.Attempts(), 4)
			assert.Equal(t, notifytest.RetryAfter, s.Attempts()[1].Sub(s.Attempts()[0]))
		}
	})
}

func TestManyBugsKeepToEachRateLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		standIns := []standIn{{"slack", notifytest.Slack()}, {"pagerduty", notifytest.PagerDuty()}}
		n := connect(t, Config{}, standIns...)
		for number := range 150 {
			n.Observe(overflow(number, 1))
		}
		require.NoError(t, n.Close(t.Context()))
		for _, s := range standIns {
			assert.Len(t, s.Alerts(), 150)
			assert.NoError(t, s.Breaches())
		}
	})
}

func TestARefusalIsReportedWithoutSecretsAndNotRetried(t *testing.T) {
	for _, status := range []int{302, 307, 400, 403, 410} {
		synctest.Test(t, func(t *testing.T) {
			var log bytes.Buffer
			standIns := []standIn{{"slack", notifytest.Slack(status)}, {"pagerduty", notifytest.PagerDuty(status)}}
			n := connect(t, Config{Log: &log}, standIns...)
			n.Observe(overflow(1, 1))
			time.Sleep(time.Minute)
			n.Observe(overflow(1, 2))
			require.EqualError(t, n.Close(t.Context()), "slack: 1 of 1 alerts not delivered\npagerduty: 1 of 1 alerts not delivered")

			assert.Contains(t, log.String(), fmt.Sprintf("slack: alert 0000000000000001 not delivered: refused with %d", status))
			assert.NotContains(t, log.String(), "secret")
			assert.Equal(t, []Tally{{"slack", 0, 1}, {"pagerduty", 0, 1}}, n.Tallies())
			assert.Len(t, standIns[0].Attempts(), 1)
		})
	}
}

func TestAnAlertOutlastsAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hook := notifytest.Webhook(slices.Repeat([]int{503}, 100)...)
		n := connect(t, Config{}, standIn{"webhook", hook})
		n.Observe(overflow(1, 1))
		time.Sleep(5 * time.Minute)
		require.Empty(t, hook.Alerts())
		time.Sleep(time.Hour)
		assert.NoError(t, n.Close(t.Context()))
		assert.Len(t, hook.Alerts(), 1)
	})
}

func TestAFiniteRunOutlastsPagerDutysWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pagerDuty, start := notifytest.PagerDuty(), time.Now()
		n := connect(t, Config{}, standIn{"pagerduty", pagerDuty})
		n.routes[0].client.HTTPClient.Transport = direct{http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if time.Since(start) < time.Minute {
				w.WriteHeader(http.StatusTooManyRequests)
				return
			}
			pagerDuty.ServeHTTP(w, r)
		})}
		for number := range 3 {
			n.Observe(overflow(number, 1))
		}
		assert.NoError(t, n.Close(t.Context()))
		assert.Len(t, pagerDuty.Alerts(), 3)
	})
}

func TestAlertmanagerGetsALateAlertAsFiring(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		manager := notifytest.Webhook(slices.Repeat([]int{503}, 50)...)
		n := connect(t, Config{Quiet: time.Minute}, standIn{"alertmanager", manager})
		n.Observe(overflow(1, 1))
		time.Sleep(time.Hour)
		assert.True(t, decode[[]struct{ EndsAt time.Time }](t, manager.Alerts())[0][0].EndsAt.After(manager.Attempts()[50]))
	})
}

func atSite(f detect.Finding, id string) detect.Finding {
	f.Sites = []detect.Site{{ID: id, Frame: f.Blame[0].Frame, Count: f.Count}}
	return f
}

func TestEachSiteHasItsKeyAndLinkAndIsIgnoredAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		public, err := ParsePublicURL("https://bugs.example/whyloop/")
		require.NoError(t, err)
		standIns := []standIn{
			{"webhook", notifytest.Webhook()}, {"alertmanager", notifytest.Webhook()},
			{"slack", notifytest.Slack()}, {"pagerduty", notifytest.PagerDuty()},
		}
		n := connect(t, Config{Ignore: Ignore{"0000000000000001.0000000a"}, PublicURL: public}, standIns...)
		n.Observe(atSite(overflow(1, 1, "shop"), "0000000a"))
		n.Observe(atSite(overflow(1, 1, "shop"), "0000000b"))
		require.NoError(t, n.Close(t.Context()))
		assert.Equal(t, []keyAndCount{{"shop/0000000000000001.0000000b", 1}}, decode[keyAndCount](t, standIns[0].Alerts()))
		assert.Contains(t, standIns[1].Alerts()[0], `"whyloop_site":"0000000b"`)
		for _, s := range standIns {
			assert.NoError(t, s.Breaches())
			assert.Contains(t, s.Alerts()[0], "https://bugs.example/whyloop/findings/0000000000000001.0000000b", s.kind)
		}
	})
}

func TestResolvingEndsTheIncidentBeforeARegressionOpensTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hook, manager, pagerDuty := notifytest.Webhook(), notifytest.Webhook(), notifytest.PagerDuty()
		n := connect(t, Config{}, standIn{"webhook", hook}, standIn{"alertmanager", manager}, standIn{"pagerduty", pagerDuty})
		n.Observe(overflow(1, 1))
		time.Sleep(10 * time.Second)
		resolved := time.Now()
		require.NoError(t, n.store.SetStatus(store.Scope{Fingerprint: "0000000000000001"}, store.Resolved))
		n.Observe(overflow(1, 2))
		time.Sleep(10 * time.Second)

		type event struct {
			Action string `json:"event_action"`
		}
		assert.Equal(t, []event{{"trigger"}, {"resolve"}, {"trigger"}}, decode[event](t, pagerDuty.Alerts()))
		assert.Equal(t, []struct{ Regression bool }{{false}, {true}}, decode[struct{ Regression bool }](t, hook.Alerts()))
		posts := decode[[]struct{ StartsAt, EndsAt time.Time }](t, manager.Alerts())
		require.Len(t, posts, 3)
		assert.WithinDuration(t, resolved, posts[1][0].EndsAt, time.Second)
		assert.WithinDuration(t, resolved.Add(DefaultQuiet), posts[2][0].EndsAt, 0)
	})
}

func deadReceiver() *notifytest.Receiver {
	return notifytest.Webhook(slices.Repeat([]int{notifytest.Hang}, 1000)...)
}

func TestADeadReceiverDelaysNeitherTheCallerNorAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		alive, start := notifytest.Webhook(), time.Now()
		n := connect(t, Config{Log: &log}, standIn{"webhook", deadReceiver()}, standIn{"webhook", alive})
		for number := range 100 {
			n.Observe(overflow(number, 1))
		}
		assert.Zero(t, time.Since(start))
		time.Sleep(5 * time.Second)
		assert.Len(t, alive.Alerts(), 100)

		assert.EqualError(t, n.Close(t.Context()), "webhook: 100 of 100 alerts not delivered")
		assert.Less(t, time.Since(start), 2*time.Minute, "one round of retries, not one for each alert")
		assert.Contains(t, log.String(), "no answer in time")
	})
}

func TestCloseGivesUpWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, start := connect(t, Config{}, standIn{"webhook", deadReceiver()}), time.Now()
		n.Observe(overflow(1, 1))
		ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
		defer cancel()
		assert.Error(t, n.Close(ctx))
		assert.Equal(t, 3*time.Second, time.Since(start))
	})
}

func TestAlertmanagerHearsOfABugUntilItStops(t *testing.T) {
	type posted []struct {
		Labels           map[string]string
		StartsAt, EndsAt time.Time
	}
	synctest.Test(t, func(t *testing.T) {
		manager, start := notifytest.Webhook(), time.Now()
		n := connect(t, Config{Quiet: 10 * time.Minute, Labels: Labels{"env": "prod"}}, standIn{"alertmanager", manager})
		runaway := overflow(1, 1, "shop")
		runaway.Kind = detect.Runaway
		n.Observe(runaway)
		time.Sleep(8 * time.Minute)
		n.Observe(overflow(1, 2, "shop"))
		time.Sleep(time.Hour)

		posts := decode[posted](t, manager.Alerts())
		require.Len(t, posts, 18, "at once, and then each minute until 10 minutes after the last occurrence")
		for _, post := range posts {
			assert.Equal(t, map[string]string{
				"alertname": "Whyloop", "service": "shop", "fingerprint": "0000000000000001", "severity": "error", "env": "prod",
			}, post[0].Labels)
			assert.WithinDuration(t, start, post[0].StartsAt, 0)
		}
		assert.WithinDuration(t, start.Add(18*time.Minute), posts[17][0].EndsAt, 0)
	})
}

func TestATestAlertSaysSoAndNamesTheTargetThatFailed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var progress bytes.Buffer
		channel := notifytest.Slack()
		n := connect(t, Config{}, standIn{"pagerduty", notifytest.PagerDuty(400)}, standIn{"slack", channel})
		assert.EqualError(t, n.Test(t.Context(), &progress), "pagerduty: refused with 400 Bad Request")
		assert.Equal(t, "slack: test alert delivered\n", progress.String())
		assert.Contains(t, channel.Alerts()[0], "[TEST] StackOverflowError")
	})
}

func TestWithoutTargetsNothingHappens(t *testing.T) {
	n := New(Config{}, nil)
	assert.NoError(t, n.Close(t.Context()))
	assert.Empty(t, n.Tallies())
}
