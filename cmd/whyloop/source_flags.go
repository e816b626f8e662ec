package main

import (
	"slices"

	"github.com/spf13/pflag"

	"github.com/whyloop/whyloop/internal/source"
)

// sourceFlags say where the user's code is.
type sourceFlags struct {
	dirs []string
}

func (f *sourceFlags) register(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.dirs, "source", nil,
		"show lines and fields from the code under `DIR`, or in a sources jar (repeatable; by default . in a Maven or Gradle project, --source= for none)")
}

// open returns nil, which annotates nothing, where there are no sources.
func (f *sourceFlags) open() (*source.Tree, error) {
	if len(f.dirs) == 0 {
		return source.Project(), nil
	}
	dirs := slices.DeleteFunc(slices.Clone(f.dirs), func(dir string) bool { return dir == "" })
	if len(dirs) == 0 {
		return nil, nil
	}
	return source.Open(dirs...)
}
