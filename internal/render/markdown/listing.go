package markdown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/outline"
	"github.com/whyloop/whyloop/internal/render/words"
)

const (
	longestOpenListing = 60  // lines; a longer one goes into a details block, under a summary
	longestLiteralPart = 200 // frames; in a longer part an inner repeat is written once, to keep within a ticket's size
	indent             = "    "
)

// frames writes every frame, for trackers that draw no diagrams, and so that a search finds them.
func (d *document) frames(f *detect.Finding, o outline.Outline) {
	whole := listing(f, o, everyFrame)
	if len(whole) == 0 {
		return
	}
	if len(whole) <= longestOpenListing {
		d.fence("text", whole)
		return
	}
	if o.Calls == nil { // the diagram sums a call graph up
		d.fence("text", listing(f, o, summary))
	}
	d.block("<details><summary>Every frame</summary>")
	d.fence("text", whole)
	d.block("</details>")
}

func listing(f *detect.Finding, o outline.Outline, list func([]outline.Row) []string) []string {
	var lines []string
	part := func(title string, content []string) {
		if len(content) > 0 {
			lines = append(append(lines, title), content...)
		}
	}
	if f.Loop == nil {
		part("stack", list(o.Tip))
	} else {
		part("tip", list(o.Tip))
	}
	if o.Calls == nil {
		part("loop, one turn", list(o.Loop))
	} else {
		part("loop: the turns differ, so this is not a stack, but its methods and whom they call", callGraph(f.Loop, o))
	}
	part("lead-in", list(o.LeadIn))
	if len(lines) > 0 && f.Stack != nil && f.Stack.Capped {
		lines = append(lines, "cut by the JVM after "+words.FrameCap)
	}
	return lines
}

func summary(rows []outline.Row) []string {
	var lines []string
	for _, row := range rows {
		if row.Folded() {
			lines = append(lines, indent+"... "+row.Name())
		} else {
			lines = append(lines, entryLines(indent+"at ", row[0])...)
		}
	}
	return lines
}

func everyFrame(rows []outline.Row) []string {
	all := slices.Concat(rows...)
	stretches := []outline.Stretch{{Entries: all, Times: 1}}
	if len(all) > longestLiteralPart {
		stretches = all.Stretches()
	}
	var lines []string
	for _, stretch := range stretches {
		prefix := indent + "at "
		if stretch.Times > 1 {
			lines = append(lines, indent+stretch.Caption()+":")
			prefix = indent + "| at "
		}
		for _, entry := range stretch.Entries {
			lines = append(lines, entryLines(prefix, entry)...)
		}
	}
	return lines
}

func callGraph(loop *detect.Loop, o outline.Outline) []string {
	calls := map[int][]string{}
	for _, c := range loop.Calls {
		if c.Callee >= 0 && c.Callee < len(o.Members) { // a report that was read from a file may point anywhere
			calls[c.Caller] = append(calls[c.Caller], indent+indent+"calls "+o.Members[c.Callee].Name()+" "+words.Times(c.Count))
		}
	}
	var lines []string
	for i, member := range o.Members {
		lines = append(append(lines, entryLines(indent, member)...), calls[i]...)
	}
	return lines
}

func entryLines(prefix string, entry outline.Entry) []string {
	if entry.Frame == nil {
		return []string{indent + "... " + entry.Name()}
	}
	line := prefix + entry.Frame.String()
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
