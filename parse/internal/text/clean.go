package text

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// Escape starts a terminal sequence.
const Escape = 0x1b

// Pattern returns a regular expression that is compiled on first use, since most runs need none.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	// A note that Jenkins conceals, a colour, a title or link, or any other terminal sequence.
	sequence = Pattern(`\x1b(?:\[8mha:[^\x1b]*|\[[ -?]*.?|\][^\a\x1b]*\a?|\(B|.?)`)
	// What IsDecorated looks for, a tag that highlights text, the end tag that a web page gives `<init>`,
	// or the seam between two CDATA sections.
	decoration = Pattern(`\[([^\[\]]*)\]\(http[^)]*\)|(?:[\x{fffd}␛←]|\^\[)?\[(?:[0-9;]+m|m\b)|` +
		`</?(?:a|b|i|em|strong|span|font|code|mark)(?: [^>]*)?>|</(?:cl)?init>|\]\]><!\[CDATA\[`)
	// A piece of a frame that a list's archive has wrapped, and no shell command.
	wrappedFrame = Pattern(`\bat |[()]|^\S* \\$`)

	// The entities that escaping yields. Others alone do not count, so that "&copy=1" in a URL stays as it is.
	entities = []string{"&lt;", "&gt;", "&quot;", "&amp;", "&apos;", "&nbsp;", "&emsp;", "&ensp;", "&#"}

	// Markdown's escapes, and those that JSON has for `<init>`.
	nameSigns = strings.NewReplacer(`\$`, "$", `\_`, "_", `\<`, "<", `\>`, ">", `\u003c`, "<", `\u003e`, ">")
	// These may be a path's or a pattern's, so they go only from a frame or a header in which all signs are escaped.
	allSigns = strings.NewReplacer(`\.`, ".", `\(`, "(", `\)`, ")", `\-`, "-", `\:`, ":", `\/`, "/")

	locations     = []string{".java", ".kt", ".scala", ".groovy", "Native Method", "Unknown Source"}
	wideSigns     = strings.NewReplacer("（", "(", "）", ")", "：", ":")
	oddCharacters = strings.NewReplacer(
		"\u00a0", " ", "\u2002", " ", "\u2003", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u3000", " ",
		"\ufeff", "", "\u200b", "", "\u200c", "", "\u200e", "", "\u2060", "", "\u00ad", "",
		"\u2028", "\n", "\u201c", `"`, "\u201d", `"`,
	)
)

// Clean removes what a terminal, a web page or an editor put into a line:
// colours, entities, escapes, links, odd spaces and invisible marks.
func Clean(line []byte) []byte {
	line = WithoutColours(line)
	for pass := 0; pass < 2 && Has(line, '&') && ContainsAny(line, entities...); pass++ { // trackers escape what was escaped already
		line = []byte(html.UnescapeString(string(line)))
	}
	if Has(line, '\\') && !Contains(line, `\^eval\_`) { // Nashorn's own name for a script
		if HasSuffix(line, `\)`) || Contains(line, `java\.lang\.`) {
			line = Replace(line, allSigns)
		}
		if line = Replace(line, nameSigns); HasSuffix(line, ` \`) && wrappedFrame().Match(line) {
			line = line[:len(line)-len(` \`)]
		}
	}
	if IsDecorated(line) || ContainsAny(line, "</", "]]>") {
		line = decoration().ReplaceAll(line, []byte("$1"))
	}
	if IsASCII(line) {
		return line
	}
	if Contains(line, "（") && ContainsAny(line, locations...) { // retyped by a translator
		line = Replace(line, wideSigns)
	}
	if HasAnySuffix(line, ")で", ")に", ")에서", ")处") && ContainsAny(line, locations...) { // these languages put `at` after its noun
		line = line[:bytes.LastIndexByte(line, ')')+1]
	}
	line = Replace(line, oddCharacters)
	for at := range Positions(line, 0xa0) { // the no-break space of Latin-1; in UTF-8 that byte never follows ASCII
		if at == 0 || line[at-1] < utf8.RuneSelf {
			line[at] = ' '
		}
	}
	return line
}

// IsDecorated reports whether a line has a Markdown link, which editors make of names such as java.io,
// or a colour without its escape byte.
func IsDecorated(line []byte) bool {
	for at := range Positions(line, '[') {
		if rest := line[at:]; HasAnyPrefix(rest, "[1m", "[0m", "[0;", "[1;") {
			return true
		}
	}
	return Contains(line, "](http")
}

// WithoutColours removes terminal sequences.
func WithoutColours(line []byte) []byte {
	if !Has(line, Escape) {
		return line
	}
	return sequence().ReplaceAllLiteral(line, nil)
}

// Replace returns a copy of b with the replacements made.
func Replace(b []byte, r *strings.Replacer) []byte { return []byte(r.Replace(string(b))) }
