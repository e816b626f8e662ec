package store

import (
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/stream"
)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(Options{Path: path, Alerts: Policy{Targets: []string{"pagerduty"}, Quiet: time.Hour, Firing: time.Hour}})
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// read queues the findings of a log, as the command does.
func read(t *testing.T, s *Store, log string) {
	t.Helper()
	detector, err := detect.New()
	require.NoError(t, err)
	feed := s.NewFeed()
	input := stream.New(detector, stream.Config{Counted: func(o detect.Occurrence, _ []detect.Finding) { feed.Trace(o, "") }})
	_, err = input.Write([]byte(log))
	require.NoError(t, err)
	require.NoError(t, input.Close())
	feed.Finish(input.Report())
}

func overflow(class string) string {
	return "java.lang.StackOverflowError\n" + strings.Repeat(fmt.Sprintf("\tat com.shop.%[1]s.total(%[1]s.java:12)\n", class), 30)
}

func record(service string, at time.Time, trace string) string {
	encoded, _ := json.Marshal(map[string]any{"service": service, "time": at, "message": "failed", "stack_trace": trace})
	return string(encoded) + "\n"
}

func list(t *testing.T, s *Store) []Bug {
	t.Helper()
	require.NoError(t, s.Flush())
	found, err := s.List(Query{Order: "count", Limit: 100})
	require.NoError(t, err)
	return found.Bugs
}

func run(t *testing.T, path, statements string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(statements)
	require.NoError(t, err)
}

func TestOneLogIsCountedByServiceAndByHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, now := open(t, ""), time.Now().UTC()
		read(t, s, record("shop", now.Add(-3*time.Hour), overflow("Cart"))+record("shop", now, overflow("Cart"))+record("billing", now, overflow("Cart")))
		bug := list(t, s)[0]
		assert.Equal(t, []int{1, 0, 0, 2}, bug.Hourly[20:])
		assert.Equal(t, []Service{
			{"shop", Totals{StatusOpen, false, 2, now.Add(-3 * time.Hour), now, "utc"}},
			{"billing", Totals{StatusOpen, false, 1, now, now, "utc"}},
		}, bug.Services)
		sample, err := s.Sample(Scope{Fingerprint: bug.Fingerprint})
		require.NoError(t, err)
		assert.Equal(t, overflow("Cart"), sample)
	})
}

func TestAFileThatIsNotOursIsNamedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	text, other, newer := filepath.Join(dir, "app.log"), filepath.Join(dir, "other.db"), filepath.Join(dir, "newer.db")
	require.NoError(t, os.WriteFile(text, []byte(overflow("Cart")), 0o600))
	run(t, other, "CREATE TABLE bugs (id)")
	require.NoError(t, open(t, newer).Close())
	run(t, newer, "PRAGMA user_version = 99")

	for path, want := range map[string]string{text: "is not a whyloop store", other: "is not a whyloop store", newer: "written by a newer whyloop"} {
		before, err := os.ReadFile(path)
		require.NoError(t, err)
		_, err = Open(Options{Path: path})
		assert.ErrorContains(t, err, path)
		assert.ErrorContains(t, err, want)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, before, after, path)
	}
}

func TestAnyNameIsAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a b#c%20&mode=memory.db")
	first := open(t, path)
	read(t, first, overflow("Cart"))
	require.NoError(t, first.Close())
	assert.Len(t, list(t, open(t, path)), 1)
}

func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "whyloop.db"))
	require.NoError(t, s.script("PRAGMA max_page_count = 1")) // SQLite then fails as it does on a full disk
	for i := range 20 {
		read(t, s, overflow(fmt.Sprintf("Cart%c", 'A'+i)))
	}
	assert.ErrorContains(t, s.Flush(), "its disk is full")
	assert.Error(t, s.Failure())

	require.NoError(t, s.script("PRAGMA max_page_count = 100000"))
	assert.Len(t, list(t, s), 20)
	assert.NoError(t, s.Failure())
}

func TestABugIsForgottenAfterItsRetentionButStaysMuted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, "")
		read(t, s, overflow("Cart"))
		require.NoError(t, s.SetStatus(Scope{Fingerprint: list(t, s)[0].Fingerprint}, Muted))
		time.Sleep(retention + time.Minute)
		read(t, s, overflow("Till"))
		require.Len(t, list(t, s), 1)
		read(t, s, overflow("Cart")+overflow("Cart"))
		assert.Equal(t, Muted, list(t, s)[0].Status)
	})
}

func TestTheOldestSightingsMakeRoomAndStayCounted(t *testing.T) {
	s := open(t, "")
	read(t, s, overflow("Cart"))
	require.NoError(t, s.Flush())
	require.NoError(t, s.update(func(t *tx) {
		t.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
			INSERT INTO sightings (bug, service, status, count, first, last, clock, received) SELECT 1, i, 'open', 2, 0, 0, '', ?2 - i FROM n`,
			mostSightings+2, stamp(t.now.Add(-time.Hour)))
		t.prune()
	}))
	found, err := s.Findings(Query{Scope: Scope{Service: new("")}, Limit: 1})
	require.NoError(t, err)
	assert.Len(t, found.Findings, 1)
	assert.Equal(t, 6, found.Ungrouped)
}

func TestValuesOfALiveJVMStayOut(t *testing.T) {
	detector, err := detect.New()
	require.NoError(t, err)
	report, err := detector.Analyze(strings.NewReader(overflow("Cart")))
	require.NoError(t, err)
	f := &report.Findings[0]
	f.Proof = &detect.Proof{Text: "owner is hunter2"}
	f.AddFacts(detect.Fact{Kind: "seen", Basis: detect.FromValues, Text: "hunter2 repeats"})

	s := open(t, "")
	s.NewFeed().Finish(report)
	require.NoError(t, s.Flush())
	found, err := s.Findings(Query{Limit: 1})
	require.NoError(t, err)
	stored, err := json.Marshal(found.Findings[0])
	require.NoError(t, err)
	assert.NotContains(t, string(stored), "hunter2")
}

var writeFixture = flag.String("write-fixture", "", "write a store of the present version to this `FILE` under testdata, to be kept for ever")

// fillFixture leaves a bug of each status, two sites, a delivered alert and one that is due.
func fillFixture(t *testing.T, s *Store) {
	at := time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC)
	regex := func(class string) string {
		return "java.lang.StackOverflowError\n" + strings.Repeat("\tat java.util.regex.Pattern$Loop.match(Pattern.java:4898)\n", 30) +
			fmt.Sprintf("\tat com.shop.%[1]s.ok(%[1]s.java:36)\n\tat java.lang.Thread.run(Thread.java:840)\n", class)
	}
	read(t, s, strings.Repeat(record("shop", at, overflow("Cart")), 3)+record("billing", at.Add(time.Hour), overflow("Cart"))+
		strings.Repeat(record("shop", at, regex("Login")), 2)+record("shop", at, regex("Review")))
	s.Received("shop", 6)
	bugs := list(t, s)
	for range 4 {
		alert, _, err := s.NextAlert("pagerduty", time.Minute)
		require.NoError(t, err)
		s.Answered(alert)
	}
	require.NoError(t, s.Flush())
	require.NoError(t, s.SetStatus(Scope{Fingerprint: bugs[1].Fingerprint, Site: &bugs[1].Site}, Muted))
	require.NoError(t, s.SetStatus(Scope{Fingerprint: bugs[2].Fingerprint, Site: &bugs[2].Site}, Resolved))
}

// The fixtures were written at synctest's start of time, so that no retention ever runs out on them.
func TestTheStoreOfEveryReleaseOpensWhole(t *testing.T) {
	if *writeFixture != "" {
		synctest.Test(t, func(t *testing.T) { fillFixture(t, open(t, filepath.Join("testdata", *writeFixture))) })
	}
	fixtures, err := filepath.Glob("testdata/*.db")
	require.NoError(t, err)
	require.NotEmpty(t, fixtures)
	for _, fixture := range fixtures {
		synctest.Test(t, func(t *testing.T) {
			stored, err := os.ReadFile(fixture)
			require.NoError(t, err)
			path := filepath.Join(t.TempDir(), "copy.db")
			require.NoError(t, os.WriteFile(path, stored, 0o600))
			checkFixture(t, open(t, path))
		})
	}
}

func checkFixture(t *testing.T, s *Store) {
	read(t, s, record("shop", time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC), overflow("Cart")))
	var rows []string
	for _, bug := range list(t, s) {
		found, err := s.Findings(Query{Scope: Scope{Fingerprint: bug.Fingerprint, Site: &bug.Site}, Limit: 1})
		require.NoError(t, err)
		sample, err := s.Sample(Scope{Fingerprint: bug.Fingerprint, Site: &bug.Site})
		require.NoError(t, err)
		assert.Contains(t, sample, bug.Frame)
		f := found.Findings[0]
		rows = append(rows, fmt.Sprint(bug.Frame, " ", f.Status, " ", f.Seen.ByService, " ", f.Seen.First.Format(time.DateTime), " ", f.Loop.Members))
	}
	assert.Equal(t, []string{
		"com.shop.Cart.total(Cart.java:12) open [{billing 1} {shop 4}] 2026-03-01 09:30:00 [com.shop.Cart.total]",
		"com.shop.Login.ok(Login.java:36) muted [{shop 2}] 2026-03-01 09:30:00 [java.util.regex.Pattern$Loop.match]",
		"com.shop.Review.ok(Review.java:36) resolved [{shop 1}] 2026-03-01 09:30:00 [java.util.regex.Pattern$Loop.match]",
	}, rows)
	due, err := s.Due("pagerduty")
	require.NoError(t, err)
	assert.Equal(t, 1, due, "the resolution is due, and the bug that recurred is in its quiet period")
}
