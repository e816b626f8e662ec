package notify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/whyloop/whyloop/internal/prose"
	"github.com/whyloop/whyloop/internal/render/words"
)

// The Events API takes about 120 calls in any minute for one routing key.
var pagerDuty = kind{name: "pagerduty", prepare: preparePagerDuty, payload: pagerDutyPayload, spacing: 600 * time.Millisecond, resolves: true}

const (
	routingKeyVariable = "PAGERDUTY_ROUTING_KEY"
	routingKeyLength   = 32
	pagerDutySummary   = 1024
	pagerDutyName      = 255
)

// preparePagerDuty finds the routing key, and keeps it out of the request line, which proxies log.
func preparePagerDuty(t *Target, getenv func(string) string) error {
	query := t.url.Query()
	t.routingKey = strings.TrimSpace(cmp.Or(query.Get("routing_key"), getenv(routingKeyVariable)))
	if len(t.routingKey) != routingKeyLength {
		return fmt.Errorf("want an integration key of %d characters in %s, or as ?routing_key= in the URL", routingKeyLength, routingKeyVariable)
	}
	query.Del("routing_key")
	t.url.RawQuery = query.Encode()
	if strings.Trim(t.url.Path, "/") == "" {
		t.addPath("/v2/enqueue")
	}
	return nil
}

func pagerDutyPayload(t Target, a *alert) any {
	if a.resolve {
		return map[string]any{"routing_key": t.routingKey, "event_action": "resolve", "dedup_key": a.key}
	}
	source := cmp.Or(words.List(a.Seen.Sources, 1), a.service, words.Place(a.Example.Input, 0))
	payload := map[string]any{
		"summary":        prose.Clip(a.title(), pagerDutySummary),
		"source":         prose.Clip(words.Clean(source), pagerDutyName),
		"severity":       pagerDutySeverity(a),
		"timestamp":      a.Seen.First.Format(time.RFC3339),
		"class":          prose.Clip(words.Topic(&a.Finding), pagerDutyName),
		"custom_details": a.details(),
	}
	if a.service != "" {
		payload["component"] = prose.Clip(words.Clean(a.service), pagerDutyName)
	}
	event := map[string]any{
		"routing_key":  t.routingKey,
		"event_action": "trigger",
		"dedup_key":    a.key,
		"client":       "whyloop",
		"payload":      payload,
	}
	if a.link != "" {
		event["links"] = []map[string]string{{"href": a.link, "text": "The bug in whyloop"}}
	}
	return event
}

func pagerDutySeverity(a *alert) string {
	if severity := a.labels[severityLabel]; slices.Contains([]string{"critical", "error", "warning", "info"}, severity) {
		return severity
	}
	return "error"
}
