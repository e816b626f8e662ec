package dialect

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// locateCut accepts a frame whose parenthesis is never closed.
func locateCut(line []byte, c callSite, match Match) (Match, bool) {
	match.End, match.Cut = len(text.TrimRight(line)), true
	rest := line[c.open+1 : max(match.End, c.open+1)]
	if len(rest) > 200 || bytes.Count(rest, []byte(" ")) > 1 || text.Has(rest, ';') || !isQualified(line[c.start:c.end]) {
		return match, false
	}
	if !text.Has(rest, '.') && isSentence(line, c, match) {
		return match, false
	}
	match.Doubtful = match.From == c.start || !standsApart(line, match.From)
	return match, true
}

// LocateStart finds a frame that stops before its parenthesis: `at com.shop.Ord`, or a lone `at`.
// Without the `at`, the match is doubtful.
func LocateStart(line []byte) (Match, bool) {
	line = text.TrimRight(line)
	start := text.SkipBack(line, len(line), text.IsSymbol)
	match := Match{Dialect: Printed, From: markerStart(line, start), Start: start, End: len(line), Cut: true}
	switch symbol := line[start:]; {
	case string(symbol) == "at":
		match.Start = len(line)
	case len(symbol) == 0 || !text.IsName(symbol[0]):
		return Match{}, false
	case text.HasSuffix(line[:start], "[") && bytes.ContainsAny(symbol, ".$"):
		return Match{Dialect: ClojureData, From: clojureListStart(line, start-1), Start: start - 1, End: len(line), Cut: true}, true
	case match.From == start:
		match.Doubtful = start > 0 || !NamesPackage(symbol) // Crashlytics' pages put the location on the next line
		return match, text.Has(symbol[:len(symbol)-1], '.')
	}
	return match, standsApart(line, match.From)
}
