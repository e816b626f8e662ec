package notify

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/internal/notify/notifytest"
)

func TestABadTargetIsExplainedButNotRepeated(t *testing.T) {
	for spec, want := range map[string]string{
		"http://127.0.0.1:1/secret?a=b":                   "want KIND=URL",
		"pagerduty":                                       "pagerduty: want a URL",
		"slack=127.0.0.1:1/secret":                        "slack: want a URL",
		"slack=ftp://127.0.0.1:1/secret":                  "slack: want a URL",
		"slack=http://127.0.0.1:1/%secret":                "slack: want a URL",
		"slack=env:secret":                                "is not set",
		"pagerduty=http://127.0.0.1:1?routing_key=secret": "32 characters",
	} {
		_, err := ParseTargets([]string{spec}, environment)
		require.ErrorContains(t, err, want, spec)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestABareAddressGetsThePathOfItsAPI(t *testing.T) {
	for spec, want := range map[string]string{
		"alertmanager=http://127.0.0.1:1":                                    "/api/v2/alerts",
		"alertmanager=http://127.0.0.1:1/prefix/":                            "/prefix/api/v2/alerts",
		"alertmanager=http://127.0.0.1:1/api/v2/alerts":                      "/api/v2/alerts",
		"pagerduty=http://127.0.0.1:1/?routing_key=" + notifytest.RoutingKey: "/v2/enqueue",
		"webhook=http://127.0.0.1:1/hook?a=b":                                "/hook?a=b",
	} {
		targets, err := ParseTargets([]string{spec}, environment)
		require.NoError(t, err)
		assert.Equal(t, want, targets[0].url.RequestURI())
	}
}

func TestTargetsPrintAsTheirKinds(t *testing.T) {
	targets, err := ParseTargets([]string{"slack=env:HOOK", "webhook=env:HOOK", "slack=env:HOOK"}, environment)
	require.NoError(t, err)
	assert.Equal(t, "[slack webhook slack#2]", fmt.Sprint(targets))
}

func TestANetworkErrorIsExplainedWithoutTheURL(t *testing.T) {
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	targets, err := ParseTargets([]string{"webhook=" + untrusted.URL + "/secret"}, environment)
	require.NoError(t, err)
	a := &alert{Finding: *testFinding()}
	assert.EqualError(t, newSender(targets[0]).send(t.Context(), a), "receiver unavailable: its certificate is not trusted")
}

func TestLabelsKeepToPrometheusNames(t *testing.T) {
	labels, err := ParseLabels([]string{"env=prod", "team_2=a=b"})
	require.NoError(t, err)
	assert.Equal(t, Labels{"env": "prod", "team_2": "a=b"}, labels)
	for _, pair := range []string{"env", "env=", "=prod", "k8s.pod=a", "2nd=a", "fingerprint=a"} {
		_, err := ParseLabels([]string{pair})
		assert.Error(t, err, pair)
	}
}

func TestIgnoreTakesOnlyWhatCanMatch(t *testing.T) {
	assert.NoError(t, Ignore{"9f2c41d07be3a655", "9f2c41d07be3a655.0a1b2c3d", "self-call", "deadlock", "agent-threads"}.Check())
	for _, entry := range []string{"", "9f2c41d0", "9f2c41d07be3a655.", "9f2c41d07be3a655.Login", "9F2C41D07BE3A655", "selfcall", "throwable-hook"} {
		assert.Error(t, Ignore{entry}.Check(), entry)
	}
}
