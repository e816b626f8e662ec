// Package carrier takes the wrapping off lines: records, pieces, escapes, markup and colours, nested in any order.
// It knows nothing of grammars. Prefixes are left on, because only the frames can tell where they end.
package carrier

import (
	"fmt"
	"time"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/scan"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// The limits of what is unwrapped.
const (
	MaxRecord = 16 << 20
	MaxDepth  = 8
)

// A Row is one line of text, as its writer printed it. It is valid only during the call that passes it.
type Row struct {
	Text    []byte
	Span    trace.Span
	Stream  []byte  // rows of different streams never belong together
	Record  *Record // nil outside any record
	Copies  int     // further copies that the carrier left out
	Raw     bool    // Text stands in the input as it is, from Span.Start on
	Literal bool    // it is known to hold no frame
	Quiet   bool    // nor a header

	depth int
}

// A Record is what the records around a row say about it.
type Record struct {
	Prefix, Time, Thread, Source, Service, Message []byte
	Type                                           []byte // of the throwable, for a trace that comes without its header
	File                                           []byte // that a shipper read

	At, Received time.Time // given by the caller, in place of Time
	Zoned        bool
}

// A Sink takes the unwrapped rows.
type Sink interface {
	Row(*Row)
	// Extend offers plain frames that follow the last row. If it reports false, they are passed one by one.
	Extend(rows []byte, run scan.Run, breaks scan.Breaks, span trace.Span) bool
	// Open and Shut enclose a record, which holds whole traces. Part comes between its strings.
	Open()
	Part()
	Shut(*Record)
	// Title says that the threads that follow are of a new dump.
	Title()
	Warn(line int, message string)
}

// An Unwrapper turns lines into rows.
type Unwrapper struct {
	sink     Sink
	runs     bool
	pieces   pieces
	document document
	markup   markup
	mail     Row // the start of a row that goes on after a soft line break
	shipped  Row
	levels   [MaxDepth + 1]*level
}

// A level is the memory that the carriers at one depth reuse.
type level struct {
	tree      tree
	unescaped []byte
	stream    []byte
	runs      []scan.Run
	runner    scan.Runner
	row       Row
}

// New returns an Unwrapper that feeds sink. With runs, it offers plain frames in bulk.
func New(sink Sink, runs bool) *Unwrapper { return &Unwrapper{sink: sink, runs: runs} }

// Busy reports whether a record is unfinished, so that no line may be skipped.
func (u *Unwrapper) Busy() bool {
	return len(u.pieces.open) > 0 || u.document.open || u.markup.inFrame || len(u.mail.Text) > 0
}

// Close passes on what is unfinished.
func (u *Unwrapper) Close() {
	u.flushPieces()
	u.flushDocument()
	u.flushMail()
}

// Bare reports whether lines would be passed on just as they are.
func (u *Unwrapper) Bare(lines []byte) bool { return suspects.In(lines) == 0 && !u.Busy() }

// Detach lets go of the lines that were passed in.
func (u *Unwrapper) Detach() {
	for _, l := range u.levels {
		if l != nil {
			l.row, l.tree.text = Row{}, nil
		}
	}
}

// Line unwraps one line of input.
func (u *Unwrapper) Line(r *Row) { u.unwrap(r) }

func (u *Unwrapper) unwrap(r *Row) {
	if text.HasSuffix(r.Text, "\r") {
		r.Text = r.Text[:text.SkipBack(r.Text, len(r.Text), func(c byte) bool { return c == '\r' })]
	}
	if len(u.mail.Text) > 0 || isQuotedPrintable(r.Text) {
		u.joinMail(r)
		return
	}
	found := suspects.In(r.Text)
	// A plain frame is left as it is, as in a run of them. It is cleaned when it is parsed.
	if (found == 0 || dialect.PlainStart(r.Text) > 0) && !u.Busy() {
		u.sink.Row(r)
		return
	}
	// A line may be split in the middle of a colour, so pieces are joined first, unless the colours are around them.
	if found&colours != 0 && r.Text[0] == text.Escape {
		r.rewrite(text.WithoutColours(r.Text))
		found &^= colours
	}
	if (found&pieceTag != 0 && hasPieceTag(r.Text) || len(u.pieces.open) > 0) && u.joinCRI(r) {
		return
	}
	if found&colours != 0 {
		r.rewrite(text.WithoutColours(r.Text))
	}
	switch {
	case u.document.open && u.continueDocument(r):
	case found&braces != 0 && u.readJSON(r):
	case found&backslashes != 0 && hasEscapedRows(r.Text) && u.readEscaped(r):
	case found&codes != 0 && u.readSyslog(r):
	case (found&tags != 0 || u.markup.inFrame) && u.readMarkup(r):
	case found&(codes|nonASCII|returns|backslashes) != 0:
		u.tidy(r)
	default:
		u.sink.Row(r)
	}
}

// tidy passes on a row without its entities and odd spaces. Some of them are line breaks.
func (u *Unwrapper) tidy(r *Row) {
	r.rewrite(text.Clean(r.Text))
	if !text.Has(r.Text, '\n') && !text.Has(r.Text, '\r') {
		u.sink.Row(r)
		return
	}
	whole := *r
	for start := 0; start < len(whole.Text); {
		end := text.Skip(whole.Text, start, func(c byte) bool { return c != '\n' && c != '\r' })
		next := min(end+1, len(whole.Text))
		if text.HasPrefix(whole.Text[end:], "\r\n") {
			next++
		}
		*r = whole.Piece(start, end, next)
		r.Quiet = whole.Quiet
		u.unwrap(r)
		start = next
	}
}

func (r *Row) rewrite(with []byte) {
	if len(with) != len(r.Text) {
		r.Raw = false
	}
	r.Text = with
}

// Piece returns the part [start, end) of a row as a row of its own. Its separator runs on to next.
func (r *Row) Piece(start, end, next int) Row {
	piece := Row{Text: r.Text[start:end], Span: r.Span.Blurred(), Stream: r.Stream, Record: r.Record, Raw: r.Raw, depth: r.depth}
	if r.Raw {
		piece.Span.Start, piece.Span.End = r.Span.Start+int64(start), r.Span.Start+int64(next)
	}
	return piece
}

// enter returns the memory for taking one more carrier off r, or nil, with a warning, if there are too many.
func (u *Unwrapper) enter(r *Row) *level {
	if r.depth >= MaxDepth {
		u.sink.Warn(r.Span.Line, fmt.Sprintf("carriers are nested more than %d deep; what they hold was not read", MaxDepth))
		return nil
	}
	if u.levels[r.depth] == nil {
		u.levels[r.depth] = new(level)
	}
	return u.levels[r.depth]
}

// inner unwraps a row that came out of a carrier.
func (u *Unwrapper) inner(l *level, r Row) {
	l.row = r
	l.row.depth++
	u.unwrap(&l.row)
}

// TooLong is the warning for a line or record past the limit.
func TooLong(what string) string {
	return fmt.Sprintf("a %s is longer than the limit of %d MiB, and was not read", what, MaxRecord>>20)
}
