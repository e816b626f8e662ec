package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

// A change adds traces to a sighting, settles them, or takes back an open one that turned out to be another bug.
type change struct {
	sightingKey
	diagnosis           *diagnosis
	improved            bool // the diagnosis is new to its feed
	count, repeats      int
	unsettled, unproven int    // changes of these parts of the count
	ticks               []tick // of the traces added
	hour                int64  // of those taken back
	names               names
}

func (c change) apply(t *tx) {
	bug := t.diagnose(c.bugKey, c.diagnosis, c.improved)
	var id int64
	known := t.query(`SELECT id FROM sightings WHERE bug = ? AND service = ?`, bug, c.service).scan(&id)
	for _, tick := range c.ticks {
		if tick.request != "" && !t.firstOfRequest(c.sightingKey, tick.request) {
			c.count, c.repeats = c.count-tick.count, max(0, c.repeats-tick.count)
			continue
		}
		if !known {
			id, known = t.addSighting(bug, c.sightingKey, tick), true
		}
		t.exec(`UPDATE sightings SET first = min(first, ?1), last = max(last, ?2), clock = iif(?2 >= last, ?3, clock), received = ?4 WHERE id = ?5`,
			stamp(tick.first), stamp(tick.last), tick.clock, stamp(t.now), id)
		t.exec(`INSERT INTO hours VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET count = count + ?3`, id, hourOf(tick.last), tick.count)
	}
	if c.count < 0 {
		t.exec(`UPDATE hours SET count = max(0, count + ?) WHERE sighting = ? AND hour = ?`, c.count, id, c.hour)
	}
	var count, unhandled int
	t.query(`UPDATE sightings SET count = count + ?1, unsettled = max(0, unsettled + ?2), repeats = max(0, min(repeats + ?3, count + ?1 - 1)),
		handled = max(0, min(handled + ?5, count + ?1)) WHERE id = ?4 RETURNING count, count - unsettled - handled`,
		c.count, c.unsettled, c.repeats, id, c.unproven).scan(&count, &unhandled)
	if count <= 0 {
		t.exec(`DELETE FROM sightings WHERE id = ?`, id)
		t.exec(`DELETE FROM bugs WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM sightings WHERE bug = ?1)`, bug)
		return
	}
	t.addNames(id, c.names)
	if unhandled > 0 {
		t.recur(id)
	}
}

func (t *tx) firstOfRequest(key sightingKey, request string) bool {
	t.added++
	return t.exec(`INSERT OR IGNORE INTO requests (hash) VALUES (?)`, hashOf(key.fingerprint, key.site, key.service, request)) > 0
}

func hashOf(parts ...string) int64 {
	hash := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return int64(binary.BigEndian.Uint64(hash[:]))
}

// addSighting starts open, unless the last decision that covers it was to mute.
func (t *tx) addSighting(bug int64, key sightingKey, first tick) (id int64) {
	var decided Status
	t.query(`SELECT status FROM decisions WHERE fingerprint = ?1 AND coalesce(site, ?2) = ?2 AND coalesce(service, ?3) = ?3
		ORDER BY id DESC LIMIT 1`, key.fingerprint, key.site, key.service).scan(&decided)
	if decided != Muted {
		decided = StatusOpen
	}
	t.query(`INSERT INTO sightings (bug, service, status, first, last, clock, received) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		bug, key.service, string(decided), stamp(first.first), stamp(first.last), first.clock, stamp(t.now)).scan(&id)
	t.added++
	return id
}

// addNames keeps the first in sorted order, as a report does.
func (t *tx) addNames(sighting int64, added names) {
	for sort, list := range added {
		var inserted int64
		for _, name := range list {
			inserted += t.exec(`INSERT OR IGNORE INTO names VALUES (?, ?, ?)`, sighting, sort, name)
		}
		if inserted > 0 {
			t.exec(`DELETE FROM names WHERE sighting = ?1 AND sort = ?2
				AND name >= (SELECT name FROM names WHERE sighting = ?1 AND sort = ?2 ORDER BY name LIMIT 1 OFFSET ?3)`, sighting, sort, mostNames)
		}
	}
}

// Received queues the news that records of a service have come, whatever they hold.
func (s *Store) Received(service string, records int) {
	s.enqueue(func(t *tx) {
		var total int
		t.query(`INSERT INTO receipts VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET records = records + ?2, last = ?3 RETURNING records`,
			cmp.Or(service, s.options.Service), records, stamp(t.now)).scan(&total)
		if total == records {
			t.added++
		}
	})
}

// Warn queues a warning about an input, or without one a hint. The last few are kept, each once.
func (s *Store) Warn(input, message string) {
	s.enqueue(func(t *tx) {
		t.exec(`INSERT OR REPLACE INTO remarks (input, message) VALUES (?, ?)`, input, message)
		t.exec(`DELETE FROM remarks WHERE id IN (SELECT id FROM remarks ORDER BY id DESC LIMIT -1 OFFSET ?)`, mostRemarks)
	})
}
