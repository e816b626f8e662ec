// Package carrier takes the wrapping off lines: records, pieces, escapes, markup and colours, nested in any order.
// Prefixes are left on, because only the frames can tell where they end.
package carrier

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"math/bits"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/run"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// The limits of what is unwrapped.
const (
	MaxRecord = 16 << 20
	MaxDepth  = 8
)

// signs are the bytes that a carrier leaves in a line. Most lines have none, and one pass shows it.
var signs = vector.NewClasses("\x1b", "P", "{", `\`, "#%&", "<", vector.Range(0x80, 0xff), "\r")

const colours = 1 // the bit of the first sign

// HasNone reports whether some lines are sure to have no carrier.
func HasNone(lines []byte) bool { return signs.In(lines) == 0 }

// An Unwrapper turns the lines of an input into tokens.
type Unwrapper struct {
	// Runs lets it give plain frames in bulk.
	Runs bool
	// Apart says that it does not see every line, in order. It then joins none, and sets NeedsOrder instead.
	Apart, NeedsOrder bool

	emit     func(*token.Token)
	pieces   map[uint64]*partial // by stream
	held     int                 // bytes in those
	document document
	markup   markup
	levels   [MaxDepth]level
	text     []byte // all that was unescaped since Reset
	finder   run.Finder
	runs     []run.Run
	other    token.Token
}

// A level is the memory that the carriers at one depth reuse.
type level struct {
	tree tree
	line token.Token
}

// New returns an Unwrapper that calls emit, which may change the token but not keep it.
func New(emit func(*token.Token)) *Unwrapper {
	return &Unwrapper{emit: emit, pieces: map[uint64]*partial{}}
}

// Busy reports whether a record is unfinished, so that no line may be skipped.
func (u *Unwrapper) Busy() bool {
	return len(u.pieces) > 0 || u.document.open || u.markup.frameLines > 0
}

// Close passes on what is unfinished.
func (u *Unwrapper) Close() {
	u.flushPieces()
	u.flushDocument()
}

// Reset ends the life of the tokens' text.
func (u *Unwrapper) Reset() {
	const keptBytes = 1 << 20
	u.finder.Reset()
	u.text, u.other = u.text[:0], token.Token{}
	if cap(u.text) > keptBytes {
		u.text = nil
	}
	for i := range u.levels {
		u.levels[i].line, u.levels[i].tree.text = token.Token{}, nil
	}
}

// mayJoin is asked before anything is kept from one line to the next.
func (u *Unwrapper) mayJoin() bool {
	u.NeedsOrder = u.Apart
	return !u.Apart
}

// Unwrap passes on the tokens of one line. Each carrier reports whether the line was its own.
func (u *Unwrapper) Unwrap(t *token.Token) {
	t.Text = t.Text[:text.SkipBack(t.Text, len(t.Text), func(c byte) bool { return c == '\r' })]
	t.Text = bytes.TrimSuffix(t.Text, []byte("^M")) // as editors show that byte
	if t.Depth == 0 && (isQuotedPrintable(t.Text) || u.pieces[mailStream] != nil) {
		u.joinMail(t)
		return
	}
	found := signs.In(t.Text)
	if (found == 0 || isPlainFrame(t.Text)) && !u.Busy() {
		u.emit(t)
		return
	}
	// A line may be split in the middle of a colour, so pieces are joined first, unless the colours are around them.
	if found&colours != 0 && t.Text[0] == text.Escape {
		t.Rewrite(text.WithoutColours(t.Text))
	}
	if u.joinCRI(t) {
		return
	}
	if found&colours != 0 {
		t.Rewrite(text.WithoutColours(t.Text))
	}
	if !u.continueDocument(t) && !u.readJSON(t) && !u.readEscaped(t) && !u.readMarkup(t) {
		u.tidy(t)
	}
}

// isPlainFrame spares a line what a run of them is spared. Its frame is cleaned when it is parsed.
func isPlainFrame(line []byte) bool {
	start := dialect.PlainStart(line)
	return start > 0 && HasNone(line[:start])
}

// tidy passes on a line without its entities and odd spaces. Some of them are line breaks.
func (u *Unwrapper) tidy(t *token.Token) {
	t.Rewrite(text.Clean(t.Text))
	if text.Has(t.Text, '\n') || text.Has(t.Text, '\r') {
		u.split(*t, &unescaped)
	} else {
		u.emit(t)
	}
}

// isTooDeep warns where one more carrier would be too many.
func (u *Unwrapper) isTooDeep(t *token.Token) bool {
	if t.Depth >= MaxDepth {
		message := fmt.Sprintf("carriers are nested more than %d deep; what they hold was not read", MaxDepth)
		u.warn(trace.Warning{Line: t.Span.Line, Message: message, Unread: true})
	}
	return t.Depth >= MaxDepth
}

// inner returns a line that came out of a carrier. It is valid until the next at its depth.
func (u *Unwrapper) inner(t token.Token) *token.Token {
	line := &u.levels[t.Depth].line
	*line = t
	line.Depth++
	return line
}

// give passes on a token that is no line.
func (u *Unwrapper) give(t token.Token) {
	u.other = t
	u.emit(&u.other)
}

func (u *Unwrapper) warn(w trace.Warning) {
	u.give(token.Token{Kind: token.Warning, Span: trace.Span{Line: w.Line}, Value: w})
}

// TooLong is the warning for a line or record past the limit.
func TooLong(what string) string {
	return fmt.Sprintf("a %s is longer than the limit of %d MiB, and was not read", what, MaxRecord>>20)
}

var seed = maphash.MakeSeed()

// within returns the stream of the lines that come out of a carrier with this prefix.
func within(stream uint64, before []byte) uint64 {
	var key [prefix.MaxKey]byte
	return bits.RotateLeft64(stream, 1) ^ maphash.Bytes(seed, prefix.AppendKey(key[:0], before, prefix.MaxKey))
}
