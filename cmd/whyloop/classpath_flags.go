package main

import (
	"slices"

	"github.com/spf13/pflag"

	"github.com/whyloop/whyloop/internal/bytecode"
	"github.com/whyloop/whyloop/internal/classpath"
)

// classpathFlags say where the user's class files are.
type classpathFlags struct {
	entries []string
}

func (f *classpathFlags) register(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.entries, "classpath", nil,
		"read the loop's code from `PATH`: class directories, jars, wars or DIR/*, as for java -cp "+
			"(repeatable; by default a Maven or Gradle project's own, --classpath= for none)")
}

// open returns nil, which says nothing, where there are no classes. Without the flag they are those of
// the JVM that was started, if known, and of the projects among the source directories or in the working directory.
func (f *classpathFlags) open(s streams, source sourceFlags, ofJVM []string) *bytecode.Provider {
	warn := func(message string) { s.complain(message) }
	switch {
	case slices.ContainsFunc(f.entries, func(entry string) bool { return entry != "" }):
		return bytecode.NewProvider(classpath.New(f.entries, warn))
	case len(f.entries) > 0:
		return nil
	}
	return bytecode.NewProvider(classpath.Discover(ofJVM, append(slices.Clone(source.dirs), "."), warn))
}
