package notify

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"syscall"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/time/rate"
)

const (
	attemptTimeout = 10 * time.Second
	firstRetry     = time.Second      // doubled for each further one
	longestRetry   = 30 * time.Second // as PagerDuty advises
	roundTime      = 75 * time.Second // in which a failed attempt is followed by another. It outlasts PagerDuty's window of a minute
	maxRetryAfter  = 2 * time.Minute  // a receiver may not hold a finite run for longer at a time
)

// errUnavailable marks a failure that a later alert may not meet, as against a refusal.
var errUnavailable = errors.New("receiver unavailable")

// A sender posts alerts to one target, at the target's pace. It retries 429, 5xx and network errors.
type sender struct {
	target  Target
	client  *retryablehttp.Client
	limiter *rate.Limiter
}

// roundEnd is the key of a request's context for the time after which it is not tried again.
type roundEnd struct{}

func newSender(target Target) *sender {
	s := &sender{target: target, client: retryablehttp.NewClient(), limiter: rate.NewLimiter(rate.Every(target.kind.spacing), 1)}
	s.client.Logger = nil // it would print the URL
	s.client.RetryMax, s.client.RetryWaitMin, s.client.RetryWaitMax = int(roundTime/firstRetry), firstRetry, longestRetry
	s.client.CheckRetry = func(ctx context.Context, resp *http.Response, err error) (bool, error) {
		again, err := retryablehttp.DefaultRetryPolicy(ctx, resp, err)
		return again && time.Now().Before(ctx.Value(roundEnd{}).(time.Time)), err
	}
	s.client.Backoff = func(shortest, longest time.Duration, attempt int, resp *http.Response) time.Duration {
		return min(max(retryablehttp.DefaultBackoff(shortest, longest, attempt, resp), shortest), maxRetryAfter)
	}
	s.client.PrepareRetry = func(req *http.Request) error { return s.limiter.Wait(req.Context()) }
	s.client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	s.client.HTTPClient.Timeout = attemptTimeout
	// A redirect would carry the alert to an address that nobody chose, or turn the POST into a GET.
	s.client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return s
}

// send returns errors in our own words only: those of net/http, and receivers' replies, can repeat the URL.
func (s *sender) send(ctx context.Context, a *alert) error {
	body, err := json.Marshal(s.target.kind.payload(s.target, a))
	if err != nil {
		return fmt.Errorf("encode the alert: %w", err)
	}
	resp, err := s.post(ctx, body)
	if err != nil {
		return fmt.Errorf("%w: %s", errUnavailable, explain(ctx, err))
	}
	defer resp.Body.Close()
	_, _ = io.CopyN(io.Discard, resp.Body, 4096) // lets the connection be used again

	status := fmt.Sprintf("%d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	switch code := resp.StatusCode; {
	case code/100 == 2:
		return nil
	case code == http.StatusTooManyRequests || code >= 500:
		return fmt.Errorf("%w: %s", errUnavailable, status)
	}
	return fmt.Errorf("refused with %s", status)
}

func (s *sender) post(ctx context.Context, body []byte) (*http.Response, error) {
	ctx = context.WithValue(ctx, roundEnd{}, time.Now().Add(roundTime))
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, s.target.url.String(), body)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "whyloop")
	if err := s.limiter.Wait(ctx); err != nil {
		return nil, err
	}
	return s.client.Do(req)
}

func explain(ctx context.Context, err error) string {
	if ctx.Err() != nil {
		return "stopped waiting for it"
	}
	if _, is := errors.AsType[*net.DNSError](err); is {
		return "its host name cannot be resolved"
	}
	if _, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		return "its certificate is not trusted"
	}
	if errno, is := errors.AsType[syscall.Errno](err); is {
		return errno.Error()
	}
	if network, is := errors.AsType[net.Error](err); is && network.Timeout() {
		return "no answer in time"
	}
	return "no valid HTTP answer"
}
