package markdown

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/internal/render/words"
)

// A document is Markdown under construction. Each block ends with a blank line.
type document struct{ bytes.Buffer }

func (d *document) block(markdown string) {
	d.WriteString(strings.TrimSpace(markdown) + "\n\n")
}

func (d *document) paragraph(label, markdown string) {
	if markdown != "" {
		d.block("**" + label + ".** " + markdown)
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
