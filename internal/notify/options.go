package notify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/prose"
	"github.com/whyloop/whyloop/internal/render/words"
)

const (
	serviceLabel  = "service"  // names the service where the log does not
	severityLabel = "severity" // Alertmanager's label, and PagerDuty's severity where it knows the value

	maxLabels         = 32
	fingerprintLength = 16
)

// Labels say where alerts come from, such as env=prod.
type Labels map[string]string

// ParseLabels reads KEY=VALUE pairs. Keys are held to Prometheus's rule, which is the strictest of the receivers'.
func ParseLabels(pairs []string) (Labels, error) {
	if len(pairs) > maxLabels {
		return nil, fmt.Errorf("at most %d labels are taken", maxLabels)
	}
	labels := Labels{}
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		switch {
		case value == "" || !isLabelName(key):
			return nil, fmt.Errorf("%q: want KEY=VALUE, with a key of letters, digits and underscores that does not start with a digit", pair)
		case key == "alertname" || key == "fingerprint":
			return nil, fmt.Errorf("%s is set by whyloop", key)
		case len(pair) > maxLine:
			return nil, fmt.Errorf("%s: longer than %d bytes", prose.Clip(key, 40), maxLine)
		}
		labels[key] = words.Clean(value)
	}
	return labels, nil
}

func isLabelName(key string) bool {
	for i, r := range key {
		letter := r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		if !letter && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return key != ""
}

// Ignore lists the fingerprints and causes of known bugs. A finding without a cause goes by its kind.
type Ignore []string

// Check refuses an entry that could never match, since its owner believes that bug to be muted.
func (i Ignore) Check() error {
	for _, entry := range i {
		if len(entry) == fingerprintLength && strings.Trim(entry, "0123456789abcdef") == "" {
			continue
		}
		detector, err := detect.New()
		if err != nil {
			return err
		}
		isCause := func(t detect.Topic) bool { return t.ID == entry && (t.Cause == t.ID || t.Cause == "") }
		if !slices.ContainsFunc(detector.Topics(), isCause) {
			return fmt.Errorf("%q is neither a fingerprint of %d hex digits nor a cause; `whyloop explain` lists the causes", entry, fingerprintLength)
		}
	}
	return nil
}

// Matches reports whether f is muted.
func (i Ignore) Matches(f *detect.Finding) bool {
	return len(i) > 0 && (slices.Contains(i, f.Fingerprint) || slices.Contains(i, words.Topic(f)))
}
