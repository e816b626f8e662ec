package text

import (
	"bytes"
	"io"
	"strings"

	"github.com/fatih/color"
	"github.com/mitchellh/go-wordwrap"
	"github.com/rivo/uniseg"

	"github.com/whyloop/whyloop/internal/render/words"
)

const (
	proseWidth = 100 // longer lines are hard to read, however wide the terminal
	pipeWidth  = 120 // what frames with notes and tables may take where there is no terminal
	narrowest  = 16  // the least room that wrapped text gets
	indent     = "  "
	labelWidth = len("evidence  ")
)

// glyphs are the characters of the drawing. Those of the gutter are three columns wide.
type glyphs struct {
	top, side, bottom, single string
	arrow, pointer, under     string
	dots, bar, rule, bullet   string
	times, replacement        string
}

var (
	unicodeGlyphs = glyphs{
		top: "╭─▶", side: "│  ", bottom: "╰──", single: " ↻ ",
		arrow: "→", pointer: "◀", under: "▲",
		dots: "⋯", bar: "│", rule: "─", bullet: "•",
		times: "×", replacement: "\uFFFD",
	}
	asciiGlyphs = glyphs{
		top: ",->", side: "|  ", bottom: "`--", single: "(->",
		arrow: "->", pointer: "<-", under: "^",
		dots: "...", bar: "|", rule: "-", bullet: "-",
		times: "x", replacement: "?",
	}
)

// A style colours a piece of text. It cleans the text first, and all text passes through one.
type style func(string) string

// A printer lays text out in a buffer.
type printer struct {
	Options
	glyph glyphs
	out   bytes.Buffer

	plain, strong, faint, alarm, remark, loop, good style
}

func newPrinter(o Options) *printer {
	p := &printer{Options: o, glyph: unicodeGlyphs}
	if o.ASCII {
		p.glyph = asciiGlyphs
	}
	p.plain = p.style()
	p.strong = p.style(color.Bold)
	p.faint = p.style(color.Faint)
	p.alarm = p.style(color.Bold, color.FgRed)
	p.remark = p.style(color.FgYellow)
	p.loop = p.style(color.FgCyan)
	p.good = p.style(color.FgGreen)
	return p
}

func (p *printer) style(attributes ...color.Attribute) style {
	paint := color.New(attributes...)
	paint.EnableColor()
	return func(s string) string {
		s = strings.ReplaceAll(words.Clean(s), "\uFFFD", p.glyph.replacement)
		if !p.Color || len(attributes) == 0 || s == "" {
			return s
		}
		return paint.Sprint(s)
	}
}

func (p *printer) flush(w io.Writer) error {
	_, err := p.out.WriteTo(w)
	return err
}

// columns is the room for a row of frames or of a table.
func (p *printer) columns() int {
	if p.Width == 0 {
		return pipeWidth
	}
	return p.Width
}

// line writes pieces that have been through a style.
func (p *printer) line(pieces ...string) {
	p.out.WriteString(strings.TrimRight(strings.Join(pieces, ""), " "))
	p.out.WriteByte('\n')
}

// rule sets one finding apart from the next.
func (p *printer) rule() {
	p.line()
	p.line(p.faint(strings.Repeat(p.glyph.rule, min(p.columns(), proseWidth))))
}

// wrap breaks text into lines that fit after the given number of columns.
func (p *printer) wrap(text string, used int) []string {
	room := max(min(p.columns(), proseWidth)-used, narrowest)
	return strings.Split(wordwrap.WrapString(words.Clean(text), uint(room)), "\n")
}

func (p *printer) prose(paint style, margin, text string) {
	for _, line := range p.wrap(text, len(margin)) {
		p.line(margin, paint(line))
	}
}

// field writes texts beside a label: nothing for no text, and a list for several.
func (p *printer) field(label string, paint style, texts ...string) {
	bullet := ""
	if len(texts) > 1 {
		bullet = p.glyph.bullet + " "
	}
	for _, text := range texts {
		if text == "" {
			continue
		}
		lead := bullet
		for _, line := range p.wrap(text, len(indent)+labelWidth+width(bullet)) {
			p.labelled(label, p.faint(lead)+paint(line))
			label, lead = "", pad("", width(bullet))
		}
	}
}

// labelled writes one line of a field, which is not wrapped.
func (p *printer) labelled(label, styled string) {
	p.line(indent, p.strong(label), pad("", labelWidth-len(label)), styled)
}

func width(s string) int { return uniseg.StringWidth(s) }

func pad(s string, columns int) string {
	return s + strings.Repeat(" ", max(columns-width(s), 0))
}
