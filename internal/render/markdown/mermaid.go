package markdown

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/whyloop/whyloop/internal/render/outline"
	"github.com/whyloop/whyloop/internal/render/words"
)

// diagram draws the lead-in and the loop as a Mermaid flowchart. The tip is left to the listing.
func diagram(o outline.Outline) []string {
	lines := []string{"flowchart TB"}
	for i, row := range slices.Backward(o.LeadIn) {
		next := "cycle"
		if i > 0 {
			next = fmt.Sprintf("in%d", i-1)
		}
		lines = append(lines, fmt.Sprintf("  in%d%s --> %s", i, node(row), next))
	}
	lines = append(lines, `  subgraph cycle ["loop"]`, "    direction TB")
	for i, row := range slices.Backward(o.Loop) {
		lines = append(lines, fmt.Sprintf("    n%d%s", i, node(row)))
	}
	lines = append(lines, arrows(o)...)
	// The styles set no fill or text colour, so that they suit light and dark trackers alike.
	return append(lines,
		"  end",
		"  style cycle fill:none,stroke:#8b93a1",
		"  classDef blamed stroke:#e5484d,stroke-width:4px",
		"  classDef app stroke:#4c6ef5,stroke-width:2px",
		"  classDef library,gap stroke:#8b93a1,stroke-dasharray:3 3")
}

func arrows(o outline.Outline) []string {
	var lines []string
	if o.Calls != nil {
		for _, c := range o.Calls {
			lines = append(lines, fmt.Sprintf("    n%d -->|%d| n%d", c.Caller, c.Count, c.Callee))
		}
		return lines
	}
	last := len(o.Loop) - 1
	for i := last; i > 0; i-- {
		lines = append(lines, fmt.Sprintf("    n%d --> n%d", i, i-1))
	}
	return append(lines, fmt.Sprintf("    n0 ==>|again| n%d", last))
}

func node(row outline.Row) string {
	const longestName = 80
	label := literal(words.Shorten(row.Name(), longestName))
	if mark := row.Mark(); mark != "" {
		label += "<br>" + mark
	}
	return fmt.Sprintf(`["%s"]:::%s`, label, row.Style())
}

// literal writes all but letters, digits and a few marks as Mermaid's entity codes.
// Even inside quotes, Mermaid reads HTML, Markdown, mathematics, icons and directives.
func literal(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
