package dialect

import (
	"path"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// sentry is the frames as copied from its pages.
var sentry = &Dialect{frames: frameOf[sentryFrame](func(line []byte) bool { return startsRowWithName(line) && text.Contains(line, " at line ") })}

// sentryFrame matches `com.shop.Order in total at line 77`.
type sentryFrame struct {
	Place  string `parser:"@Name ' in '"`
	Method string `parser:"@Name ' at line '"`
	Line   string `parser:"@Number (~' ')* (' within ' (~' ')+)?"`
}

func (sentryFrame) judge(before, after []byte) (doubtful, isFrame bool) {
	return false, fillsRow(before, after)
}

func (s sentryFrame) value() (Frame, bool) { return framePlacedIn(s.Place, s.Method, s.Line), true }

// framePlacedIn takes a class, or the source file that some tools show in its stead.
func framePlacedIn(place, method, line string) Frame {
	f := Frame{Class: place, Method: method, Line: lineNumber(line)}
	if hasSourceExtension([]byte(place)) {
		f.File = path.Base(place)
		f.Class = strings.TrimSuffix(f.File, path.Ext(f.File))
	}
	return f
}
