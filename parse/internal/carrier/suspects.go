package carrier

import "github.com/whyloop/whyloop/parse/internal/vector"

// The carriers that a row may have, going by single bytes. Most rows have none, and one pass shows it.
const (
	colours byte = 1 << iota
	pieceTag
	braces
	backslashes
	codes // of rsyslog or of HTML
	tags
	nonASCII
	returns
)

var suspects = vector.NewClasses("\x1b", "P", "{", `\`, "#&", "<", vector.Range(0x80, 0xff), "\r")
