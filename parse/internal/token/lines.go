package token

import (
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// Lines are the whole lines of a block, which are known by their places in its index. Most never become tokens.
type Lines struct {
	Data []byte
	// Index starts with the line that began before the block, and a run is one entry. Paired is left on for marked lines only.
	// Owner is set for scattered frames. Quiet is set for those too, where a later line may look back past them.
	Index     []vector.Line
	Scattered []Scattered // less those that have been reached
	Offset    int64       // of Data in the input
	Base      int         // added to the place of a line, it gives its number

	fetched int
}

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

// Prefetch asks for the text that will be looked at from one line to a little past another. It has left the cache since it was lexed.
func (b *Lines) Prefetch(from, to int) {
	const ahead, usualLine = 24, 192
	if to+ahead/2 < b.fetched {
		return
	}
	from, b.fetched = max(from, b.fetched), min(to+ahead, len(b.Index))
	for i := from; i < b.fetched; i++ {
		if entry, start := b.Index[i], b.Index[i-1].End; entry.Alone {
			vector.Prefetch(b.Data[start:min(entry.End, start+usualLine)])
		} else if entry.Quiet && entry.Owner == 0 {
			vector.Prefetch(b.Data[start : start+ShortLine])
		}
	}
}
