package page

import (
	"fmt"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/outline"
	"github.com/whyloop/whyloop/internal/render/words"
)

// drawnFindings bounds the size of a report. The findings after these have all but the picture.
const drawnFindings = 50

type reportView struct {
	*detect.Report
	Title string
	Cards []card
}

// A card is the view of one finding.
type card struct {
	*detect.Finding
	ID      string
	Open    bool
	Pointer struct{ Lead, Method string } // what the headline adds to the summary
	Picture *picture                      // nil without a loop
	Bar     *bar                          // nil without frames
	Undrawn bool                          // it has a loop, but is past the findings that get a picture
	Parts   []part
}

// A part is the tip, the loop or the lead-in, as a list.
type part struct {
	Name, Title, Detail string
	Rows                []row
}

// A row is a line of the list, and a shape in the picture that links to it.
type row struct {
	outline.Row
	ID     string
	Number int      // in the order of the calls, for the rows of a loop
	Calls  []string // whom it calls, where the turns differ
}

func newReportView(r *detect.Report) reportView {
	view := reportView{Report: r, Title: "whyloop: " + words.Count(len(r.Findings), "finding")}
	if len(r.Findings) == 1 {
		view.Title = words.Title(&r.Findings[0])
	}
	for i := range r.Findings {
		c := card{Finding: &r.Findings[i], ID: "f" + words.Clean(r.Findings[i].Fingerprint), Open: i == 0}
		c.Pointer.Lead, c.Pointer.Method = words.Pointer(c.Finding)
		c.draw(i < drawnFindings)
		view.Cards = append(view.Cards, c)
	}
	return view
}

func (c *card) draw(withPicture bool) {
	o := outline.New(c.Finding)
	tip, loop, leadIn := c.rows("tip", o.Tip), c.rows("loop", o.Loop), c.rows("lead-in", o.LeadIn)
	c.Bar = newBar(c.Stack, c.Loop)
	if len(loop) == 0 {
		c.add(part{"tip", "Stack", "no loop is visible in it", tip})
		return
	}
	for i := range loop {
		loop[i].Number = len(loop) - i
	}
	for _, call := range o.Calls {
		caller := &loop[call.Caller]
		caller.Calls = append(caller.Calls, loop[call.Callee].Name()+" "+words.Times(call.Count))
	}
	if c.Undrawn = !withPicture; withPicture {
		c.Picture = newPicture(c.Finding, tip, loop, leadIn, o.Calls)
	}
	c.add(part{"tip", "Tip", "where the stack ends", tip})
	c.add(part{"loop", "Loop", outline.Extent(c.Loop), loop})
	c.add(part{"lead-in", "Lead-in", "how the loop was entered", leadIn})
}

func (c *card) add(p part) {
	if len(p.Rows) > 0 {
		c.Parts = append(c.Parts, p)
	}
}

func (c *card) rows(partName string, folded []outline.Row) []row {
	rows := make([]row, len(folded))
	for i, r := range folded {
		rows[i] = row{Row: r, ID: fmt.Sprintf("%s-%s-%d", c.ID, partName, i)}
	}
	return rows
}
