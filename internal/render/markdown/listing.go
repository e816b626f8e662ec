package markdown

import (
	"fmt"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/outline"
	"github.com/whyloop/whyloop/internal/render/words"
)

// listing writes the stack for trackers that draw no diagrams, and so that a search finds its frames.
func listing(f *detect.Finding, o outline.Outline) []string {
	var lines []string
	part := func(title string, rows []outline.Row) {
		if len(rows) > 0 {
			lines = append(lines, title)
		}
		for _, row := range rows {
			lines = append(lines, rowLines(row)...)
		}
	}
	if f.Loop == nil {
		part("stack", o.Tip)
	} else {
		part("tip", o.Tip)
	}
	part("loop", o.Loop)
	part("lead-in", o.LeadIn)
	if len(lines) > 0 && f.Stack != nil && f.Stack.Capped {
		lines = append(lines, "cut by the JVM after "+words.FrameCap)
	}
	return lines
}

func rowLines(row outline.Row) []string {
	entry := row[0]
	if row.Folded() || entry.Frame == nil {
		return []string{"    ... " + row.Name()}
	}
	line := "    at " + entry.Frame.String()
	if entry.Times > 1 {
		line += "  " + words.Times(entry.Times)
	}
	for _, remark := range []string{entry.Mark(), entry.Frame.Note} {
		if remark != "" {
			line += "  <- " + remark
		}
	}
	return append([]string{line}, excerpt(entry.Frame.Source)...)
}

func excerpt(source *detect.Source) []string {
	if source == nil {
		return nil
	}
	text := strings.TrimSpace(source.Text)
	if source.Stale {
		text = "(this file does not match the trace)"
	}
	return []string{fmt.Sprintf("        %s:%d: %s", source.Path, source.Line, text)}
}
