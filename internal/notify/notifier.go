// Package notify delivers the alerts in a store's outbox to incident tools.
// Callers never wait for a receiver, except in Close and Test.
package notify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/whyloop/whyloop/internal/store"
)

const (
	// DefaultQuiet is how long a bug that was alerted stays silent.
	DefaultQuiet = time.Hour

	refreshPeriod = time.Minute // between the re-sends that keep an alert firing
)

// A Config says whom to tell, and what.
type Config struct {
	Targets   []Target
	Labels    Labels
	Ignore    Ignore
	Quiet     time.Duration // DefaultQuiet where zero
	PublicURL *url.URL      // of the server, for links to its pages; may be nil
	Log       io.Writer     // hears of the deliveries that fail
}

// StoreOptions sets up the store at path to fill its outbox for these targets.
func (c Config) StoreOptions(path string) store.Options {
	quiet := cmp.Or(c.Quiet, DefaultQuiet)
	// Firing spans several re-sends, so that an alert does not lapse between two of them.
	policy := store.Policy{Quiet: quiet, Firing: max(quiet, 5*refreshPeriod), Ignored: c.Ignore.has}
	for _, target := range c.Targets {
		policy.Targets = append(policy.Targets, target.name)
	}
	return store.Options{Path: path, Service: c.Labels[serviceLabel], Alerts: policy}
}

// A Notifier is safe for concurrent use. A nil Notifier does nothing.
type Notifier struct {
	config  Config
	store   *store.Store
	log     *log.Logger
	routes  []*route
	closing context.Context
	close   context.CancelFunc
	abort   context.CancelFunc
	workers sync.WaitGroup
}

// A route is the way to one Target. Each has its own worker, so that a dead receiver delays no other.
type route struct {
	*sender
	delivered, refused, postponed atomic.Uint64
}

// New starts a Notifier on a store that has the config's StoreOptions. It must be closed before the store.
// It returns nil where there is no target.
func New(config Config, outbox *store.Store) *Notifier {
	if len(config.Targets) == 0 {
		return nil
	}
	ctx, abort := context.WithCancel(context.Background())
	n := &Notifier{config: config, store: outbox, log: log.New(cmp.Or(config.Log, io.Discard), "whyloop: ", 0), abort: abort}
	n.closing, n.close = context.WithCancel(ctx)
	for _, target := range config.Targets {
		r := &route{sender: newSender(target)}
		n.routes = append(n.routes, r)
		n.workers.Go(func() { n.work(ctx, r) })
		if target.kind.expires {
			n.workers.Go(func() { n.keepFiring(target) })
		}
	}
	return n
}

// Close waits until every alert has been delivered, or its receiver has outlasted a round of attempts, or ctx is done.
// It returns an error if any alert of the whole run was not delivered.
func (n *Notifier) Close(ctx context.Context) error {
	if n == nil {
		return nil
	}
	n.close()
	defer context.AfterFunc(ctx, n.abort)()
	n.workers.Wait()
	n.abort()

	var failures []error
	for _, r := range n.routes {
		r.client.HTTPClient.CloseIdleConnections()
		failures = append(failures, n.undelivered(r))
	}
	return errors.Join(failures...)
}

func (n *Notifier) undelivered(r *route) error {
	due, err := n.store.Due(r.target.name)
	missed := r.refused.Load() + uint64(due)
	if err != nil || missed == 0 {
		return err
	}
	err = fmt.Errorf("%s: %d of %d alerts not delivered", r.target, missed, missed+r.delivered.Load())
	if due > 0 && n.store.Durable() {
		return fmt.Errorf("%w; the store keeps %d for the next run", err, due)
	}
	return err
}

// A Tally counts what became of the alerts for one target. One that is tried again can fail more than once.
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
		tallies[i] = Tally{r.target.name, r.delivered.Load(), r.refused.Load() + r.postponed.Load()}
	}
	return tallies
}
