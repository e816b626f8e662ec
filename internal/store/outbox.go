package store

import (
	"cmp"
	"time"

	"github.com/whyloop/whyloop/detect"
)

const (
	gatherTime = time.Second     // before an alert leaves, so that it counts the burst that it is part of
	claimTime  = 5 * time.Minute // for which no other process sends an alert that one has taken
)

// A Policy says which traces put an alert in the outbox.
type Policy struct {
	Targets []string      // each gets its own copy
	Quiet   time.Duration // after an alert, in which the sighting causes no other
	Firing  time.Duration // after its last trace, in which a sighting counts as still happening
	// Ignored mutes bugs beside their status. The topic is the cause, or else the kind. It may be nil.
	Ignored func(fingerprint, site, topic string) bool
}

func (p Policy) ignores(key bugKey, kind detect.Kind, cause string) bool {
	return p.Ignored != nil && p.Ignored(key.fingerprint, key.site, cmp.Or(cause, string(kind)))
}

// recur acts on the settled traces of a sighting that have had no effect yet.
func (t *tx) recur(sighting int64) {
	var key bugKey
	var kind detect.Kind
	var cause string
	var status Status
	t.query(`SELECT fingerprint, site, kind, cause, status FROM sightings s JOIN bugs b ON b.id = bug WHERE s.id = ?`, sighting).
		scan(&key.fingerprint, &key.site, &kind, &cause, &status)
	policy, due := t.options.Alerts, t.now.Add(gatherTime)
	if status == Resolved {
		t.exec(`UPDATE sightings SET status = 'open', regressed = 1 WHERE id = ?`, sighting)
		due = t.now
	}
	if status == Muted || policy.ignores(key, kind, cause) {
		t.exec(`UPDATE sightings SET handled = count - unsettled WHERE id = ?`, sighting)
		return
	}
	t.exec(`UPDATE sightings SET handled = count - unsettled, starts = iif(ends <= ?1, ?1, starts), ends = ?2 WHERE id = ?3`,
		stamp(t.now), stamp(t.now.Add(policy.Firing)), sighting)
	for _, target := range policy.Targets {
		var answered int64
		if !t.query(`SELECT answered FROM alerted WHERE sighting = ? AND target = ?`, sighting, target).scan(&answered) {
			t.exec(`INSERT INTO alerted (sighting, target) VALUES (?, ?)`, sighting, target)
		}
		if answered == 0 || t.now.Sub(timeAt(answered)) >= policy.Quiet {
			t.post(sighting, target, due)
		}
	}
}

// post puts an alert in the outbox, unless it is there already.
func (t *tx) post(sighting int64, target string, due time.Time) {
	posted := t.exec(`INSERT INTO outbox (sighting, target, resolve, due) SELECT ?1, ?2, 0, ?3
		WHERE NOT EXISTS (SELECT 1 FROM outbox WHERE sighting = ?1 AND target = ?2 AND NOT resolve)`, sighting, target, stamp(due))
	t.alerts = t.alerts || posted > 0
}

// resumeAlerts takes over from a process that was killed: its open traces have ended, and its claims lapse.
// A process that alerts nobody leaves that to the next one that does.
func (t *tx) resumeAlerts() {
	if len(t.options.Alerts.Targets) == 0 {
		return
	}
	t.exec(`UPDATE sightings SET unsettled = 0 WHERE unsettled > 0`)
	for _, sighting := range column[int64](t.query(`SELECT id FROM sightings WHERE count > handled`)) {
		t.recur(sighting)
	}
	for _, target := range t.options.Alerts.Targets {
		t.exec(`UPDATE outbox SET due = min(due, ?) WHERE target = ?`, stamp(t.now), target)
	}
}

func (s *Store) wakeTargets() {
	for _, wake := range s.wake {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

// Posted receives a value after an alert has been put in the outbox.
func (s *Store) Posted(target string) <-chan struct{} { return s.wake[target] }

// An Alert is a row of the outbox, with the sighting as it is now.
type Alert struct {
	Finding      detect.Finding // of one bug, with the totals of one service
	Service      string
	Resolve      bool // it ends the earlier alerts
	Regression   bool
	Starts, Ends time.Time // of the present episode

	id, sighting int64
	target       string
}

// NextAlert claims a target's next alert if it is due within a time from now. If none is, it returns
// when one will be, or zero. The alerts of one sighting keep their order.
func (s *Store) NextAlert(target string, within time.Duration) (alert *Alert, next time.Time, err error) {
	var rows []sighting
	err = s.update(func(t *tx) {
		a := &Alert{target: target}
		var due int64
		found := t.query(`SELECT id, sighting, resolve, due FROM outbox o WHERE target = ?1
			AND NOT EXISTS (SELECT 1 FROM outbox WHERE sighting = o.sighting AND target = ?1 AND id < o.id)
			ORDER BY due, id LIMIT 1`, target).scan(&a.id, &a.sighting, &a.Resolve, &due)
		switch {
		case !found:
		case timeAt(due).After(t.now.Add(within)):
			next = timeAt(due)
		default:
			t.exec(`UPDATE outbox SET due = ? WHERE id = ?`, stamp(t.now.Add(claimTime)), a.id)
			if !a.Resolve { // one that has waited out an outage must not arrive as an episode that is over
				t.exec(`UPDATE sightings SET ends = ?1 WHERE id = ?2 AND ends < ?3
					AND EXISTS (SELECT 1 FROM alerted WHERE sighting = ?2 AND target = ?4 AND answered < starts)`,
					stamp(t.now.Add(t.options.Alerts.Firing)), a.sighting, stamp(t.now.Add(claimTime/2)), target)
			}
			alert, rows = a, t.withDiagnoses(t.sightings(`s.id = ?`, a.sighting))
		}
	})
	if err != nil || len(rows) == 0 {
		return nil, next, err
	}
	row := rows[0]
	alert.Service, alert.Regression, alert.Starts, alert.Ends = row.service, row.regressed, timeAt(row.starts), timeAt(row.ends)
	if alert.Finding, err = s.findingOf(rows); err != nil {
		return nil, next, s.explain(err)
	}
	return alert, next, nil
}

// Answered takes an alert out of the outbox, and starts the quiet period. Flush commits that.
func (s *Store) Answered(a *Alert) {
	s.enqueue(func(t *tx) {
		if t.exec(`DELETE FROM outbox WHERE id = ?`, a.id) > 0 && !a.Resolve {
			t.exec(`UPDATE alerted SET answered = ? WHERE sighting = ? AND target = ?`, stamp(t.now), a.sighting, a.target)
		}
	})
}

// Postpone leaves an alert in the outbox, for a later try. Flush commits that.
func (s *Store) Postpone(a *Alert, until time.Time) {
	s.enqueue(func(t *tx) { t.exec(`UPDATE outbox SET due = ? WHERE id = ?`, stamp(until), a.id) })
}

// Repeat posts the open sightings that still happen again, for a target that would otherwise resolve them.
func (s *Store) Repeat(target string) error {
	return s.update(func(t *tx) {
		firing := t.query(`SELECT id FROM sightings JOIN alerted ON sighting = id WHERE target = ? AND status = 'open' AND ends > ?`, target, stamp(t.now))
		for _, sighting := range column[int64](firing) {
			t.post(sighting, target, t.now)
		}
	})
}

// Due counts the alerts in a target's outbox.
func (s *Store) Due(target string) (due int, err error) {
	err = s.view(func(t *tx) { t.query(`SELECT count(*) FROM outbox WHERE target = ?`, target).scan(&due) })
	return due, err
}
