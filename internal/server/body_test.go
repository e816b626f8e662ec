package server

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCompressedAndChunkedBodiesAreRead(t *testing.T) {
	h, text := newHarness(t, Config{}), strings.Repeat(overflowOf("Cart"), 20)
	encoder, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	h.send("/v1/ingest", "text/plain", gzipped(text), "Content-Encoding", "gzip")
	h.send("/v1/ingest", "text/plain", string(encoder.EncodeAll([]byte(text), nil)), "Content-Encoding", "zstd")
	chunked := newRequest(http.MethodPost, "/v1/ingest", text)
	chunked.ContentLength = -1
	h.do(chunked)
	h.only(60)
}

func TestABodyThatIsRefusedCountsForNothingAndHoldsNothing(t *testing.T) {
	h, trace := newHarness(t, Config{}), overflowOf("Cart")
	oversized := newRequest(http.MethodPost, "/v1/ingest", trace)
	oversized.ContentLength = maxBody + 1
	assert.Equal(t, http.StatusRequestEntityTooLarge, h.do(oversized).Code)

	whole := gzipped(trace)
	for _, c := range []struct {
		encoding, body string
		want           int
	}{
		{"gzip", whole + strings.Repeat(gzipped(strings.Repeat("\n", 1<<20)), 64), http.StatusRequestEntityTooLarge},
		{"gzip", whole[:len(whole)-4], http.StatusBadRequest},
		{"gzip", trace, http.StatusBadRequest},
		{"zstd", trace, http.StatusBadRequest},
		{"snappy", trace, http.StatusUnsupportedMediaType},
	} {
		assert.Equal(t, c.want, h.post("/v1/ingest", "text/plain", c.body, "Content-Encoding", c.encoding).Code)
	}
	assert.Empty(t, h.report().Findings)
	assert.True(t, h.capacity.memory.TryAcquire(memoryBudget))
	assert.True(t, h.capacity.requests.TryAcquire(maxRequests))
}

func TestOverloadAsksForARetryThatCountsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, trace := newHarness(t, Config{}), overflowOf("Cart")
		require.True(t, h.capacity.requests.TryAcquire(maxRequests))
		assert.Equal(t, http.StatusTooManyRequests, h.post("/v1/ingest", "text/plain", trace).Code)
		assert.Equal(t, http.StatusOK, h.get("/healthz").Code)
		h.capacity.requests.Release(maxRequests)

		require.True(t, h.capacity.memory.TryAcquire(memoryBudget))
		assert.Equal(t, http.StatusServiceUnavailable, h.post("/v1/ingest", "text/plain", trace).Code)
		assert.Equal(t, "1", h.post("/v1/logs", jsonType, "{}").Header().Get("Retry-After"))
		h.capacity.memory.Release(memoryBudget)

		h.send("/v1/ingest", "text/plain", trace)
		h.only(1)
	})
}

func TestAnUploadThatStallsLeavesRoomForOthers(t *testing.T) {
	for _, sent := range []int{10, 49 << 20} {
		h := newHarness(t, Config{})
		body, upload := io.Pipe()
		stalled := httptest.NewRequest(http.MethodPost, "http://localhost/v1/analyze", body)
		stalled.ContentLength = 51_000_000 + 1<<20
		var group sync.WaitGroup
		group.Go(func() { h.handler.ServeHTTP(httptest.NewRecorder(), stalled) })
		_, err := upload.Write(make([]byte, sent))
		require.NoError(t, err)

		h.send("/v1/ingest", "text/plain", overflowOf("Cart"))
		upload.CloseWithError(io.ErrUnexpectedEOF)
		group.Wait()
	}
}
