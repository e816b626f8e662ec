package server

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-faster/jx"
)

const (
	dockerPiece = 16 << 10 // the size at which Docker splits a long line into records
	maxFields   = 1024     // of a record; one with more is left to the parser, whole
)

// The fields of shippers' records, best first. A dot also stands for nesting.
var (
	textFields    = []string{"log", "message", "MESSAGE", "msg"}
	timeFields    = []string{"@timestamp", "timestamp", "time", "date"}
	serviceFields = []string{
		"service.name", "service",
		"kubernetes.labels.app.kubernetes.io/name", "kubernetes.pod_labels.app.kubernetes.io/name",
		"kubernetes.labels.app", "kubernetes.pod_labels.app", "kubernetes.container_name",
		"_SYSTEMD_UNIT", "SYSLOG_IDENTIFIER", "appname",
	}
	nameFields   = []string{"kubernetes.pod_name", "pod", "container_name", "CONTAINER_NAME", "host.name", "host", "hostname", "_HOSTNAME"}
	fileFields   = []string{"file", "log.file.path"}
	detailFields = []string{
		"kubernetes.namespace_name", "kubernetes.pod_namespace", "kubernetes.container_name",
		"container_id", "stream", "source", "tag", "_PID",
	}
	threadFields  = []string{"thread", "thread_name", "threadName", "thread.name", "process.thread.name", "_thread", "_thread_name"}
	partialFields = []string{"_p", "logtag"} // CRI's flag: P for a piece of a line

	// A record with one of these carries its throwable apart from its message.
	throwableFields = []string{
		"stack_trace", "stackTrace", "stacktrace", "error.stack_trace", "exception", "exception.stacktrace",
		"thrown", "throwable", "full_message", "_error_stack_trace",
	}
	nestedFields = []string{"kubernetes", "kubernetes.labels", "kubernetes.pod_labels", "service", "host", "error", "log", "log.file", "thread", "process", "process.thread"}
)

// An envelope is the record that a shipper wraps around a line or a whole trace. It is reused between records.
type envelope struct {
	text    []byte
	time    time.Time
	partial bool

	fields  []field
	decoder jx.Decoder
}

// A field is a JSON value, still encoded, under its dotted name.
type field struct {
	name  string
	value jx.Raw
}

func (f *field) isString() bool { return f.value[0] == '"' }

// read takes the next record. Its text is the log line in it, or else the whole record for the parser to unwrap.
func (e *envelope) read(d *jx.Decoder) (err error) {
	e.text, e.time, e.partial, e.fields = e.text[:0], time.Time{}, false, e.fields[:0]
	if d.Next() == jx.String {
		e.text, err = d.StrAppend(e.text)
		return err
	}
	if d.Next() != jx.Object {
		return errors.New("want an object or a string")
	}
	record, err := d.Raw()
	if err != nil {
		return err
	}
	if err := e.flatten("", record); err != nil {
		return err
	}
	e.time = e.firstTime()

	line := e.firstString(textFields)
	// The parser keeps the threads of one source apart, if it sees their names.
	if line == nil || len(e.fields) == maxFields || e.firstString(threadFields) != nil || slices.ContainsFunc(e.fields, carriesThrowable) {
		e.text = append(e.text, bytes.ReplaceAll(record, []byte("\n"), []byte(" "))...)
		return nil
	}
	e.decoder.ResetBytes(line)
	e.text, err = e.decoder.StrAppend(e.text)
	e.partial = e.first(partialFields) == "P" || len(e.text) == dockerPiece && e.first([]string{"stream"}) != ""
	return err
}

func (e *envelope) flatten(prefix string, object jx.Raw) error {
	decoder := jx.GetDecoder()
	defer jx.PutDecoder(decoder)
	decoder.ResetBytes(object)
	return decoder.Obj(func(d *jx.Decoder, key string) error {
		kind := d.Next() // also skips the space before the value
		value, err := d.Raw()
		if err != nil {
			return err
		}
		if kind == jx.Object && slices.Contains(nestedFields, prefix+key) {
			return e.flatten(prefix+key+".", value)
		}
		if len(e.fields) < maxFields {
			e.fields = append(e.fields, field{prefix + key, value})
		}
		return nil
	})
}

// carriesThrowable also finds a trace under a name that no list could hold.
func carriesThrowable(f field) bool {
	if slices.Contains(throwableFields, f.name) {
		return len(f.value) > len("null")
	}
	return !slices.Contains(textFields, f.name) && bytes.Contains(f.value, []byte(`\tat `))
}

func (e *envelope) source() source {
	var detail strings.Builder
	for _, f := range e.fields {
		if f.isString() && slices.Contains(detailFields, f.name) {
			detail.Write(f.value)
		}
	}
	return source{service: e.first(serviceFields), name: e.first(nameFields), input: e.first(fileFields), detail: detail.String()}
}

// firstString returns the first of the named fields that is a string, still encoded, or nil.
func (e *envelope) firstString(names []string) jx.Raw {
	var best jx.Raw
	for i := range e.fields {
		if f := &e.fields[i]; f.isString() {
			if rank := slices.Index(names, f.name); rank >= 0 {
				best, names = f.value, names[:rank]
			}
		}
	}
	return best
}

func (e *envelope) first(names []string) string {
	encoded := e.firstString(names)
	if encoded == nil {
		return ""
	}
	e.decoder.ResetBytes(encoded)
	text, _ := e.decoder.Str() // checked when the record was read
	return text
}

// firstTime reads RFC 3339, and Fluent Bit's seconds since 1970. It returns zero for anything else.
func (e *envelope) firstTime() time.Time {
	if stamp := e.first(timeFields); stamp != "" {
		at, _ := time.Parse(time.RFC3339, stamp)
		return at
	}
	for _, f := range e.fields {
		if f.name != "date" {
			continue
		}
		whole, _, _ := bytes.Cut(f.value, []byte("."))
		if seconds, err := strconv.ParseInt(string(whole), 10, 64); err == nil && seconds > 1e8 && seconds < 1e10 {
			return time.Unix(seconds, 0)
		}
	}
	return time.Time{}
}
