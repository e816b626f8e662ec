package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheSpecificationIsValidAndHasExactlyOurRoutes(t *testing.T) {
	spec, err := specification()
	require.NoError(t, err)
	require.NoError(t, spec.Validate(t.Context()))

	var described []string
	for path, item := range spec.Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+path)
		}
	}
	served := []string{"GET /", "GET /findings", "GET /findings/{id}"}
	for _, route := range newHarness(t, Config{}).api() {
		served = append(served, route.method+" "+route.path)
	}
	assert.ElementsMatch(t, served, described)
}

func TestAnalyzeAnswersInEachFormatAndKeepsNothing(t *testing.T) {
	h := newHarness(t, Config{})
	for format, contentType := range reportTypes {
		response := h.post("/v1/analyze?format="+format, "application/x-www-form-urlencoded", overflowOf("Cart"))
		assert.Equal(t, contentType, response.Header().Get("Content-Type"))
		assert.Contains(t, response.Body.String(), "discount", format)
	}
	assert.Equal(t, jsonType, h.post("/v1/analyze", "", "no stack here").Header().Get("Content-Type"))
	assert.Empty(t, h.report().Findings)
}

func TestFindingsComeInEachFormat(t *testing.T) {
	h := newHarness(t, Config{})
	h.send("/v1/ingest", "text/plain", overflowOf("Cart"))
	for format := range reportTypes {
		assert.Contains(t, h.get("/v1/findings?format="+format).Body.String(), "discount", format)
	}
}

func TestMistakesAreExplainedInJSON(t *testing.T) {
	h := newHarness(t, Config{})
	assert.Contains(t, h.post("/v1/analyze", "", "").Body.String(), "the body is empty")
	assert.Contains(t, h.get("/v1/findings?format=pdf").Body.String(), "want json, text, markdown or html")

	for target, status := range map[string]int{"/v1/ingest": http.StatusMethodNotAllowed, "/v1/metrics": http.StatusNotFound} {
		response := httptest.NewRecorder()
		h.handler.ServeHTTP(response, newRequest(http.MethodGet, target, ""))
		assert.Equal(t, status, response.Code)
		assert.Contains(t, response.Body.String(), `{"error":`)
	}
}

func TestNoMetricLabelComesFromARequest(t *testing.T) {
	h := newHarness(t, Config{})
	for _, class := range []string{"Cart", "Cart", "Basket"} {
		h.send("/v1/ingest?service=svc"+class, "text/plain", overflowOf(class))
	}
	h.post("/v1/ingest", jsonType, "{")
	cause := h.report().Findings[0].Cause.ID

	exposed := h.get("/metrics").Body.String()
	for _, want := range []string{
		fmt.Sprintf(`whyloop_findings{kind="overflow",cause=%q} 2`, cause),
		fmt.Sprintf(`whyloop_occurrences{kind="overflow",cause=%q} 3`, cause),
		`whyloop_http_requests_total{route="/v1/ingest",code="200"} 3`,
		`whyloop_http_requests_total{route="/v1/ingest",code="400"} 1`,
		"whyloop_records_total 3",
		"whyloop_sources 2",
	} {
		assert.Contains(t, exposed, want+"\n")
	}
	assert.NotContains(t, exposed, "Cart")
}
