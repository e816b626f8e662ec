package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/input"
	"github.com/whyloop/whyloop/internal/live"
	"github.com/whyloop/whyloop/internal/paste"
	"github.com/whyloop/whyloop/internal/render"
	"github.com/whyloop/whyloop/internal/render/words"
)

// signalSpread is how long a Ctrl-C may take to reach, and end, every process of a pipeline.
const signalSpread = 100 * time.Millisecond

// analysisFlags are the flags of the root command.
type analysisFlags struct {
	output          outputFlags
	detector        detectorFlags
	fail, clipboard bool
}

func (f *analysisFlags) register(flags *pflag.FlagSet) {
	f.output.register(flags)
	flags.BoolVar(&f.fail, "fail", false, "exit with 1 on any finding but unproven recursion")
	flags.BoolVar(&f.clipboard, "clipboard", false, "read the clipboard")
	f.detector.register(flags)
}

// An analysis is one run of the root command.
type analysis struct {
	streams
	flags    *analysisFlags
	detector *detect.Detector
	monitor  *live.Monitor
}

func analyse(cmd *cobra.Command, s streams, flags *analysisFlags, names []string) error {
	a := &analysis{streams: s, flags: flags}
	var err error
	if a.detector, err = flags.detector.open(); err != nil {
		return err
	}
	if flags.clipboard && len(names) > 0 {
		return errors.New("--clipboard takes no FILE: read one or the other")
	}
	if len(names) == 0 {
		names = []string{input.Stdin}
		if a.in, err = unnamedInput(cmd.Context(), s, flags.clipboard); err != nil {
			return err
		}
	}
	err = a.run(cmd.Context(), names)
	if command := mistypedCommand(cmd, names[0]); command != "" {
		s.complain("Did you mean `whyloop " + command + "`?")
	}
	return err
}

// mistypedCommand returns the command that a first argument is close to, where it names no file.
func mistypedCommand(root *cobra.Command, name string) string {
	commands := root.SuggestionsFor(name)
	if _, err := os.Stat(name); err == nil || len(commands) == 0 {
		return ""
	}
	return commands[0]
}

// unnamedInput returns what is read where no file is named: the clipboard, a paste, or standard input.
func unnamedInput(ctx context.Context, s streams, clipboard bool) (io.Reader, error) {
	if clipboard {
		text, err := paste.Clipboard()
		return strings.NewReader(text), err
	}
	tty := terminal(s.in)
	if tty == nil {
		return s.in, nil
	}
	text, err := paste.Read(ctx, tty, s.err)
	if errors.Is(err, paste.ErrInterrupted) {
		return nil, exitError{exitInterrupted}
	}
	return bytes.NewReader(text), err
}

func (a *analysis) run(ctx context.Context, names []string) error {
	interrupted, release := untilSignal(ctx)
	defer release()
	reading, outputFailed := context.WithCancelCause(interrupted)
	defer outputFailed(nil)

	a.monitor = a.newMonitor(outputFailed)
	report, problems := a.read(reading, input.List(names))
	a.prepare(report)
	var err error
	if len(problems) == 0 || report.Traces > 0 || len(names) > len(problems) || a.flags.output.format != render.Text {
		err = a.write(interrupted, report) // else "no stack found" would hide that nothing was read
	}
	a.warn(report, len(problems) > 0)
	for _, problem := range problems {
		a.complain(problem)
	}
	switch {
	case err != nil:
		return err
	case len(problems) > 0:
		return exitError{exitTrouble}
	case a.flags.fail && slices.ContainsFunc(report.Findings, isProven):
		return exitError{exitFindings}
	}
	return nil
}

func isProven(f detect.Finding) bool { return f.Kind != detect.Recursion }

// untilSignal returns a context that ends on Ctrl-C or SIGTERM. A second signal ends the program at once.
// It also makes a write to a closed pipe fail, where it would otherwise end the program.
func untilSignal(ctx context.Context) (_ context.Context, release func()) {
	brokenPipe := make(chan os.Signal, 1)
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, func() {
		stop()
		signal.Stop(brokenPipe)
	}
}

func (a *analysis) newMonitor(failed func(error)) *live.Monitor {
	output := &a.flags.output
	return &live.Monitor{
		Stream:  render.NewStream(a.out, output.format, output.options(a.out)),
		Prepare: a.prepare,
		Observe: func(*detect.Finding) {},
		Failed:  failed,
		Started: time.Now(),
	}
}

func (a *analysis) read(ctx context.Context, sources []input.Source) (*detect.Report, []error) {
	progress := newProgress(a.streams, sources)
	defer progress.close()
	reader := input.Reader{Detector: a.detector, Stdin: a.in, Progress: progress.add}
	if a.monitor.Stream != nil {
		reader.Watch = func(name string, soFar *detect.Report) { a.monitor.Watch(name, soFar, time.Now()) }
	}
	return reader.Read(ctx, sources)
}

// prepare makes a report ready to be shown.
func (a *analysis) prepare(*detect.Report) {}

// write ends the output. Ctrl-C also ends the tee or pager that it goes to, so then it falls back on standard error.
func (a *analysis) write(interrupted context.Context, report *detect.Report) error {
	streamed := a.monitor.Written()
	if terminal(a.out) == nil && (streamed || interrupted.Err() != nil) {
		time.Sleep(signalSpread) // a dying reader would still take the totals, and lose them
	}
	var err error
	if streamed {
		err = a.monitor.Finish(report)
	} else {
		err = a.flags.output.write(a.out, report)
	}
	switch {
	case !isClosedPipe(err):
		return err
	case interrupted.Err() != nil:
		return a.flags.output.write(a.err, report)
	}
	return nil
}

// warn says on standard error what the reader of a report should know about its input.
func (a *analysis) warn(report *detect.Report, incomplete bool) {
	for _, warning := range report.Warnings {
		a.complain(words.Place(warning.Input, warning.Line) + ": " + warning.Message)
	}
	if report.Traces == 0 && !incomplete && a.flags.output.format != render.Text {
		a.complain(words.NoFindings(0) + " " + words.Understood)
	}
}
