package dialect

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// Grails is the table in which it prints a throwable.
var Grails = &Dialect{inLine: locateGrails, frames: []form[Frame]{grammar[grailsFrame](always)}, ditto: fillGrailsDitto}

// grailsFrame matches `77 | total . . . in com.shop.Order`.
type grailsFrame struct {
	Line   string `parser:"@Text ' '+ '|' ' '+"`
	Method string `parser:"@Text (' ' | '.')* ' in ' ' '*"`
	Place  string `parser:"@(Text | '.')+"`
}

func (g grailsFrame) value() (Frame, bool) { return framePlacedIn(g.Place, g.Method, g.Line), true }

func locateGrails(line []byte) (Match, bool) {
	start := text.Skip(line, 0, isTableMark)
	number := text.Skip(line, start, text.IsDigit)
	cell, found := bytes.CutPrefix(text.TrimLeft(line[number:]), []byte("| "))
	if start == 0 || number == start || !found || len(line) > maxGroupBytes {
		return Match{}, false
	}
	words := bytes.Fields(bytes.ReplaceAll(cell, []byte(" ."), nil))
	return Match{Start: start, End: len(text.TrimRight(line))}, len(words) == 3 && string(words[1]) == "in"
}

// fillGrailsDitto puts the class of the frame above for two apostrophes.
func fillGrailsDitto(frame, above []byte) []byte {
	if start, found := bytes.CutSuffix(frame, []byte("''")); found {
		return slices.Concat(start, above[bytes.LastIndexByte(above, ' ')+1:])
	}
	return frame
}
