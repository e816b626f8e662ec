package server

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render"
)

const (
	jsonType     = "application/json"
	protobufType = "application/x-protobuf"
)

// reportTypes has the media type of each ?format=.
var reportTypes = map[string]string{
	"json":     jsonType,
	"text":     "text/plain; charset=utf-8",
	"markdown": "text/markdown; charset=utf-8",
	"html":     "text/html; charset=utf-8",
}

// A route is one operation of docs/openapi.yaml. Its handler answers nothing where it returns an error.
type route struct {
	method, path string
	handle       func(http.ResponseWriter, *http.Request) error
	public       bool // for probes, which have no token
}

func (s *Server) api() []route {
	return []route{
		{method: http.MethodPost, path: "/v1/analyze", handle: s.analyze},
		{method: http.MethodPost, path: logsPath, handle: s.otlp(logsSignal)},
		{method: http.MethodPost, path: tracesPath, handle: s.otlp(tracesSignal)},
		{method: http.MethodPost, path: "/v1/ingest", handle: s.ingest},
		{method: http.MethodGet, path: "/v1/findings", handle: s.findings},
		{method: http.MethodGet, path: "/v1/findings/{fingerprint}", handle: s.finding},
		{method: http.MethodPost, path: "/v1/findings/{fingerprint}/status", handle: s.setStatus},
		{method: http.MethodGet, path: "/v1/bugs", handle: s.bugs},
		{method: http.MethodGet, path: "/metrics", handle: s.metrics},
		{method: http.MethodGet, path: "/healthz", handle: health, public: true},
	}
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for _, route := range s.api() {
		mux.HandleFunc(route.path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("X-Content-Type-Options", "nosniff")
			w.Header().Set("Cache-Control", "no-store")
			err := s.answer(route, w, r)
			if err != nil {
				writeError(w, r, err)
			}
			s.meters.countRequest(route.path, err)
		})
	}
	mux.HandleFunc("/", s.page)
	return mux
}

func (s *Server) answer(route route, w http.ResponseWriter, r *http.Request) error {
	if err := s.config.Access.checkHost(r); err != nil {
		return err
	}
	if err := s.config.Access.checkCaller(r); err != nil && !route.public {
		return err
	}
	if r.Method != route.method && (r.Method != http.MethodHead || route.method != http.MethodGet) {
		w.Header().Set("Allow", route.method)
		return refuse(http.StatusMethodNotAllowed, "%s takes %s", route.path, route.method)
	}
	return route.handle(w, r)
}

// page serves static files, which hold no findings and so need no token.
func (s *Server) page(w http.ResponseWriter, r *http.Request) {
	err := s.config.Access.checkHost(r)
	if err == nil && (strings.HasPrefix(r.URL.Path, "/v1/") || r.Method != http.MethodGet && r.Method != http.MethodHead) {
		err = refuse(http.StatusNotFound, "no such route: logs go to /v1/ingest or /v1/logs, spans to /v1/traces, and single inputs to /v1/analyze")
	}
	if err != nil {
		writeError(w, r, err)
		return
	}
	s.config.Page.ServeHTTP(w, r)
}

func health(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
	return nil
}

func reportFormat(r *http.Request) (string, error) {
	format := cmp.Or(r.URL.Query().Get("format"), "json")
	if reportTypes[format] == "" {
		return "", refuse(http.StatusBadRequest, "unknown format %q: want json, text, markdown or html", format)
	}
	return format, nil
}

// writeReport gives up its worker, which a slow reader would hold, and claims the report's memory instead.
func writeReport(w http.ResponseWriter, format string, report *detect.Report, held *claim) error {
	const findingSize = 6 << 10
	held.releaseWorker()
	if err := held.need(findingSize * int64(len(report.Findings))); err != nil {
		return err
	}
	w.Header().Set("Content-Type", reportTypes[format])
	_ = render.Write(w, format, report, render.Options{}) // fails only when the client has gone
	return nil
}
