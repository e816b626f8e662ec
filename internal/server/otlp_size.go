package server

import (
	"bytes"
	"errors"

	"github.com/go-faster/jx"
	"google.golang.org/protobuf/encoding/protowire"
)

// Two bytes of OTLP can decode to a hundred, so a body's length does not bound its memory.
// Its messages are counted before it is decoded.
const (
	maxMessages = 1_000_000
	messageSize = 128 // bytes that a decoded message is taken to need
	maxNesting  = 100
)

// A message is one of the types in OTLP's schemas of logs and spans.
type message int

const (
	scalar message = iota
	logsExport
	tracesExport
	resourceSpans
	scopeSpans
	span
	spanEvent
	spanLink
	resourceLogs
	resource
	scopeLogs
	scope
	logRecord
	keyValue
	anyValue
	arrayValue
	keyValueList
	entityRef
	listItem // a string of a repeated field
)

// child is the type of a message's field.
func (m message) child(number protowire.Number) message {
	type field struct {
		of     message
		number protowire.Number
	}
	switch (field{m, number}) {
	case field{tracesExport, 1}:
		return resourceSpans
	case field{resourceSpans, 2}, field{resourceSpans, 1000}:
		return scopeSpans
	case field{scopeSpans, 2}:
		return span
	case field{span, 11}:
		return spanEvent
	case field{span, 13}:
		return spanLink
	case field{span, 9}, field{spanEvent, 3}, field{spanLink, 4}:
		return keyValue
	case field{logsExport, 1}:
		return resourceLogs
	case field{resourceLogs, 1}, field{resourceSpans, 1}:
		return resource
	case field{resourceLogs, 2}, field{resourceLogs, 1000}: // 1000 is its number before OTLP 0.15
		return scopeLogs
	case field{scopeLogs, 1}, field{scopeSpans, 1}:
		return scope
	case field{scopeLogs, 2}:
		return logRecord
	case field{resource, 1}, field{scope, 3}, field{logRecord, 6}, field{keyValueList, 1}:
		return keyValue
	case field{logRecord, 5}, field{keyValue, 2}, field{arrayValue, 1}:
		return anyValue
	case field{anyValue, 5}:
		return arrayValue
	case field{anyValue, 6}:
		return keyValueList
	case field{resource, 3}:
		return entityRef
	case field{entityRef, 3}, field{entityRef, 4}:
		return listItem
	}
	return scalar
}

// measure counts the messages in a body of this type.
func (m message) measure(encoding string, body []byte) (int, error) {
	if encoding == jsonType {
		return jsonMessages(body)
	}
	return m.count(body, 0)
}

func (m message) count(encoded []byte, depth int) (int, error) {
	if depth > maxNesting {
		return 0, errors.New("its values are nested too deeply")
	}
	total := 1
	for m != listItem && len(encoded) > 0 && total <= maxMessages {
		number, wireType, size := protowire.ConsumeField(encoded)
		if size < 0 {
			return 0, protowire.ParseError(size)
		}
		if child := m.child(number); child != scalar && wireType == protowire.BytesType {
			_, _, tagSize := protowire.ConsumeTag(encoded)
			value, _ := protowire.ConsumeBytes(encoded[tagSize:])
			inside, err := child.count(value, depth+1)
			if err != nil {
				return 0, err
			}
			total += inside
		}
		encoded = encoded[size:]
	}
	return total, nil
}

// jsonMessages errs on the high side, as it counts the braces in strings too. Validation bounds the nesting.
func jsonMessages(body []byte) (int, error) {
	if err := jx.DecodeBytes(body).Validate(); err != nil {
		return 0, err
	}
	return bytes.Count(body, []byte("{")), nil
}
