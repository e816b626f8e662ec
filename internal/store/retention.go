package store

import "time"

// What a store keeps. docs/server.md states these.
const (
	retention     = 90 * 24 * time.Hour // after a sighting was last received
	trendDays     = 30
	mostSightings = 25_000  // past it, those received longest ago go, so that a new bug always has room
	mostRequests  = 100_000 // and as many unfinished sources
	mostReceipts  = 1000
	mostRemarks   = 100
	mostNames     = 50 // of each sort, for one sighting

	pruneAfter = 500 // new rows
)

// prune does not shrink the file: SQLite uses the freed pages again.
func (t *tx) prune() {
	t.exec(`DELETE FROM sightings WHERE received < ?`, stamp(t.now.Add(-retention)))
	surplus := column[int](t.query(`DELETE FROM sightings
		WHERE id IN (SELECT id FROM sightings ORDER BY received DESC, id DESC LIMIT -1 OFFSET ?)
		AND id NOT IN (SELECT sighting FROM outbox) RETURNING count`, mostSightings))
	for _, count := range surplus {
		t.exec(`UPDATE totals SET ungrouped = ungrouped + ?`, count)
	}
	t.exec(`DELETE FROM bugs WHERE NOT EXISTS (SELECT 1 FROM sightings WHERE bug = bugs.id)`)
	t.exec(`DELETE FROM requests WHERE id <= (SELECT max(id) FROM requests) - ?`, mostRequests)
	t.exec(`DELETE FROM unfinished WHERE id <= (SELECT max(id) FROM unfinished) - ?`, mostRequests)
	t.exec(`DELETE FROM receipts WHERE service IN (SELECT service FROM receipts ORDER BY last DESC LIMIT -1 OFFSET ?)`, mostReceipts)
	if t.now.Sub(t.pruned) >= time.Hour {
		t.exec(`DELETE FROM hours WHERE hour < ?`, hourOf(t.now)-24*trendDays)
		t.pruned = t.now
	}
	t.added = 0
}
