package dialect

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// grails is the table in which it prints a throwable.
var grails = &Dialect{
	frames: frameOf[grailsFrame](func(line []byte) bool { return text.Has(line[:rowStart(line)], '|') && text.Contains(line, " in ") }),
	ditto:  fillGrailsDitto,
}

// grailsFrame matches `77 | total . . . in com.shop.Order`.
type grailsFrame struct {
	Line   string `parser:"@Number ' '* '|' ' '+"`
	Method string `parser:"@Name (' ' | '.')+ 'in' ' '+"`
	Place  string `parser:"@(~' ')+"`
}

func (grailsFrame) judge(before, after []byte) (doubtful, isFrame bool) {
	return false, len(before) > 0 && fillsRow(before, after)
}

func (g grailsFrame) value() (Frame, bool) { return framePlacedIn(g.Place, g.Method, g.Line), true }

// fillGrailsDitto puts the class of the frame above for two apostrophes.
func fillGrailsDitto(frame, above []byte) []byte {
	if start, found := bytes.CutSuffix(frame, []byte("''")); found {
		return slices.Concat(start, above[bytes.LastIndexByte(above, ' ')+1:])
	}
	return frame
}
