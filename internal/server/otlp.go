package server

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/go-faster/jx"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"google.golang.org/protobuf/encoding/protowire"
)

const otlpPath = "/v1/logs"

// The attributes that name a source, best first. A record's own come before its resource's.
var (
	serviceAttributes = []string{"service.name", "k8s.deployment.name", "k8s.container.name"}
	nameAttributes    = []string{"k8s.pod.name", "container.name", "host.name", "service.instance.id"}
	fileAttributes    = []string{"log.file.path", "log.file.name"}
	detailAttributes  = []string{"k8s.namespace.name", "k8s.container.name", "container.id", "service.instance.id", "process.pid", "log.iostream"}
)

func (s *Server) otlpLogs(w http.ResponseWriter, r *http.Request) error {
	encoding := mediaType(r)
	if encoding != protobufType && encoding != jsonType {
		return refuse(http.StatusUnsupportedMediaType, "want Content-Type %s or %s", protobufType, jsonType)
	}
	return s.withBody(r, func(body []byte, held *claim) error {
		logs, err := decodeOTLP(encoding, body, held)
		if err != nil {
			return err
		}
		records := newBatch(r)
		if err := addLogs(records, logs); err != nil {
			return err
		}
		if err := s.count(records); err != nil {
			return err
		}
		w.Header().Set("Content-Type", encoding)
		if encoding == jsonType { // success is an empty message, which in protobuf has no bytes
			_, _ = w.Write([]byte("{}"))
		}
		return nil
	})
}

func decodeOTLP(encoding string, body []byte, held *claim) (plog.Logs, error) {
	var decoder plog.Unmarshaler = &plog.ProtoUnmarshaler{}
	measure := protobufMessages
	if encoding == jsonType {
		decoder, measure = &plog.JSONUnmarshaler{}, jsonMessages
	}
	if len(body) == 0 {
		return plog.NewLogs(), nil
	}
	messages, err := measure(body)
	if err != nil {
		return plog.Logs{}, notOTLP(err)
	}
	if messages > maxMessages {
		return plog.Logs{}, refuse(http.StatusRequestEntityTooLarge, "the request is over the limit of %d records, attributes and values", maxMessages)
	}
	if err := held.need(int64((copiesOfBody+1)*len(body) + messageSize*messages)); err != nil {
		return plog.Logs{}, err
	}
	logs, err := decoder.UnmarshalLogs(body)
	if err != nil {
		return plog.Logs{}, notOTLP(err)
	}
	return logs, nil
}

func notOTLP(err error) error {
	return refuse(http.StatusBadRequest, "the body is not an OTLP export of logs, so nothing was counted: %v", err)
}

func addLogs(records *batch, logs plog.Logs) error {
	for _, resource := range logs.ResourceLogs().All() {
		shared := otlpSource(resource.Resource().Attributes(), source{})
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				if err := addRecord(records, otlpSource(record.Attributes(), shared), record); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func addRecord(records *batch, from source, record plog.LogRecord) error {
	var at time.Time
	if stamp := cmp.Or(record.Timestamp(), record.ObservedTimestamp()); stamp != 0 {
		at = stamp.AsTime()
	}
	if trace := exceptionText(record); trace != "" {
		from.detail += " exception" // whole in itself, so it must not cut into a trace that comes line by line
		return records.add(from, at, []byte(trace), false)
	}
	switch body := record.Body(); body.Type() {
	case pcommon.ValueTypeBytes:
		return records.add(from, at, body.Bytes().AsRaw(), false)
	case pcommon.ValueTypeMap:
		var structured envelope
		if structured.read(jx.DecodeStr(body.AsString())) == nil {
			return records.add(from, at, structured.text, structured.partial)
		}
	}
	return records.add(from, at, withThread(record.Body().AsString(), attribute(record.Attributes(), "thread.name")), false)
}

// withThread makes a line and its thread one record again, since the parser keeps the threads of a source apart.
func withThread(line, thread string) []byte {
	if thread == "" {
		return []byte(line)
	}
	var record jx.Encoder
	record.Obj(func(e *jx.Encoder) {
		e.Field("thread", func(e *jx.Encoder) { e.Str(thread) })
		e.Field("message", func(e *jx.Encoder) { e.Str(line) })
	})
	return record.Bytes()
}

// exceptionText is the trace that a record's exception.* attributes describe, or "" where the body is the better guide.
func exceptionText(record plog.LogRecord) string {
	attributes := record.Attributes()
	header, trace := attribute(attributes, "exception.type"), attribute(attributes, "exception.stacktrace")
	if message := attribute(attributes, "exception.message"); header != "" && message != "" {
		header += ": " + message
	}
	switch {
	case trace == "" && strings.Contains(record.Body().Str(), "\n"):
		return ""
	case trace == "":
		return header
	case strings.HasPrefix(strings.TrimSpace(trace), "at "):
		return header + "\n" + strings.TrimLeft(trace, "\r\n")
	}
	return trace
}

// otlpSource reads a source from attributes, and takes what they do not say from the outer one.
func otlpSource(attributes pcommon.Map, outer source) source {
	if attributes.Len() == 0 {
		return outer
	}
	service := attribute(attributes, serviceAttributes...)
	if strings.HasPrefix(service, "unknown_service") { // the SDKs' placeholder
		service = attribute(attributes, serviceAttributes[1:]...)
	}
	detail := outer.detail
	for _, name := range detailAttributes {
		if value := attribute(attributes, name); value != "" {
			detail += " " + value
		}
	}
	return source{
		service: cmp.Or(service, outer.service),
		name:    cmp.Or(attribute(attributes, nameAttributes...), outer.name),
		input:   cmp.Or(attribute(attributes, fileAttributes...), outer.input),
		detail:  detail,
	}
}

// attribute returns the first of the named attributes that is set.
func attribute(attributes pcommon.Map, names ...string) string {
	for _, name := range names {
		if value, found := attributes.Get(name); found && value.AsString() != "" {
			return value.AsString()
		}
	}
	return ""
}

// writeOTLPStatus answers with a google.rpc.Status in the request's encoding. OTLP uses only its message.
func writeOTLPStatus(w http.ResponseWriter, r *http.Request, status int, message string) {
	if mediaType(r) != protobufType {
		writeJSON(w, status, map[string]string{"message": message})
		return
	}
	const messageField = 2
	w.Header().Set("Content-Type", protobufType)
	w.WriteHeader(status)
	tag := protowire.AppendTag(nil, messageField, protowire.BytesType)
	_, _ = w.Write(protowire.AppendString(tag, strings.ToValidUTF8(message, "?")))
}
