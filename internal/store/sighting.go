package store

import (
	"cmp"
	"slices"

	"github.com/whyloop/whyloop/detect"
)

// A sighting is a row of that table, with its bug's.
type sighting struct {
	sightingKey
	id, bug                   int64
	kind                      detect.Kind
	cause, summary, frame     string
	status                    Status
	regressed                 bool
	count, repeats            int
	first, last, starts, ends int64
	clock                     string

	names   names // set by withDiagnoses, as is the next
	finding []byte
}

// sightings returns the rows that meet a condition, those of one bug together.
func (t *tx) sightings(condition string, args ...any) []sighting {
	var rows []sighting
	var s sighting
	t.query(`SELECT fingerprint, site, service, s.id, bug, kind, cause, summary, frame, status, regressed, count, repeats, first, last, starts, ends, clock
		FROM bugs b JOIN sightings s ON bug = b.id WHERE `+condition+` ORDER BY bug, service`, args...).
		each(func() { rows = append(rows, s) }, &s.fingerprint, &s.site, &s.service, &s.id, &s.bug, &s.kind, &s.cause, &s.summary, &s.frame,
			&s.status, &s.regressed, &s.count, &s.repeats, &s.first, &s.last, &s.starts, &s.ends, &s.clock)
	return rows
}

func (t *tx) withDiagnoses(rows []sighting) []sighting {
	for i := range rows {
		s := &rows[i]
		if i == 0 || rows[i-1].bug != s.bug {
			t.query(`SELECT finding FROM diagnoses WHERE bug = ?`, s.bug).scan(&s.finding)
		}
		var sort, name string
		s.names = names{}
		t.query(`SELECT sort, name FROM names WHERE sighting = ? ORDER BY sort, name`, s.id).
			each(func() { s.names[sort] = append(s.names[sort], name) }, &sort, &name)
	}
	return rows
}

// byBug splits rows into those of each bug.
func byBug(rows []sighting) [][]sighting {
	var groups [][]sighting
	for len(rows) > 0 {
		end := slices.IndexFunc(rows, func(s sighting) bool { return s.bug != rows[0].bug })
		if end < 0 {
			end = len(rows)
		}
		groups, rows = append(groups, rows[:end]), rows[end:]
	}
	return groups
}

// findingOf adds up the sightings of one fingerprint.
func (c codec) findingOf(rows []sighting) (detect.Finding, error) {
	var parts []detect.Finding
	for _, group := range byBug(rows) {
		diagnosed, err := c.decodeFinding(group[0].finding)
		if err != nil {
			return diagnosed, err
		}
		diagnosed.Status = string(statusOf(group))
		for _, s := range group {
			parts = append(parts, s.counted(diagnosed))
		}
	}
	// A report drops unproven recursion once it has anything stronger. Here every count stays.
	strongest := slices.MaxFunc(parts, func(a, b detect.Finding) int { return cmp.Compare(detailOf(&a), detailOf(&b)) })
	for i := range parts {
		if parts[i].Kind == detect.Recursion {
			parts[i].Kind = strongest.Kind
		}
	}
	sum := detect.NewReport()
	sum.Merge(&detect.Report{Findings: parts})
	f := sum.Findings[0]
	f.Status = string(statusOf(rows))
	return f, nil
}

// counted returns the diagnosis of a bug with the totals of this sighting.
func (s *sighting) counted(f detect.Finding) detect.Finding {
	list := func(sort string) []string { return append([]string{}, s.names[sort]...) }
	f.Count = s.count
	f.Seen = detect.Seen{
		First: new(timeAt(s.first)), Last: new(timeAt(s.last)), Clock: s.clock, Repeats: s.repeats,
		Threads: list("thread"), Sources: list("source"), Inputs: list("input"), Services: []string{},
	}
	if s.service != "" {
		f.Seen.Services, f.Seen.ByService = []string{s.service}, []detect.ServiceCount{{Service: s.service, Count: s.count}}
	}
	if len(f.Sites) > 0 {
		f.Sites = []detect.Site{{ID: f.Sites[0].ID, Frame: f.Sites[0].Frame, Count: f.Count, Seen: f.Seen}}
	}
	return f
}

// statusOf returns the most pressing status.
func statusOf(rows []sighting) Status {
	pressing := func(a, b sighting) int {
		return cmp.Compare(slices.Index(Statuses, a.status), slices.Index(Statuses, b.status))
	}
	return slices.MinFunc(rows, pressing).status
}
