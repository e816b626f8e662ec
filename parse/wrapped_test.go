package parse_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var longFrames = []string{
	"java.util.AbstractList.equals(AbstractList.java:523)",
	"com.shop.billing.invoices.InvoiceRenderingService$PageBreakListener.onNestedSectionEnd(InvoiceRenderingService.java:181)",
	"com.shop.billing.model.Invoice.equals(Unknown Source:110)",
	"com.shop.billing.invoices.SectionLayout.<init>(SectionLayout.java:46) ~[shop-billing-6.35.1-all.jar:?]",
	"com.shop.billing.invoices.rendering.PageScanner$Loop.recurseUntilDone(PageScanner.java:4787)",
	"sun.reflect.NativeMethodAccessorImpl.invoke0(Native Method) ~[na:1.8.0_121]",
	"com.shop.billing.invoices.InvoiceRenderingService.render(InvoiceRenderingService.java:7)",
}

// byWidth breaks a line as a terminal does.
func byWidth(line string, width int) (pieces []string) {
	for piece := range slices.Chunk([]byte(line), width) {
		pieces = append(pieces, string(piece))
	}
	return pieces
}

// byWords breaks a line as a mail client does: at a space where it can, and else in a word.
func byWords(line string, width int) (pieces []string) {
	for len(line) > width {
		end := strings.LastIndexByte(line[:width+1], ' ')
		if end < 0 || strings.TrimSpace(line[:end]) == "" {
			end = width
		}
		pieces, line = append(pieces, line[:end]), strings.TrimPrefix(line[end:], " ")
	}
	return append(pieces, line)
}

func TestWrappingAtAnyWidthKeepsTheFrames(t *testing.T) {
	const header, logger = "java.lang.StackOverflowError", "10:00:00 WARN [stderr] "
	want := sketchFrames(only(t, header+"\n\tat "+strings.Join(longFrames, "\n\tat ")).Stacks()[0])
	for name, c := range map[string]struct {
		logged, at, between string // before each line; before each frame; between a line's pieces
		quote, end          string // around each piece
	}{
		"plain":              {at: "        at "},
		"without at":         {},
		"quoted":             {at: "        at ", quote: "> "},
		"double-spaced":      {at: "        at ", end: "\n"},
		"behind a logger":    {logged: logger, at: "\tat "},
		"in a list archive":  {at: "        at ", between: ` \`},
		"quoted and spaced":  {at: " at ", quote: ">> ", end: "\n>>"},
		"with a last space":  {at: " at ", end: " "},
		"behind a build tag": {at: " at ", quote: "[java] "},
	} {
		for _, wrap := range []func(string, int) []string{byWidth, byWords} {
			for width := 52; width <= 130; width++ {
				input := c.quote + c.logged + header + "\n"
				for _, frame := range longFrames {
					pieces := wrap(c.logged+c.at+frame, width)
					input += c.quote + strings.Join(pieces, c.between+c.end+"\n"+c.quote) + c.end + "\n"
				}
				var got []string
				if traces := read(t, input).traces; len(traces) == 1 {
					got = sketchFrames(traces[0].Stacks()[0])
				}
				if !assert.Equal(t, want, got, "%s, at %d columns:\n%s", name, width, input) {
					break
				}
			}
		}
	}
}
