package carrier

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// logLine passes on the message of a record that is one line of a log, or a piece of one.
func (w *walk) logLine(s *scope, object value) {
	w.lines = true
	s.Message, s.Type = nil, nil
	s.stream = append(s.stream, 0)
	r := w.stringRow(s.message, s, s.stream)
	switch s.message.kind() {
	case '"':
		if _, next := escapedBreak(r.Text, 0); next < len(r.Text) && w.u.pieces.open[string(s.stream)] == nil && !s.partial {
			w.u.splitEscaped(w.level, &r)
			return
		}
		w.level.unescaped = unescape(w.level.unescaped[:0], r.Text)
		s.partial = s.goesOn(object, w.level.unescaped)
		r.Text = w.level.unescaped
	case '[':
		r.Text = journalBytes(s.message)
	default:
		if object.get("__CURSOR", "_PID").exists() {
			w.u.sink.Warn(r.Span.Line, "journalctl left out a long message; run it with --all")
		}
		return
	}
	if r.Text = bytes.TrimSuffix(r.Text, []byte("\n")); text.Has(r.Text, '\n') {
		r.Text = bytes.ReplaceAll(r.Text, []byte("\n"), []byte("\r")) // which tidy splits at
	}
	if r.Raw, r.Span = false, r.Span.Blurred(); w.alone {
		r.Span.Start, r.Span.End = w.row.Span.Start, w.row.Span.End
	}
	if s.partial || len(w.u.pieces.open) > 0 && w.u.pieces.open[string(s.stream)] != nil {
		r.depth++
		w.u.join(s.stream, nil, &r, !s.partial)
		return
	}
	w.u.inner(w.level, r)
}

// goesOn reports whether a container runtime split a line after this text.
func (s *scope) goesOn(object value, line []byte) bool {
	const pieceBytes = 16 << 10 // Docker's; a shipper may have added fields to its records and dropped their line feeds
	if s.partial {              // Fluent Bit leaves the flag on a line that it has joined
		return !text.HasPrefix(line, `{"`) || !text.HasSuffix(line, "}") || nesting(line) != 0
	}
	return !text.HasSuffix(line, "\n") && (isDockerRecord(object) || len(line) == pieceBytes && object.get("stream").exists())
}

// isDockerRecord recognises the json-file driver, whose lines end in a line feed unless they go on.
func isDockerRecord(object value) bool {
	members := 0
	for member := range object.children() {
		switch string(member.key()) {
		case "log", "stream", "time":
			members++
		case "attrs":
		default:
			return false
		}
	}
	return members == 3
}

// journalBytes reads a message that journalctl printed as numbers, because it held control characters.
func journalBytes(list value) []byte {
	var message []byte
	for item := range list.children() {
		if item.kind() == '"' {
			message = append(append(message, item.plain()...), '\n')
		} else {
			n, _ := text.Number(item.raw())
			message = append(message, byte(n))
		}
	}
	return message
}
