package whyloopprocessor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/whyloop/whyloop/detect"
)

var (
	turn     = "\tat com.shop.Order.hashCode(Order.java:41)\n\tat com.shop.Customer.hashCode(Customer.java:27)\n"
	overflow = "java.lang.StackOverflowError\n" + strings.Repeat(turn, 512)
)

// processed passes one record through the processor.
func processed(t *testing.T, config *Config, body any, attributes map[string]any) (any, map[string]any) {
	t.Helper()
	logs := plog.NewLogs()
	record := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords().AppendEmpty()
	require.NoError(t, record.Body().FromRaw(body))
	require.NoError(t, record.Attributes().FromRaw(attributes))

	factory, sink := NewFactory(), new(consumertest.LogsSink)
	processor, err := factory.CreateLogs(t.Context(), processortest.NewNopSettings(factory.Type()), config, sink)
	require.NoError(t, err)
	require.NoError(t, processor.ConsumeLogs(t.Context(), logs))
	require.Equal(t, 1, sink.LogRecordCount())
	record = sink.AllLogs()[0].ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().At(0)
	return record.Body().AsRaw(), record.Attributes().AsRaw()
}

func finding(t *testing.T, text any) detect.Finding {
	t.Helper()
	detector, err := detect.New()
	require.NoError(t, err)
	report, err := detector.Analyze(strings.NewReader(text.(string)))
	require.NoError(t, err)
	require.Len(t, report.Findings, 1)
	return report.Findings[0]
}

func TestAnOverflowGetsItsDiagnosisAndKeepsItsTrace(t *testing.T) {
	want := finding(t, overflow)
	body, attributes := processed(t, &Config{}, overflow, map[string]any{"user": "ann"})
	assert.Equal(t, overflow, body)
	assert.Subset(t, attributes, map[string]any{
		"user":                "ann",
		"whyloop.kind":        "overflow",
		"whyloop.fingerprint": want.Fingerprint,
		"whyloop.cause":       "equality-cycle",
		"whyloop.blame":       want.Blame[0].String(),
		"whyloop.fix":         want.Fix(),
	})
}

func TestAFoldedTraceIsSmallAndReadsBackTheSame(t *testing.T) {
	want := finding(t, overflow)
	body, attributes := processed(t, &Config{Fold: true}, "request failed\n"+overflow, map[string]any{"exception.stacktrace": overflow})
	assert.True(t, strings.HasPrefix(body.(string), "request failed\n"))
	for _, folded := range []any{body, attributes["exception.stacktrace"]} {
		assert.Less(t, len(folded.(string)), 2000)
		assert.Equal(t, want.Fingerprint, finding(t, folded).Fingerprint)
		assert.Equal(t, 1024, finding(t, folded).Stack.Depth)
	}
	again, _ := processed(t, &Config{Fold: true}, body, nil)
	assert.Equal(t, body, again, "an agent and a gateway may both run the processor")
}

func TestOtherRecordsAreUntouched(t *testing.T) {
	for _, body := range []any{
		nil, int64(7), map[string]any{"a": "b"}, "all is well", "the fix for the StackOverflowError is out",
		"java.io.IOException: closed\n" + turn + "\tat com.shop.Main.main(Main.java:3)\n",
		strings.Repeat(turn, 5), // repetition that proves no bug
	} {
		attributes := map[string]any{"exception.stacktrace": int64(1)}
		gotBody, gotAttributes := processed(t, &Config{Fold: true}, body, attributes)
		assert.Equal(t, body, gotBody)
		assert.Equal(t, attributes, gotAttributes)
	}
}

func TestAFaultyConfigurationIsFoundBeforeStarting(t *testing.T) {
	require.NoError(t, componenttest.CheckConfigStruct(NewFactory().CreateDefaultConfig()))
	rules := filepath.Join(t.TempDir(), "rules.yaml")
	assert.ErrorIs(t, (&Config{Rules: rules}).Validate(), os.ErrNotExist)
	assert.ErrorIs(t, (&Config{Mapping: rules}).Validate(), os.ErrNotExist)
	require.NoError(t, os.WriteFile(rules, []byte("- id: ["), 0o600))
	assert.ErrorContains(t, (&Config{Rules: rules}).Validate(), "rules.yaml")
}
