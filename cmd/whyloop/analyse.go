package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/evidence"
	"github.com/whyloop/whyloop/internal/input"
	"github.com/whyloop/whyloop/internal/live"
	"github.com/whyloop/whyloop/internal/render"
	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/internal/stream"
)

// signalSpread is how long a Ctrl-C may take to reach, and end, every process of a pipeline.
const signalSpread = 100 * time.Millisecond

// analysisFlags are the flags of the root command.
type analysisFlags struct {
	output          outputFlags
	detector        detectorFlags
	source          sourceFlags
	classpath       classpathFlags
	notify          notifyFlags
	fail, clipboard bool
	providers       evidence.Providers // that a command adds to those of the flags
}

func (f *analysisFlags) register(flags *pflag.FlagSet) {
	f.output.register(flags)
	flags.BoolVar(&f.fail, "fail", false, "exit with 1 on any finding but unproven recursion")
	flags.BoolVar(&f.clipboard, "clipboard", false, "read the clipboard")
	f.detector.register(flags)
	f.source.register(flags)
	f.classpath.register(flags)
	f.notify.register(flags)
}

// An analysis is one run of the root command.
type analysis struct {
	streams
	flags    *analysisFlags
	detector *detect.Detector
	evidence evidence.Providers
	recorder *recorder
	monitor  *live.Monitor
	output   io.Writer   // standard output, until SIGTERM finds it stalled
	unread   atomic.Bool // some text was passed over
}

func analyse(cmd *cobra.Command, s streams, flags *analysisFlags, names []string) (err error) {
	if flags.clipboard && len(names) > 0 {
		return errors.New("--clipboard takes no FILE: read one or the other")
	}
	a := &analysis{streams: s, flags: flags}
	if a.detector, err = flags.detector.open(); err != nil {
		return err
	}
	tree, err := flags.source.open()
	if err != nil {
		return err
	}
	if tree != nil {
		defer tree.Close()
		a.evidence = append(a.evidence, tree)
	}
	if classes := flags.classpath.open(s, flags.source, nil); classes != nil {
		defer classes.Close()
		a.evidence = slices.Insert(a.evidence, 0, evidence.Provider(classes)) // first, as it may move the blame that sources quote
	}
	a.evidence = append(a.evidence, flags.providers...)
	if a.recorder, err = flags.notify.record(s.err); err != nil {
		return err
	}
	if len(names) == 0 {
		if a.in, err = unnamedInput(cmd.Context(), s, flags.clipboard); err != nil {
			return err
		}
		return a.run(cmd.Context(), []string{input.Stdin})
	}
	err = a.run(cmd.Context(), names)
	if command := mistypedCommand(cmd, names[0]); command != "" {
		s.complain("Did you mean `whyloop " + command + "`?")
	}
	return err
}

func (a *analysis) run(ctx context.Context, names []string) error {
	interrupted, release := untilSignal(ctx)
	defer release()
	// Not after Ctrl-C: that ends the input, and a pager may then take its time over the report.
	terminated, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(terminated, stop) // a second one ends the program at once
	a.output = &stoppableWriter{ctx: terminated, out: a.out}
	sources := input.List(names)
	report, problems := a.read(interrupted, sources)
	for i, f := range report.Findings {
		report.Findings[i] = a.evidence.Apply(f)
	}
	unrecorded := a.recorder.finish(report)
	// Where nothing could be read, "no stack found" would only hide why.
	nothingRead := report.Traces == 0 && len(problems) >= max(len(sources), 1)
	if !nothingRead || a.flags.output.format != render.Text {
		problems = append(problems, a.write(interrupted, report))
	}
	a.warn(report, nothingRead)
	if interrupted.Err() == nil {
		ctx = interrupted // Ctrl-C may end the wait for alerts, unless it is what ended the input
	}
	return a.outcome(report, append(problems, unrecorded, a.recorder.close(ctx)))
}

// outcome names the problems that are not nil, and picks the exit code.
func (a *analysis) outcome(report *detect.Report, problems []error) error {
	problems = slices.DeleteFunc(problems, func(err error) bool { return err == nil })
	for _, problem := range problems {
		a.complain(problem)
	}
	fails := func(f detect.Finding) bool { return f.Kind != detect.Recursion && !a.flags.notify.ignores(&f) }
	switch {
	case len(problems) > 0:
		return exitError{exitTrouble}
	case a.flags.fail && slices.ContainsFunc(report.Findings, fails):
		return exitError{exitFindings}
	case a.flags.fail && a.unread.Load():
		a.complain("part of the input was not read, so --fail cannot pass it")
		return exitError{exitTrouble}
	}
	return nil
}

// read tells the news of live inputs as it goes, and stops early where nobody is left to read them.
func (a *analysis) read(ctx context.Context, sources []input.Source) (*detect.Report, []error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	a.monitor = &live.Monitor{
		Stream:   render.NewStream(a.output, a.flags.output.format, a.flags.output.options(a.out)),
		Annotate: a.evidence.Apply,
		Observe:  a.recorder.observe,
		Failed:   stop,
		Started:  time.Now(),
	}
	progress := newProgress(a.streams, sources)
	defer progress.close()
	reader := input.Reader{Detector: a.detector, Stdin: a.in, Progress: progress.add, Unread: func() { a.unread.Store(true) }}
	if a.recorder != nil {
		reader.Counted = a.recorder.trace
	}
	if a.monitor.Stream != nil || a.recorder != nil {
		reader.Watch = func(name string, soFar stream.Review) { a.monitor.Watch(name, soFar, time.Now()) }
	}
	return reader.Read(ctx, sources)
}

// write ends the output. Ctrl-C also ends the tee or pager that it goes to, so then it falls back on standard error.
func (a *analysis) write(interrupted context.Context, report *detect.Report) error {
	streamed := a.monitor.Written()
	if terminal(a.out) == nil && (streamed || interrupted.Err() != nil) {
		time.Sleep(signalSpread) // a dying reader would still take the totals, and lose them
	}
	if interrupted.Err() != nil && terminal(a.err) != nil {
		fmt.Fprintln(a.err) // the terminal has just echoed ^C
	}
	var err error
	if streamed {
		err = a.monitor.Finish(report)
	} else {
		err = render.Write(a.output, a.flags.output.format, report, a.flags.output.options(a.out))
	}
	switch {
	case !isClosedPipe(err):
		return err
	case interrupted.Err() == nil:
		return nil
	case streamed:
		return render.NewStream(a.err, a.flags.output.format, a.flags.output.options(a.err)).Totals(report)
	}
	return a.flags.output.write(a.err, report)
}

// warn says on standard error what the reader of a report should know about its input.
func (a *analysis) warn(report *detect.Report, nothingRead bool) {
	for _, line := range warningLines(report.Warnings) {
		a.complain(line)
	}
	if report.Traces == 0 && !nothingRead && a.flags.output.format != render.Text {
		a.complain(words.NoFindings(0) + " " + words.Understood)
	}
}

// warningLines tells each warning once for each input, at its first line.
func warningLines(warnings []detect.Warning) []string {
	var lines []string
	for i, w := range warnings {
		same := func(other detect.Warning) bool { return other.Input == w.Input && other.Message == w.Message }
		if slices.ContainsFunc(warnings[:i], same) {
			continue
		}
		line := words.Place(w.Input, w.Line) + ": " + w.Message
		if slices.ContainsFunc(warnings[i+1:], same) {
			line += " (and again further on)"
		}
		lines = append(lines, line)
	}
	return lines
}
