package dialect

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// sentryFrame matches `com.shop.Order in total at line 77`, as copied from Sentry's pages.
type sentryFrame struct {
	Class  string `parser:"@Text ' '+ 'in' ' '+"`
	Method string `parser:"@Text ' '+ 'at' ' '+ 'line' ' '+"`
	Line   string `parser:"@Text"`
}

var sentry = grammar[sentryFrame]{marks: " "}

func (s sentryFrame) frame() Frame { return framePlacedIn(s.Class, s.Method, s.Line) }

// grailsFrame matches `77 | total . . . in com.shop.Order`, a row of Grails' table.
type grailsFrame struct {
	Line   string `parser:"@Text ' '+ '|' ' '+"`
	Method string `parser:"@Text (' ' | '.')+ 'in' ' '+"`
	Class  string `parser:"@(Text | '.')+"`
}

var grails = grammar[grailsFrame]{marks: " |."}

func (g grailsFrame) frame() Frame { return framePlacedIn(g.Class, g.Method, g.Line) }

// framePlacedIn takes a class, or the source file that these tools show in its stead.
func framePlacedIn(place, method, line string) Frame {
	f := Frame{Class: place, Method: method, Line: lineNumber(line)}
	if hasSourceExtension([]byte(place)) {
		f.File = place[strings.LastIndexByte(place, '/')+1:]
		f.Class, _ = splitName(f.File)
	}
	return f
}

// columnsFrame matches `com.shop.Order total (Order.java:77)` and `com.shop.Order.total Order.java:77`, from crash reporters' tables.
type columnsFrame struct {
	Words []string `parser:"(@Text ' '*)+"`
	File  string   `parser:"('(' @Text)?"`
	Line  string   `parser:"':' @Text ')'?"`
}

var columns = grammar[columnsFrame]{marks: " ():"}

func (c columnsFrame) frame() Frame {
	f := Frame{File: c.File, Line: lineNumber(c.Line)}
	if last := len(c.Words) - 1; f.File == "" {
		f.File, c.Words = c.Words[last], c.Words[:last]
	}
	if f.Class, f.Method = splitName(strings.Join(c.Words, ".")); f.Class == "" {
		return Frame{}
	}
	return f
}

// Ditto stands, in Grails' table, for the class of the row above.
const Ditto = "''"

// locateReported finds the frames that are laid out in words or columns. Each fills its row, but for a number or a mark.
func locateReported(row []byte) (Match, bool) {
	row = text.TrimRight(row)
	if len(row) == 0 || len(row) > maxGroupBytes {
		return Match{}, false
	}
	start := text.Skip(row, 0, func(c byte) bool { return text.IsSpace(c) || strings.IndexByte("->|^#", c) >= 0 })
	number := text.Skip(row, start, text.IsDigit)
	name := text.Skip(row, number, text.IsSpace)
	if number > start && text.HasPrefix(row[name:], "| ") {
		words := bytes.Fields(bytes.ReplaceAll(row[name+1:], []byte(" ."), nil))
		return Match{Dialect: Grails, Start: start, End: len(row)}, start > 0 && len(words) == 3 && string(words[1]) == "in"
	}
	first := text.Skip(row, name, isSymbol)
	if number > start && name == number || first == len(row) || row[first] != ' ' || !isQualified(row[name:first]) {
		return Match{}, false
	}
	match := Match{From: name, Start: name, End: len(row)}
	words := bytes.Fields(row[first:])
	if len(words) == 0 { // only blanks of other kinds follow, such as a form feed
		return Match{}, false
	}
	location := bytes.Trim(words[len(words)-1], "()")
	switch colon := lineStart(location); {
	case len(words) == 5 && string(words[0]) == "in" && string(words[2]) == "at" && string(words[3]) == "line":
		match.Dialect = Sentry
		return match, text.IsDigit(words[4][0])
	case colon == len(location) || !hasSourceExtension(location[:colon]):
		return Match{}, false
	}
	match.Dialect = Columns
	return match, len(words) == 1 && NamesMethod(row[name:first]) || len(words) == 2 && text.HasSuffix(row, ")") && number > start
}

// EndsInLocation reports whether a row ends as `Order.java:77` does.
func EndsInLocation(row []byte) bool {
	return text.IsDigit(row[len(row)-1]) && hasSourceExtension(row[:lineStart(row)])
}
