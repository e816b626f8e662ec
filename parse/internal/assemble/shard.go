package assemble

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// isShard reports whether a row that follows a frame is a piece of another, as wrapping leaves them.
func isShard(body []byte) bool {
	if body = text.TrimLeft(body); row.StartsWithTime(body) || row.IsLogged(body) || bytes.Count(body, []byte(" ")) > 8 {
		return false
	}
	if _, named := row.FindHeader(body); named {
		return false
	}
	if _, thread := row.ParseThread(body); thread {
		return false
	}
	const signs = "@bci= frame) line= ()L ()V ;) .java: .clj\""
	for sign := range strings.FieldsSeq(signs) {
		if text.Contains(body, sign) {
			return true
		}
	}
	return hasQualifiedName(body) && bytes.Count(body, []byte(" ")) <= 2
}

// hasQualifiedName looks for a word with at least two dots between letters.
func hasQualifiedName(body []byte) bool {
	dots := 0
	for i := 1; i+1 < len(body) && dots < 2; i++ {
		switch {
		case body[i] == ' ':
			dots = 0
		case body[i] == '.' && text.IsName(body[i-1]) && text.IsLetter(body[i+1]):
			dots++
		}
	}
	return dots == 2
}
