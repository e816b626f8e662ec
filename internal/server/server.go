// Package server is the HTTP API of `whyloop serve`. docs/openapi.yaml describes it.
//
// A request is read and checked whole before any of it is counted, so that a sender may retry whatever
// was not answered with 200. Its text then goes to one reader for each source, which outlives the request,
// and what that finds is in the store before the request is answered.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/notify"
	"github.com/whyloop/whyloop/internal/store"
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
	Store    *store.Store     // the caller closes it, after Serve
	Notifier *notify.Notifier // likewise; may be nil
	Page     http.Handler     // the pages and their assets
	Access   Access
	Log      io.Writer // hears when the store fails, and when it works again
}

// A Server analyses what is posted to it, and keeps the findings of ingested logs.
type Server struct {
	config   Config
	sources  *sources
	capacity *capacity
	meters   *meters
	handler  http.Handler
	failing  bool // as the log was last told
}

// New returns a Server that has seen nothing.
func New(config Config) *Server {
	s := &Server{
		config:   config,
		sources:  newSources(config.Detector, config.Store),
		capacity: newCapacity(),
		meters:   newMeters(),
	}
	s.handler = s.routes()
	return s
}

// Serve answers requests until ctx is done. It then finishes those under way, ends every open trace,
// and hands the last findings to the store.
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
	defer s.close()

	review := time.NewTicker(reviewPeriod)
	defer review.Stop()
	for {
		select {
		case now := <-review.C:
			s.review(now)
		case err := <-failed:
			return errors.Join(err, drain(web))
		case <-ctx.Done():
			return drain(web)
		}
	}
}

func (s *Server) review(now time.Time) {
	s.sources.review(now)
	s.flush()
}

func (s *Server) close() {
	s.sources.close()
	s.flush()
}

// flush tells the log of each change in the store's health.
func (s *Server) flush() {
	err := s.config.Store.Flush()
	switch {
	case err != nil && !s.failing:
		fmt.Fprintf(s.config.Log, "whyloop: %v. Meanwhile, logs are refused with 503\n", err)
	case err == nil && s.failing:
		fmt.Fprintln(s.config.Log, "whyloop: the store can be written again")
	}
	s.failing = err != nil
}

func drain(web *http.Server) error {
	ctx, cancel := context.WithTimeout(context.Background(), drainTimeout)
	defer cancel()
	if web.Shutdown(ctx) != nil {
		return errors.Join(fmt.Errorf("requests were still under way after %s, and got no answer", drainTimeout), web.Close())
	}
	return nil
}
