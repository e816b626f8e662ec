package server

import (
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/whyloop/whyloop/parse"
)

var tracesSignal = signal{name: "spans", export: tracesExport, read: readSpans}

func readSpans(records *batch, encoding string, body []byte) error {
	var decoder ptrace.Unmarshaler = &ptrace.ProtoUnmarshaler{}
	if encoding == jsonType {
		decoder = &ptrace.JSONUnmarshaler{}
	}
	traces, err := decoder.UnmarshalTraces(body)
	if err != nil {
		return err
	}
	for _, resource := range traces.ResourceSpans().All() {
		shared := described(parse.Record{}, resource.Resource().Attributes())
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				if err := addSpan(records, shared, span); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// addSpan adds a record for each exception of a span. A span without one counts as received all the same.
func addSpan(records *batch, shared parse.Record, span ptrace.Span) error {
	// Of a span's attributes only the thread is the writer's: a client's span names the host that it calls.
	record, before := shared, records.records
	record.Thread, record.Whole = attribute(span.Attributes(), "thread.name"), true
	for _, event := range span.Events().All() {
		trace, _ := exceptionText(event.Attributes())
		if trace == "" {
			continue
		}
		record.Text, record.Time = []byte(trace), timeOf(event.Timestamp(), span.EndTimestamp())
		if err := records.add(&record, span.TraceID().String()); err != nil {
			return err
		}
	}
	if records.records > before {
		return nil
	}
	_, err := records.receive(&shared)
	return err
}
