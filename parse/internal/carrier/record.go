package carrier

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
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

// A meaning is what a field says about its record.
type meaning uint8

const (
	meansMessage meaning = iota + 1
	meansTime
	meansThread
	meansSource
	meansService
	meansFile
	meansWriter // it only tells one writer of a source from another
	meansType
	meansPiece
	meanings
)

// fieldNames lists the fields of loggers and shippers, best first, though of messages the first counts. A name matches at any depth, and a dot also stands for nesting.
var fieldNames = [meanings]string{
	meansMessage: "formattedMessage log MESSAGE message msg short_message body Body textPayload _raw @message line",
	meansTime:    "@timestamp timestamp timeMillis epochSecond timeUnixNano time ts __REALTIME_TIMESTAMP date",
	meansThread:  "thread.name process.thread.name thread_name threadName _thread_name thread _thread",
	meansSource: "k8s.pod.name kubernetes.pod.name kubernetes.pod_name pod.name pod_name podName pod CONTAINER_NAME " +
		"container_name container.name host.name host hostname hostName _HOSTNAME server_name logStreamName",
	meansService: "service.name serviceName service_name service app.kubernetes.io/name app application " +
		"kubernetes.container_name _SYSTEMD_UNIT SYSLOG_IDENTIFIER appname",
	meansFile:   "log.file.path file.path .file",
	meansWriter: "stream _PID container_id CONTAINER_ID namespace_name pod_namespace .source .tag",
	meansType:   "error.type exception.type exception_class",
	meansPiece:  "_p logtag CONTAINER_PARTIAL_MESSAGE partial_message",
}

// A field is a known name. Its rank is higher for a better one.
type field struct {
	meaning meaning
	rank    uint8
}

// fields holds a name that counts only at the top of a record under a leading dot.
var fields = sync.OnceValue(func() map[string]field {
	known := map[string]field{}
	for m, list := range fieldNames {
		names := strings.Fields(list)
		for i, name := range names {
			known[name] = field{meaning(m), uint8(len(names) - i)}
		}
	}
	return known
})

func fieldOf(parent, name []byte) field {
	var dotted [64]byte
	if f, known := fields()[string(append(append(append(dotted[:0], parent...), '.'), name...))]; known {
		return f
	}
	return fields()[string(name)]
}

// A scope is one record: an object, with the objects nested in it, less those in lists.
type scope struct {
	outer       *trace.Record
	before      []byte // the prefix of its line
	said        [meanings][]byte
	ranks       [meanings]uint8 // of the fields that said it
	made        *trace.Record
	message     value
	stream      uint64
	threadApart bool // the thread is left out of the stream
	partial     bool
	traces      []value // strings, lists of lines, or structures, each with whole traces
	lists       []value // of further records
}

// gather collects what a record says about its origin.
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
	f := fieldOf(parent, name)
	switch f.meaning {
	case meansMessage:
		if s.isMessage(parent, name, v) {
			s.message = v
		}
		return
	case meansPiece:
		s.partial = s.partial || string(v.raw()) == "P" || string(v.raw()) == "true"
		return
	case meansThread:
		if !s.threadApart {
			s.divide(v)
		}
	case meansSource, meansService, meansFile, meansWriter:
		s.divide(v)
	}
	if f.rank > s.ranks[f.meaning] && len(v.raw()) > 0 {
		s.ranks[f.meaning], s.said[f.meaning] = f.rank, v.plain()
	}
}

// isMessage refuses the message of a throwable. Of the others the first counts, unless Logback has formatted it.
func (s *scope) isMessage(parent, name []byte, v value) bool {
	ofThrowable := slices.Contains([]string{"error", "exception", "thrown", "throwable", "cause", "causedBy"}, string(parent))
	return !ofThrowable && (v.kind() == '"' || string(name) == "MESSAGE") && (!s.message.exists() || string(name) == "formattedMessage")
}

// divide makes a value part of the record's stream. journalctl shuffles its fields, so their order must not count.
func (s *scope) divide(v value) { s.stream += maphash.Bytes(seed, v.raw()) * uint64(2*len(v.key())+1) }

// search finds the traces of a record, and its lists of further records.
func (s *scope) search(object value) {
	if structure := structureOf(object); structure.exists() {
		s.traces = append(s.traces, structure)
		return
	}
	for member := range object.children() {
		name, v := nameAndValue(member)
		switch first := v.first(); {
		case v.kind() == '{', isAttributeList(v):
			s.search(v)
		case v.kind() == '[' && string(name) == "suppressed":
			for throwable := range v.children() {
				s.search(throwable)
			}
		case v.kind() == '"' && s.isTrace(name, v), first.kind() == '"' && v != s.message && listsFrames(v):
			s.traces = append(s.traces, v)
		case first.kind() == '{' || first.kind() == '[':
			s.lists = append(s.lists, v)
		}
	}
}

func listsFrames(lines value) bool {
	for line := range lines.children() {
		if mayHoldFrames(line.raw()) {
			return true
		}
	}
	return false
}

func (s *scope) isTrace(name []byte, v value) bool {
	raw := v.raw()
	if v == s.message {
		// Docker's records are lines of a stream, whatever they hold.
		end, next := inJSON.lineEnd(raw, 0)
		return end < len(raw) && next < len(raw) && string(name) != "log" && !s.partial && mayHoldFrames(raw)
	}
	return len(raw) > 0 && isTraceName(name) || mayHoldFrames(raw) && (bytes.Count(text.Head(raw, 8192), []byte("(")) > 1 || text.Contains(raw, `\n`))
}

func mayHoldFrames(s []byte) bool {
	for at := range text.Positions(s, '(') {
		if at > 0 && s[at-1] != ' ' || text.Has(text.Head(s[at+1:], 80), ':') {
			return true
		}
	}
	return text.Contains(s, "Error") || text.Contains(s, `\"methodName\"`)
}

// record returns what this record and those around it say.
func (s *scope) record() *trace.Record {
	if s.made == nil {
		o, or := s.outer.Value(), func(own []byte, outer string) string { return cmp.Or(trace.Clip(own), outer) }
		o.Prefix, o.Thread, o.Type = or(s.before, o.Prefix), or(s.said[meansThread], o.Thread), or(s.said[meansType], o.Type)
		o.Source, o.Service = or(s.said[meansSource], o.Source), or(s.said[meansService], o.Service)
		if len(s.traces) > 0 {
			const longestMessage = 4096
			end, _ := inJSON.lineEnd(text.Head(s.message.raw(), longestMessage), 0)
			o.Message = or(unescape(nil, s.message.raw()[:end]), o.Message)
		}
		if len(s.said[meansTime]) > 0 {
			o.Time = trace.Stamp{Text: trace.Clip(s.said[meansTime])}
		}
		s.made = &o
	}
	return s.made
}
