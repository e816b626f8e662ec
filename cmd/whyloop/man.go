package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

// newManCommand is for those who build packages.
func newManCommand(root *cobra.Command) *cobra.Command {
	return &cobra.Command{
		Use:    "man DIR",
		Short:  "Write a manual page for each command",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := os.MkdirAll(args[0], 0o755); err != nil {
				return err
			}
			root.DisableAutoGenTag = true
			escapeHelp(root)
			return doc.GenManTree(root, &doc.GenManHeader{Source: "whyloop " + root.Version, Manual: "User Commands"}, args[0])
		},
	}
}

// escapeHelp keeps help as it is written, since the generator reads it as Markdown.
func escapeHelp(cmd *cobra.Command) {
	cmd.Long = strings.NewReplacer("<", `\<`, "*", `\*`).Replace(cmd.Long)
	for _, sub := range cmd.Commands() {
		escapeHelp(sub)
	}
}
