//go:build integration && linux

package integrations

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/internal/notify/notifytest"
)

func listen(t testing.TB, receiver http.Handler) string {
	server := httptest.NewServer(receiver)
	t.Cleanup(server.Close)
	return server.URL
}

func TestAFiniteRunWaitsOutFaultsOfSlackAndPagerDuty(t *testing.T) {
	t.Parallel()
	faults := []int{http.StatusTooManyRequests, http.StatusInternalServerError, notifytest.Hang}
	slack, pagerDuty := notifytest.Slack(faults...), notifytest.PagerDuty(faults...)
	command := exec.Command(whyloop, "--label", "service=shop",
		"--notify", "slack=env:SLACK_WEBHOOK_URL", "--notify", "pagerduty="+listen(t, pagerDuty))
	command.Env = append(os.Environ(), "SLACK_WEBHOOK_URL="+listen(t, slack)+"/secret", "PAGERDUTY_ROUTING_KEY="+notifytest.RoutingKey)
	command.Stdin = strings.NewReader(strings.Repeat(overflowOf("Invoice"), 50))
	output, err := command.CombinedOutput()
	require.NoError(t, err, string(output))

	assert.NotContains(t, string(output), "secret")
	for _, receiver := range []*notifytest.Receiver{slack, pagerDuty} {
		assert.NoError(t, receiver.Breaches())
		assert.Len(t, receiver.Attempts(), 4)
		require.Len(t, receiver.Alerts(), 1)
		assert.Contains(t, receiver.Alerts()[0], "Invoice.discount(Invoice.java:131)")
	}
}

func TestARefusedAlertFailsTheRunButNotItsReport(t *testing.T) {
	t.Parallel()
	var stdout, stderr bytes.Buffer
	command := exec.Command(whyloop, "--notify", "slack="+listen(t, notifytest.Slack(http.StatusForbidden))+"/secret")
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(overflowOf("Invoice")), &stdout, &stderr
	assert.EqualError(t, command.Run(), "exit status 2")
	assert.Contains(t, stdout.String(), "Invoice.discount")
	assert.Contains(t, stderr.String(), "refused with 403")
	assert.NotContains(t, stderr.String(), "secret")
}

func TestAnOpenPipeAlertsOnceWithoutWaitingForItsEnd(t *testing.T) {
	t.Parallel()
	hook := notifytest.Webhook()
	command := exec.CommandContext(t.Context(), whyloop, "--notify", "webhook="+listen(t, hook))
	pipe, err := command.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())

	_, err = io.WriteString(pipe, overflowOf("Invoice"))
	require.NoError(t, err)
	require.Eventually(t, func() bool { return len(hook.Alerts()) > 0 }, patience, poll)
	_, err = io.WriteString(pipe, overflowOf("Invoice"))
	require.NoError(t, err)
	require.NoError(t, pipe.Close())
	require.NoError(t, command.Wait())
	assert.Len(t, hook.Alerts(), 1)
}

func TestSIGTERMSendsTheAlertOfAnOpenTrace(t *testing.T) {
	t.Parallel()
	hook := notifytest.Webhook()
	url, server := serve(t, "--notify", "webhook="+listen(t, hook))
	post(t, url+"/v1/ingest", overflowOf("Invoice"))
	stop(t, server)
	assert.Len(t, hook.Alerts(), 1)
}
