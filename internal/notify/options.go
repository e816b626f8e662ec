package notify

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/prose"
	"github.com/whyloop/whyloop/internal/render/words"
)

const (
	serviceLabel  = "service"      // names the service where the log does not
	severityLabel = "severity"     // Alertmanager's label, and PagerDuty's severity where it knows the value
	siteLabel     = "whyloop_site" // not "site", which is a common label for a data centre

	maxLabels = 32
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
		case key == "alertname" || key == "fingerprint" || key == siteLabel:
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

// Ignore lists the fingerprints, sites and causes of known bugs. A finding without a cause goes by its kind.
type Ignore []string

// Check refuses an entry that could never match, since its owner believes that bug to be muted.
func (i Ignore) Check() error {
	for _, entry := range i {
		if _, _, isBug := words.SplitBugID(entry); isBug {
			continue
		}
		detector, err := detect.New()
		if err != nil {
			return err
		}
		isCause := func(t detect.Topic) bool { return t.ID == entry && (t.Cause == t.ID || t.Cause == "") }
		if !slices.ContainsFunc(detector.Topics(), isCause) {
			return fmt.Errorf("%q is neither a fingerprint of 16 hex digits, nor FINGERPRINT.SITE, nor a cause; `whyloop explain` lists the causes", entry)
		}
	}
	return nil
}

// Matches reports whether every bug of f is muted.
func (i Ignore) Matches(f *detect.Finding) bool {
	heard := func(bug detect.Finding) bool { return !i.has(bug.Fingerprint, bug.SiteID(), words.Topic(&bug)) }
	return !slices.ContainsFunc(f.Bugs(), heard)
}

func (i Ignore) has(fingerprint, site, topic string) bool {
	return len(i) > 0 && (slices.Contains(i, fingerprint) || slices.Contains(i, words.BugID(fingerprint, site)) || slices.Contains(i, topic))
}

// ParsePublicURL reads the address at which people reach the server. It returns nil for "".
func ParsePublicURL(address string) (*url.URL, error) {
	if address == "" {
		return nil, nil
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" ||
		parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "" || len(address) > maxLine {
		return nil, errors.New("want an address such as https://whyloop.example.com, without a password or a query")
	}
	return parsed, nil
}
