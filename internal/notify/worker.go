package notify

import (
	"context"
	"errors"
	"time"

	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/internal/store"
)

const (
	roundPause = 30 * time.Second // before an alert that outlasted its attempts gets more
	pollPeriod = 10 * time.Second // for what another process has put in the outbox
)

// work delivers the alerts of one route. Once closing, it waits for none to fall due, and ends with the first outage.
func (n *Notifier) work(ctx context.Context, r *route) {
	for ctx.Err() == nil {
		closing, early := n.closing.Err() != nil, time.Duration(0)
		if closing {
			early = roundPause
		}
		posted, next, err := n.store.NextAlert(r.target.name, early)
		if err != nil {
			n.log.Printf("%s: cannot take the next alert: %v", r.target, err)
		}
		switch {
		case posted != nil:
			if err := n.deliver(ctx, r, posted); errors.Is(err, errUnavailable) && n.closing.Err() != nil {
				return
			}
		case closing:
			return
		default:
			n.await(r, next)
		}
	}
}

func (n *Notifier) await(r *route, next time.Time) {
	pause := pollPeriod
	if !next.IsZero() {
		pause = min(pause, time.Until(next))
	}
	select {
	case <-time.After(pause):
	case <-n.store.Posted(r.target.name):
	case <-n.closing.Done():
	}
}

// deliver leaves an alert in the outbox until its receiver has taken or refused it.
func (n *Notifier) deliver(ctx context.Context, r *route, posted *store.Alert) (err error) {
	a := n.alertOf(posted)
	if !a.resolve || r.target.kind.resolves {
		err = r.send(ctx, a)
		n.report(r, a, err)
	}
	if errors.Is(err, errUnavailable) {
		n.store.Postpone(posted, time.Now().Add(roundPause))
	} else {
		n.store.Answered(posted)
	}
	if failure := n.store.Flush(); failure != nil {
		n.log.Print(failure)
	}
	return err
}

func (n *Notifier) report(r *route, a *alert, err error) {
	switch {
	case err == nil:
		r.delivered.Add(1)
	case errors.Is(err, errUnavailable):
		r.postponed.Add(1)
		n.log.Printf("%s: alert %s not delivered yet: %v", r.target, words.Clean(a.key), err)
	default:
		r.refused.Add(1)
		n.log.Printf("%s: alert %s not delivered: %v", r.target, words.Clean(a.key), err)
	}
}

// keepFiring re-sends the bugs that still happen to a receiver that would otherwise resolve them.
func (n *Notifier) keepFiring(target Target) {
	ticker := time.NewTicker(refreshPeriod)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if err := n.store.Repeat(target.name); err != nil {
				n.log.Print(err)
			}
		case <-n.closing.Done():
			return
		}
	}
}
