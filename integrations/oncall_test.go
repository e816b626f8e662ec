//go:build integration && linux

package integrations

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/internal/notify/notifytest"
	"github.com/whyloop/whyloop/internal/store"
)

// startSpring builds testdata/spring, and runs it under the OpenTelemetry Java agent with the frame cap lifted.
func startSpring(t *testing.T, endpoint string) string {
	t.Helper()
	project := t.TempDir()
	require.NoError(t, os.CopyFS(project, os.DirFS("testdata/spring")))
	build := exec.Command("mvn", "-B", "-q", "-f", project, "compile", "dependency:copy", "dependency:copy-dependencies")
	build.Env = append(os.Environ(), "MAVEN_OPTS=-XX:TieredStopAtLevel=1")
	output, err := build.CombinedOutput()
	require.NoError(t, err, string(output))

	address, target := freeAddress(t), filepath.Join(project, "target")
	_, port, _ := strings.Cut(address, ":")
	start(t, []string{
		"OTEL_SERVICE_NAME=shop", "OTEL_EXPORTER_OTLP_ENDPOINT=" + endpoint, "OTEL_METRICS_EXPORTER=none", "OTEL_BSP_SCHEDULE_DELAY=200",
		"OTEL_INSTRUMENTATION_COMMON_EXPERIMENTAL_CONTROLLER_TELEMETRY_ENABLED=true", // a second span with the same exception
	}, "java", "-javaagent:"+target+"/agent.jar", "-XX:MaxJavaStackTraceDepth=1000000", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
		"-cp", target+"/classes:"+target+"/dependency/*", "com.shop.Shop", "--server.address=127.0.0.1", "--server.port="+port)
	require.EventuallyWithT(t, func(t *assert.CollectT) { fetch(t, "http://"+address+"/ready") }, 3*patience, poll)
	return "http://" + address
}

// pagingManager starts an Alertmanager that tells the pager of each alert that fires or is resolved.
func pagingManager(t *testing.T, pager http.Handler) string {
	t.Helper()
	config := filepath.Join(t.TempDir(), "alertmanager.yaml")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, `
route: {receiver: pager, group_by: ["..."], group_wait: 0s, group_interval: 1s, repeat_interval: 24h}
receivers: [{name: pager, webhook_configs: [{url: %q, send_resolved: true}]}]
`, listen(t, pager)), 0o600))
	return startAlertmanagerWith(t, config)
}

// pages describes each of Alertmanager's notifications by its status and the method to open.
func pages(t require.TestingT, pager *notifytest.Receiver) []string {
	var described []string
	for _, body := range pager.Alerts() {
		var page struct {
			Status            string
			CommonAnnotations map[string]string
		}
		require.NoError(t, json.Unmarshal([]byte(body), &page))
		method, _, _ := strings.Cut(strings.TrimPrefix(page.CommonAnnotations["blame"], "at com.shop."), "(")
		described = append(described, page.Status+" "+method)
	}
	return described
}

func bugsOf(t require.TestingT, url string) (list store.List) {
	require.NoError(t, json.Unmarshal(fetch(t, url+"/v1/bugs?limit=500&sort=count"), &list))
	return list
}

func TestOnCallIsPagedOnceForEachEndpointAndAgainForARegression(t *testing.T) {
	pager, direct := notifytest.Webhook(), notifytest.Webhook() // Alertmanager would hide an alert that is sent twice
	manager, address := pagingManager(t, pager), freeAddress(t)
	flags := []string{
		"--store", filepath.Join(t.TempDir(), "whyloop.db"), "--public-url", "http://" + address,
		"--notify", "alertmanager=" + manager, "--notify", "webhook=" + listen(t, direct),
	}
	url, server := serveAt(t, address, flags...)
	shop := startSpring(t, url)

	// The agent reports each overflow three times: in two spans, and in Tomcat's log.
	const copies = 3
	requests := 0
	overflow := func(paths ...string) {
		for _, path := range paths {
			response, err := http.Get(shop + path)
			require.NoError(t, err)
			require.NoError(t, response.Body.Close())
			require.Equal(t, http.StatusInternalServerError, response.StatusCode)
			requests++
		}
		require.EventuallyWithT(t, func(t *assert.CollectT) { assert.Equal(t, copies*requests, bugsOf(t, url).Traces) }, patience, poll)
	}
	paged := func(want ...string) {
		require.EventuallyWithT(t, func(t *assert.CollectT) { assert.ElementsMatch(t, want, pages(t, pager)) }, patience, poll)
	}

	overflow("/review", "/login", "/login")
	paged("firing Shop.review", "firing Shop.login")
	findings := readReport(t, fetch(t, url+"/v1/findings")).Findings
	require.Len(t, findings, 1, "both endpoints are in one loop")
	login, review := bugsOf(t, url).Bugs[0], bugsOf(t, url).Bugs[1]
	assert.Equal(t, []int{2, 1}, []int{login.Count, review.Count})
	assert.Contains(t, string(fetch(t, manager+"/api/v2/alerts")), url+"/findings/"+login.ID)
	require.Eventually(t, func() bool { return nothingIsDue(t, flags[1]) }, patience, poll)

	kill(t, server)
	_, server = serveAt(t, address, flags...)
	overflow("/review", "/login")
	assert.Equal(t, 3, bugsOf(t, url).Bugs[0].Count)

	post(t, url+"/v1/findings/"+login.Fingerprint+"/status", fmt.Sprintf(`{"status":"resolved","site":%q}`, login.Site))
	paged("firing Shop.review", "firing Shop.login", "resolved Shop.login")
	assert.Len(t, direct.Alerts(), 2)

	overflow("/review", "/login")
	paged("firing Shop.review", "firing Shop.login", "resolved Shop.login", "firing Shop.login")
	stop(t, server)
	require.Len(t, direct.Alerts(), 3)
	assert.Contains(t, direct.Alerts()[2], "[REGRESSION]")
}
