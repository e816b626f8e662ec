package server

import (
	"cmp"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/whyloop/whyloop/parse"
)

var logsSignal = signal{name: "logs", export: logsExport, read: readLogs}

func readLogs(records *batch, encoding string, body []byte) error {
	var decoder plog.Unmarshaler = &plog.ProtoUnmarshaler{}
	if encoding == jsonType {
		decoder = &plog.JSONUnmarshaler{}
	}
	logs, err := decoder.UnmarshalLogs(body)
	if err != nil {
		return err
	}
	var fields parse.RecordReader
	for _, resource := range logs.ResourceLogs().All() {
		shared := described(parse.Record{}, resource.Resource().Attributes())
		for _, scope := range resource.ScopeLogs().All() {
			for _, entry := range scope.LogRecords().All() {
				record, request := recordOfLog(shared, entry, &fields), ""
				if record.Whole {
					request = entry.TraceID().String()
				}
				if err := records.add(&record, request); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func recordOfLog(shared parse.Record, entry plog.LogRecord, fields *parse.RecordReader) parse.Record {
	record, body := described(shared, entry.Attributes()), entry.Body()
	record.Time = timeOf(entry.Timestamp(), entry.ObservedTimestamp())
	manyLines := strings.Contains(body.Str(), "\n")
	switch trace, hasFrames := exceptionText(entry.Attributes()); {
	case hasFrames || trace != "" && !manyLines:
		record.Text, record.Whole = []byte(trace), true
		record.Message, _, _ = strings.Cut(body.Str(), "\n")
	case body.Type() == pcommon.ValueTypeBytes:
		record.Text = body.Bytes().AsRaw()
	case body.Type() == pcommon.ValueTypeMap:
		inner := fields.Read([]byte(body.AsString()))
		record.Text, record.Partial, record.Thread = inner.Text, inner.Partial, cmp.Or(record.Thread, inner.Thread)
	default:
		// Only a program's own logger knows the request, and it does not cut a trace into lines.
		record.Text, record.Whole = []byte(body.AsString()), manyLines && !entry.TraceID().IsEmpty()
	}
	return record
}
