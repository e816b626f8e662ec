package server

import (
	"bytes"
	"fmt"
	"io"
	"net/http"

	"github.com/VictoriaMetrics/metrics"
)

// meters counts the traffic. No label takes its value from a request, so the series are bounded.
type meters struct {
	requests       *metrics.Set
	bytes, records metrics.Counter
}

func newMeters() *meters {
	metrics.ExposeMetadata(true)
	return &meters{requests: metrics.NewSet()}
}

func (m *meters) countRequest(path string, err error) {
	m.requests.GetOrCreateCounter(fmt.Sprintf(`whyloop_http_requests_total{route=%q,code="%d"}`, path, statusOf(err))).Inc()
}

func (s *Server) metrics(w http.ResponseWriter, r *http.Request) error {
	return s.withWorker(r, func(held *claim) error {
		var out bytes.Buffer
		if err := s.writeFindingMetrics(&out); err != nil {
			return err
		}
		open, closedEarly := s.sources.count()
		metrics.WriteGaugeUint64(&out, "whyloop_sources", uint64(open))
		metrics.WriteCounterUint64(&out, "whyloop_sources_evicted_total", closedEarly)
		metrics.WriteCounterUint64(&out, "whyloop_records_total", s.meters.records.Get())
		metrics.WriteCounterUint64(&out, "whyloop_received_bytes_total", s.meters.bytes.Get())
		s.writeAlertMetrics(&out)
		s.meters.requests.WritePrometheus(&out)
		metrics.WriteProcMetrics(&out)

		held.releaseWorker()
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		_, _ = out.WriteTo(w) // fails only when the client has gone
		return nil
	})
}

// writeFindingMetrics writes gauges, not counters: an open trace may still move to another cause.
func (s *Server) writeFindingMetrics(w io.Writer) error {
	tallies, traces, err := s.config.Store.Tallies()
	if err != nil {
		return err
	}
	set := metrics.NewSet()
	set.NewGauge("whyloop_traces", nil).Set(float64(traces))
	for _, tally := range tallies {
		labels := fmt.Sprintf("{kind=%q,cause=%q}", tally.Kind, tally.Cause)
		set.NewGauge("whyloop_findings"+labels, nil).Set(float64(tally.Findings))
		set.NewGauge("whyloop_occurrences"+labels, nil).Set(float64(tally.Traces))
	}
	writable := set.NewGauge("whyloop_store_writable", nil)
	if s.config.Store.Failure() == nil {
		writable.Set(1)
	}
	set.WritePrometheus(w)
	return nil
}

func (s *Server) writeAlertMetrics(w io.Writer) {
	set := metrics.NewSet()
	for _, tally := range s.config.Notifier.Tallies() {
		set.NewCounter(fmt.Sprintf(`whyloop_alerts_total{target=%q,outcome="delivered"}`, tally.Target)).Set(tally.Delivered)
		set.NewCounter(fmt.Sprintf(`whyloop_alerts_total{target=%q,outcome="failed"}`, tally.Target)).Set(tally.Failed)
	}
	set.WritePrometheus(w)
}
