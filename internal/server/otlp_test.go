package server

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/internal/store"
)

var (
	encoders = map[string]plog.Marshaler{protobufType: &plog.ProtoMarshaler{}, jsonType: &plog.JSONMarshaler{}}
	loggedAt = time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC)
)

// record has a body and attributes.
type record struct {
	body       any
	attributes map[string]any
}

func export(t *testing.T, encoding string, records ...record) string {
	t.Helper()
	logs := plog.NewLogs()
	resource := logs.ResourceLogs().AppendEmpty()
	require.NoError(t, resource.Resource().Attributes().FromRaw(map[string]any{"service.name": "shop", "k8s.pod.name": "shop-1"}))
	scope := resource.ScopeLogs().AppendEmpty()
	for _, r := range records {
		added := scope.LogRecords().AppendEmpty()
		added.SetObservedTimestamp(pcommon.NewTimestampFromTime(loggedAt))
		require.NoError(t, added.Body().FromRaw(r.body))
		require.NoError(t, added.Attributes().FromRaw(r.attributes))
	}
	encoded, err := encoders[encoding].MarshalLogs(logs)
	require.NoError(t, err)
	return string(encoded)
}

func TestOTLPFindsTheTraceWhereverItIs(t *testing.T) {
	trace := overflowOf("Cart")
	header, frames, _ := strings.Cut(trace, "\n")
	for name, r := range map[string]record{
		"attribute":           {"failed", map[string]any{"exception.type": header, "exception.stacktrace": trace}},
		"attribute of frames": {"failed", map[string]any{"exception.type": header, "exception.stacktrace": frames}},
		"attribute and body":  {trace, map[string]any{"exception.stacktrace": trace}},
		"body":                {"failed\n" + trace, nil},
		"body beside a type":  {trace, map[string]any{"exception.type": header}},
		"body of bytes":       {[]byte(trace), nil},
		"structured body":     {map[string]any{"message": "failed", "stack_trace": trace}, nil},
	} {
		for encoding := range encoders {
			t.Run(name+" in "+encoding, func(t *testing.T) {
				h := newHarness(t, Config{})
				response := h.post("/v1/logs", encoding, gzipped(export(t, encoding, r, r)), "Content-Encoding", "gzip")
				assert.Equal(t, encoding, response.Header().Get("Content-Type"))
				seen := h.only(2).Seen
				assert.Equal(t, []string{"shop"}, seen.Services)
				assert.Equal(t, []string{"shop-1"}, seen.Sources)
				assert.WithinDuration(t, loggedAt, *seen.First, 0)
			})
		}
	}
}

func TestOTLPJoinsLinesAcrossRequestsAndKeepsFilesApart(t *testing.T) {
	var records []record
	for i, line := range linesOf(overflowOf("Cart")) {
		records = append(records, record{line, map[string]any{"log.file.name": "err.log"}})
		if i%100 == 0 {
			records = append(records,
				record{"served a request", map[string]any{"log.file.name": "access.log"}},
				record{"retrying", map[string]any{"log.file.name": "err.log", "exception.type": "java.io.IOException"}})
		}
	}
	h := newHarness(t, Config{})
	for part := range slices.Chunk(records, 100) {
		h.send("/v1/logs", protobufType, export(t, protobufType, part...))
	}
	assert.Equal(t, "err.log", h.only(1).Example.Input)
}

func TestAnEmptyExportSucceeds(t *testing.T) {
	h := newHarness(t, Config{})
	h.send("/v1/logs", protobufType, "")
	h.send("/v1/logs", jsonType+"; charset=utf-8", `{"unknownField":1}`)
	assert.Zero(t, h.report().Traces)
}

func nested(content string, fields ...protowire.Number) string {
	encoded := []byte(content)
	for _, field := range slices.Backward(fields) {
		encoded = protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), encoded)
	}
	return string(encoded)
}

func TestABadExportGetsAStatusAndCountsForNothing(t *testing.T) {
	h, good := newHarness(t, Config{}), export(t, protobufType, record{body: overflowOf("Cart")})
	for _, c := range []struct {
		encoding, body string
		status         int
		message        string
	}{
		{protobufType, good + "\x0a\x7f", 400, "not an OTLP export"},
		{protobufType, nested(nested("", slices.Repeat([]protowire.Number{5, 1}, 200)...), 1, 2, 2, 5), 400, "nested too deeply"},
		{protobufType, nested(strings.Repeat("\x12\x00", maxMessages), 1, 2), 413, "over the limit"},
		{jsonType, `{"resourceLogs":[` + strings.Repeat("{},", maxMessages) + `{}]}`, 413, "over the limit"},
		{jsonType, `{"resourceLogs":7}`, 400, "not an OTLP export"},
		{jsonType, strings.Repeat("[", 100_000), 400, "not an OTLP export"},
		{"text/plain", good, 415, "want Content-Type"},
	} {
		response := h.post("/v1/logs", c.encoding, c.body)
		assert.Equal(t, c.status, response.Code)
		assert.Contains(t, response.Body.String(), c.message)
	}
	assert.Empty(t, h.report().Findings)

	response := h.post("/v1/logs", protobufType, "\xff")
	require.Equal(t, http.StatusBadRequest, response.Code)
	assert.Equal(t, nested(response.Body.String()[2:], 2), response.Body.String(), "a google.rpc.Status with a message")
}

// exportSpans has two nested spans for each request, and both record the exception, the outer one in a wrapper.
func exportSpans(t *testing.T, encoding, trace string, requests ...byte) string {
	t.Helper()
	traces := ptrace.NewTraces()
	resource := traces.ResourceSpans().AppendEmpty()
	require.NoError(t, resource.Resource().Attributes().FromRaw(map[string]any{"service.name": "shop", "k8s.pod.name": "shop-1"}))
	spans := resource.ScopeSpans().AppendEmpty().Spans()
	spans.AppendEmpty().SetName("healthy")
	for _, request := range requests {
		for _, text := range []string{trace, "jakarta.servlet.ServletException: failed\n\tat com.shop.Web.get(Web.java:3)\nCaused by: " + trace} {
			span := spans.AppendEmpty()
			span.SetTraceID(pcommon.TraceID{request})
			span.Attributes().PutStr("thread.name", "exec-1")
			event := span.Events().AppendEmpty()
			event.SetName("exception")
			event.SetTimestamp(pcommon.NewTimestampFromTime(loggedAt.Add(time.Duration(request-1) * time.Minute)))
			event.Attributes().PutStr("exception.stacktrace", text)
		}
	}
	encoded, err := map[string]ptrace.Marshaler{protobufType: &ptrace.ProtoMarshaler{}, jsonType: &ptrace.JSONMarshaler{}}[encoding].MarshalTraces(traces)
	require.NoError(t, err)
	return string(encoded)
}

func TestAnOverflowInSeveralSpansAndALogOfOneRequestCountsOnce(t *testing.T) {
	for encoding := range encoders {
		h, trace := newHarness(t, Config{}), overflowOf("Cart")
		h.send("/v1/traces", encoding, exportSpans(t, encoding, trace, 1, 2))
		logs, err := (&plog.ProtoUnmarshaler{}).UnmarshalLogs([]byte(export(t, protobufType, record{"failed", map[string]any{"exception.stacktrace": trace}})))
		require.NoError(t, err)
		logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().At(0).SetTraceID(pcommon.TraceID{1})
		encoded, err := encoders[encoding].MarshalLogs(logs)
		require.NoError(t, err)
		h.send("/v1/logs", encoding, string(encoded))

		seen := h.only(2).Seen
		assert.Equal(t, "from 2026-03-01 09:30:00 to 09:31:00 UTC", words.When(seen))
		assert.Equal(t, []string{"shop", "shop-1", "exec-1"}, slices.Concat(seen.Services, seen.Sources, seen.Threads))
		assert.Zero(t, seen.Repeats)
		assert.Equal(t, []string{"[shop] overflow loop=true x2"}, h.alerts())
		assert.Equal(t, 6, decode[store.List](h, "/v1/bugs").Received[0].Records)
	}
}

func TestSpansAreBoundedAsLogsAre(t *testing.T) {
	h := newHarness(t, Config{})
	assert.Equal(t, http.StatusRequestEntityTooLarge, h.post("/v1/traces", protobufType, nested(strings.Repeat("\x5a\x00", maxMessages), 1, 2, 2)).Code)
	assert.Contains(t, h.post("/v1/traces", jsonType, `{"resourceSpans":7}`).Body.String(), "not an OTLP export of spans")
}
