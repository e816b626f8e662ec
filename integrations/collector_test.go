//go:build integration && linux

package integrations

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// builder.yaml puts the Collector here.
const collector = "otelcol/build/otelcol-whyloop"

func TestAnOverflowInAJVMBecomesOneAlertInAlertmanager(t *testing.T) {
	manager := startAlertmanager(t)
	url, server := serve(t, "--notify", "alertmanager="+manager, "--label", "env=test")
	logFile := filepath.Join(t.TempDir(), "shop.log")
	runShop(t, logFile) // first, since the Collector ends a record wherever a busy machine makes its writer pause
	start(t, []string{"WHYLOOP_LOGS=" + logFile, "WHYLOOP_START_AT=beginning", "WHYLOOP_SERVICE=shop", "WHYLOOP_URL=" + url},
		collector, "--config", "otelcol/collector.yaml")

	direct := analyse(t, logFile).Findings
	require.Len(t, direct, 1)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		findings := readReport(t, fetch(t, url+"/v1/findings")).Findings
		require.Len(t, findings, 1)
		assert.Equal(t, direct[0].Fingerprint, findings[0].Fingerprint)
		assert.Equal(t, 3, findings[0].Count)
		assert.Equal(t, 1024, findings[0].Stack.Depth)
		assert.NotEmpty(t, alerts(t, manager))
		// Records are counted a moment after their findings show.
		assert.Equal(t, 6, metric(t, fetch(t, url+"/metrics"), "whyloop_records_total"), "each trace stayed in the record of its log line")
	}, patience, poll)
	assert.Less(t, metric(t, fetch(t, url+"/metrics"), "whyloop_received_bytes_total"), 15_000, "the processor folded the traces")
	stop(t, server)

	firing := alerts(t, manager)
	require.Len(t, firing, 1)
	assert.Equal(t, map[string]string{
		"alertname": "Whyloop", "service": "shop", "fingerprint": direct[0].Fingerprint, "severity": "error", "env": "test",
	}, firing[0].Labels)
	assert.Contains(t, firing[0].Annotations["blame"], "hashCode(Shop.java:")
	assert.Equal(t, direct[0].Fix(), firing[0].Annotations["fix"])
	assert.NotContains(t, string(fetch(t, manager+"/api/v2/alerts")), "ann@example.com")
}

func TestAStockReceiverThatSendsLineByLineGivesTheSameFinding(t *testing.T) {
	url, _ := serve(t)
	logFile := filepath.Join(t.TempDir(), "shop.log")
	runShop(t, logFile)
	start(t, []string{"WHYLOOP_LOGS=" + logFile, "WHYLOOP_URL=" + url}, collector, "--config", "testdata/lines.yaml")

	direct := analyse(t, logFile).Findings
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Equal(t, 3*(2+1025), metric(t, fetch(t, url+"/metrics"), "whyloop_records_total"))
	}, patience, poll)
	findings := readReport(t, fetch(t, url+"/v1/findings")).Findings
	require.Len(t, findings, 1)
	assert.Equal(t, direct[0].Fingerprint, findings[0].Fingerprint)
	assert.Equal(t, 3, findings[0].Count)
}

func TestAlertmanagerTakesATestAlert(t *testing.T) {
	manager := startAlertmanager(t)
	output, err := exec.Command(whyloop, "test-alert", "--notify", "alertmanager="+manager).CombinedOutput()
	require.NoError(t, err, string(output))
	firing := alerts(t, manager)
	require.Len(t, firing, 1)
	assert.Contains(t, firing[0].Annotations["summary"], "[TEST]")
}

func runShop(t *testing.T, logFile string) {
	t.Helper()
	output, err := os.Create(logFile)
	require.NoError(t, err)
	defer output.Close()
	java := exec.Command("java", "testdata/Shop.java")
	java.Stderr = output
	require.NoError(t, java.Run())
}

func startAlertmanager(t *testing.T) string {
	t.Helper()
	return startAlertmanagerWith(t, "testdata/alertmanager.yaml")
}

func startAlertmanagerWith(t *testing.T, config string) string {
	t.Helper()
	address := freeAddress(t)
	start(t, nil, "prometheus-alertmanager", "--config.file="+config, "--storage.path="+t.TempDir(),
		"--web.listen-address="+address, "--web.external-url=http://"+address, "--cluster.listen-address=")
	await(t, "http://"+address+"/-/ready")
	return "http://" + address
}

type alert struct{ Labels, Annotations map[string]string }

func alerts(t require.TestingT, manager string) (firing []alert) {
	require.NoError(t, json.Unmarshal(fetch(t, manager+"/api/v2/alerts"), &firing))
	return firing
}

func metric(t require.TestingT, exposed []byte, name string) int {
	match := regexp.MustCompile(`(?m)^` + name + ` (\d+)$`).FindSubmatch(exposed)
	require.NotNil(t, match, name)
	value, err := strconv.Atoi(string(match[1]))
	require.NoError(t, err)
	return value
}
