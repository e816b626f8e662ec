package server

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/whyloop/whyloop/parse"
)

// A signal is one of the kinds of data that OTLP carries, each on a route of its own.
type signal struct {
	name   string
	export message
	read   func(records *batch, encoding string, body []byte) error
}

const logsPath, tracesPath = "/v1/logs", "/v1/traces"

// The attributes that name a source, best first. A record's own come before its resource's.
var (
	serviceAttributes = []string{"service.name", "k8s.deployment.name", "k8s.container.name"}
	nameAttributes    = []string{"k8s.pod.name", "container.name", "host.name", "service.instance.id"}
	fileAttributes    = []string{"log.file.path", "log.file.name"}
	streamAttributes  = []string{"k8s.namespace.name", "k8s.container.name", "container.id", "service.instance.id", "process.pid", "log.iostream"}
)

func (s *Server) otlp(kind signal) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		encoding := mediaType(r)
		if encoding != protobufType && encoding != jsonType {
			return refuse(http.StatusUnsupportedMediaType, "want Content-Type %s or %s", protobufType, jsonType)
		}
		return s.withBody(r, func(body []byte, held *claim) error {
			records := newBatch(r, 0)
			if err := kind.decode(records, encoding, body, held); err != nil {
				return err
			}
			if err := s.count(records, held); err != nil {
				return err
			}
			w.Header().Set("Content-Type", encoding)
			if encoding == jsonType { // success is an empty message, which in protobuf has no bytes
				_, _ = w.Write([]byte("{}"))
			}
			return nil
		})
	}
}

func (kind signal) decode(records *batch, encoding string, body []byte, held *claim) error {
	if len(body) == 0 {
		return nil
	}
	messages, err := kind.export.measure(encoding, body)
	if err != nil {
		return kind.unreadable(err)
	}
	if messages > maxMessages {
		return refuse(http.StatusRequestEntityTooLarge, "the request is over the limit of %d records, attributes and values", maxMessages)
	}
	if err := held.need(int64((copiesOfBody+1)*len(body) + messageSize*messages)); err != nil {
		return err
	}
	if err = kind.read(records, encoding, body); statusOf(err) == http.StatusInternalServerError {
		return kind.unreadable(err)
	}
	return err
}

func (kind signal) unreadable(err error) error {
	return refuse(http.StatusBadRequest, "the body is not an OTLP export of %s, so nothing was counted: %v", kind.name, err)
}

// described returns a record with the writer that attributes name. What they do not say stays as it is.
func described(record parse.Record, attributes pcommon.Map) parse.Record {
	if attributes.Len() == 0 {
		return record
	}
	service := attribute(attributes, serviceAttributes...)
	if strings.HasPrefix(service, "unknown_service") { // the SDKs' placeholder
		service = attribute(attributes, serviceAttributes[1:]...)
	}
	record.Service = cmp.Or(service, record.Service)
	record.Source = cmp.Or(attribute(attributes, nameAttributes...), record.Source)
	record.File = cmp.Or(attribute(attributes, fileAttributes...), record.File)
	record.Thread = cmp.Or(attribute(attributes, "thread.name"), record.Thread)
	for _, name := range streamAttributes {
		if value := attribute(attributes, name); value != "" {
			record.Stream += " " + value
		}
	}
	return record
}

// exceptionText is the trace that the exception.* attributes describe, and whether that has frames.
func exceptionText(attributes pcommon.Map) (text string, hasFrames bool) {
	header, trace := attribute(attributes, "exception.type"), attribute(attributes, "exception.stacktrace")
	if message := attribute(attributes, "exception.message"); header != "" && message != "" {
		header += ": " + message
	}
	if strings.HasPrefix(strings.TrimSpace(trace), "at ") {
		return header + "\n" + strings.TrimLeft(trace, "\r\n"), true
	}
	return cmp.Or(trace, header), trace != ""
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

// timeOf returns the first time that is set, or zero.
func timeOf(stamps ...pcommon.Timestamp) time.Time {
	if stamp := cmp.Or(stamps...); stamp != 0 {
		return stamp.AsTime()
	}
	return time.Time{}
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
