package server

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/whyloop/whyloop/internal/render/words"
)

// wrapped puts each text into a record.
func wrapped(format string, texts ...string) []string {
	records := make([]string, len(texts))
	for i, text := range texts {
		records[i] = fmt.Sprintf(format, quoted(text))
	}
	return records
}

func array(records []string) string { return "[" + strings.Join(records, ",") + "]" }

const dockerPiece = 16 << 10 // the size at which Docker splits a long line into records

func TestEveryShapeOfIngestGivesTheSameFinding(t *testing.T) {
	trace := overflowOf("Cart")
	lines := linesOf(trace)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(trace)
	require.NoError(t, err)
	long := "java.lang.StackOverflowError: " + strings.Repeat("x", dockerPiece) + trace[strings.Index(trace, "\n"):]

	for name, c := range map[string]struct{ contentType, body string }{
		"text":                  {"text/plain", trace},
		"text with no last LF":  {"text/plain", strings.TrimSpace(trace)},
		"text after a bracket":  {"", "[INFO] starting\n" + trace},
		"text after a record":   {"", "{\"message\":\"starting\"}\n" + trace},
		"UTF-16":                {"text/plain", utf16},
		"Fluent Bit json":       {jsonType, array(wrapped(`{"date":1.7e9,"log":%s}`, lines...))},
		"Fluent Bit json_lines": {"application/x-ndjson", strings.Join(wrapped(`{"date":1.7e9,"log":%s}`, lines...), "\n") + "\n"},
		"json_stream":           {jsonType, strings.Join(wrapped(`{"log":%s}`, lines...), "")},
		"Vector":                {jsonType, array(wrapped(`{"message":%s,"source_type":"file"}`, lines...))},
		"Vector multiline":      {jsonType, array(wrapped(`{"message":%s,"error":null}`, trace))},
		"curl's default type":   {"application/x-www-form-urlencoded", array(wrapped(`{"message": %s}`, trace))},
		"strings":               {jsonType, array(wrapped(`%s`, lines...))},
		"ECS":                   {jsonType, array(wrapped("{\"message\":\"failed\",\n \"error\": {\"stack_trace\": %s}}", trace))},
		"a field of its own":    {jsonType, array(wrapped(`{"message":"failed","oops":%s}`, trace))},
		"JSON inside the line":  {jsonType, array(wrapped(`{"log":%s}`, wrapped(`{"message":"failed","stack_trace":%s}`, trace)...))},
		"CRI pieces":            {jsonType, array(append(wrapped(`{"log":%s,"_p":"P"}`, trace[:40]), wrapped(`{"log":%s,"_p":"F"}`, trace[40:])...))},
		"Docker pieces":         {jsonType, array(wrapped(`{"log":%s,"stream":"stderr"}`, long[:dockerPiece], long[dockerPiece:]))},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t, Config{})
			h.send("/v1/ingest", c.contentType, c.body)
			h.send("/v1/ingest", c.contentType, c.body)
			assert.ElementsMatch(t, []string{"com.shop.Cart.total", "com.shop.Cart.discount"}, h.only(2).Loop.Members)
		})
	}
}

func TestARecordSaysWhereAndWhen(t *testing.T) {
	for _, format := range []string{
		`{"date":1772357400.25,"log":%s,"kubernetes":{"pod_name":"shop-1","container_name":"main","labels":{"app":"shop"}}}`,
		`{"timestamp":"2026-03-01T09:30:00Z","message":%s,"kubernetes":{"pod_name":"shop-1","pod_labels":{"app.kubernetes.io/name":"shop"}}}`,
		`{"@timestamp":"2026-03-01T10:30:00+01:00","message":%s,"service":{"name":"shop"},"host":{"name":"shop-1"}}`,
		`{"time":"2026-03-01T09:30:00Z","log":%s,"service":"shop"}`,
	} {
		h := newHarness(t, Config{})
		h.send("/v1/ingest?service=other&source=shop-1", jsonType, array(wrapped(format, overflowOf("Cart"))))
		open := h.only(1).Seen
		h.send("/v1/ingest?source=shop-1", jsonType, strings.Replace(array(wrapped(format, "next")), "2026", "2027", 1))
		h.close()

		assert.Equal(t, open, h.only(1).Seen, "a trace keeps the time of its own record when a later one ends it")
		assert.Equal(t, []string{"shop"}, open.Services)
		assert.Equal(t, []string{"shop-1"}, open.Sources)
		assert.WithinDuration(t, time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC), *open.First, time.Second/4)
	}
}

func TestLinesOfManyPodsJoinAcrossRequestsHoweverTheyAreCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var pods [][]string
	for pod, class := range []string{"Cart", "Basket", "Cart"} {
		format := fmt.Sprintf(`{"log":%%s,"kubernetes":{"pod_name":"pod-%d"}}`, pod)
		pods = append(pods, wrapped(format, linesOf(strings.Repeat(overflowOf(class), 2))...))
	}
	var records []string
	for len(pods) > 0 {
		pod := random.IntN(len(pods))
		records, pods[pod] = append(records, pods[pod][0]), pods[pod][1:]
		pods = slices.DeleteFunc(pods, func(left []string) bool { return len(left) == 0 })
	}

	h := newHarness(t, Config{})
	for len(records) > 0 {
		size := min(1+random.IntN(300), len(records))
		h.send("/v1/ingest", jsonType, array(records[:size]))
		records = records[size:]
		h.review(time.Now()) // looking must change nothing
	}
	findings := h.report().Findings
	require.Len(t, findings, 2)
	assert.Equal(t, []int{4, 2}, []int{findings[0].Count, findings[1].Count})
	assert.Equal(t, []string{"pod-0", "pod-2"}, findings[0].Seen.Sources)
}

func TestBadJSONIsRefusedWhole(t *testing.T) {
	h, good := newHarness(t, Config{}), wrapped(`{"log":%s}`, overflowOf("Cart"))[0]
	for _, body := range []string{good + `{"log":`, good + "\noops", "[" + good + ",", "[" + good + ",7]", good + strings.Repeat(`{"a":`, 100_000)} {
		response := h.post("/v1/ingest", jsonType, body)
		assert.Equal(t, http.StatusBadRequest, response.Code)
		assert.Contains(t, response.Body.String(), "record 2 is not valid JSON")
	}
	assert.Contains(t, h.post("/v1/ingest", "application/msgpack", "\x92").Body.String(), "set the sender's format to json")
	assert.JSONEq(t, `{"records":0}`, h.post("/v1/ingest", jsonType, "").Body.String())
	assert.Empty(t, h.report().Findings)
}

func TestARequestWithTooManySourcesIsRefused(t *testing.T) {
	var body strings.Builder
	for host := range maxBatchSources + 1 {
		fmt.Fprintf(&body, `{"log":"a","host":"%d"}`, host)
	}
	assert.Equal(t, http.StatusRequestEntityTooLarge, newHarness(t, Config{}).post("/v1/ingest", jsonType, body.String()).Code)
}

func TestInterleavedThreadsAreKeptApart(t *testing.T) {
	var lines []string
	var records []record
	till := linesOf(overflowOf("Till"))
	for i, cart := range linesOf(overflowOf("Cart")) {
		for thread, line := range map[string]string{"a": cart, "b": till[i]} {
			lines = append(lines, fmt.Sprintf(`{"thread_name":%q,"message":%s}`, thread, quoted(line)))
			records = append(records, record{line, map[string]any{"thread.name": thread}})
		}
	}
	for path, body := range map[string]string{"/v1/ingest": array(lines), "/v1/logs": export(t, jsonType, records...)} {
		h := newHarness(t, Config{})
		require.Equal(t, http.StatusOK, h.post(path, jsonType, body).Code)
		var threads []string
		for _, f := range h.report().Findings {
			assert.Equal(t, 1024, f.Stack.Depth, path)
			threads = append(threads, f.Seen.Threads...)
		}
		assert.ElementsMatch(t, []string{"a", "b"}, threads, path)
	}
}

func TestAnArchiveIsRefusedByName(t *testing.T) {
	for _, path := range []string{"/v1/ingest", "/v1/analyze"} {
		response := newHarness(t, Config{}).post(path, "text/plain", gzipped(overflowOf("Cart")))
		assert.Equal(t, http.StatusUnsupportedMediaType, response.Code)
		assert.Contains(t, response.Body.String(), "gzip data")
	}
}

func TestAFindingHasTheTimesOfItsRecords(t *testing.T) {
	trace := overflowOf("Cart")
	record := func(fields, text string) string { return `{` + fields + `,"message":` + quoted(text) + `}` }
	for name, c := range map[string]struct {
		records []string
		want    string
	}{
		"a bare trace after one with its own time": {
			[]string{record(`"time":"2026-12-20T10:00:00Z"`, "2026-12-20 10:00:00 ERROR failed\n"+trace), record(`"time":"2026-12-29T08:00:00Z"`, trace)},
			"from 2026-12-20 10:00:00 to 2026-12-29 08:00:00 UTC",
		},
		"a text without a zone": {
			[]string{record(`"time":"2026-12-29T03:00:00Z"`, "2026-12-29 12:00:00 ERROR failed\n"+trace), record(`"time":"2026-12-29T03:10:00Z"`, trace)},
			"from 2026-12-29 03:00:00 to 03:10:00 UTC",
		},
		"epoch milliseconds": {[]string{record(`"timestamp":1798192800000`, trace)}, "at 2026-12-25 10:00:00 UTC"},
		"journald":           {[]string{record(`"__REALTIME_TIMESTAMP":"1798192800000000"`, trace)}, "at 2026-12-25 10:00:00 UTC"},
		"a short offset":     {[]string{record(`"time":"2026-12-25T10:00:00+0000"`, trace)}, "at 2026-12-25 10:00:00 UTC"},
		"no zone":            {[]string{record(`"time":"2026-12-25 10:00:00"`, trace)}, "at 2026-12-25 10:00:00"},
	} {
		h := newHarness(t, Config{})
		for _, record := range c.records {
			h.send("/v1/ingest", jsonType, record)
		}
		assert.Equal(t, c.want, words.When(h.only(len(c.records)).Seen), name)
	}
}

func TestATraceWithoutATimeIsSaidToBeReceived(t *testing.T) {
	h := newHarness(t, Config{})
	h.send("/v1/ingest", "text/plain", "2020-12-20 10:00:00 ERROR failed\n"+overflowOf("Cart"))
	before := time.Now().Truncate(time.Second)
	h.send("/v1/ingest", "text/plain", overflowOf("Cart"))
	seen := h.only(2).Seen
	assert.Regexp(t, "^received .* UTC$", words.When(seen))
	assert.False(t, seen.Last.Before(before))
}

func TestAFindingIsPlacedByItsFilePodOrService(t *testing.T) {
	for fields, want := range map[string]string{
		`"file":"/var/log/shop.log","pod":"shop-1",`: "/var/log/shop.log", `"service":"shop","pod":"shop-1",`: "shop-1",
		`"service":"shop",`: "shop", ``: "a request from 127.0.0.1",
	} {
		h := newHarness(t, Config{})
		h.send("/v1/ingest", jsonType, `{`+fields+`"log":`+quoted("INFO ok\n"+overflowOf("Cart"))+`}`)
		example := h.only(1).Example
		assert.Equal(t, want, words.Place(example.Input, example.Line))
	}
}

func TestALineThatFluentBitHasRejoinedIsReadAtOnce(t *testing.T) {
	h := newHarness(t, Config{})
	line := wrapped(`{"message":"failed","stack_trace":%s}`, overflowOf("Cart"))
	h.send("/v1/ingest", jsonType, array(wrapped(`{"date":1772359200.123457,"stream":"stdout","_p":"P","log":%s}`, line...)))
	h.only(1)
}

// These are the bodies that the recipes in docs/integrations.md make, with the lines of a trace joined by the sender.
func TestTheRecipesPayloadsNameTheirServiceHostAndFile(t *testing.T) {
	for sender, format := range map[string]string{
		"Fluent Bit": `{"date":1772357400.123457,"file":"/var/log/shop/app.log","log":%s,"hostname":"web-1","service":"shop"}`,
		"Vector":     `{"file":"/var/log/shop/app.log","host":"web-1","message":%s,"service":"shop","source_type":"file","timestamp":"2026-03-01T09:30:00.123457Z"}`,
	} {
		h := newHarness(t, Config{})
		h.send("/v1/ingest", jsonType, gzipped(array(wrapped(format, "ERROR failed", overflowOf("Cart"), "INFO ok"))), "Content-Encoding", "gzip")
		seen := h.only(1).Seen
		assert.Equal(t, []string{"shop", "web-1", "/var/log/shop/app.log"}, slices.Concat(seen.Services, seen.Sources, seen.Inputs), sender)
		assert.Equal(t, "at 2026-03-01 09:30:00 UTC", words.When(seen), sender)
	}
}
