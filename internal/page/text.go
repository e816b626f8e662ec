package page

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// capital starts a clause as a sentence, unless it starts with a name from the code.
func capital(clause string) string {
	clause = words.Clean(clause)
	for _, r := range clause {
		if r == ' ' {
			first, size := utf8.DecodeRuneInString(clause)
			return string(unicode.ToUpper(first)) + clause[size:]
		}
		if !unicode.IsLower(r) {
			break
		}
	}
	return clause
}

// A location is a frame or a place in a file, split so that its line number can be kept in one piece.
type location struct{ Start, Line string }

func splitLocation(text string) location {
	text = words.Clean(text)
	start := strings.TrimRight(strings.TrimSuffix(text, ")"), "0123456789")
	if start, numbered := strings.CutSuffix(start, ":"); numbered {
		return location{start, text[len(start):]}
	}
	return location{Start: text}
}

// fileName is the last part of the name of the input in which f was first seen, or "" for one that has none.
func fileName(f *detect.Finding) string {
	if f.Example.Input == "" || f.Example.Input == "-" {
		return ""
	}
	return words.Clean(path.Base(strings.ReplaceAll(f.Example.Input, `\`, "/")))
}
