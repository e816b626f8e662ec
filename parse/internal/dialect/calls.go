package dialect

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// These tests are for the lexer, which asks them of many lines before it tries any dialect.

// IsOnlyHeader reports whether a line is surely a header, and shows no sign of a frame that lost its line break.
func IsOnlyHeader(line []byte) bool {
	if !ShowsNoFrame(line) {
		return false
	}
	h, _ := FindHeader(line)
	return h.Sure
}

// ShowsNoFrame reports whether a line has no call, and does not end as a frame may.
func ShowsNoFrame(line []byte) bool {
	return !text.HasSuffix(line, "]") && !EndsInLocation(line) && !HasCall(line)
}

// HasCall looks for a parenthesis that may open the location or the arguments of a frame.
func HasCall(line []byte) bool {
	for open := range text.Positions(line, '(') {
		if open == 0 || line[open-1] != ' ' || isSpacedLocation(line[:open-1], line[open+1:]) {
			return true
		}
	}
	return false
}

// isSpacedLocation tests what follows ` (`. Prose has words there; a frame has a file, or says why it has none.
// The title of a dump and the lines of its deadlock section pass too.
func isSpacedLocation(before, inside []byte) bool {
	end := text.Skip(inside, 0, func(c byte) bool { return text.IsName(c) || c == '-' })
	if end < len(inside) && bytes.IndexByte([]byte(`.:/\<@`), inside[end]) >= 0 {
		return true
	}
	if text.HasPrefix(inside[end:], ")") && followsComma(before) {
		return true
	}
	return text.HasAnyPrefix(inside, "Native ", "native ", "Unknown S", "SourceFile", "unknown)", "null)", "object 0x", "a ") ||
		text.HasAnySuffix(before, "VM", "thread")
}

// followsComma reports whether the last word stands as the class does in IntelliJ's `total:12, Order (shop)`.
func followsComma(before []byte) bool {
	return text.HasSuffix(before[:bytes.LastIndexByte(before, ' ')+1], ", ")
}
