package rules

import (
	"cmp"
	"embed"
	"slices"
	"strings"
)

//go:embed topics/*.md
var topicFiles embed.FS

// A Topic is the long explanation of a cause, a rule or a kind of finding.
type Topic struct {
	ID, Cause, Title string
	Text             string // Markdown
}

// mechanisms lists, by cause, the kinds of fact that have a page of their own.
var mechanisms = map[string][]string{
	"instrumentation-reentry": {"throwable-hook", "woven-call", "security-check", "agent-frames"},
	"dispatch-loop":           {"request-wrappers"},
	"no-loop":                 {"initialiser-chain", "frames-cut"},
}

// retired lists, by cause, the rules that no longer claim anything. Stored reports may name them.
var retired = map[string][]string{
	"instrumentation-reentry": {"transformer-loads-class", "agent-hooks-class-loading"},
	"logging-reentry":         {"bridge-jul-log4j2"},
	"async-chain":             {"netty-promise-chain"},
}

// stalls are the kinds of finding that have no loop, and so no cause.
var stalls = []string{"deadlock", "agent-threads"}

// Topics returns each cause followed by its rules, and then the stalls.
func (c *Catalogue) Topics() (topics []Topic) {
	rules := c.Rules()
	for _, cause := range Causes {
		topics = append(topics, writtenTopic(cause, cause))
		for _, id := range slices.Concat(mechanisms[cause], retired[cause]) {
			topics = append(topics, writtenTopic(id, cause))
		}
		for _, rule := range rules {
			if rule.Cause == cause {
				topics = append(topics, rule.topic())
			}
		}
	}
	for _, id := range stalls {
		topics = append(topics, writtenTopic(id, ""))
	}
	return topics
}

func isTopic(id string) bool {
	for _, cause := range Causes {
		if slices.Contains(mechanisms[cause], id) || slices.Contains(retired[cause], id) {
			return true
		}
	}
	return slices.Contains(Causes, id) || slices.Contains(stalls, id)
}

func writtenTopic(id, cause string) Topic {
	title, text, _ := strings.Cut(string(must(topicFiles.ReadFile("topics/"+id+".md"))), "\n")
	return Topic{ID: id, Cause: cause, Title: strings.TrimPrefix(title, "# "), Text: strings.TrimSpace(text)}
}

// topic explains a rule in the words of its diagnosis, with stand-ins for the user's names.
func (r *Rule) topic() Topic {
	broken, fixed := r.examples()
	parts := append([]string{paragraph("", r.Why.fill(nil)), paragraph("", r.Fix.fill(nil))}, r.variantsText()...)
	parts = append(parts,
		listing("Broken:", broken),
		listing("Fixed:", fixed),
		paragraph("To confirm: ", r.Confirm),
		paragraph("It may also be `"+r.Alternative.Cause+"`. ", r.Alternative.Check.fill(nil)),
		r.proofText(),
	)
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return Topic{ID: r.ID, Cause: r.Cause, Title: cmp.Or(r.Title, r.Summary.fill(nil)), Text: strings.Join(parts, "\n\n")}
}

// paragraph turns a rule's text into Markdown. Only code in backticks is not plain.
func paragraph(opening, text string) string {
	if text == "" {
		return ""
	}
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "<", `\<`, "[", `\[`, "$", `\$`, "`", "\\`")
	parts := strings.Split(strings.TrimSpace(text), "`")
	if len(parts)%2 == 0 { // a backtick without its partner opens no code
		return opening + escape.Replace(strings.TrimSpace(text))
	}
	for i := 0; i < len(parts); i += 2 {
		parts[i] = escape.Replace(parts[i])
	}
	return opening + strings.Join(parts, "`")
}

func listing(caption, code string) string {
	if code == "" {
		return ""
	}
	return caption + "\n\n```\n" + strings.TrimRight(code, "\n") + "\n```"
}
