package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/notify"
	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/internal/store"
)

// A recorder takes a run's findings to the store, and so to those who are alerted. A nil recorder does nothing.
type recorder struct {
	store    *store.Store
	feed     *store.Feed
	notifier *notify.Notifier
	stderr   io.Writer
	failed   sync.Once
}

// record returns nil where there is neither a store nor anybody to alert.
func (f *notifyFlags) record(stderr io.Writer) (*recorder, error) {
	if len(f.targets) == 0 && f.store == "" {
		_, err := f.config(stderr)
		return nil, err
	}
	kept, notifier, err := f.open(stderr)
	if err != nil {
		return nil, err
	}
	return &recorder{store: kept, feed: kept.NewFeed(), notifier: notifier, stderr: stderr}, nil
}

func (r *recorder) trace(o detect.Occurrence) { r.feed.Trace(o, "") }

// observe takes a finding of a live input, with its totals so far.
func (r *recorder) observe(f detect.Finding) {
	if r == nil {
		return
	}
	r.feed.Settle(f)
	if err := r.store.Flush(); err != nil {
		r.failed.Do(func() { fmt.Fprintf(r.stderr, "whyloop: %v. No alert leaves until it can be written\n", err) })
	}
}

// finish takes the final report. Its error says what will get no alert.
func (r *recorder) finish(report *detect.Report) error {
	if r == nil {
		return nil
	}
	r.feed.Finish(report)
	if err := r.store.Flush(); err != nil || report.Ungrouped == 0 {
		return err
	}
	return fmt.Errorf("%s past the limit on distinct findings got no alert, and no place in the store", words.Count(report.Ungrouped, "trace"))
}

// close waits for the alerts.
func (r *recorder) close(ctx context.Context) error {
	if r == nil {
		return nil
	}
	return errors.Join(r.notifier.Close(ctx), r.store.Close())
}
