package notify

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/whyloop/whyloop/detect"
)

const (
	maxSources    = 10  // pods or hosts named in an alert
	maxServiceKey = 200 // bytes of a service's name in a key; PagerDuty takes keys of 255
)

// A bug is one fingerprint in one service. Its key never changes; Notifier.mu guards the rest.
type bug struct {
	key, service string
	finding      *detect.Finding // replaced, never changed, so that alerts may share it
	count        int
	sources      []string
	first, last  time.Time // by the log's clock, where it has one
	starts, ends time.Time // of the present episode, by our clock
	sent         []sending // one for each route
}

// A sending is the state of one bug on one route.
type sending struct {
	at      time.Time // when the receiver last answered it; the quiet period runs from here
	waiting bool      // queued or on its way
	due     time.Time
}

func newBug(f *detect.Finding, service string, routes int) *bug {
	return &bug{
		key:     dedupKey(service, f.Fingerprint),
		service: service,
		finding: withoutLogText(f),
		sources: []string{},
		sent:    make([]sending, routes),
	}
}

// dedupKey identifies a bug to us and to receivers.
func dedupKey(service, fingerprint string) string {
	switch {
	case service == "":
		return fingerprint
	case len(service) > maxServiceKey:
		return fmt.Sprintf("%x/%s", sha256.Sum256([]byte(service)), fingerprint)
	}
	return service + "/" + fingerprint
}

// withoutLogText copies a finding for alerts. Messages may hold personal data, and so may the names
// of threads, which some servers make from the request.
func withoutLogText(f *detect.Finding) *detect.Finding {
	clean := f.Clone()
	clean.Example.Message, clean.Example.Thread, clean.Seen.Threads = "", "", []string{}
	clean.Proof = nil // it quotes the program's values
	return &clean
}

// recur counts further occurrences, and extends the episode by firingTime.
func (b *bug) recur(f *detect.Finding, occurrences int, now time.Time, firingTime time.Duration) {
	if f.Kind == detect.Overflow && b.finding.Kind != detect.Overflow {
		b.finding = withoutLogText(f)
	}
	b.count += occurrences
	for _, source := range f.Seen.Sources {
		if len(b.sources) < maxSources && !slices.Contains(b.sources, source) {
			b.sources = append(b.sources, source)
		}
	}
	if first := dated(f.Seen.First, now); b.first.IsZero() || first.Before(b.first) {
		b.first = first
	}
	if last := dated(f.Seen.Last, now); last.After(b.last) {
		b.last = last
	}
	if now.After(b.ends) {
		b.starts = now
	}
	b.ends = now.Add(firingTime)
}

// dated returns the time from the log, or now where the log has none or has no years.
func dated(logged *time.Time, now time.Time) time.Time {
	if logged == nil || logged.Year() == 0 {
		return now.UTC()
	}
	return logged.UTC()
}

// alert takes a snapshot that stays valid without the lock.
func (b *bug) alert(labels Labels) *alert {
	first, last := b.first, b.last
	a := &alert{Finding: *b.finding, key: b.key, service: b.service, labels: labels, starts: b.starts, ends: b.ends}
	a.Count = b.count
	a.Seen.First, a.Seen.Last, a.Seen.Repeats = &first, &last, 0
	a.Seen.Sources = slices.Clone(b.sources)
	slices.Sort(a.Seen.Sources)
	if b.service != "" {
		a.Seen.Services = []string{b.service}
	}
	return a
}
