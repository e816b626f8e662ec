// Package server is the HTTP API of `whyloop serve`. docs/openapi.yaml describes it.
//
// A request is read and checked whole before any of it is counted, so that a sender may retry whatever
// was not answered with 200. Its text then goes to one stream for each source, which outlives the request.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/notify"
)

const (
	headerTimeout = 10 * time.Second
	readTimeout   = time.Minute // Fluent Bit and Vector give up after as long
	writeTimeout  = 2 * time.Minute
	idleTimeout   = 2 * time.Minute
	drainTimeout  = 15 * time.Second
	reviewPeriod  = 500 * time.Millisecond
)

// A Config holds what a Server works with.
type Config struct {
	Detector *detect.Detector
	Notifier *notify.Notifier // may be nil; the caller closes it, after Serve
	Page     http.Handler     // the paste page and its assets
	Access   Access
}

// A Server analyses what is posted to it, and keeps the findings of ingested logs in memory.
type Server struct {
	config   Config
	store    *store
	capacity *capacity
	meters   *meters
	handler  http.Handler
}

// New returns a Server that has seen nothing.
func New(config Config) *Server {
	s := &Server{
		config:   config,
		store:    newStore(config.Detector, config.Notifier),
		capacity: newCapacity(),
		meters:   newMeters(),
	}
	s.handler = s.routes()
	return s
}

// Serve answers requests until ctx is done. It then finishes those under way, ends every open trace,
// and hands the last findings to the notifier.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler:           s.handler,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	defer s.store.close()

	review := time.NewTicker(reviewPeriod)
	defer review.Stop()
	for {
		select {
		case now := <-review.C:
			s.store.review(now)
		case err := <-failed:
			return errors.Join(err, drain(web))
		case <-ctx.Done():
			return drain(web)
		}
	}
}

func drain(web *http.Server) error {
	ctx, cancel := context.WithTimeout(context.Background(), drainTimeout)
	defer cancel()
	if web.Shutdown(ctx) != nil {
		return errors.Join(fmt.Errorf("requests were still under way after %s, and got no answer", drainTimeout), web.Close())
	}
	return nil
}
