package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A choice is a flag that takes one of a few words. A wrong one is refused before any input is read.
type choice struct {
	value   *string
	noun    string
	allowed []string
}

// choiceVar adds a flag whose default is the first allowed word.
func choiceVar(flags *pflag.FlagSet, value *string, name, noun, usage string, allowed ...string) {
	*value = allowed[0]
	flags.Var(choice{value, noun, allowed}, name, usage+": "+strings.Join(allowed, ", "))
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return c.noun }

func (c choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = word
	return nil
}

// completeChoices lets the shell complete each choice of a command and of those under it.
func completeChoices(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if c, ok := flag.Value.(choice); ok {
			// This fails only for a flag that is missing or has a completion already.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(c.allowed, cobra.ShellCompDirectiveNoFileComp))
		}
	})
	for _, sub := range cmd.Commands() {
		completeChoices(sub)
	}
}
