package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/attach"
	"github.com/whyloop/whyloop/internal/input"
)

// shortestInterval keeps a slip of the unit from holding a JVM at safepoints.
const shortestInterval = 100 * time.Millisecond

// attachFlags are the flags of the attach command.
type attachFlags struct {
	analysisFlags
	duration, interval time.Duration
	noExceptionLog     bool
}

func newAttachCommand(s streams) *cobra.Command {
	var flags attachFlags
	cmd := &cobra.Command{
		Use:   "attach [flags] PID",
		Short: "Watch a running JVM for swallowed overflows, runaway threads and deadlocks",
		Long: `Watch a HotSpot JVM on Linux that is already running. It needs no flags, and no
JDK tools are used. whyloop takes thread dumps, and turns on the JVM's exception
log, which shows the overflows that nobody prints (JDK 11 and later).

It reports as it goes, and turns the log off when it ends: on Ctrl-C, after
--duration, or with the JVM. Until then, each exception costs the JVM more.`,
		Example: `  whyloop attach 4242
  whyloop attach --duration 1m --format json 4242 > report.json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			pid, err := flags.check(args)
			if err != nil {
				return err
			}
			return attachCommand(cmd, s, &flags, pid)
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().DurationVar(&flags.duration, "duration", 0, "end after this `TIME`, such as 30s or 5m")
	cmd.Flags().DurationVar(&flags.interval, "interval", 2*time.Second, "`TIME` between thread dumps, each of which pauses the JVM")
	cmd.Flags().BoolVar(&flags.noExceptionLog, "no-exception-log", false, "only take thread dumps")
	flags.register(cmd.Flags())
	_ = cmd.Flags().MarkHidden("clipboard") // fails only for a flag that is missing
	return cmd
}

func (f *attachFlags) check(args []string) (pid int, err error) {
	if len(args) != 1 {
		return 0, errors.New("name one JVM by its process ID, as in: whyloop attach 4242. pgrep -a java lists them")
	}
	pid, err = strconv.Atoi(args[0])
	switch {
	case err != nil || pid <= 0:
		return 0, fmt.Errorf("%q is not a process ID. pgrep -a java lists those of the JVMs", args[0])
	case f.duration < 0:
		return 0, errors.New("--duration cannot be negative")
	case f.interval < shortestInterval:
		return 0, fmt.Errorf("--interval must be at least %v", shortestInterval)
	}
	return pid, nil
}

// attachCommand reads the JVM's dumps and log as the root command reads a pipe.
func attachCommand(cmd *cobra.Command, s streams, flags *attachFlags, pid int) error {
	// These stay caught to the end, so that not even a second Ctrl-C leaves the log on.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	jvm, err := attach.Open(ctx, pid)
	if err != nil {
		return err
	}
	defer jvm.Close()
	if flags.duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, flags.duration)
		defer cancel()
	}

	text, sink := io.Pipe()
	watched := make(chan error)
	go func() {
		options := attach.Options{Interval: flags.interval, ExceptionLog: !flags.noExceptionLog}
		options.Tell = func(message string) { s.complain(message) }
		err := jvm.Watch(ctx, sink, options)
		sink.Close()
		watched <- err
	}()
	flags.providers = append(flags.providers, liveInput(fmt.Sprintf("JVM %d", pid)))
	outcome := analyse(cmd, streams{text, s.out, s.err}, &flags.analysisFlags, []string{input.Stdin})
	text.Close()
	if err := <-watched; err != nil {
		return err
	}
	return outcome
}

// A liveInput names where findings were seen, in place of a line of text that the user never sees.
type liveInput string

func (name liveInput) Observe(f *detect.Finding) []detect.Fact {
	f.Example.Input, f.Example.Line, f.Seen.Inputs = string(name), 0, []string{string(name)}
	return nil
}
