// Package notifytest has stand-ins for the services that take alerts. They enforce those services' documented rules.
package notifytest

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Hang is a fault: the Receiver gives no answer until the client gives up.
const Hang = -1

// RetryAfter is what a Receiver asks for with a 429.
const RetryAfter = 3 * time.Second

// A Receiver answers with its faults, one for each request, and after them as its service would.
type Receiver struct {
	check    func(r *http.Request, body []byte) error
	accepted int           // the status of success
	window   time.Duration // in which
	allowed  int           // so many requests are taken

	mu       sync.Mutex
	faults   []int
	attempts []time.Time
	bodies   []string
	breaches []error
}

// Webhook takes any JSON at any rate.
func Webhook(faults ...int) *Receiver {
	check := func(_ *http.Request, body []byte) error { return json.Unmarshal(body, new(any)) }
	return &Receiver{check: check, accepted: http.StatusOK, allowed: 1, faults: faults}
}

func (r *Receiver) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	body, _ := io.ReadAll(req.Body)
	status := r.judge(req, body)
	if status == Hang {
		<-req.Context().Done()
		return
	}
	w.Header().Set("Location", "/elsewhere")
	if status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "3")
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, req.URL.String()+string(body)) // echoes the secrets, as error pages do
}

func (r *Receiver) judge(req *http.Request, body []byte) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.attempts = append(r.attempts, now)
	if earlier := len(r.attempts) - 1 - r.allowed; earlier >= 0 && now.Sub(r.attempts[earlier]) < r.window {
		r.breaches = append(r.breaches, errors.New("over the rate limit"))
		return http.StatusTooManyRequests
	}
	err := r.check(req, body)
	if req.Method != http.MethodPost || req.Header.Get("Content-Type") != "application/json" {
		err = errors.New("not a POST of JSON")
	}
	if err != nil {
		r.breaches = append(r.breaches, err)
		return http.StatusBadRequest
	}
	if len(r.faults) > 0 {
		fault := r.faults[0]
		r.faults = r.faults[1:]
		return fault
	}
	r.bodies = append(r.bodies, string(body))
	return r.accepted
}

// Alerts returns the bodies that were accepted.
func (r *Receiver) Alerts() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.bodies)
}

// Attempts returns the time of every request.
func (r *Receiver) Attempts() []time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.attempts)
}

// Breaches returns the rules that requests broke, or nil.
func (r *Receiver) Breaches() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return errors.Join(r.breaches...)
}
