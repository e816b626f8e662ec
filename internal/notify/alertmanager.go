package notify

import (
	"maps"
	"time"
)

var alertmanager = kind{
	name:     "alertmanager",
	prepare:  prepareAlertmanager,
	payload:  alertmanagerPayload,
	spacing:  2 * time.Millisecond,
	expires:  true,
	resolves: true,
}

func prepareAlertmanager(t *Target, _ func(string) string) error {
	t.addPath("/api/v2/alerts")
	return nil
}

// alertmanagerPayload keeps all that can change out of the labels, which are the alert's identity.
// That includes the kind and the cause: a runaway may go on to overflow, and a new rule may name it better.
func alertmanagerPayload(_ Target, a *alert) any {
	labels := map[string]string{"alertname": "Whyloop", "fingerprint": a.Fingerprint, severityLabel: "error"}
	maps.Copy(labels, a.labels)
	if site := a.SiteID(); site != "" {
		labels[siteLabel] = site
	}
	if a.service != "" {
		labels[serviceLabel] = line(a.service)
	}
	annotations := a.details()
	annotations["summary"] = a.title()
	annotations["description"] = a.where() + "; " + a.frequency() + ". " + a.fix()
	posted := map[string]any{"labels": labels, "annotations": annotations, "startsAt": a.starts.UTC(), "endsAt": a.ends.UTC()}
	if a.resolve {
		posted["endsAt"] = time.Now().UTC()
	}
	if a.link != "" {
		posted["generatorURL"] = a.link
	}
	return []map[string]any{posted}
}
