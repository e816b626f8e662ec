package detect_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whyloop/whyloop/detect"
)

var updateReference = flag.Bool("update", false, "write docs/causes.md again")

func builtInTopics(t *testing.T) []detect.Topic {
	t.Helper()
	detector, err := detect.New()
	require.NoError(t, err)
	return detector.Topics()
}

func TestEveryTopicShowsTheFaultTheFixAndACheck(t *testing.T) {
	for _, topic := range builtInTopics(t) {
		assert.NotEmpty(t, topic.Title, topic.ID)
		if strings.HasPrefix(topic.Title, "Retired: ") {
			continue
		}
		for _, part := range []string{"Broken:\n\n```", "Fixed:\n\n```", "To confirm: "} {
			assert.Contains(t, topic.Text, part, topic.ID)
		}
	}
}

func TestReferenceIsFresh(t *testing.T) {
	const path = "../docs/causes.md"
	want := reference(builtInTopics(t))
	if *updateReference {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.True(t, want == string(got), "run: go test ./detect -run TestReferenceIsFresh -update")
}

func reference(topics []detect.Topic) string {
	var index, body strings.Builder
	for _, topic := range topics {
		level := "###"
		if topic.Cause == topic.ID || topic.Cause == "" {
			level = "##"
			fmt.Fprintf(&index, "| [%[1]s](#%[1]s) | %s |\n", topic.ID, topic.Title)
		}
		fmt.Fprintf(&body, "\n%s %s\n\n**%s**\n\n%s\n", level, topic.ID, topic.Title, topic.Text)
	}
	return "<!-- Generated from detect/internal/rules by TestReferenceIsFresh. Do not edit. -->\n\n" +
		"# Causes and rules\n\n" +
		"Each cause is followed by the rules that know a particular form of it. " +
		"`whyloop explain ID` prints the same text, and [rules.md](rules.md) shows how to add your own.\n\n" +
		"| Id | Meaning |\n| --- | --- |\n" + index.String() + body.String()
}
