package notify

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
)

// A kind is a sort of receiver, with the rules that it sets for its clients.
type kind struct {
	name     string
	prepare  func(t *Target, getenv func(string) string) error // completes and checks a target; may be nil
	payload  func(t Target, a *alert) any                      // the JSON body
	spacing  time.Duration                                     // between requests
	expires  bool                                              // it resolves an alert that is not sent again
	resolves bool                                              // it can be told that a bug is resolved
}

var kinds = []*kind{&webhook, &slack, &pagerDuty, &alertmanager}

// A Target is one receiver of alerts. Its address may be a secret, so it prints as its kind alone.
type Target struct {
	kind       *kind
	name       string
	url        *url.URL
	routingKey string // PagerDuty's
}

func (t Target) String() string { return t.name }

// ParseTargets reads KIND=URL and KIND=env:VARIABLE. Its errors never repeat what it was given.
func ParseTargets(specs []string, getenv func(string) string) ([]Target, error) {
	var targets []Target
	ofKind := map[*kind]int{}
	for _, spec := range specs {
		target, err := parseTarget(spec, getenv)
		if err != nil {
			return nil, err
		}
		if ofKind[target.kind]++; ofKind[target.kind] > 1 {
			target.name = fmt.Sprintf("%s#%d", target.name, ofKind[target.kind])
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func parseTarget(spec string, getenv func(string) string) (Target, error) {
	name, address, _ := strings.Cut(spec, "=")
	for _, k := range kinds {
		if k.name != name {
			continue
		}
		target := Target{kind: k, name: name}
		var err error
		if target.url, err = parseAddress(address, getenv); err == nil && k.prepare != nil {
			err = k.prepare(&target, getenv)
		}
		if err != nil {
			return Target{}, fmt.Errorf("%s: %w", name, err)
		}
		return target, nil
	}
	return Target{}, errors.New("want KIND=URL, where KIND is webhook, slack, pagerduty or alertmanager")
}

func parseAddress(address string, getenv func(string) string) (*url.URL, error) {
	if variable, found := strings.CutPrefix(address, "env:"); found {
		// The name is left out of the error: after env:$URL it is the secret itself.
		if address = getenv(variable); address == "" {
			return nil, errors.New("the variable named after env: is not set")
		}
	}
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, errors.New("want a URL that starts with http:// or https://, or env:VARIABLE")
	}
	return parsed, nil
}

// addPath gives a bare address the path of the receiver's API.
func (t *Target) addPath(path string) {
	if base := strings.TrimRight(t.url.Path, "/"); !strings.HasSuffix(base, path) {
		t.url.Path = base + path
	}
}
