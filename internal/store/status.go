package store

import "errors"

// A Status says what is to happen when a bug occurs again.
type Status string

// The statuses.
const (
	StatusOpen Status = "open"     // it alerts, once in each quiet period
	Muted      Status = "muted"    // it is only counted
	Resolved   Status = "resolved" // it is a regression: it opens, and alerts at once
)

// Statuses lists them, the most pressing first.
var Statuses = []Status{StatusOpen, Muted, Resolved}

// ErrUnknownBug says that no bug is in a Scope.
var ErrUnknownBug = errors.New("no such bug")

// A Scope picks the sightings of a fingerprint. A nil part means all, and "" those that have none.
type Scope struct {
	Fingerprint   string
	Site, Service *string
}

// SetStatus changes the status of all in a scope. Resolving also queues the resolution of their alerts.
func (s *Store) SetStatus(scope Scope, status Status) error {
	var ids []int64
	err := s.update(func(t *tx) {
		ids = column[int64](t.query(`UPDATE sightings SET status = ?4, regressed = 0
			WHERE bug IN (SELECT id FROM bugs WHERE fingerprint = ?1 AND site = coalesce(?2, site)) AND service = coalesce(?3, service)
			RETURNING id`, scope.Fingerprint, scope.Site, scope.Service, string(status)))
		if len(ids) == 0 {
			return
		}
		t.exec(`DELETE FROM decisions WHERE fingerprint = ?1 AND (?2 IS NULL OR site = ?2) AND (?3 IS NULL OR service = ?3)`,
			scope.Fingerprint, scope.Site, scope.Service)
		t.exec(`INSERT INTO decisions (fingerprint, site, service, status) VALUES (?, ?, ?, ?)`,
			scope.Fingerprint, scope.Site, scope.Service, string(status))
		for _, id := range ids {
			if status != StatusOpen {
				t.exec(`DELETE FROM outbox WHERE sighting = ? AND NOT resolve`, id)
			}
			if status == Resolved {
				t.resolve(id)
			}
		}
	})
	if err == nil && len(ids) == 0 {
		return ErrUnknownBug
	}
	return err
}

// resolve covers the traces that are still open too, so that their ending is no regression.
func (t *tx) resolve(sighting int64) {
	t.exec(`UPDATE sightings SET handled = count, ends = min(ends, ?) WHERE id = ?`, stamp(t.now), sighting)
	t.exec(`INSERT INTO outbox (sighting, target, resolve, due) SELECT sighting, target, 1, ? FROM alerted WHERE sighting = ?`, stamp(t.now), sighting)
	t.exec(`DELETE FROM alerted WHERE sighting = ?`, sighting)
	t.alerts = true
}
