package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/render/words"
)

// A topicPage lays explanations out for a terminal.
type topicPage struct {
	width int
	out   bytes.Buffer
}

func newTopicPage(w io.Writer) *topicPage {
	const usual, widest = 80, 100
	var output outputFlags
	return &topicPage{width: min(cmp.Or(output.options(w).Width, usual), widest)}
}

func (p *topicPage) flush(w io.Writer) error {
	_, err := p.out.WriteTo(w)
	return err
}

// hanging wraps text to the right of a lead.
func (p *topicPage) hanging(lead, text string) {
	const narrowest = 20
	room := max(p.width-len(lead), narrowest)
	for line := range strings.SplitSeq(wordwrap.WrapString(words.Clean(text), uint(room)), "\n") {
		fmt.Fprintln(&p.out, strings.TrimRight(lead+line, " "))
		lead = strings.Repeat(" ", len(lead))
	}
}

// list writes each cause with its rules set in below it.
func (p *topicPage) list(topics []detect.Topic) {
	column := 0
	for _, topic := range topics {
		column = max(column, len(topic.ID))
	}
	for i, topic := range topics {
		label := topic.ID
		if isRule(topic) {
			label = "  " + label
		} else if i > 0 {
			fmt.Fprintln(&p.out)
		}
		p.hanging(fmt.Sprintf("%-*s", column+4, label), topic.Title)
	}
}

func isRule(t detect.Topic) bool { return t.Cause != "" && t.Cause != t.ID }

func (p *topicPage) topic(topic detect.Topic, all []detect.Topic) {
	p.hanging(topic.ID+": ", topic.Title)
	fmt.Fprintln(&p.out)
	p.markdown(topic.Text)

	var related []string
	for _, other := range all {
		if other.ID != topic.ID && (other.Cause == topic.ID || other.ID == topic.Cause) {
			related = append(related, other.ID)
		}
	}
	if len(related) > 0 {
		fmt.Fprintln(&p.out)
		p.hanging("See also: ", strings.Join(related, ", "))
	}
}

// markdown writes the little Markdown that topics use: a paragraph or list item to a line,
// and fenced code, which is never wrapped.
func (p *topicPage) markdown(text string) {
	item, escape := regexp.MustCompile(`^(- |\d+\. )`), regexp.MustCompile(`\\([[:punct:]])`)
	inCode := false
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case strings.HasPrefix(line, "```"):
			inCode = !inCode
		case inCode:
			fmt.Fprintln(&p.out, strings.TrimRight("    "+words.Clean(line), " "))
		default:
			marker := item.FindString(line)
			p.hanging(marker, escape.ReplaceAllString(line[len(marker):], "$1"))
		}
	}
}
