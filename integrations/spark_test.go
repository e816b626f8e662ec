//go:build integration && linux

package integrations

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

func TestSparkGivesTheFindingsAndCountsOfASingleRun(t *testing.T) {
	archive, output := writeArchive(t), filepath.Join(t.TempDir(), "report.json")
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	job := exec.CommandContext(ctx, "spark-submit", "--master", "local[2]",
		"--conf", "spark.ui.enabled=false", "--conf", "spark.driver.host=127.0.0.1", "--conf", "spark.driver.bindAddress=127.0.0.1",
		"--conf", "spark.sql.warehouse.dir="+t.TempDir(),
		"spark/whyloop_job.py", archive, "--output", output, "--whyloop", whyloop)
	job.Env = append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost")
	log, err := job.CombinedOutput()
	require.NoError(t, err, string(log))

	encoded, err := os.ReadFile(output)
	require.NoError(t, err)
	single, merged := analyse(t, archive), readReport(t, encoded)
	require.Len(t, single.Findings, 4)
	assert.Equal(t, totals(single), totals(merged))
	assert.Equal(t, single.Traces, merged.Traces)
	for _, f := range merged.Findings {
		assert.FileExists(t, "/"+f.Example.Input)
	}
}

// writeArchive has bugs that span files, a compressed file, a real JVM's log, and files with nothing to find.
func writeArchive(t *testing.T) string {
	t.Helper()
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	fmt.Fprint(writer, overflowOf("Invoice"))
	require.NoError(t, writer.Close())
	files := map[string]string{"old/app #1.log.gz": compressed.String(), "quiet.log": "all is well\n", "empty.log": ""}
	for day := range 9 {
		class := []string{"Invoice", "Refund", "Voucher"}[day%3]
		files[fmt.Sprintf("day %d/app.log", day)] = strings.Repeat(overflowOf(class), day+1)
	}

	archive := t.TempDir()
	for name, content := range files {
		path := filepath.Join(archive, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	runShop(t, filepath.Join(archive, "shop.log"))
	return archive
}

func totals(report *detect.Report) (lines []string) {
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprint(f.Kind, " ", f.Fingerprint, " ", f.Cause.ID, " ", f.Count))
	}
	return lines
}
