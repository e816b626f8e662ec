// Package markdown writes a report for a ticket, with a Mermaid diagram of each loop.
package markdown

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/outline"
	"github.com/whyloop/whyloop/internal/render/words"
)

// Write writes r as GitHub-flavoured Markdown.
func Write(w io.Writer, r *detect.Report) error {
	var d document
	for i := range r.Findings {
		d.finding(&r.Findings[i])
	}
	d.remarks(r)
	if _, err := w.Write(bytes.TrimSuffix(d.Bytes(), []byte("\n"))); err != nil {
		return fmt.Errorf("write Markdown: %w", err)
	}
	return nil
}

func (d *document) finding(f *detect.Finding) {
	d.block("## " + headline(f))
	d.block(fmt.Sprintf("%s, %s confidence", code(words.Topic(f)), plain(string(words.Confidence(f)))))
	d.blame(f)
	if f.Proof != nil {
		d.paragraph(words.ProofLabel(f.Proof), plain(f.Proof.Text))
	}
	d.paragraph(words.FixLabel(f), advice(f.Fix()))
	d.paragraph("Reason", plain(outline.Reason(f)))
	if len(f.Suspects) > 0 {
		d.block("**Suspects.** " + codes(f.Suspects))
	}
	d.paragraph("Library", plain(words.Libraries(f.Libraries)))
	d.fields(f.Fields)
	d.threads(f.Stall)
	d.stack(f)
	d.cause(f.Cause)
	d.list("Notes", each(f.Notes, advice))
	d.list("Sites", sites(f))
	d.list("Seen", sightings(f))
}

// headline sets the thread's name as code, which words.Headline cannot.
func headline(f *detect.Finding) string {
	line := plain(words.KindName(f.Kind))
	if thread := words.HeadlineThread(f); thread != "" {
		line += " in thread " + code(thread)
	}
	line += ": " + advice(f.Summary())
	if lead, method := words.Pointer(f); method != "" {
		line += "; " + lead + " " + code(method)
	}
	return line
}

func (d *document) blame(f *detect.Finding) {
	for i, b := range f.Blame {
		label := "**Fix here**"
		if i > 0 {
			label = "**Or here**"
		}
		d.block(label + " (" + advice(b.Why) + ")")
		d.fence("text", append([]string{"at " + b.String()}, excerpt(b.Source)...))
	}
}

func (d *document) fields(fields []detect.Field) {
	if len(fields) == 0 {
		return
	}
	var lines []string
	for _, field := range fields {
		lines = append(lines, field.Class+"."+field.Name)
		lines = append(lines, excerpt(&field.Source)...)
	}
	d.block("**Fields that close the cycle**")
	d.fence("text", lines)
}

func (d *document) threads(stall *detect.Stall) {
	if stall == nil {
		return
	}
	d.list("Threads", each(stall.Threads, func(t detect.Thread) string {
		item := code(t.Name) + " " + plain(t.Doing)
		if t.Frame != nil {
			item += "\\\n  " + code("at "+t.Frame.String())
		}
		return item
	}))
}

func (d *document) stack(f *detect.Finding) {
	o := outline.New(f)
	if len(o.Loop) > 0 {
		d.paragraph("Loop", outline.Extent(f.Loop)+". Arrows lead from caller to callee.")
		d.fence("mermaid", diagram(o))
	}
	d.paragraph(outline.ChainLabel(f), strings.Join(each(f.Chain, code), " → "))
	d.frames(f, o)
}

func (d *document) cause(c *detect.Cause) {
	if c == nil {
		return
	}
	d.paragraph("Why", advice(c.Why))
	d.list("Evidence", each(c.Evidence, advice))
	if c.Alternative != nil {
		d.block(fmt.Sprintf("**It could also be** %s. %s", code(c.Alternative.ID), advice(c.Alternative.Check)))
	}
}

func sites(f *detect.Finding) []string {
	items := each(f.Sites, func(s detect.Site) string {
		return fmt.Sprintf("%s: %s, as %s", code("at "+s.Frame.String()), words.Count(s.Count, "trace"), code(words.BugID(f.Fingerprint, s.ID)))
	})
	if f.Unsited != nil {
		items = append(items, words.Count(f.Unsited.Count, "trace")+" where "+words.HiddenCaller)
	}
	return items
}

func sightings(f *detect.Finding) []string {
	items := []string{strings.TrimSpace(words.Occurrences(f) + " " + words.When(f.Seen))}
	first := "First at " + code(words.Place(f.Example.Input, f.Example.Line))
	if f.Example.Message != "" {
		const longestMessage = 500
		first += ": " + code(words.Shorten(f.Example.Message, longestMessage))
	}
	items = append(items, first)
	if services := words.Services(f.Seen); services != "" {
		items = append(items, "Services: "+code(services))
	}
	for _, place := range outline.Places(f) {
		items = append(items, place.Label+": "+codes(place.Names))
	}
	return append(items, fmt.Sprintf("Fingerprint %s; more with %s", code(f.Fingerprint), code("whyloop explain "+words.Topic(f))))
}

// remarks writes what concerns the input as a whole.
func (d *document) remarks(r *detect.Report) {
	if len(r.Findings) == 0 {
		d.block(plain(words.NoFindings(r.Traces)))
		if r.Traces == 0 {
			d.block(plain(words.Understood))
		}
	}
	if r.Ungrouped > 0 {
		d.block(plain(words.Ungrouped(r.Ungrouped)))
	}
	d.list("Hints", each(r.Hints, advice))
	d.list("Warnings", each(r.Warnings, func(w detect.Warning) string {
		return code(words.Place(w.Input, w.Line)) + ": " + plain(w.Message)
	}))
}

func each[T any](values []T, format func(T) string) []string {
	formatted := make([]string, len(values))
	for i, v := range values {
		formatted[i] = format(v)
	}
	return formatted
}
