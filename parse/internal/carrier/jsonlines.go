package carrier

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// logLine passes on the message of a record that is one line of a log, or a piece of one.
func (w *walk) logLine(s *scope, object value) {
	w.lines = true
	t := w.stringLine(s.message, s)
	switch s.message.kind() {
	case '"':
		if _, next := inJSON.lineEnd(t.Text, 0); next < len(t.Text) && w.u.pieces[s.stream] == nil && !s.partial {
			w.u.split(t, &inJSON)
			return
		}
		t = t.With(w.u.unescape(t.Text))
		s.partial = s.goesOn(object, t.Text)
	case '[':
		t = t.With(journalBytes(s.message))
	default:
		if object.get("__CURSOR", "_PID").exists() {
			w.u.warn(trace.Warning{Line: t.Span.Line, Message: "journalctl left out a long message; run it with --all", Unread: true})
		}
		return
	}
	t.Text = bytes.TrimSuffix(t.Text, []byte("\n"))
	if text.Has(t.Text, '\n') {
		t.Text = bytes.ReplaceAll(t.Text, []byte("\n"), []byte("\r")) // which tidy splits at
	}
	t.Quiet = w.from.Quiet && token.IsQuiet(t.Text) && text.IsName(t.Text[0])
	if w.alone {
		t.Span.Start, t.Span.End = w.from.Span.Start, w.from.Span.End
	}
	w.u.UnwrapPiece(w.u.inner(t), !s.partial)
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
	for member := range object.children() {
		if !slices.Contains([]string{"log", "stream", "time", "attrs"}, string(member.key())) {
			return false
		}
	}
	return object.get("stream").exists() && object.get("time").exists()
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
