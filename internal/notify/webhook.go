package notify

import (
	"time"

	"github.com/whyloop/whyloop/detect"
)

var webhook = kind{name: "webhook", payload: webhookPayload, spacing: 20 * time.Millisecond}

// webhookPayload is the finding as `--format json` prints it, with the alert's own fields beside those.
func webhookPayload(_ Target, a *alert) any {
	return struct {
		DedupKey   string `json:"dedup_key"`
		Title      string `json:"title"`
		Service    string `json:"service"`
		Labels     Labels `json:"labels"`
		Test       bool   `json:"test"`
		Regression bool   `json:"regression"`
		URL        string `json:"url,omitempty"`
		detect.Finding
	}{a.key, a.title(), a.service, a.labels, a.test, a.regression, a.link, a.Finding}
}
