package carrier

import "github.com/whyloop/whyloop/parse/internal/text"

// suspects are the carriers that a row may have, going by single bytes.
type suspects uint8

const (
	colours suspects = 1 << iota
	pieceTag
	braces
	backslashes
	hashes
	tags
	oddities
	returns
)

func suspectsIn(row []byte) suspects {
	var found suspects
	for i, c := range []byte("\x1bP{\\#<&\r") {
		if text.Has(row, c) {
			found |= 1 << i
		}
	}
	if !text.IsASCII(row) {
		found |= oddities
	}
	return found
}
