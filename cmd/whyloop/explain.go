package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"

	"github.com/whyloop/whyloop/detect"
)

func newExplainCommand(s streams) *cobra.Command {
	var flags detectorFlags
	cmd := &cobra.Command{
		Use:   "explain [CAUSE|RULE]",
		Short: "Explain a cause or a rule, or list them all",
		Long: "Explain how a loop comes about, with broken and fixed code and a way to confirm it.\n" +
			"Without an argument, list the causes and their rules.",
		Example: "  whyloop explain\n  whyloop explain tostring-cycle\n  whyloop explain --rules ours.yaml our-rule",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			detector, err := flags.open()
			if err != nil {
				return err
			}
			return explain(s.out, detector.Topics(), args)
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			var ids []cobra.Completion
			if detector, err := flags.open(); err == nil && len(args) == 0 {
				for _, topic := range detector.Topics() {
					ids = append(ids, cobra.CompletionWithDesc(topic.ID, topic.Title))
				}
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
	}
	cmd.Flags().StringArrayVar(&flags.rules, "rules", nil, "add the rules of a YAML `FILE` (repeatable)")
	return cmd
}

func explain(w io.Writer, topics []detect.Topic, args []string) error {
	page := newTopicPage(w)
	if len(args) == 0 {
		page.list(topics)
		return page.flush(w)
	}
	id := strings.ToLower(args[0])
	at := slices.IndexFunc(topics, func(t detect.Topic) bool { return t.ID == id })
	if at < 0 {
		return fmt.Errorf("unknown cause or rule %q%s\nRun 'whyloop explain' for the list", args[0], suggestion(topics, id))
	}
	page.topic(topics[at], topics)
	return page.flush(w)
}

// suggestion offers the ids that hold the word, or else the one that it is a misspelling of.
func suggestion(topics []detect.Topic, word string) string {
	const most = 5
	var near []string
	for _, topic := range topics {
		if word != "" && strings.Contains(topic.ID, word) && len(near) < most {
			near = append(near, topic.ID)
		}
	}
	if near == nil {
		distance := func(t detect.Topic) int { return levenshtein.ComputeDistance(t.ID, word) }
		nearest := slices.MinFunc(topics, func(a, b detect.Topic) int { return distance(a) - distance(b) })
		if distance(nearest) > len(nearest.ID)/3 {
			return ""
		}
		near = []string{nearest.ID}
	}
	return "; did you mean " + strings.Join(near, " or ") + "?"
}
