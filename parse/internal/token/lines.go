package token

import (
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// Lines are the whole lines of a block, which are known by their places in its index. Most never become tokens.
type Lines struct {
	Data []byte
	// Index starts with the line that began before the block, and a run is one entry. Paired is left on for marked lines only.
	// Owner is set for scattered frames. They count as quiet, where a later line may look back past them.
	Index     []vector.Line
	Scattered []Scattered // less those that have been reached
	Offset    int64       // of Data in the input
	Base      int         // added to the place of a line, it gives its number
}

// What may be Known of a line in the index.
const (
	Unknown    = iota
	QuietLine  // it is a quiet token as it stands
	OfOrdinary // it is part of a trace that is only counted
)

// A Scattered is the plain frames that have one key, in a stretch of the index that starts with the first of them.
// In that stretch, any other line that may have the key is to be read alone.
type Scattered struct {
	Key      string
	Opener   [2]byte // of the prefix
	From, To int
	Frames   []trace.Place
}

// At returns a line without its line feed.
func (b *Lines) At(i int) ([]byte, trace.Span) {
	start, end := b.Index[i-1].End, b.Index[i].End
	return b.Data[start : end-1], trace.Span{Line: b.Base + i, Start: b.Offset + int64(start), End: b.Offset + int64(end)}
}
