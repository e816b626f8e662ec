package text

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

const (
	frameColumn = len(indent) + len(",-> ") // where a frame starts
	noteSpacing = 2
	noRing      = false
	ring        = true
)

// A row is one entry of the picture: a frame, a run of folded frames, or a gap.
type row struct {
	frame   *detect.Frame // nil for a run or a gap
	count   int           // the frames that it stands for; 0 for a gap of unknown length
	folded  string        // whose frames a run holds
	detail  string        // how often it repeats, or whom it calls
	blame   string        // set on the frame to open first
	why     string        // the reason for the blame
	suspect bool          // it is among the blamed frames, or builds a throwable of the chain
}

func (r row) remarkable() bool {
	return r.frame != nil && (r.suspect || r.frame.Note != "")
}

// A note stands beside its frame where there is room, and else under it.
type note struct {
	text   string
	paint  style
	points bool
}

// rows draws the rows of one part, joined by a ring where they are a loop.
func (p *printer) rows(rows []row, inRing bool) {
	column := p.noteColumn(rows)
	for i, r := range rows {
		head, tail := p.gutter(i, len(rows), inRing)
		beside, under := p.notes(r), []note(nil)
		text, paint := p.rowText(r)
		if len(beside) > 0 && !p.fits(beside[0], width(text)) {
			beside, under = nil, beside
		}
		if len(beside) == 0 {
			p.line(indent, p.loop(head), " ", paint(text))
		} else {
			spacing := pad("", noteSpacing)
			if p.fits(beside[0], column) {
				spacing += pad("", column-width(text))
			}
			p.line(indent, p.loop(head), " ", paint(text), spacing, beside[0].paint(p.pointed(beside[0], p.glyph.pointer)))
			under = beside[1:]
		}
		for _, line := range p.underneath(r, under) {
			p.line(indent, p.loop(tail), "    ", line)
		}
	}
}

// gutter returns what stands left of a row, and left of the lines under it.
func (p *printer) gutter(i, rows int, inRing bool) (head, tail string) {
	const none = "   "
	switch {
	case !inRing:
		return none, none
	case rows == 1:
		return p.glyph.single, none
	case i == 0:
		return p.glyph.top, p.glyph.side
	case i == rows-1:
		return p.glyph.bottom, none
	}
	return p.glyph.side, p.glyph.side
}

// rowText never shortens a frame: IDE consoles link only its whole form.
func (p *printer) rowText(r row) (string, style) {
	switch {
	case r.frame == nil && r.count == 0:
		return p.glyph.dots + " frames missing from the input", p.faint
	case r.frame == nil:
		text := strings.TrimSpace(fmt.Sprintf("%s %s %s", p.glyph.dots, words.Count(r.count, "more frame"), r.folded))
		return words.Shorten(text, max(p.columns()-frameColumn, narrowest)), p.faint
	case r.blame != "":
		return "at " + r.frame.String(), p.alarm
	case r.frame.App:
		return "at " + r.frame.String(), p.strong
	}
	return "at " + r.frame.String(), p.plain
}

func (p *printer) notes(r row) []note {
	var notes []note
	if r.blame != "" {
		notes = p.blameNotes(r)
	}
	if r.frame != nil && r.frame.Note != "" && !strings.Contains(r.why, r.frame.Note) {
		notes = append(notes, note{text: r.frame.Note, paint: p.remark})
	}
	if r.detail != "" {
		notes = append(notes, note{text: r.detail, paint: p.loop})
	}
	return notes
}

// blameNotes parts the mark from its reason where that lets the mark stay beside the frame.
func (p *printer) blameNotes(r row) []note {
	mark := note{text: r.blame, paint: p.alarm, points: true}
	if r.why == "" {
		return []note{mark}
	}
	both := note{text: r.blame + ": " + r.why, paint: p.alarm, points: true}
	if text, _ := p.rowText(r); !p.fits(both, width(text)) && p.fits(mark, width(text)) {
		return []note{mark, {text: r.why, paint: p.remark}}
	}
	return []note{both}
}

func (p *printer) pointed(n note, pointer string) string {
	if n.points {
		return pointer + " " + n.text
	}
	return n.text
}

func (p *printer) fits(n note, after int) bool {
	return frameColumn+after+noteSpacing+width(p.pointed(n, p.glyph.pointer)) <= p.columns()
}

// noteColumn lines the notes up, after the widest frame that has room for its own.
func (p *printer) noteColumn(rows []row) int {
	column := 0
	for _, r := range rows {
		text, _ := p.rowText(r)
		if notes := p.notes(r); len(notes) > 0 && p.fits(notes[0], width(text)) {
			column = max(column, width(text))
		}
	}
	return column
}

// underneath returns the styled lines below a frame: the notes that found no room beside it, and its source.
func (p *printer) underneath(r row, notes []note) []string {
	const used = frameColumn + len("at ")
	var lines []string
	for _, n := range notes {
		for _, line := range p.wrap(p.pointed(n, p.glyph.under), used) {
			lines = append(lines, n.paint(line))
		}
	}
	if r.frame != nil && r.frame.Source != nil {
		lines = append(lines, p.excerpt(r.frame.Source, used)...)
	}
	return lines
}

// excerpt shows a line of source as a compiler does: its place, then its number and text.
func (p *printer) excerpt(source *detect.Source, used int) []string {
	place := p.faint(fmt.Sprintf("%s:%d", source.Path, source.Line))
	if source.Stale {
		place += p.remark(" (does not match the trace)")
	}
	code := strings.TrimSpace(source.Text)
	if code == "" {
		return []string{place}
	}
	margin := strconv.Itoa(source.Line) + " " + p.glyph.bar + " "
	return []string{place, p.faint(margin) + p.plain(words.Shorten(code, max(p.columns()-used-width(margin), narrowest)))}
}
