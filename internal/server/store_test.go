package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

// heard adds up what a server announces, by service and kind of loop.
type heard struct {
	mu     sync.Mutex
	totals map[string]int
}

func (h *heard) Add(f detect.Finding, occurrences int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.totals[fmt.Sprintf("%s %s loop=%t", f.Seen.Services, f.Kind, f.Loop != nil)] += occurrences
}

func listening(t *testing.T) (*harness, map[string]int) {
	h, totals := newHarness(t, Config{}), map[string]int{}
	h.store.listener = &heard{totals: totals}
	return h, totals
}

// idle lets the store see that much time pass.
func (h *harness) idle(duration time.Duration) {
	h.store.review(time.Now())
	h.store.review(time.Now().Add(duration))
}

func TestAStalledWriterIsAnnouncedProvisionallyAndOnce(t *testing.T) {
	h, totals := listening(t)
	lines := linesOf(overflowOf("Cart"))
	send := func(lines ...string) { h.send("/v1/ingest?service=shop", "text/plain", strings.Join(lines, "\n")) }

	send(lines[0])
	h.idle(openTracePatience)
	assert.Empty(t, totals, "a header alone may be waiting for its frames")

	send(lines[1:500]...)
	h.idle(openTracePatience)
	assert.Equal(t, map[string]int{"[shop] overflow loop=true": 1}, totals)

	send(lines[500:]...)
	h.idle(time.Hour)
	send("INFO still alive")
	h.store.close()
	assert.Equal(t, map[string]int{"[shop] overflow loop=true": 1}, totals)
	h.only(1)
}

func TestAHeaderWhoseFramesNeverComeIsAnnouncedInTheEnd(t *testing.T) {
	h, totals := listening(t)
	h.send("/v1/ingest", "text/plain", "java.lang.StackOverflowError")
	h.idle(noLoopPatience)
	assert.Equal(t, map[string]int{"[] overflow loop=false": 1}, totals)
}

func TestAHeaderBesideAnOpenOverflowIsNoSecondBug(t *testing.T) {
	h, totals := listening(t)
	h.send("/v1/ingest", "text/plain", "java.lang.StackOverflowError\n"+overflowOf("Cart"))
	h.idle(time.Hour)
	assert.Len(t, totals, 1)
	assert.Len(t, h.report().Findings, 1)
}

func TestADeadlockInTheLastDumpIsAnnounced(t *testing.T) {
	thread := `"%s" #1 prio=5 os_prio=0 tid=0x01 nid=0x02 waiting for monitor entry [0x03]
   java.lang.Thread.State: BLOCKED (on object monitor)
	at com.shop.Bank.transfer(Bank.java:9)
	- waiting to lock <0x0%d> (a com.shop.Account)
	- locked <0x0%d> (a com.shop.Account)
	at java.lang.Thread.run(Thread.java:833)

`
	h, totals := listening(t)
	h.send("/v1/ingest", "text/plain", "Full thread dump OpenJDK 64-Bit Server VM (17 mixed mode):\n\n"+
		fmt.Sprintf(thread, "left", 1, 2)+fmt.Sprintf(thread, "right", 2, 1))
	h.idle(openTracePatience)
	assert.Equal(t, map[string]int{"[] deadlock loop=false": 1}, totals)
}

func TestSourcesAreBoundedAndNoCountIsLost(t *testing.T) {
	h, totals := listening(t)
	short := strings.Join(linesOf(overflowOf("Cart"))[:21], "\n")
	var records []string
	for host := range maxSources + 50 {
		records = append(records, fmt.Sprintf(`{"log":%s,"host":"%d"}`, quoted(short), host))
	}
	h.send("/v1/ingest", jsonType, array(records))

	open, evicted := h.store.sources()
	assert.Equal(t, maxSources, open)
	assert.EqualValues(t, 50, evicted)
	assert.Equal(t, len(records), h.report().Findings[0].Count)
	h.store.close()
	assert.Equal(t, map[string]int{"[] overflow loop=true": len(records)}, totals)
}

func TestSourcesThatHoldTooMuchAreClosed(t *testing.T) {
	h := newHarness(t, Config{})
	h.store.budget = 1 << 20
	for host := range 4 {
		h.send("/v1/ingest", jsonType, fmt.Sprintf(`{"log":"%s","_p":"P","host":"%d"}`, strings.Repeat("x", 200<<10), host))
	}
	h.store.review(time.Now())
	open, _ := h.store.sources()
	assert.Equal(t, 2, open)
}

func TestConcurrentClientsAreCountedExactly(t *testing.T) {
	const clients, requests = 32, 4
	h, totals := listening(t)
	body := array(wrapped(`{"log":%s}`, overflowOf("Cart")))
	var group sync.WaitGroup
	for client := range clients {
		group.Go(func() {
			for range requests {
				for status := 0; status != http.StatusOK; {
					response := httptest.NewRecorder()
					h.handler.ServeHTTP(response, newRequest(http.MethodPost, fmt.Sprint("/v1/ingest?source=", client%4), body))
					status = response.Code
					if !assert.Contains(t, []int{http.StatusOK, http.StatusServiceUnavailable}, status) {
						return
					}
				}
				h.store.review(time.Now().Add(time.Duration(client) * time.Second))
				h.store.evict(h.store.stream(source{name: "0", input: "/v1/ingest"}))
				h.store.report()
			}
		})
	}
	group.Wait()
	h.only(clients * requests)
	h.store.close()
	assert.Equal(t, map[string]int{"[] overflow loop=true": clients * requests}, totals)
}

func TestStoppingFinishesTheRequestsUnderWay(t *testing.T) {
	h, totals := listening(t)
	listener, err := Access{}.Listen("127.0.0.1:0")
	require.NoError(t, err)
	running, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- h.Serve(running, listener) }()

	body, upload := io.Pipe()
	reading := &httptrace.ClientTrace{Got100Continue: func() {
		stop()
		go func() {
			_, _ = io.WriteString(upload, overflowOf("Cart"))
			_ = upload.Close()
		}()
	}}
	r, err := http.NewRequestWithContext(httptrace.WithClientTrace(t.Context(), reading), http.MethodPost, "http://"+listener.Addr().String()+"/v1/ingest", body)
	require.NoError(t, err)
	r.Header.Set("Expect", "100-continue")
	response, err := http.DefaultClient.Do(r)
	require.NoError(t, err)
	defer response.Body.Close()

	assert.Equal(t, http.StatusOK, response.StatusCode)
	require.NoError(t, <-stopped)
	assert.Equal(t, map[string]int{"[] overflow loop=true": 1}, totals)
	assert.Equal(t, http.StatusServiceUnavailable, h.post("/v1/ingest", "text/plain", "too late").Code)
}
