package text

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// ranking writes one row for each finding, the most pressing first.
func (p *printer) ranking(r *detect.Report) {
	p.prose(p.strong, "", fmt.Sprintf("%s in %s", words.Count(len(r.Findings), "finding"), words.Count(r.Traces, "stack trace")))
	p.line()
	listed := p.listed(r)
	bursts := slices.ContainsFunc(listed, func(f detect.Finding) bool { return f.Seen.Repeats > 0 })
	table := [][]string{{"#", "traces", "incidents", "kind", "cause", "where"}}
	for i := range listed {
		f := &listed[i]
		cause := "-"
		if f.Cause != nil {
			cause = f.Cause.ID
		}
		table = append(table, []string{
			strconv.Itoa(i + 1), words.Number(f.Count), words.Number(f.Count - f.Seen.Repeats), string(f.Kind), cause, where(f),
		})
	}
	if !bursts {
		const incidents = 2
		for i := range table {
			table[i] = slices.Delete(table[i], incidents, incidents+1)
		}
	}
	p.table(table)
	if rest := len(r.Findings) - len(listed); rest > 0 {
		p.prose(p.faint, indent, fmt.Sprintf("%s %s; --full lists them", p.glyph.dots, words.Count(rest, "more finding")))
	}
	if bursts {
		p.line()
		p.prose(p.faint, indent, "Traces that one thread logged in a burst are one incident.")
	}
}

// table aligns the columns of numbers, all but the last three, to the right. It cuts the last column to fit.
func (p *printer) table(rows [][]string) {
	numbers := len(rows[0]) - 3
	widths := make([]int, len(rows[0]))
	for _, cells := range rows {
		for i, cell := range cells {
			widths[i] = max(widths[i], width(cell))
		}
	}
	for n, cells := range rows {
		lead, last := "", len(cells)-1
		for i, cell := range cells[:last] {
			if i < numbers {
				cell = pad("", widths[i]-width(cell)) + cell
			}
			lead += indent + pad(cell, widths[i])
		}
		end := indent + words.Shorten(cells[last], max(p.columns()-width(lead)-len(indent), narrowest))
		if n == 0 {
			p.line(p.faint(lead + end))
		} else {
			p.line(p.plain(lead), p.strong(end))
		}
	}
}

// periods says over what time each finding of the table recurred.
func (p *printer) periods(r *detect.Report) {
	spaced := false
	for i, f := range p.listed(r) {
		if when := words.When(f.Seen); when != "" && f.Count > 1 {
			if !spaced {
				p.line()
			}
			spaced = true
			p.prose(p.plain, indent, fmt.Sprintf("#%d %s", i+1, when))
		}
	}
}

// where names a finding by the code that it is about.
func where(f *detect.Finding) string {
	switch {
	case len(f.Sites) > 1:
		return words.Method(&f.Sites[0].Frame) + " and " + words.Count(len(f.Sites)-1, "more site")
	case len(f.Blame) > 0:
		return words.Method(&f.Blame[0].Frame)
	case len(f.Suspects) > 0:
		return words.List(f.Suspects, 2)
	case f.Loop != nil && len(f.Loop.Frames) > 0:
		return words.Method(&f.Loop.Frames[0])
	case f.Stack != nil && f.Stack.Depth > 0:
		return "no loop in sight"
	}
	return f.Summary()
}

// tally writes the running count of a finding.
func (p *printer) tally(f *detect.Finding) {
	text := fmt.Sprintf("again: %s in %s, now %s", words.Topic(f), where(f), words.Occurrences(f))
	if f.Seen.Last != nil {
		text += ", the last at " + words.Time(*f.Seen.Last)
	}
	p.prose(p.plain, "", text)
}
