package server

import (
	"context"
	"net/http"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	maxRequests  = 256             // under way or waiting
	memoryBudget = 96 << 20        // for the bodies of those requests and what is decoded from them
	maxWait      = 5 * time.Second // for memory, and again for a worker

	maxClaim   = 72 << 20    // of one request, so that even the largest leaves room for others
	growthWait = time.Second // for more memory; short, as requests that hold some may be waiting for each other
	retryPause = 5 * time.Millisecond
)

// capacity bounds the requests under way, the memory that they hold, and how many of them compute.
type capacity struct {
	requests, memory, workers *semaphore.Weighted
}

func newCapacity() *capacity {
	return &capacity{
		requests: semaphore.NewWeighted(maxRequests),
		memory:   semaphore.NewWeighted(memoryBudget),
		workers:  semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0) + 1)),
	}
}

// A claim is one request's share of the capacity.
type claim struct {
	capacity *capacity
	ctx      context.Context
	bytes    int64
	working  bool
}

func (c *capacity) admit(r *http.Request) (*claim, error) {
	if !c.requests.TryAcquire(1) {
		return nil, refuse(http.StatusTooManyRequests, "%d requests are under way already; nothing was counted, so send this one again", maxRequests)
	}
	return &claim{capacity: c, ctx: r.Context()}, nil
}

// need raises the claim to total bytes. It does not queue, or a large request would hold up the small ones behind it.
func (c *claim) need(total int64) error {
	more := min(total, maxClaim) - c.bytes
	if more <= 0 {
		return nil
	}
	patience := maxWait
	if c.bytes > 0 {
		patience = growthWait
	}
	for deadline := time.Now().Add(patience); !c.capacity.memory.TryAcquire(more); time.Sleep(retryPause) {
		if time.Now().After(deadline) || c.ctx.Err() != nil {
			return overloaded()
		}
	}
	c.bytes += more
	return nil
}

func (c *claim) takeWorker() error {
	ctx, cancel := context.WithTimeout(c.ctx, maxWait)
	defer cancel()
	if c.capacity.workers.Acquire(ctx, 1) != nil {
		return overloaded()
	}
	c.working = true
	return nil
}

func (c *claim) releaseWorker() {
	if c.working {
		c.capacity.workers.Release(1)
		c.working = false
	}
}

func (c *claim) release() {
	c.releaseWorker()
	c.capacity.memory.Release(c.bytes)
	c.capacity.requests.Release(1)
}

func overloaded() error {
	return refuse(http.StatusServiceUnavailable, "the server is overloaded; nothing was counted, so send this request again")
}

// withWorker runs work that needs no body, once there is room for it.
func (s *Server) withWorker(r *http.Request, work func(*claim) error) error {
	held, err := s.capacity.admit(r)
	if err != nil {
		return err
	}
	defer held.release()
	if err := held.takeWorker(); err != nil {
		return err
	}
	return work(held)
}
