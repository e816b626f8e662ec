package notify

import (
	"context"
	"errors"
	"time"

	"github.com/whyloop/whyloop/internal/render/words"
)

// enqueue puts a bug in line, unless it is there already. The caller holds n.mu.
func (n *Notifier) enqueue(r *route, b *bug) {
	sent := &b.sent[r.index]
	if n.closed || sent.waiting {
		return
	}
	select {
	case r.queue <- b:
		sent.waiting, sent.due = true, time.Now().Add(gatherTime)
	default:
		r.failed.Add(1) // reported by Close and the metrics: a write to the log could block the caller
	}
}

// work delivers the alerts of one route in order, until its queue is closed and empty.
func (n *Notifier) work(ctx context.Context, r *route) {
	var outage error // once closing, a receiver that has outlasted its retries is not waited for again
	for b := range r.queue {
		a, err := n.await(r, b), outage
		if err == nil {
			err = r.sender.send(ctx, a)
		}
		if errors.Is(err, errUnavailable) && n.isClosing() {
			outage = err
		}
		n.settle(r, b, err)
	}
}

// await returns the alert for a bug when it is due, which on closing is at once.
func (n *Notifier) await(r *route, b *bug) *alert {
	n.mu.Lock()
	due := b.sent[r.index].due
	n.mu.Unlock()
	select {
	case <-time.After(time.Until(due)):
	case <-n.closing:
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	return b.alert(n.config.Labels)
}

// settle starts the quiet period, except after an outage: the next occurrence then tries again.
func (n *Notifier) settle(r *route, b *bug, err error) {
	n.mu.Lock()
	sent := &b.sent[r.index]
	sent.waiting = false
	if !errors.Is(err, errUnavailable) {
		sent.at = time.Now()
	}
	n.mu.Unlock()

	if err == nil {
		r.delivered.Add(1)
		return
	}
	n.log.Printf("%s: alert %s not delivered: %v", r.sender.target, words.Clean(b.key), err)
	r.failed.Add(1)
}

func (n *Notifier) isClosing() bool {
	select {
	case <-n.closing:
		return true
	default:
		return false
	}
}

// keepFiring re-sends the bugs that still happen to the receivers that would otherwise resolve them.
func (n *Notifier) keepFiring() {
	ticker := time.NewTicker(refreshPeriod)
	defer ticker.Stop()
	for {
		select {
		case now := <-ticker.C:
			n.refresh(now)
		case <-n.closing:
			return
		}
	}
}

func (n *Notifier) refresh(now time.Time) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, r := range n.routes {
		if !r.sender.target.kind.expires {
			continue
		}
		for _, b := range n.bugs.Values() {
			if now.Before(b.ends) {
				n.enqueue(r, b)
			}
		}
	}
}
