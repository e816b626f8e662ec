package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/input"
	"github.com/whyloop/whyloop/internal/stream"
)

func newMergeCommand(s streams) *cobra.Command {
	var output outputFlags
	cmd := &cobra.Command{
		Use:   "merge REPORT...",
		Short: "Add JSON reports up",
		Long: `Add up reports that were written with --format json, as if their logs had been
read in one run. Give them oldest first; - stands for standard input.
A single report is simply written again, in any format.`,
		Example: `  whyloop merge host-*.json
  whyloop merge monday.json tuesday.json --format json > week.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			return merge(s, &output, names)
		},
	}
	output.register(cmd.Flags())
	return cmd
}

func merge(s streams, output *outputFlags, names []string) error {
	var sum stream.Sum
	merged := 0
	for _, name := range names {
		report, err := readReport(s, name)
		if err != nil {
			s.complain(input.Named(name, err))
			continue
		}
		sum.Add(report)
		merged++
	}
	if merged > 0 {
		if err := output.write(s.out, sum.Report()); err != nil {
			return err
		}
	}
	if merged < len(names) {
		return exitError{exitTrouble}
	}
	return nil
}

func readReport(s streams, name string) (*detect.Report, error) {
	if name == input.Stdin {
		return detect.ReadReport(s.in)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return detect.ReadReport(file)
}
