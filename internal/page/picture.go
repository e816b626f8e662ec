package page

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/outline"
	"github.com/whyloop/whyloop/internal/render/words"
)

// A picture is 720 pixels wide. A narrow screen crops it to the middle 320, which hold all but the
// labels of the ring; the numbers then lead to the list. Text is monospaced, so its width is known.
const (
	nodeRadius   = 12
	haloRadius   = 18
	letterWidth  = 7.3
	labelLetters = 28
	lineHeight   = 15
	pillLetters  = 40
	pillHeight   = 24
	pillStep     = 38
	margin       = 16
)

// A picture shows a stack upright, as Java prints it: the lead-in rises into the loop, and the tip leaves it at the top.
type picture struct {
	Description string
	Top, Height float64
	Radius      float64
	Ring        bool      // every turn is the same
	Centre      [2]string // the period, and its unit
	Nodes       []node
	Pills       []pill
	Stems       []string // paths, as are Arrows
	Arrows      []string
	Edges       []edge
}

// A node is a row of the loop.
type node struct {
	row
	At     point
	Run    string // the path of the stretch of ring that a folded row covers
	Anchor string
	Label  []labelLine
}

type labelLine struct {
	Class, Text string
	At          point
}

// A pill is a row of the tip or the lead-in.
type pill struct {
	row
	Text        string
	X, Y, Width float64
}

func newPicture(f *detect.Finding, tip, loop, leadIn []row, calls []detect.Call) *picture {
	p := &picture{Description: "The loop: " + outline.Extent(f.Loop), Radius: 116, Ring: calls == nil}
	if p.Ring && len(loop) <= 4 {
		p.Radius = 84
	}
	sectors := spread(loop)
	for i, r := range loop {
		p.Nodes = append(p.Nodes, p.node(r, sectors[i].middle))
	}
	if p.Ring {
		p.Centre = [2]string{words.Number(*f.Loop.Period), "frames a turn"}
		if *f.Loop.Period == 1 {
			p.Centre[1] = "frame a turn"
		}
		p.drawRing(sectors)
	} else {
		p.drawCalls(calls)
	}

	if f.Stack != nil && f.Stack.Capped {
		leadIn = append(slices.Clip(leadIn), row{})
	}
	tip = slices.Clone(tip)
	slices.Reverse(tip)
	p.Top = -p.drawStem(tip, -1)
	p.Height = p.drawStem(leadIn, 1) - p.Top
	return p
}

func (p *picture) node(r row, angle float64) node {
	n := node{row: r, At: polar(angle, p.Radius), Anchor: "start", Label: label(r)}
	at := polar(angle, p.Radius+26)
	if angle < 180 {
		n.Anchor, at.X = "end", round(min(at.X, n.At.X-haloRadius-2))
	} else {
		at.X = round(max(at.X, n.At.X+haloRadius+2))
	}
	// A label near the top or the bottom moves away from the ring, which curves under it.
	height := float64(len(n.Label)-1) * lineHeight
	at.Y += height / 2 * (at.Y/(p.Radius+26)*0.7 - 1)
	for i := range n.Label {
		n.Label[i].At = point{at.X, round(at.Y + float64(i)*lineHeight)}
	}
	return n
}

func label(r row) []labelLine {
	var lines []labelLine
	add := func(class, text string) {
		if text != "" {
			lines = append(lines, labelLine{Class: class, Text: squeeze(text, labelLetters)})
		}
	}
	if frame := r.Row[0].Frame; r.Folded() {
		add("name", r.Name())
		add("detail", r.Detail())
	} else {
		method := "." + words.Clean(frame.Method)
		if frame.Line != nil {
			method += fmt.Sprintf(":%d", *frame.Line)
		}
		add("owner", words.SimpleName(frame.Class))
		add("name", method)
	}
	add("mark", r.Mark())
	return lines
}

// drawRing puts an arrow between each two nodes, and thickens the ring where frames are folded.
func (p *picture) drawRing(sectors []sector) {
	for i, s := range sectors {
		if p.Nodes[i].Folded() {
			reach := min(s.width/2-9, 6*float64(len(p.Nodes[i].Row)+1))
			p.Nodes[i].Run = arc(s.middle-reach, s.middle+reach, p.Radius)
		}
		border := s.middle + s.width/2
		tip := polar(border+2.5, p.Radius)
		p.Arrows = append(p.Arrows, arrowhead(tip, polar(border-2.5, p.Radius).towards(tip), 11))
	}
}

// drawStem lines rows up away from the ring: upwards for side -1, downwards for 1.
// The zero row stands for the frames that the JVM cut off. It returns how far the picture reaches.
func (p *picture) drawStem(rows []row, side float64) float64 {
	clearance := p.Radius + nodeRadius
	for _, n := range p.Nodes {
		for _, line := range n.Label {
			clearance = max(clearance, side*line.At.Y+lineHeight/2)
		}
	}
	near := p.Radius + 9
	for i, r := range rows {
		y := round(clearance + 10 + pillHeight + float64(i)*pillStep)
		text := pillText(r)
		width := round(float64(utf8.RuneCountInString(text))*letterWidth + pillHeight)
		p.Pills = append(p.Pills, pill{row: r, Text: text, X: -width / 2, Y: side * y, Width: width})

		from, to := point{0, side * near}, point{0, side * (y - pillHeight/2)}
		if side < 0 {
			from, to = to, from
		}
		p.Stems = append(p.Stems, fmt.Sprintf("M%sL%s", from.plus(point{0, 4}), to), arrowhead(from, point{0, -1}, 7))
		near = y + pillHeight/2
	}
	return round(max(near, clearance) + margin)
}

func pillText(r row) string {
	if r.Row == nil {
		return "callers cut off by the JVM"
	}
	suffix := ""
	if entry := r.Row[0]; !r.Folded() && entry.Times > 1 {
		suffix = " ×" + words.Number(entry.Times)
	}
	if mark := r.Mark(); mark != "" {
		suffix += " ← " + mark
	}
	return squeeze(r.Name(), pillLetters-utf8.RuneCountInString(suffix)) + suffix
}

// squeeze cuts a name in the middle, as both of its ends tell it from others.
func squeeze(name string, limit int) string {
	letters := []rune(name)
	if len(letters) <= limit {
		return name
	}
	head := (limit - 1) / 2
	return string(letters[:head]) + "…" + string(letters[len(letters)-(limit-1-head):])
}
