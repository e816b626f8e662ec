package server

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/findingspage"
	"github.com/whyloop/whyloop/internal/page"
	"github.com/whyloop/whyloop/internal/store"
)

var specification = sync.OnceValues(func() (*openapi3.T, error) {
	openapi3filter.RegisterBodyDecoder("text/html", openapi3filter.PlainBodyDecoder)
	openapi3filter.RegisterBodyDecoder("text/markdown", openapi3filter.PlainBodyDecoder)
	loader := openapi3.NewLoader()
	loader.IsExternalRefsAllowed = true
	return loader.LoadFromFile("../../docs/openapi.yaml")
})

// A harness calls a Server, and holds every answer to docs/openapi.yaml.
type harness struct {
	*Server
	t *testing.T
}

func newHarness(t *testing.T, config Config) *harness {
	t.Helper()
	var err error
	config.Detector, err = detect.New()
	require.NoError(t, err)
	config.Page, config.Log = findingspage.Handler(page.Handler()), t.Output()
	if config.Store == nil {
		config.Store = openStore(t, "")
	}
	return &harness{New(config), t}
}

func openStore(t *testing.T, path string) *store.Store {
	t.Helper()
	kept, err := store.Open(store.Options{Path: path, Alerts: store.Policy{Targets: []string{"test"}, Quiet: time.Hour}})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, kept.Close()) })
	return kept
}

// alerts takes what is in the outbox, and describes each by its service, kind and count.
func (h *harness) alerts() []string {
	h.t.Helper()
	var alerts []string
	for {
		a, _, err := h.config.Store.NextAlert("test", time.Minute)
		require.NoError(h.t, err)
		if a == nil {
			return alerts
		}
		alert := fmt.Sprintf("[%s] %s loop=%t x%d", a.Service, a.Finding.Kind, a.Finding.Loop != nil, a.Finding.Count)
		if a.Resolve {
			alert = "resolve " + alert
		}
		alerts = append(alerts, alert)
		h.config.Store.Answered(a)
		require.NoError(h.t, h.config.Store.Flush())
	}
}

// idle lets the server see that much time pass.
func (h *harness) idle(duration time.Duration) {
	h.review(time.Now().Add(time.Second))
	h.review(time.Now().Add(time.Second + duration))
}

func newRequest(method, target, body string, headers ...string) *http.Request {
	r := httptest.NewRequest(method, "http://localhost:7318"+target, strings.NewReader(body))
	r.RemoteAddr = "127.0.0.1:1"
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

func (h *harness) do(r *http.Request) *httptest.ResponseRecorder {
	h.t.Helper()
	response := httptest.NewRecorder()
	h.handler.ServeHTTP(response, r)

	spec, err := specification()
	require.NoError(h.t, err)
	path := spec.Paths.Find(documented(r))
	require.NotNil(h.t, path, r.URL.Path)
	route := &routers.Route{Spec: spec, PathItem: path, Method: r.Method, Operation: path.GetOperation(r.Method)}
	assert.NoError(h.t, openapi3filter.ValidateResponse(h.t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: r, Route: route},
		Status:                 response.Code,
		Header:                 response.Header(),
		Body:                   io.NopCloser(bytes.NewReader(response.Body.Bytes())),
		Options:                &openapi3filter.Options{IncludeResponseStatus: true},
	}))
	return response
}

// documented returns the path of a request that has been served, as the specification spells it.
func documented(r *http.Request) string {
	return strings.TrimSuffix(strings.TrimPrefix(r.Pattern, "GET "), "{$}")
}

func (h *harness) get(target string, headers ...string) *httptest.ResponseRecorder {
	h.t.Helper()
	return h.do(newRequest(http.MethodGet, target, "", headers...))
}

func (h *harness) post(target, contentType, body string, headers ...string) *httptest.ResponseRecorder {
	h.t.Helper()
	return h.do(newRequest(http.MethodPost, target, body, append(headers, "Content-Type", contentType)...))
}

// send is a post that must be accepted.
func (h *harness) send(target, contentType, body string, headers ...string) {
	h.t.Helper()
	response := h.post(target, contentType, body, headers...)
	require.Equal(h.t, http.StatusOK, response.Code, response.Body.String())
}

func (h *harness) report() *detect.Report {
	h.t.Helper()
	return decode[*detect.Report](h, "/v1/findings")
}

func decode[T any](h *harness, target string) (value T) {
	h.t.Helper()
	response := h.get(target)
	require.Equal(h.t, http.StatusOK, response.Code, response.Body.String())
	require.NoError(h.t, json.Unmarshal(response.Body.Bytes(), &value))
	return value
}

// only returns the one finding, which must be a whole trace of overflowOf seen count times.
func (h *harness) only(count int) detect.Finding {
	h.t.Helper()
	findings := h.report().Findings
	require.Len(h.t, findings, 1)
	assert.Equal(h.t, detect.Overflow, findings[0].Kind)
	assert.Equal(h.t, count, findings[0].Count)
	assert.Equal(h.t, 1024, findings[0].Stack.Depth)
	return findings[0]
}

// overflowOf prints the 1,025 lines of an overflow between two methods of a class.
func overflowOf(class string) string {
	turn := fmt.Sprintf("\tat com.shop.%[1]s.total(%[1]s.java:12)\n\tat com.shop.%[1]s.discount(%[1]s.java:31)\n", class)
	return "java.lang.StackOverflowError\n" + strings.Repeat(turn, 512)
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func gzipped(text string) string {
	var out bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return out.String()
}
