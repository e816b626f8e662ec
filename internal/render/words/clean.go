package words

import (
	"strings"
	"unicode"
)

// Unsafe reports whether r could steer a terminal or reorder the text around it.
func Unsafe(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029'
}

// Clean makes text from the input safe to show on one line. Tabs and line breaks become spaces;
// other unsafe characters and invalid bytes become U+FFFD, so that the reader sees that they were there.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case Unsafe(r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// CleanLines is Clean for text that keeps its tabs and line feeds.
func CleanLines(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && r != '\n' && Unsafe(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Shorten cuts s to at most limit characters, the last three of which are dots where it was cut.
func Shorten(s string, limit int) string {
	const dots = "..."
	if letters := []rune(s); len(letters) > limit {
		return string(letters[:max(limit-len(dots), 0)]) + dots
	}
	return s
}
