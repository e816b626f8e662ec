package store

import (
	"cmp"
	"slices"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

const mostServices = 100 // listed for one bug

// A List is a page of bugs, without their diagnoses, and the state of the store.
type List struct {
	Bugs     []Bug            `json:"bugs"`
	Total    int              `json:"total"`   // on all pages
	Durable  bool             `json:"durable"` // the store is a file
	Failure  string           `json:"failure"` // why it cannot be written to
	Traces   int              `json:"traces"`  // read, healthy ones too
	Received []Receipt        `json:"received"`
	Services []string         `json:"services"` // that have bugs
	Warnings []detect.Warning `json:"warnings"`
	Now      time.Time        `json:"now"`
}

// A Bug is a row of a List.
type Bug struct {
	ID          string      `json:"id"` // as --ignore takes it
	Fingerprint string      `json:"fingerprint"`
	Site        string      `json:"site"`
	Kind        detect.Kind `json:"kind"`
	Cause       string      `json:"cause"`
	Summary     string      `json:"summary"`
	Frame       string      `json:"frame"`
	Ignored     bool        `json:"ignored"` // by --ignore
	Totals
	Services []Service `json:"services"` // the most frequent first
	Hourly   []int     `json:"hourly"`   // the last 24 hours, the present one last
	Daily    []int     `json:"daily"`    // the last 30 days of UTC
}

// A Service is a bug's part in one service.
type Service struct {
	Name string `json:"name"`
	Totals
}

// Totals say how often a bug was seen, and what is to become of it.
type Totals struct {
	Status    Status    `json:"status"`
	Regressed bool      `json:"regressed"`
	Count     int       `json:"count"`
	First     time.Time `json:"first"`
	Last      time.Time `json:"last"`
	Clock     string    `json:"clock"` // of Last
}

// A Receipt says what has come from one service, whether it held a bug or not.
type Receipt struct {
	Service string    `json:"service"`
	Records int       `json:"records"`
	Last    time.Time `json:"last"`
}

// List returns a Bug for each fingerprint and site.
func (s *Store) List(q Query) (*List, error) {
	list := &List{Bugs: []Bug{}, Durable: s.Durable(), Received: []Receipt{}}
	err := s.view(func(t *tx) {
		found := pageOf[int64](t, q, "b.id")
		groups := byBug(found.rows)
		slices.SortFunc(groups, func(a, b []sighting) int {
			return slices.Index(found.keys, a[0].bug) - slices.Index(found.keys, b[0].bug)
		})
		for _, rows := range groups {
			list.Bugs = append(list.Bugs, t.bugOf(rows))
		}
		var receipt Receipt
		var last int64
		t.query(`SELECT service, records, last FROM receipts ORDER BY service LIMIT ?`, mostReceipts).each(func() {
			receipt.Last = timeAt(last)
			list.Received = append(list.Received, receipt)
		}, &receipt.Service, &receipt.Records, &last)
		list.Services = column[string](t.query(`SELECT DISTINCT service FROM sightings WHERE service != '' ORDER BY 1 LIMIT ?`, mostReceipts))
		t.query(`SELECT traces FROM totals`).scan(&list.Traces)
		list.Total, list.Warnings, list.Now = found.groups, t.warnings(), t.now.UTC()
		if s.failure != nil {
			list.Failure = s.failure.Error()
		}
	})
	return list, err
}

func (t *tx) bugOf(rows []sighting) Bug {
	s := rows[0]
	bug := Bug{
		ID: words.BugID(s.fingerprint, s.site), Fingerprint: s.fingerprint, Site: s.site,
		Kind: s.kind, Cause: s.cause, Summary: words.Clean(s.summary), Frame: words.Clean(s.frame),
		Ignored: t.options.Alerts.ignores(s.bugKey, s.kind, s.cause), Totals: totalsOf(rows),
		Hourly: make([]int, 24), Daily: make([]int, trendDays),
	}
	var ids []int64
	for i, row := range rows {
		bug.Services, ids = append(bug.Services, Service{row.service, totalsOf(rows[i : i+1])}), append(ids, row.id)
	}
	slices.SortStableFunc(bug.Services, func(a, b Service) int { return cmp.Compare(b.Count, a.Count) })
	bug.Services = bug.Services[:min(len(bug.Services), mostServices)]

	var hour int64
	var count int
	now := hourOf(t.now)
	add := func(buckets []int, age int64) {
		if age < int64(len(buckets)) {
			buckets[len(buckets)-1-int(max(age, 0))] += count // a log's clock may be ahead of ours
		}
	}
	t.query(`SELECT hour, sum(count) FROM hours WHERE sighting IN (SELECT value FROM json_each(?)) GROUP BY hour`, jsonOf(ids)).each(func() {
		add(bug.Hourly, now-hour)
		add(bug.Daily, now/24-hour/24)
	}, &hour, &count)
	return bug
}

func totalsOf(rows []sighting) Totals {
	first := slices.MinFunc(rows, func(a, b sighting) int { return cmp.Compare(a.first, b.first) })
	last := slices.MaxFunc(rows, func(a, b sighting) int { return cmp.Compare(a.last, b.last) })
	totals := Totals{Status: statusOf(rows), First: timeAt(first.first), Last: timeAt(last.last), Clock: last.clock}
	for _, row := range rows {
		totals.Count += row.count
		totals.Regressed = totals.Regressed || row.regressed
	}
	return totals
}
