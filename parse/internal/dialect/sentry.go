package dialect

import (
	"path"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Sentry is the frames as copied from its pages.
var Sentry = &Dialect{inLine: locateSentry, frames: []form[Frame]{grammar[sentryFrame](always)}}

// sentryFrame matches `com.shop.Order in total at line 77`.
type sentryFrame struct {
	Place  string `parser:"@Text ' in '"`
	Method string `parser:"@Text ' at line '"`
	Line   string `parser:"@Text"`
}

func (s sentryFrame) value() (Frame, bool) { return framePlacedIn(s.Place, s.Method, s.Line), true }

func locateSentry(line []byte) (Match, bool) {
	m, words := locateWords(line)
	return m, len(words) == 6 && string(words[1]) == "in" && string(words[3]) == "at" && string(words[4]) == "line" && text.IsDigit(words[5][0])
}

// framePlacedIn takes a class, or the source file that some tools show in its stead.
func framePlacedIn(place, method, line string) Frame {
	f := Frame{Class: strings.TrimSpace(place), Method: strings.TrimSpace(method), Line: lineNumber(line)}
	if hasSourceExtension([]byte(f.Class)) {
		f.File = path.Base(f.Class)
		f.Class = strings.TrimSuffix(f.File, path.Ext(f.File))
	}
	return f
}
