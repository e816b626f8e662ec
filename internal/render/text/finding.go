package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

const (
	mostNames      = 4   // threads, pods or files on one line
	longestMessage = 160 // characters of the log's own message
)

// finding writes the answer, the picture, and then the reasoning.
func (p *printer) finding(f *detect.Finding, number string) {
	p.headline(number + words.Headline(f))
	p.prose(p.verdictStyle(f), "", words.Verdict(f))
	p.line()
	if len(f.Chain) > 1 {
		p.prose(p.plain, indent, p.chain(f))
		p.line()
	}
	drawn := p.picture(f)
	p.stall(f.Stall)
	p.reasoning(f, drawn)
	p.sites(f)
	p.occurrences(f)
	p.field("id", p.faint, id(f))
	p.field("more", p.faint, further(f))
}

// id is what --ignore takes. Where several traces have sites, their list gives the id of each.
func id(f *detect.Finding) string {
	if f.Count == 1 && f.SiteID() != "" {
		return f.Fingerprint + ", or " + words.BugID(f.Fingerprint, f.SiteID()) + " for this caller alone"
	}
	return f.Fingerprint
}

func further(f *detect.Finding) string {
	command := "whyloop explain " + words.Topic(f)
	if f.Cause == nil || f.Cause.Rule == "" || f.Cause.Rule == f.Cause.ID {
		return command
	}
	return fmt.Sprintf("%s (or its rule, %s)", command, f.Cause.Rule)
}

// headline stays on one line outside a terminal, where a script or a ticket takes the first line alone.
func (p *printer) headline(text string) {
	if !p.Direct || width(text) <= p.columns() {
		p.line(p.strong(text))
		return
	}
	p.prose(p.strong, "", text)
}

func (p *printer) verdictStyle(f *detect.Finding) style {
	if words.Confidence(f) == detect.High {
		return p.good
	}
	return p.remark
}

// chain tells which throwable was being built when the next one was thrown.
func (p *printer) chain(f *detect.Finding) string {
	links := make([]string, len(f.Chain))
	for i, class := range f.Chain {
		links[i] = words.SimpleName(class)
		if f.Loop != nil && slices.ContainsFunc(f.Loop.Frames, func(frame detect.Frame) bool { return builds(&frame, class) }) {
			links[i] += " (repeats)"
		}
	}
	return "building " + strings.Join(links, " "+p.glyph.arrow+" ")
}

// reasoning writes the labelled paragraphs. The blamed frame is among them only where the picture lacks it.
func (p *printer) reasoning(f *detect.Finding, blameDrawn bool) {
	if f.Cause != nil {
		p.field("why", p.plain, f.Cause.Why)
		p.field("evidence", p.plain, f.Cause.Evidence...)
	}
	p.proof(f.Proof)
	if len(f.Blame) > 0 && !blameDrawn {
		p.labelled("open", p.alarm("at "+f.Blame[0].String()))
		p.field("", p.plain, f.Blame[0].Why)
	}
	p.field("suspects", p.alarm, strings.Join(f.Suspects, ", "))
	p.declarations(f.Fields)
	p.field("library", p.plain, words.Libraries(f.Libraries))
	p.field(strings.ToLower(words.FixLabel(f)), p.good, f.Fix())
	if f.Cause != nil && f.Cause.Alternative != nil {
		p.field("or", p.plain, fmt.Sprintf("It may be %s instead. %s", f.Cause.Alternative.ID, f.Cause.Alternative.Check))
	}
	p.field("note", p.plain, f.Notes...)
}

func (p *printer) proof(proof *detect.Proof) {
	if proof == nil {
		return
	}
	style := p.plain
	if proof.Proved {
		style = p.good
	}
	p.field(strings.ToLower(words.ProofLabel(proof)), style, proof.Text)
}

// declarations shows the fields that close the cycle.
func (p *printer) declarations(fields []detect.Field) {
	label := "fields"
	for _, field := range fields {
		p.labelled(label, p.alarm(words.SimpleName(field.Class)+"."+field.Name))
		for _, line := range p.excerpt(&field.Source, len(indent)+labelWidth+len(indent)) {
			p.labelled("", indent+line)
		}
		label = ""
	}
}

// occurrences says how often and where. A lone trace at the top of a paste needs none of it.
func (p *printer) occurrences(f *detect.Finding) {
	p.tests(f.Tests)
	if f.Caught != nil {
		p.labelled("caught", p.plain("at "+f.Caught.String()))
	}
	first := words.Place(f.Example.Input, f.Example.Line)
	if message := words.Shorten(f.Example.Message, longestMessage); message != "" {
		first += ": " + message
	}
	if f.Count == 1 {
		if f.Example.Line > 1 || f.Example.Input != "-" {
			p.field("seen", p.plain, "1 trace, at "+first)
			p.field("when", p.plain, strings.TrimPrefix(words.When(f.Seen), "at "))
			p.names("source", f.Seen.Sources)
		}
		return
	}
	p.field("seen", p.plain, words.Occurrences(f))
	p.field("when", p.plain, strings.TrimPrefix(words.When(f.Seen), "at "))
	if f.Stall == nil {
		p.names("thread", f.Seen.Threads)
	}
	p.names("source", f.Seen.Sources)
	p.services(f.Seen)
	if len(f.Seen.Inputs) > 1 {
		p.names("file", f.Seen.Inputs)
	}
	p.field("first", p.plain, "at "+first)
}

// tests gives each failing test a line, which is not wrapped, so that it can be copied.
func (p *printer) tests(tests []string) {
	const most = 10
	label := "tests"
	for i, test := range tests {
		if i == most && !p.Full {
			p.labelled("", p.faint("and "+words.Number(len(tests)-most)+" more"))
			return
		}
		p.labelled(label, p.plain(test))
		label = ""
	}
}

func (p *printer) services(seen detect.Seen) {
	label := "service"
	if len(seen.Services) > 1 {
		label += "s"
	}
	p.field(label, p.plain, words.Services(seen))
}

func (p *printer) names(label string, names []string) {
	if len(names) > 1 {
		label += "s"
	}
	limit := mostNames
	if p.Full {
		limit = len(names)
	}
	p.field(label, p.plain, words.List(names, limit))
}
