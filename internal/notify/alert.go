package notify

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/prose"
	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/internal/store"
)

const (
	maxLoopFrames = 12   // listed in an alert
	maxLine       = 400  // bytes of a frame, a name or a label
	maxProse      = 2000 // bytes of an explanation
	maxSources    = 10   // pods or hosts
	maxServiceKey = 200  // bytes of a service's name in a key; PagerDuty takes keys of 255
)

// An alert is what is said about a bug at one moment. Its texts are bounded and free of control characters.
type alert struct {
	detect.Finding            // with the totals of the bug, and without text from the log
	key, service              string
	labels                    Labels
	starts, ends              time.Time
	link                      string // to the bug's page, or ""
	test, resolve, regression bool
}

// alertOf leaves out what quotes the log. Messages may hold personal data, and so may the names
// of threads, which some servers make from the request.
func (n *Notifier) alertOf(posted *store.Alert) *alert {
	a := &alert{
		Finding: posted.Finding.Clone(), service: posted.Service, labels: n.config.Labels,
		starts: posted.Starts, ends: posted.Ends, resolve: posted.Resolve, regression: posted.Regression,
	}
	a.Example.Message, a.Example.Thread, a.Seen.Threads, a.Facts = "", "", []string{}, nil
	a.Seen.Sources = a.Seen.Sources[:min(len(a.Seen.Sources), maxSources)]
	for i := range a.Sites {
		a.Sites[i].Seen = a.Seen
	}
	a.key = dedupKey(a.service, a.bugID())
	if n.config.PublicURL != nil {
		a.link = n.config.PublicURL.JoinPath("findings", a.bugID()).String()
	}
	return a
}

func (a *alert) bugID() string { return words.BugID(a.Fingerprint, a.SiteID()) }

// dedupKey identifies a bug in a service to receivers.
func dedupKey(service, bugID string) string {
	switch {
	case service == "":
		return bugID
	case len(service) > maxServiceKey:
		return fmt.Sprintf("%x/%s", sha256.Sum256([]byte(service)), bugID)
	}
	return service + "/" + bugID
}

// title makes sense alone on a pager.
func (a *alert) title() string {
	title := words.Title(&a.Finding)
	if a.service != "" {
		title = line(a.service) + ": " + title
	}
	if a.regression {
		title = "[REGRESSION] " + title
	}
	if a.test {
		title = "[TEST] " + title
	}
	return prose.Clip(title, maxProse)
}

// where names the service, its pods or hosts (failing those, the input) and the labels.
func (a *alert) where() string {
	var places []string
	if a.service != "" {
		places = append(places, "service "+line(a.service))
	}
	if len(a.Seen.Sources) > 0 {
		places = append(places, "on "+line(words.List(a.Seen.Sources, 5)))
	} else {
		places = append(places, "in "+line(words.Place(a.Example.Input, a.Example.Line)))
	}
	for _, key := range slices.Sorted(maps.Keys(a.labels)) {
		if key != serviceLabel {
			places = append(places, line(key+"="+a.labels[key]))
		}
	}
	return prose.Clip(strings.Join(places, ", "), maxProse)
}

// frequency says how often, and since when.
func (a *alert) frequency() string {
	return fmt.Sprintf("%s since %s UTC", words.Count(a.Count, "trace"), words.Time(*a.Seen.First))
}

// blame is the frame to open first, or else the suspects, or else "".
func (a *alert) blame() string {
	switch {
	case len(a.Sites) > 0:
		return "at " + line(a.Sites[0].Frame.String())
	case len(a.Blame) > 0:
		return "at " + line(a.Blame[0].String())
	}
	return line(words.List(a.Suspects, 5))
}

func (a *alert) why() string {
	if a.Cause == nil {
		return ""
	}
	return prose.Clip(words.Clean(a.Cause.Why), maxProse)
}

func (a *alert) fix() string { return prose.Clip(words.Clean(a.Fix()), maxProse) }

// frames lists one turn of the loop, or the threads of a stall, one to a line.
func (a *alert) frames() string {
	var rows []string
	switch {
	case a.Loop != nil:
		for _, frame := range a.Loop.Frames {
			rows = append(rows, "at "+line(frame.String()))
		}
	case a.Stall != nil:
		for _, thread := range a.Stall.Threads {
			rows = append(rows, line(thread.Name+" "+thread.Doing))
		}
	}
	if more := len(rows) - maxLoopFrames; more > 0 {
		rows = append(rows[:maxLoopFrames], "... and "+words.Number(more)+" more")
	}
	return strings.Join(rows, "\n")
}

// details holds the facts that PagerDuty and Alertmanager show by name.
func (a *alert) details() map[string]string {
	details := map[string]string{
		"kind":    string(a.Kind),
		"cause":   line(words.Verdict(&a.Finding)),
		"where":   a.where(),
		"seen":    a.frequency(),
		"blame":   a.blame(),
		"frames":  a.frames(),
		"why":     a.why(),
		"fix":     a.fix(),
		"url":     a.link,
		"explain": "whyloop explain " + line(words.Topic(&a.Finding)),
	}
	maps.DeleteFunc(details, func(_, text string) bool { return text == "" })
	return details
}

func line(text string) string { return prose.Clip(words.Clean(text), maxLine) }
