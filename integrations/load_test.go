//go:build integration && linux

package integrations

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/whyloop/whyloop/internal/notify/notifytest"
)

const (
	clients     = 32
	bugs        = 8
	maxAttempts = 60 // for one request, a second apart
)

// BenchmarkIngest loads a `whyloop serve` process with a store from 32 clients, and checks every count.
// Each iteration is one request from each client; bound it with -benchtime=Nx.
func BenchmarkIngest(b *testing.B) {
	b.Run("text", func(b *testing.B) { load(b, 1, "text/plain", func(trace string) []byte { return []byte(trace) }) })
	b.Run("trace-per-record", func(b *testing.B) { load(b, 1, "application/json", records(whole, 1)) })
	b.Run("batches-of-2MB", func(b *testing.B) { load(b, 32, "application/json", records(whole, 32)) })
	b.Run("line-per-record", func(b *testing.B) { load(b, 1, "application/json", records(lines, 1)) })
}

func whole(trace string) []string { return []string{trace} }

func lines(trace string) []string { return strings.Split(strings.TrimSpace(trace), "\n") }

// records encodes copies of a trace as Fluent Bit would.
func records(split func(string) []string, copies int) func(string) []byte {
	return func(trace string) []byte {
		var batch []map[string]any
		for range copies {
			for _, text := range split(trace) {
				batch = append(batch, map[string]any{"date": 1772357400.25 + float64(len(batch))/1e6, "log": text})
			}
		}
		encoded, _ := json.Marshal(batch)
		return encoded
	}
}

func load(b *testing.B, tracesPerRequest int, contentType string, encode func(trace string) []byte) {
	url, server := serve(b, "--store", filepath.Join(b.TempDir(), "whyloop.db"), "--notify", "webhook="+listen(b, notifytest.Webhook()))
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}, Timeout: patience}
	var bodies [bugs][]byte
	for bug := range bodies {
		bodies[bug] = encode(overflowOf(fmt.Sprint("InvoiceLine", bug)))
	}

	b.ResetTimer()
	var group errgroup.Group
	for id := range clients {
		group.Go(func() error {
			for range b.N {
				if err := deliver(client, fmt.Sprint(url, "/v1/ingest?source=", id), contentType, bodies[id%bugs]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(b, group.Wait())
	b.StopTimer()

	traces := b.N * clients * tracesPerRequest
	findings := readReport(b, fetch(b, url+"/v1/findings")).Findings
	require.Len(b, findings, bugs)
	for _, f := range findings {
		assert.Equal(b, traces/bugs, f.Count)
	}
	client.CloseIdleConnections()
	stop(b, server)
	used := server.ProcessState
	b.ReportMetric(float64(traces)/b.Elapsed().Seconds(), "traces/s")
	b.ReportMetric(float64((used.UserTime()+used.SystemTime()).Microseconds())/float64(traces), "server-cpu-us/trace")
	reportPeak(b, used)
}

func reportPeak(b *testing.B, server *os.ProcessState) {
	b.ReportMetric(float64(server.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "server-peak-MB")
}

// BenchmarkReport asks a new server for all of a store of 10,000 bugs, each with a loop of 20 frames.
func BenchmarkReport(b *testing.B) {
	path := filepath.Join(b.TempDir(), "whyloop.db")
	url, server := serve(b, "--store", path)
	for batch := range 100 {
		var log strings.Builder
		for bug := range 100 {
			var turn string
			for method := range 20 {
				turn += fmt.Sprintf("\tat com.shop.billing.Invoice%02d%02d.total%d(Invoice.java:112)\n", batch, bug, method)
			}
			log.WriteString("java.lang.StackOverflowError\n" + strings.Repeat(turn, 51))
		}
		post(b, url+"/v1/ingest", log.String())
	}
	stop(b, server)

	for _, format := range []string{"json", "markdown"} {
		b.Run(format, func(b *testing.B) {
			url, server := serve(b, "--store", path)
			for b.Loop() {
				response, err := http.Get(url + "/v1/findings?format=" + format)
				require.NoError(b, err)
				size, err := io.Copy(io.Discard, response.Body)
				require.NoError(b, errors.Join(err, response.Body.Close()))
				require.Equal(b, []string{"200 OK", "10000"}, []string{response.Status, response.Header.Get("X-Total-Count")})
				b.ReportMetric(float64(size)/1e6, "answer-MB")
			}
			stop(b, server)
			reportPeak(b, server.ProcessState)
		})
	}
}

// deliver retries as a shipper does.
func deliver(client *http.Client, url, contentType string, body []byte) error {
	for range maxAttempts {
		response, err := client.Post(url, contentType, bytes.NewReader(body))
		if err != nil {
			return err
		}
		answer, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if response.StatusCode == http.StatusOK {
			return nil
		}
		if response.Header.Get("Retry-After") == "" {
			return fmt.Errorf("%s: %s", response.Status, answer)
		}
		time.Sleep(time.Second)
	}
	return fmt.Errorf("still overloaded after %d attempts", maxAttempts)
}
