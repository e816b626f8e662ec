package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// version is set by the release build. Other builds take it from the module.
var version string

const helpWidth = 100 // where the terminal does not say

const rootHelp = `whyloop reads a Java stack dump and says what loops, why, and where to fix it.

It takes stack traces, thread dumps and stacks copied from a debugger, alone or
anywhere in a log. It reads files, directories, gzip, zstd, zip and tar, and
standard input by default. Each distinct bug is reported once, with its count.

Exit codes: 0 the input was read, whatever it held; 1 --fail was given and there
is a finding; 2 bad usage, an input could not be read, an alert was not delivered,
or the store could not be written.`

const rootExamples = `  whyloop trace.txt                     diagnose one trace
  whyloop                               paste a trace
  whyloop logs/ old.tar.gz              group the overflows of many logs
  jstack 4242 | whyloop                 find runaway threads and deadlocks
  kubectl logs -f deploy/app | whyloop  report each new bug as it happens
  whyloop --fail build/test-results     fail a build on a finding`

func newRootCommand(s streams) *cobra.Command {
	var flags analysisFlags
	root := &cobra.Command{
		Use:                        "whyloop [flags] [FILE|DIR|-]...",
		Short:                      "Say what loops in a Java stack dump, why, and where to fix it",
		Long:                       rootHelp,
		Example:                    rootExamples,
		Version:                    currentVersion(),
		Args:                       cobra.ArbitraryArgs,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, names []string) error {
			return analyse(cmd, s, &flags, names)
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	}
	root.SetIn(s.in)
	root.SetOut(s.out)
	root.SetErr(s.err)
	root.SetVersionTemplate("whyloop {{.Version}}\n")
	wrapFlagHelp(root, cmp.Or(columns(s.out), helpWidth))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
	})
	root.Flags().SortFlags = false
	flags.register(root.Flags())
	root.AddCommand(
		newExplainCommand(s),
		newFoldCommand(s),
		newMergeCommand(s),
		newServeCommand(s),
		newTestAlertCommand(s),
		newRunCommand(s),
		newAttachCommand(s),
		newKeepPortCommand(),
		newMCPCommand(s),
		newManCommand(root),
	)
	completeChoices(root)
	return root
}

func wrapFlagHelp(root *cobra.Command, width int) {
	wrapped := fmt.Sprintf(".LocalFlags.FlagUsagesWrapped %d", width)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".LocalFlags.FlagUsages", wrapped))
}

func currentVersion() string {
	module := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return cmp.Or(version, module, "(devel)")
}
