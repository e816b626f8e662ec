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

// A location is a frame or a place in a file, split so that a line can end before its file, and not inside its number.
type location struct{ Start, File, Line string }

func splitLocation(text string) location {
	text = words.Clean(text)
	start, numbered := strings.CutSuffix(strings.TrimRight(strings.TrimSuffix(text, ")"), "0123456789"), ":")
	if !numbered {
		return location{Start: text}
	}
	file := max(strings.LastIndexAny(start, `(/\`), 0)
	return location{start[:file], start[file:], text[len(start):]}
}

// fileName is the last part of the name of the input in which f was first seen, or "" for one that has none.
func fileName(f *detect.Finding) string {
	if f.Example.Input == "" || f.Example.Input == "-" {
		return ""
	}
	return words.Clean(path.Base(strings.ReplaceAll(f.Example.Input, `\`, "/")))
}
