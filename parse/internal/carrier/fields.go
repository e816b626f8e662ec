package carrier

import (
	"bytes"
	"encoding/binary"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// nameAndValue returns a member's name and value, seeing through OpenTelemetry's {"key": ..., "value": {"stringValue": ...}}.
func nameAndValue(member value) ([]byte, value) {
	name := member.key()
	if member.kind() != '{' {
		return name, member
	}
	if len(name) == 0 {
		name, member = member.get("key").raw(), member.get("value")
	}
	if inner := member.first(); inner.exists() && text.HasSuffix(inner.key(), "Value") && inner.kind() != '{' {
		return name, inner
	}
	return name, member
}

func isAttributeList(v value) bool {
	return v.kind() == '[' && v.first().get("key").exists() && v.first().get("value").exists()
}

func isTraceName(name []byte) bool {
	return len(name) >= len("stacktrace") && (bytes.EqualFold(name[len(name)-len("stacktrace"):], []byte("stacktrace")) || text.HasSuffix(name, "stack_trace"))
}

// gather collects what a record says about its origin. Names are those in use, nested or dotted.
func (s *scope) gather(object value, parent []byte) {
	for member := range object.children() {
		name, v := nameAndValue(member)
		switch {
		case v.kind() == '{':
			s.gather(v, name)
		case isAttributeList(v):
			s.gather(v, nil)
		case v.exists():
			s.note(parent, name, v)
		}
	}
}

func (s *scope) note(parent, name []byte, v value) {
	switch string(name) {
	case "name", "type":
		var dotted [32]byte
		if len(parent) > 0 && len(parent) < len(dotted)/2 {
			s.note(nil, append(append(append(dotted[:0], parent...), '.'), name...), v)
		}
	case "log", "MESSAGE", "message", "msg", "short_message", "formattedMessage", "body", "Body", "textPayload", "_raw", "@message", "line":
		s.noteMessage(parent, name, v)
	case "@timestamp", "timestamp", "time", "ts", "date", "timeMillis", "epochSecond", "timeUnixNano", "__REALTIME_TIMESTAMP":
		s.Time = v.raw()
	case "thread", "thread_name", "threadName", "thread.name", "process.thread.name", "_thread", "_thread_name":
		s.Thread = v.plain()
		s.divide(v)
	case "pod", "pod_name", "podName", "pod.name", "k8s.pod.name", "kubernetes.pod.name", "kubernetes.pod_name":
		s.Source = v.plain()
		s.divide(v)
	case "container_name", "CONTAINER_NAME", "container.name", "_HOSTNAME", "host", "hostname", "hostName", "host.name", "server_name", "logStreamName":
		if len(s.Source) == 0 || string(name) == "CONTAINER_NAME" {
			s.Source = v.plain()
		}
		s.divide(v)
	case "service", "service.name", "serviceName", "service_name", "app", "application", "SYSLOG_IDENTIFIER":
		s.Service = v.plain()
		s.divide(v)
	case "stream", "_PID", "container_id", "CONTAINER_ID":
		s.divide(v)
	case "error.type", "exception.type", "exception_class":
		s.Type = v.raw()
	case "_p", "logtag":
		s.partial = string(v.raw()) == "P"
	case "CONTAINER_PARTIAL_MESSAGE", "partial_message":
		s.partial = s.partial || string(v.raw()) == "true"
	}
}

func (s *scope) noteMessage(parent, name []byte, v value) {
	switch string(parent) {
	case "error", "exception", "thrown", "throwable", "cause", "causedBy":
		return
	}
	if v.kind() != '"' && string(name) != "MESSAGE" || s.message.exists() && string(name) != "formattedMessage" {
		return
	}
	const longestMessage = 4096
	end, _ := escapedBreak(text.Head(v.raw(), longestMessage), 0)
	if s.message, s.Message = v, v.raw()[:end]; text.Has(s.Message, '\\') {
		s.Message = unescape(nil, s.Message)
	}
}

// divide makes a value part of the record's stream. journalctl shuffles its fields, so their order must not count.
func (s *scope) divide(v value) {
	const width, prime = 8, 1099511628211
	if !s.divided {
		s.stream, s.divided = append(s.stream, make([]byte, width)...), true
	}
	hash := uint64(len(v.key()))
	for _, c := range v.raw() {
		hash = (hash ^ uint64(c)) * prime
	}
	sum := s.stream[len(s.stream)-width:]
	binary.LittleEndian.PutUint64(sum, binary.LittleEndian.Uint64(sum)+hash)
}
