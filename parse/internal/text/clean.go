package text

import (
	"bytes"
	"encoding/binary"
	"html"
	"regexp"
	"strings"
	"sync"
)

// Escape starts a terminal sequence.
const Escape = 0x1b

// Clean removes what a terminal, a web page or an editor put into a line:
// colours, entities, links, odd spaces and invisible marks. It returns line itself where there are none.
func Clean(line []byte) []byte {
	if Has(line, Escape) {
		line = WithoutColours(line)
	}
	for pass := 0; pass < 2 && hasEntity(line); pass++ { // trackers escape what was escaped already
		line = []byte(html.UnescapeString(string(line)))
	}
	if Has(line, '\\') {
		line = withoutEscapes(line)
	}
	if IsDecorated(line) || Contains(line, "</") || Contains(line, "]]>") {
		line = decoration().ReplaceAll(line, []byte("$1"))
	}
	if !IsASCII(line) {
		line = withPlainSpaces(line)
	}
	return line
}

// IsDecorated reports whether a line has a Markdown link, which editors make of names such as java.io,
// or a colour without its escape byte.
func IsDecorated(line []byte) bool {
	return Has(line, '[') && (Contains(line, "](http") || Contains(line, "[1m") || Contains(line, "[0m"))
}

// decoration matches those, a tag that highlights text, or the seam between two CDATA sections.
var decoration = Pattern(`\[([^\[\]]*)\]\(http[^)]*\)|(?:[\x{fffd}␛←]|\^\[)?\[(?:[0-9;]+m|m\b)|` +
	`</?(?:a|b|i|em|strong|span|font|code|mark)(?: [^>]*)?>|\]\]><!\[CDATA\[`)

// withoutEscapes undoes those of Markdown, and those that JSON has for `<init>`. A backslash before a dot
// may be a path's or a pattern's, so it goes only from a frame or a header in which all signs are escaped.
func withoutEscapes(line []byte) []byte {
	if HasSuffix(line, `\)`) || Contains(line, `java\.lang\.`) {
		line = []byte(allSigns.Replace(string(line)))
	}
	if Contains(line, `\$`) || Contains(line, `\_`) || Contains(line, `\<`) || Contains(line, `\u003c`) {
		line = []byte(nameSigns.Replace(string(line)))
	}
	return line
}

var (
	nameSigns = strings.NewReplacer(`\$`, "$", `\_`, "_", `\<`, "<", `\>`, ">", `\u003c`, "<", `\u003e`, ">")
	allSigns  = strings.NewReplacer(`\.`, ".", `\(`, "(", `\)`, ")", `\-`, "-", `\:`, ":", `\/`, "/")
)

// Pattern returns a regular expression that is compiled on first use, since most runs need none.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// IsASCII reports whether no byte has its top bit set.
func IsASCII(b []byte) bool {
	var all uint64
	for ; len(b) >= 8; b = b[8:] {
		all |= binary.LittleEndian.Uint64(b)
	}
	for _, c := range b {
		all |= uint64(c)
	}
	return all&0x8080808080808080 == 0
}

// hasEntity looks for the entities that escaping yields, so that "&copy=1" in a URL stays as it is.
func hasEntity(line []byte) bool {
	for at := range Positions(line, '&') {
		if HasAnyPrefix(line[at+1:], "lt;", "gt;", "quot;", "amp;", "apos;", "nbsp;", "emsp;", "ensp;", "#") {
			return true
		}
	}
	return false
}

// WithoutColours returns a copy of line without its terminal sequences.
func WithoutColours(line []byte) []byte {
	out := make([]byte, 0, len(line))
	for {
		before, after, found := bytes.Cut(line, []byte{Escape})
		out = append(out, before...)
		if !found {
			return out
		}
		line = after[sequenceLength(after):]
	}
}

// sequenceLength measures the terminal sequence that follows an escape byte.
func sequenceLength(b []byte) int {
	switch {
	case HasPrefix(b, "[8mha:"): // Jenkins conceals a note up to the next sequence
		return Skip(b, 0, func(c byte) bool { return c != Escape })
	case HasPrefix(b, "["):
		return min(Skip(b, 1, func(c byte) bool { return c >= 0x20 && c < 0x40 })+1, len(b))
	case HasPrefix(b, "]"): // a title or link, ended by a bell or by the next escape
		end := Skip(b, 1, func(c byte) bool { return c != '\a' && c != Escape })
		if end < len(b) && b[end] == '\a' {
			end++
		}
		return end
	case HasPrefix(b, "(B"):
		return 2
	}
	return min(1, len(b))
}

var oddCharacters = [][2]string{
	{"\u00a0", " "}, {"\u2002", " "}, {"\u2003", " "}, {"\u2007", " "}, {"\u2009", " "}, {"\u202f", " "}, {"\u3000", " "},
	{"\ufeff", ""}, {"\u200b", ""}, {"\u200e", ""}, {"\u00ad", ""},
	{"\u2028", "\n"}, {"\u201c", `"`}, {"\u201d", `"`},
}

func withPlainSpaces(line []byte) []byte {
	for _, odd := range oddCharacters {
		if Contains(line, odd[0]) {
			line = bytes.ReplaceAll(line, []byte(odd[0]), []byte(odd[1]))
		}
	}
	if Contains(line, "（") && (Contains(line, ".java") || Contains(line, "（Native") || Contains(line, "（Unknown")) { // retyped by a translator
		line = []byte(strings.NewReplacer("（", "(", "）", ")", "：", ":").Replace(string(line)))
	}
	return withoutLatin1Spaces(line)
}

// withoutLatin1Spaces replaces the no-break space of the one-byte encodings. In UTF-8 that byte never follows ASCII.
func withoutLatin1Spaces(line []byte) []byte {
	copied := false
	for i := range line {
		if line[i] == 0xa0 && (i == 0 || line[i-1] < 0x80) {
			if !copied {
				line, copied = bytes.Clone(line), true
			}
			line[i] = ' '
		}
	}
	return line
}
