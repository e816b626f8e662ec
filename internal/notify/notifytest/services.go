package notifytest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// RoutingKey is the one key that the PagerDuty stand-in knows.
const RoutingKey = "0123456789abcdef0123456789secret"

// Slack is an incoming webhook that takes one message a second.
func Slack(faults ...int) *Receiver {
	return &Receiver{check: checkSlack, accepted: http.StatusOK, window: time.Second, allowed: 1, faults: faults}
}

// PagerDuty is the Events API v2, which takes 120 events in any minute.
func PagerDuty(faults ...int) *Receiver {
	return &Receiver{check: checkPagerDuty, accepted: http.StatusAccepted, window: time.Minute, allowed: 120, faults: faults}
}

func checkSlack(_ *http.Request, body []byte) error {
	type text struct{ Text string }
	var message struct {
		Text   string
		Blocks []struct {
			Text     *text
			Elements []text
		}
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return err
	}
	problems := []error{checkLength("text", message.Text, 40_000), checkEscaped(message.Text)}
	if len(message.Blocks) > 50 {
		problems = append(problems, errors.New("more than 50 blocks"))
	}
	whole := message.Text
	for _, block := range message.Blocks {
		if block.Text != nil {
			block.Elements = append(block.Elements, *block.Text)
		}
		for _, element := range block.Elements {
			problems = append(problems, checkLength("a block", element.Text, 3000), checkEscaped(element.Text))
			whole += element.Text
		}
	}
	return errors.Join(append(problems, checkLength("the message", whole, 13_000))...)
}

var slackLink = regexp.MustCompile(`^<https?://[^<>|]+\|[^<>|]+>$`)

func checkEscaped(text string) error {
	if slackLink.MatchString(text) {
		return nil
	}
	if strings.ContainsAny(strings.NewReplacer("&amp;", "", "&lt;", "", "&gt;", "").Replace(text), "&<>") {
		return fmt.Errorf("unescaped markup in %q", text)
	}
	return nil
}

func checkPagerDuty(r *http.Request, body []byte) error {
	var event struct {
		RoutingKey  string `json:"routing_key"`
		EventAction string `json:"event_action"`
		DedupKey    string `json:"dedup_key"`
		Payload     struct {
			Summary, Source, Severity string
			Timestamp                 time.Time
		}
	}
	if err := json.Unmarshal(body, &event); err != nil {
		return err
	}
	switch {
	case r.URL.RequestURI() != "/v2/enqueue":
		return fmt.Errorf("posted to %s", r.URL)
	case len(body) > 512_000:
		return errors.New("over 512 KB")
	case event.RoutingKey == RoutingKey && event.EventAction == "resolve":
		return checkLength("dedup_key", event.DedupKey, 255)
	case event.RoutingKey != RoutingKey || event.EventAction != "trigger":
		return errors.New("not a trigger for the routing key")
	case !slices.Contains([]string{"critical", "error", "warning", "info"}, event.Payload.Severity):
		return fmt.Errorf("severity %q", event.Payload.Severity)
	}
	return errors.Join(
		checkLength("dedup_key", event.DedupKey, 255),
		checkLength("summary", event.Payload.Summary, 1024),
		checkLength("source", event.Payload.Source, 255))
}

func checkLength(name, text string, limit int) error {
	if length := utf8.RuneCountInString(text); length == 0 || length > limit {
		return fmt.Errorf("%s has %d characters, not 1 to %d", name, length, limit)
	}
	return nil
}
