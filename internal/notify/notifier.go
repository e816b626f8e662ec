// Package notify tells incident tools about findings: once for each service and fingerprint, and then
// no more until a quiet period has passed. Callers never wait for a receiver, except in Close and Test.
package notify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/whyloop/whyloop/detect"
)

const (
	// DefaultQuiet is how long a bug that was alerted stays silent.
	DefaultQuiet = time.Hour

	maxBugs       = 10_000      // past it, the bug that was seen least recently is forgotten
	gatherTime    = time.Second // before an alert leaves, so that it counts the burst that it is part of
	refreshPeriod = time.Minute // between the re-sends that keep an alert firing
)

// A Config says whom to tell, and what.
type Config struct {
	Targets []Target
	Labels  Labels
	Ignore  Ignore
	Quiet   time.Duration // DefaultQuiet where zero
	Log     io.Writer     // hears of the deliveries that fail
}

// A Notifier is safe for concurrent use. A nil Notifier does nothing.
type Notifier struct {
	config  Config
	log     *log.Logger
	routes  []*route
	closing chan struct{}
	abort   context.CancelFunc
	workers sync.WaitGroup

	mu     sync.Mutex
	closed bool
	bugs   *simplelru.LRU[string, *bug] // by de-duplication key
	totals *simplelru.LRU[string, int]  // the counts that Observe has seen, by fingerprint
}

// A route is the way to one Target. Each has its own queue and worker, so that a dead receiver delays no other.
type route struct {
	index             int // into bug.sent
	sender            *sender
	queue             chan *bug
	delivered, failed atomic.Uint64
}

// New starts a Notifier, which must be closed. It returns nil where there is no target.
func New(config Config) *Notifier {
	if len(config.Targets) == 0 {
		return nil
	}
	config.Quiet = cmp.Or(config.Quiet, DefaultQuiet)
	ctx, abort := context.WithCancel(context.Background())
	n := &Notifier{
		config:  config,
		log:     log.New(cmp.Or(config.Log, io.Discard), "whyloop: ", 0),
		closing: make(chan struct{}),
		abort:   abort,
	}
	n.bugs, _ = simplelru.NewLRU[string, *bug](maxBugs, nil) // fails only for a size below 1
	n.totals, _ = simplelru.NewLRU[string, int](maxBugs, nil)
	for i, target := range config.Targets {
		r := &route{index: i, sender: newSender(target), queue: make(chan *bug, maxBugs)}
		n.routes = append(n.routes, r)
		n.workers.Go(func() { n.work(ctx, r) })
	}
	n.workers.Go(n.keepFiring)
	return n
}

// Observe takes a finding whose Count is the total so far. A total that has not risen is no news.
func (n *Notifier) Observe(f detect.Finding) {
	if !n.wants(&f) {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if known, _ := n.totals.Get(f.Fingerprint); f.Count > known {
		n.totals.Add(f.Fingerprint, f.Count)
		n.record(&f, f.Count-known)
	}
}

// Add takes a finding with the number of occurrences that are new, for callers that keep many totals.
func (n *Notifier) Add(f detect.Finding, occurrences int) {
	if !n.wants(&f) {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.record(&f, occurrences)
}

func (n *Notifier) wants(f *detect.Finding) bool {
	return n != nil && f.Kind != detect.Recursion && !n.config.Ignore.Matches(f)
}

func (n *Notifier) record(f *detect.Finding, occurrences int) {
	services := f.Seen.Services
	if len(services) == 0 {
		services = []string{n.config.Labels[serviceLabel]}
	}
	now := time.Now()
	for _, service := range services {
		key := dedupKey(service, f.Fingerprint)
		b, known := n.bugs.Get(key)
		if !known {
			b = newBug(f, service, len(n.routes))
			n.bugs.Add(key, b)
		}
		b.recur(f, occurrences, now, n.firingTime())
		for _, r := range n.routes {
			if sent := b.sent[r.index]; sent.at.IsZero() || now.Sub(sent.at) >= n.config.Quiet {
				n.enqueue(r, b)
			}
		}
	}
}

// firingTime is how long after its last occurrence a bug counts as still happening.
// It spans several re-sends, so that an alert does not lapse between two of them.
func (n *Notifier) firingTime() time.Duration { return max(n.config.Quiet, 5*refreshPeriod) }

// Close waits until every alert has been delivered or given up, or ctx is done.
// It returns an error if any alert of the whole run was not delivered.
func (n *Notifier) Close(ctx context.Context) error {
	if n == nil {
		return nil
	}
	n.closeQueues()
	defer context.AfterFunc(ctx, n.abort)()
	n.workers.Wait()
	n.abort()

	var failures []error
	for _, r := range n.routes {
		r.sender.client.HTTPClient.CloseIdleConnections()
		if failed := r.failed.Load(); failed > 0 {
			failures = append(failures, fmt.Errorf("%s: %d of %d alerts not delivered", r.sender.target, failed, failed+r.delivered.Load()))
		}
	}
	return errors.Join(failures...)
}

func (n *Notifier) closeQueues() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.closed {
		return
	}
	n.closed = true
	close(n.closing)
	for _, r := range n.routes {
		close(r.queue)
	}
}

// A Tally counts what became of the alerts for one target.
type Tally struct {
	Target            string
	Delivered, Failed uint64
}

// Tallies returns a Tally for each target, in their order.
func (n *Notifier) Tallies() []Tally {
	if n == nil {
		return nil
	}
	tallies := make([]Tally, len(n.routes))
	for i, r := range n.routes {
		tallies[i] = Tally{r.sender.target.String(), r.delivered.Load(), r.failed.Load()}
	}
	return tallies
}
