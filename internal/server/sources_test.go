package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/internal/stream"
)

func TestAStalledWriterIsAnnouncedProvisionallyAndOnce(t *testing.T) {
	h := newHarness(t, Config{})
	lines := linesOf(overflowOf("Cart"))
	send := func(lines ...string) { h.send("/v1/ingest?service=shop", "text/plain", strings.Join(lines, "\n")) }

	send(lines[0])
	h.idle(stream.LongPause)
	assert.Empty(t, h.alerts(), "a header alone may be waiting for its frames")

	send(lines[1:500]...)
	h.idle(stream.LongPause)
	assert.Equal(t, []string{"[shop] overflow loop=true x1"}, h.alerts())

	send(lines[500:]...)
	h.idle(time.Hour)
	send("INFO still alive")
	h.close()
	assert.Empty(t, h.alerts())
	h.only(1)
}

func TestAHeaderWhoseFramesNeverComeIsAnnouncedInTheEnd(t *testing.T) {
	h := newHarness(t, Config{})
	h.send("/v1/ingest", "text/plain", "java.lang.StackOverflowError")
	h.idle(stream.LongestPause)
	assert.Equal(t, []string{"[] overflow loop=false x1"}, h.alerts())
}

func TestAHeaderBesideAnOpenOverflowIsNoSecondBug(t *testing.T) {
	h := newHarness(t, Config{})
	h.send("/v1/ingest", "text/plain", "java.lang.StackOverflowError\n"+overflowOf("Cart"))
	h.idle(time.Hour)
	assert.Len(t, h.alerts(), 1)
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
	h := newHarness(t, Config{})
	h.send("/v1/ingest", "text/plain", "Full thread dump OpenJDK 64-Bit Server VM (17 mixed mode):\n\n"+
		fmt.Sprintf(thread, "left", 1, 2)+fmt.Sprintf(thread, "right", 2, 1))
	h.idle(stream.LongPause)
	assert.Equal(t, []string{"[] deadlock loop=false x1"}, h.alerts())
}

func TestSourcesAreBoundedAndNoCountIsLost(t *testing.T) {
	h := newHarness(t, Config{})
	short := strings.Join(linesOf(overflowOf("Cart"))[:21], "\n")
	var records []string
	for host := range maxSources + 50 {
		records = append(records, fmt.Sprintf(`{"log":%s,"host":"%d"}`, quoted(short), host))
	}
	h.send("/v1/ingest", jsonType, array(records))

	open, evicted := h.sources.count()
	assert.Equal(t, maxSources, open)
	assert.EqualValues(t, 50, evicted)
	assert.Equal(t, len(records), h.report().Findings[0].Count)
	h.close()
	assert.Equal(t, []string{fmt.Sprint("[] overflow loop=true x", len(records))}, h.alerts())
}

func TestSourcesThatHoldTooMuchAreClosed(t *testing.T) {
	h := newHarness(t, Config{})
	h.sources.budget = 1 << 20
	for host := range 4 {
		h.send("/v1/ingest", jsonType, fmt.Sprintf(`{"log":"%s","_p":"P","host":"%d"}`, strings.Repeat("x", 200<<10), host))
	}
	h.review(time.Now())
	open, _ := h.sources.count()
	assert.Equal(t, 2, open)
}

func TestConcurrentClientsAreCountedExactly(t *testing.T) {
	const clients, requests = 32, 4
	h := newHarness(t, Config{})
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
				h.sources.review(time.Now().Add(time.Duration(client) * time.Second))
				first := h.sources.reader(source{name: "0"})
				h.sources.mu.Lock()
				h.sources.evict(first)
				h.sources.mu.Unlock()
			}
		})
	}
	group.Wait()
	h.only(clients * requests)
	h.close()
	assert.Equal(t, []string{fmt.Sprint("[] overflow loop=true x", clients*requests)}, h.alerts())
}

func TestStoppingFinishesTheRequestsUnderWay(t *testing.T) {
	h := newHarness(t, Config{})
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
	assert.Equal(t, []string{"[] overflow loop=true x1"}, h.alerts())
	assert.Equal(t, http.StatusServiceUnavailable, h.post("/v1/ingest", "text/plain", "too late").Code)
}

func postLines(h *harness, lines ...string) {
	h.t.Helper()
	h.send("/v1/ingest", jsonType, array(wrapped(`{"log":%s,"pod":"shop-1"}`, lines...)))
}

func TestASourceInsideATraceIsTheLastToBeClosed(t *testing.T) {
	h, lines := newHarness(t, Config{}), linesOf(overflowOf("Cart"))
	postLines(h, lines[:2]...)
	var healthy []string
	for pod := range maxSources + 6 {
		healthy = append(healthy, fmt.Sprintf(`{"log":"INFO ok","pod":"p%d"}`, pod))
	}
	h.send("/v1/ingest", jsonType, array(healthy))
	postLines(h, lines[2:]...)
	h.only(1)
}

func TestTheRestOfATraceThatWasCutIsNoSecondBug(t *testing.T) {
	h, lines := newHarness(t, Config{}), linesOf(overflowOf("Cart"))
	postLines(h, lines[:2]...)
	h.sources.budget = 0
	h.review(time.Now())
	h.sources.budget = sourcesBudget
	postLines(h, lines[2:]...)
	h.close()
	assert.Len(t, h.alerts(), 1)
	require.Len(t, h.report().Warnings, 1)
	assert.Contains(t, h.report().Warnings[0].Message, "closed inside a trace")
}

func TestAnOpenTraceIsCountedAndAlertedAfterACrash(t *testing.T) {
	path := filepath.Join(t.TempDir(), "whyloop.db")
	crashed := newHarness(t, Config{Store: openStore(t, path)})
	crashed.send("/v1/ingest?service=shop", "text/plain", overflowOf("Cart"))
	require.Empty(t, crashed.alerts())

	h := newHarness(t, Config{Store: openStore(t, path)})
	h.only(1)
	assert.Equal(t, []string{"[shop] overflow loop=true x1"}, h.alerts())
	assert.Empty(t, newHarness(t, Config{Store: openStore(t, path)}).alerts())
}

func TestATraceThatARestartCutsCountsOnce(t *testing.T) {
	path, lines := filepath.Join(t.TempDir(), "whyloop.db"), linesOf(overflowOf("Cart"))
	postLines(newHarness(t, Config{Store: openStore(t, path)}), lines[:400]...)

	h := newHarness(t, Config{Store: openStore(t, path)})
	postLines(h, lines[400:700]...)
	postLines(h, lines[700:]...)
	assert.Equal(t, 1, h.report().Findings[0].Count)
	postLines(h, lines...)
	h.only(2)
}
