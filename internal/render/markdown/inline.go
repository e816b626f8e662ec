package markdown

import (
	"regexp"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/internal/render/words"
)

// delimiter returns a run of backticks that text does not contain.
func delimiter(text, shortest string) string {
	longest, run := len(shortest)-1, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}

// code sets text as a code span.
func code(text string) string {
	text = strings.TrimSpace(words.Clean(text))
	if text == "" {
		return ""
	}
	ticks := delimiter(text, "`")
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func codes(names []string) string { return strings.Join(each(names, code), ", ") }

// advice writes a text that has its code between backticks.
func advice(text string) string { return inline(words.Spans(text)) }

// plain writes a text in which no character means anything.
func plain(text string) string { return inline([]words.Span{{Text: words.Clean(text)}}) }

// tracked matches what a tracker acts on in spite of backslashes, and so only a code span disarms:
// a link, an emoji, and a name with the sign of a mention, an issue number or mathematics in it.
var tracked = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\pL\pN_<>@#$]`
	return regexp.MustCompile(`(?i)\w*(://|www\.)\S*|(:[\w+-]+)+:|(` + name + `+\.)*` + name + `*[@#$]` + name + `*(\.` + name + `+)*`)
})

// blockMarker matches the start of a text that would open a list or draw a rule.
var blockMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+)([.)]( |$))|^([-+=])`) })

var escapeMarkup = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, sign := range "\\`*_~[]<>&|" {
		pairs = append(pairs, string(sign), `\`+string(sign))
	}
	return strings.NewReplacer(pairs...)
})

func inline(spans []words.Span) string {
	var out, pending strings.Builder // two code spans that touched would read as one with backticks in it
	write := func(text string) {
		if text != "" {
			out.WriteString(code(pending.String()) + escapeMarkup().Replace(text))
			pending.Reset()
		}
	}
	for _, span := range spans {
		if span.Code {
			pending.WriteString(span.Text)
			continue
		}
		end := 0
		for _, match := range tracked().FindAllStringIndex(span.Text, -1) {
			write(span.Text[end:match[0]])
			pending.WriteString(span.Text[match[0]:match[1]])
			end = match[1]
		}
		write(span.Text[end:])
	}
	return blockMarker().ReplaceAllString(strings.TrimSpace(out.String()+code(pending.String())), `$1\$2$4`)
}
