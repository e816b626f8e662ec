package store

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/whyloop/whyloop/detect"
)

// Orders has the ways to sort, by name. The one without a name is a report's.
var Orders = map[string]string{
	"":       `min(instr('overflow runaway recursion deadlock agent-threads', kind)), sum(count) DESC, fingerprint`,
	"newest": `max(last) DESC, max(b.id) DESC`,
	"first":  `min(first) DESC, max(b.id) DESC`,
	"count":  `sum(count) DESC, max(b.id) DESC`,
}

// A Query picks sightings, and a page of what they add up to. Its zero parts pick all.
type Query struct {
	Scope
	Status        Status
	Since         time.Time // last seen then or later
	Search        string    // words that must all be in its cause, frames, service or fingerprint
	Order         string    // a key of Orders
	Limit, Offset int
}

// condition has only a few forms, as each is kept as a prepared statement.
func (q Query) condition() (string, []any) {
	condition, args := "TRUE", []any{}
	and := func(applies bool, test string, arg any) {
		if applies {
			condition, args = condition+" AND "+test, append(args, arg)
		}
	}
	terms := strings.Fields(strings.ToLower(q.Search))
	and(q.Fingerprint != "", `fingerprint = ?`, q.Fingerprint)
	and(q.Site != nil, `site = ?`, q.Site)
	and(q.Service != nil, `service = ?`, q.Service)
	and(q.Status != "", `status = ?`, string(q.Status))
	and(!q.Since.IsZero(), `last >= ?`, stamp(q.Since))
	and(len(terms) > 0, `NOT EXISTS (SELECT 1 FROM json_each(?) WHERE instr(words, value) + instr(lower(service), value) = 0)`, jsonOf(terms))
	return condition, args
}

// jsonOf passes a list to json_each.
func jsonOf[T string | int64](values []T) string {
	encoded, _ := json.Marshal(values) // strings and numbers cannot fail
	return string(encoded)
}

// A page is a part of the groups that a query finds.
type page[T string | int64] struct {
	keys           []T
	rows           []sighting
	groups, traces int // on all pages
}

// pageOf groups by a column of the bugs.
func pageOf[T string | int64](t *tx, q Query, groupBy string) page[T] {
	condition, args := q.condition()
	from := ` FROM bugs b JOIN sightings s ON bug = b.id WHERE ` + condition
	var p page[T]
	t.query(`SELECT count(DISTINCT `+groupBy+`), coalesce(sum(count), 0)`+from, args...).scan(&p.groups, &p.traces)
	p.keys = column[T](t.query(`SELECT `+groupBy+from+` GROUP BY 1 ORDER BY `+Orders[q.Order]+` LIMIT ? OFFSET ?`, append(args, q.Limit, q.Offset)...))
	p.rows = t.sightings(condition+` AND `+groupBy+` IN (SELECT value FROM json_each(?))`, append(args, jsonOf(p.keys))...)
	return p
}

func (t *tx) warnings() []detect.Warning {
	warnings := []detect.Warning{}
	var w detect.Warning
	t.query(`SELECT input, message FROM remarks WHERE input != '' ORDER BY id`).each(func() { warnings = append(warnings, w) }, &w.Input, &w.Message)
	return warnings
}

// Sample returns a trace of the most frequent bug in a scope, or "" where none shows it alone, as for a deadlock.
func (s *Store) Sample(scope Scope) (string, error) {
	var compressed []byte
	condition, args := Query{Scope: scope}.condition()
	err := s.view(func(t *tx) {
		t.query(`SELECT sample FROM bugs b JOIN sightings s ON s.bug = b.id JOIN diagnoses d ON d.bug = b.id
			WHERE `+condition+` AND sample IS NOT NULL ORDER BY count DESC LIMIT 1`, args...).scan(&compressed)
	})
	if err != nil {
		return "", err
	}
	sample, err := s.decompress(compressed)
	return string(sample), s.explain(err)
}

// A Tally counts the findings of one kind and cause.
type Tally struct {
	Kind, Cause      string
	Findings, Traces int
}

// Tallies also returns how many traces were read, healthy ones too.
func (s *Store) Tallies() (tallies []Tally, traces int, err error) {
	err = s.view(func(t *tx) {
		var row Tally
		t.query(`SELECT kind, cause, count(DISTINCT fingerprint), sum(count) FROM bugs b JOIN sightings ON bug = b.id GROUP BY 1, 2`).
			each(func() { tallies = append(tallies, row) }, &row.Kind, &row.Cause, &row.Findings, &row.Traces)
		t.query(`SELECT traces FROM totals`).scan(&traces)
	})
	return tallies, traces, err
}
