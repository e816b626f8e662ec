package server

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyLoopbackIsOpenedWithoutAToken(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		_, err := Access{}.Listen(address)
		assert.ErrorContains(t, err, TokenVariable, address)
	}
	listener, err := Access{}.Listen("127.0.0.1:0")
	require.NoError(t, err)
	assert.NoError(t, listener.Close())
}

func TestTheAPINeedsTheTokenButThePageAndHealthDoNot(t *testing.T) {
	h := newHarness(t, Config{Access: Access{Token: "s3cret"}})
	for _, route := range h.api() {
		for _, header := range []string{"", "Bearer", "Bearer s3cre", "Basic s3cret"} {
			response := h.do(newRequest(route.method, route.path, overflowOf("Cart"), "Authorization", header))
			assert.Equal(t, route.path != "/healthz", response.Code == http.StatusUnauthorized, route.path)
			assert.NotContains(t, response.Body.String(), "s3cre")
		}
	}
	assert.Equal(t, "0", h.get("/v1/findings", "Authorization", "Bearer s3cret").Header().Get("X-Total-Count"))
	assert.Equal(t, http.StatusOK, h.get("/").Code)
	assert.Equal(t, http.StatusOK, h.get("/v1/findings", "Authorization", "bearer s3cret").Code)
}

func TestAForeignHostIsRefused(t *testing.T) {
	h := newHarness(t, Config{Access: Access{Hosts: []string{"whyloop.test"}}})
	for host, want := range map[string]int{
		"localhost": 200, "127.0.0.1:7318": 200, "[::1]:7318": 200, "Whyloop.test:80": 200,
		"other.test:7318": 403, "localhost.other.test": 403, "127.0.0.1.other.test": 403, "0.0.0.0:7318": 403, "": 403,
	} {
		for _, path := range []string{"/", "/v1/findings", "/healthz"} {
			r := newRequest(http.MethodGet, path, "")
			r.Host = host
			assert.Equal(t, want, h.do(r).Code, host+path)
		}
	}
}

func TestAnotherOriginIsRefused(t *testing.T) {
	h := newHarness(t, Config{})
	for _, header := range [][]string{
		{"Origin", "http://other.test"}, {"Origin", "http://localhost:8080"}, {"Origin", "null"},
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
	} {
		assert.Equal(t, http.StatusForbidden, h.post("/v1/ingest", "text/plain", overflowOf("Cart"), header...).Code, header)
		assert.Equal(t, http.StatusForbidden, h.get("/v1/findings", header...).Code, header)
	}
	h.send("/v1/ingest", "text/plain", overflowOf("Cart"), "Origin", "http://localhost:7318", "Sec-Fetch-Site", "same-origin")
	h.only(1)
}
