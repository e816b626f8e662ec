package notify

import (
	"fmt"
	"strings"
	"time"

	"github.com/whyloop/whyloop/internal/prose"
	"github.com/whyloop/whyloop/internal/render/words"
)

var slack = kind{name: "slack", payload: slackPayload, spacing: time.Second}

// A section's text may have 3,000 characters, but messages have been refused at about 13,000 in all.
// These sizes keep the whole of a message under 13,000.
const (
	slackFrames = 2900
	slackProse  = 1500
	slackLine   = 700
)

type slackBlock struct {
	Type     string      `json:"type"`
	Text     *slackText  `json:"text,omitempty"`
	Elements []slackText `json:"elements,omitempty"`
}

type slackText struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	Verbatim bool   `json:"verbatim,omitempty"` // no links or mentions are made of bare words
}

// slackPayload puts prose in plain text and frames in code blocks, so that neither is read as markup.
func slackPayload(_ Target, a *alert) any {
	title := slackEscape(a.title(), slackLine)
	blocks := []slackBlock{slackSection(title), slackSection(slackEscape(a.where()+"\n"+a.frequency(), slackProse))}
	if blame := a.blame(); blame != "" {
		blocks = append(blocks, slackCode("Look first", blame, slackLine))
	}
	if frames := a.frames(); frames != "" {
		heading := "The loop"
		if a.Stall != nil {
			heading = "The threads"
		}
		blocks = append(blocks, slackCode(heading, frames, slackFrames))
	}
	if why := a.why(); why != "" {
		blocks = append(blocks, slackSection(slackEscape("Why: "+why, slackProse)))
	}
	footer := fmt.Sprintf("%s | fingerprint %s | whyloop explain %s", words.Verdict(&a.Finding), a.bugID(), words.Topic(&a.Finding))
	blocks = append(blocks, slackSection(slackEscape(words.FixLabel(&a.Finding)+": "+a.fix(), slackProse)))
	if a.link != "" {
		link := "<" + slackEscape(a.link, slackLine) + "|Open the bug in whyloop>"
		blocks = append(blocks, slackBlock{Type: "section", Text: &slackText{Type: "mrkdwn", Text: link, Verbatim: true}})
	}
	blocks = append(blocks, slackBlock{Type: "context", Elements: []slackText{{Type: "plain_text", Text: slackEscape(footer, slackLine)}}})
	return map[string]any{"text": title, "mrkdwn": false, "unfurl_links": false, "blocks": blocks}
}

func slackSection(escaped string) slackBlock {
	return slackBlock{Type: "section", Text: &slackText{Type: "plain_text", Text: escaped}}
}

// slackCode replaces backticks, since Slack has no way to escape one inside a code block.
func slackCode(heading, code string, limit int) slackBlock {
	text := fmt.Sprintf("*%s*\n```%s```", heading, slackEscape(strings.ReplaceAll(code, "`", "'"), limit))
	return slackBlock{Type: "section", Text: &slackText{Type: "mrkdwn", Text: text, Verbatim: true}}
}

// slackEscape escapes text, and then cuts it to limit bytes without leaving half an entity.
func slackEscape(text string, limit int) string {
	text = prose.Clip(strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text), limit)
	if entity := strings.LastIndexByte(text, '&'); entity > strings.LastIndexByte(text, ';') {
		return text[:entity] + "..."
	}
	return text
}
