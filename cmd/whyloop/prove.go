package main

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/prove"
)

const keepPortCommand = "keep-port"

// proveFlags ask for the values in the command's JVMs.
type proveFlags struct {
	on       bool
	walkTime time.Duration
}

func (f *proveFlags) register(flags *pflag.FlagSet) {
	flags.BoolVar(&f.on, "prove", false, "read the JVM's values at each overflow, printed or not; slows exceptions and shortens the stack")
	flags.DurationVar(&f.walkTime, "prove-time", 3*time.Second, "with --prove, follow a chain of objects for at most this `DURATION`")
}

func (f *proveFlags) check(flags *pflag.FlagSet) error {
	switch {
	case flags.Changed("prove-time") && !f.on:
		return errors.New("--prove-time needs --prove")
	case f.walkTime < 0:
		return errors.New("--prove-time must not be negative")
	}
	return nil
}

// start returns nil where the command is to run without the debug agent, which is better than not at all.
func (f *proveFlags) start(s streams, detector *detect.Detector, command []string) *prove.Watcher {
	const without = "running without --prove: "
	if !f.on {
		return nil
	}
	if obstacle := prove.Obstacle(command, os.Environ()); obstacle != "" {
		s.complain(without + obstacle)
		return nil
	}
	watcher, err := prove.Start(prove.Options{Detector: detector, WalkTime: f.walkTime, Keeper: []string{keepPortCommand}})
	if err != nil {
		s.complain(without + err.Error())
	}
	return watcher
}

func newKeepPortCommand() *cobra.Command {
	return &cobra.Command{
		Use:    keepPortCommand,
		Short:  "Hold the port of `run --prove` until the command's last process has ended",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE:   func(*cobra.Command, []string) error { return prove.KeepPort() },
	}
}
