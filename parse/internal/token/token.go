// Package token defines all that passes from lexing to assembling. Text, repaired pastes and structured traces give the same tokens.
package token

import (
	"iter"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A Kind says what a token is.
type Kind uint8

// The kinds. A line without a frame stays Text, since only its source's frames show where its prefix ends.
const (
	Text      Kind = iota
	Frame          // a line with a frame at Match, and Count more copies of it; or a dialect.Frame in Value
	Run            // Count lines of plain frames; unless Period is 0, each equals the one Period lines above it
	Throwable      // a dialect.Header in Value, indented by Count
	Thread         // a dialect.Thread in Value
	Marker         // a dialect.Marker in Value
	Open           // starts a record that holds whole traces
	Part           // comes between two of its fields
	Shut           // ends it
	Title          // the threads that follow are of a new dump
	Warning        // a trace.Warning in Value
)

// A Token is one line as its writer printed it, or a part of a structured trace. Its text is valid until the block has been read.
type Token struct {
	Text   []byte
	Span   trace.Span
	Stream uint64        // tokens of different streams never belong together
	Record *trace.Record // nil outside any record
	Match  dialect.Match
	Value  any
	Lines  []run.Line // of a Run without a Period; valid as long as Text

	Count, Period int32
	Kind          Kind
	Breaks        run.Breaks
	Depth         uint8 // how many carriers it came out of

	Raw     bool // Text stands in the input as it is, from Span.Start on
	Literal bool // it is known to hold no frame
	Header  bool // it is known to name a throwable
	Quiet   bool // the filter saw no sign of a frame or a header in it
}

// Locate makes a Frame of a Text that holds one.
func (t *Token) Locate() {
	if t.Kind != Text || t.Quiet || t.Literal {
		return
	}
	m, found := dialect.LocatePlain(t.Text)
	if !found && text.IsDecorated(t.Text) {
		t.Rewrite(text.Clean(t.Text))
	}
	if t.Header = !found && dialect.IsOnlyHeader(t.Text); !found && !t.Header {
		m, found = dialect.Locate(t.Text)
	}
	if found {
		t.Kind, t.Match = Frame, m
	}
}

// IsPrefixedFrame reports whether it is a frame with text before it, in no carrier.
func (t *Token) IsPrefixedFrame() bool {
	return t.Kind == Frame && t.Depth == 0 && !text.IsBlank(t.Text[:t.Match.From])
}

// Piece returns the part [start, end) of a line as a line of its own. Its separator runs on to next.
func (t *Token) Piece(start, end, next int) Token {
	piece := t.With(t.Text[start:end])
	if t.Raw {
		piece.Raw, piece.Span.Start, piece.Span.End = true, t.Span.Start+int64(start), t.Span.Start+int64(next)
	}
	return piece
}

// With returns another line from the same place, which cannot be cut out of the input.
func (t *Token) With(text []byte) Token {
	return Token{Text: text, Span: t.Span.Blurred(), Stream: t.Stream, Record: t.Record, Depth: t.Depth}
}

// Rewrite replaces the text with a cleaner one.
func (t *Token) Rewrite(text []byte) { t.Text, t.Raw = text, t.Raw && len(text) == len(t.Text) }

// RunOf returns a run that was found in the token's text.
func (t *Token) RunOf(r run.Run, breaks run.Breaks) Token {
	found := t.Piece(r.Start, r.End, r.End)
	found.Kind, found.Count, found.Period, found.Lines, found.Breaks = Run, int32(r.Count), int32(r.Period), r.Lines, breaks
	return found
}

// Frames yields the lines of a Run one by one.
func (t *Token) Frames() iter.Seq[*Token] {
	return func(yield func(*Token) bool) {
		var one Token
		for at, i := 0, 0; i < int(t.Count); i++ {
			frame, length := t.Breaks.Next(t.Text[at:])
			one = t.Piece(at, at+length, at+length)
			one.Kind, one.Text, one.Raw = Frame, frame, false
			one.Match = dialect.Match{Dialect: dialect.Printed, End: len(frame)}
			one.Span.Line += i * t.Breaks.Lines()
			if !yield(&one) {
				return
			}
			at += length
		}
	}
}

// IsQuiet reports whether an unmarked line is sure to hold no frame, even below a header.
func IsQuiet(line []byte) bool {
	line = text.TrimReturn(line)
	return len(line) >= ShortLine && !dialect.EndsInLocation(line) && (!text.IsLetter(line[0]) || !dialect.MayBeGuessed(line))
}

// ShortLine is less than a logger writes with its time and level. Shorter lines are always read in full, once reached.
const ShortLine = 48

// Patience is how many stray lines of its own source a trace outlasts.
const Patience = 8

// Silence is how many lines of other sources it outlasts at least.
const Silence = 256

// LongestMessage is how many lines may lie between a header and its frames.
const LongestMessage = 200

// Context is how many lines above the start of a trace may matter to it, while no other is open.
const Context = 16

// PrefixedContext is the same for a trace behind a prefix, since the lines of other sources may stand between its own.
const PrefixedContext = 64
