package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/internal/render/words"
)

// A document is Markdown under construction. Each block ends with a blank line.
type document struct{ bytes.Buffer }

func (d *document) block(markdown string) {
	d.WriteString(strings.TrimSpace(markdown) + "\n\n")
}

func (d *document) paragraph(label, text string) {
	if text != "" {
		d.block("**" + label + ".** " + prose(text))
	}
}

func (d *document) list(label string, items []string) {
	if len(items) > 0 {
		d.block("**" + label + "**\n\n- " + strings.Join(items, "\n- "))
	}
}

func (d *document) fence(language string, lines []string) {
	text := strings.Join(each(lines, words.Clean), "\n")
	fence := delimiter(text, "```")
	d.block(fence + language + "\n" + text + "\n" + fence)
}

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

// active matches a word that Markdown or a tracker could act on: markup, a mention, an issue
// number, an emoji, mathematics, a link or a list marker. A dotted name could be a host.
var active = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[^\pL\pN,;'"()/?!%.-]|\.\pL|^-`)
})

// listMarker matches the start of a text that would open a numbered list.
var listMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+)([.)]( |$))`) })

// prose writes a sentence that may quote the input. Words that could be taken for anything but text
// become code spans: backslashes would stop markup, but not a mention such as @ToString or a link.
func prose(text string) string {
	fields := strings.Fields(words.Clean(text))
	for i, field := range fields {
		if before, word, after := punctuation(field); active().MatchString(word) {
			fields[i] = before + code(word) + after
		}
	}
	return listMarker().ReplaceAllString(strings.Join(fields, " "), `$1\$2`)
}

// punctuation splits the sentence's punctuation from a word, which keeps the brackets of a call.
func punctuation(field string) (before, word, after string) {
	word = strings.TrimLeft(field, `("`)
	before = field[:len(field)-len(word)]
	closers := `.,;:?!"`
	if !strings.Contains(word, "(") {
		closers += ")"
	}
	word = strings.TrimSuffix(strings.TrimRight(word, closers), "'s")
	return before, word, field[len(before)+len(word):]
}
