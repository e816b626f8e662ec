package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/classpath"
	"github.com/whyloop/whyloop/internal/evidence"
	"github.com/whyloop/whyloop/internal/fold"
	"github.com/whyloop/whyloop/internal/launch"
	"github.com/whyloop/whyloop/internal/prove"
	"github.com/whyloop/whyloop/internal/render"
	"github.com/whyloop/whyloop/internal/render/words"
	"github.com/whyloop/whyloop/internal/testreports"
)

const (
	stillCut = `a trace is still cut, so its callers are missing. A -XX:MaxJavaStackTraceDepth of the command's own
wins over whyloop's, and a daemon or container that does not inherit JAVA_TOOL_OPTIONS keeps the cap.`
	nonePrinted = `the command printed no stack overflow. One can still be swallowed: an executor keeps it
in the Future until get() is called, and a logger or test runner may write it to a file.
--prove sees those too.`
	outputAbandoned = "the command has ended; the output of the processes that it left running is no longer read"
)

// runFlags are the flags of the run command.
type runFlags struct {
	output    outputFlags
	detector  detectorFlags
	source    sourceFlags
	classpath classpathFlags
	prove     proveFlags
}

func newRunCommand(s streams) *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run [flags] -- COMMAND [ARG]...",
		Short: "Run a JVM with the frame cap lifted, and diagnose its overflows",
		Long: `A JVM prints only the innermost 1,024 frames of a trace, which hides how a loop
was entered. Run a command with that cap lifted for every JVM that it starts,
pass its output through with each loop folded, and end with the report. The
test reports that Maven or Gradle write meanwhile are read too.

With --prove, each JVM also connects to whyloop as to a debugger. At an overflow,
even one that the program swallows, whyloop pauses that thread and reads its
values, to tell a cycle in the data from data that is only deep.

The command gets whyloop's input and signals, and whyloop exits with its code.
With a --format other than text, standard output holds the report alone, and
all of the command's output goes to standard error.`,
		Example: `  whyloop run -- java -jar app.jar
  whyloop run -- mvn test
  whyloop run --prove -- mvn test
  whyloop run --format html -- ./gradlew run > report.html`,
		RunE: func(cmd *cobra.Command, command []string) error {
			if len(command) == 0 {
				return errors.New("name the command to run, as in: whyloop run -- java -jar app.jar")
			}
			if err := flags.prove.check(cmd.Flags()); err != nil {
				return err
			}
			return runCommand(s, &flags, command)
		},
	}
	cmd.Flags().SetInterspersed(false) // the flags after COMMAND are its own, even without --
	flags.prove.register(cmd.Flags())
	flags.output.register(cmd.Flags())
	flags.detector.register(cmd.Flags())
	flags.source.register(cmd.Flags())
	flags.classpath.register(cmd.Flags())
	return cmd
}

func runCommand(s streams, flags *runFlags, command []string) error {
	detector, err := flags.detector.open()
	if err != nil {
		return err
	}
	tree, err := flags.source.open()
	if err != nil {
		return err
	}
	defer tree.Close()

	passTo := s.out
	if flags.output.format != render.Text {
		passTo = s.err
	}
	stdout, stderr := fold.NewWriter(passTo, detector), fold.NewWriter(s.err, detector)
	reports := testreports.Before(command)
	watcher := flags.prove.start(s, detector, command)
	result, err := runWatched(launch.Command{Args: command, Stdin: s.in, Stdout: stdout, Stderr: stderr}, watcher)
	lost := cmp.Or(result.OutputErr, stdout.Close(), stderr.Close())
	if err != nil {
		s.complain(err)
		return exitError{result.Code}
	}

	report := stderr.Report()
	report.Merge(stdout.Report())
	addTestReports(s, detector, report, reports.Written())
	ofJVM := classpath.OfCommand(command)
	if watcher != nil {
		ofJVM = append(ofJVM, watcher.ClassPath()...)
	}
	classes := flags.classpath.open(s, flags.source, ofJVM)
	defer classes.Close()
	providers := evidence.Providers{classes, tree}
	if watcher != nil {
		watcher.AddTo(report)
		providers = append(providers, watcher)
	}
	for i, f := range report.Findings {
		report.Findings[i] = providers.Apply(f)
	}
	return finishRun(s, &flags.output, report, runRemarks(report, result, watcher), result.Code, lost)
}

// runWatched runs the command with its JVMs connected to the watcher, if there is one.
func runWatched(command launch.Command, watcher *prove.Watcher) (launch.Result, error) {
	if watcher != nil {
		defer watcher.Close()
		command.JVMOptions = []string{watcher.JVMOption()}
		command.Stdout, command.Stderr = watcher.Tap(command.Stdout), watcher.Tap(command.Stderr)
	}
	return launch.Run(command)
}

// finishRun reports, and returns the command's exit code. Only lost output can spoil a success.
func finishRun(s streams, output *outputFlags, report *detect.Report, remarks []string, code int, lost error) error {
	if len(report.Findings) > 0 || output.format != render.Text {
		if output.format == render.Text {
			fmt.Fprintln(s.err) // sets the report off from the command's last line
		}
		if err := output.write(s.out, report); lost == nil {
			lost = err
		}
	}
	for _, remark := range remarks {
		s.complain(remark)
	}
	if lost != nil && !isClosedPipe(lost) {
		s.complain(lost)
		if code == 0 {
			return exitError{exitTrouble}
		}
	}
	return exitError{code}
}

func runRemarks(report *detect.Report, result launch.Result, watcher *prove.Watcher) []string {
	var remarks []string
	for _, warning := range report.Warnings {
		remarks = append(remarks, words.Place(warning.Input, warning.Line)+": "+warning.Message)
	}
	if result.Abandoned {
		remarks = append(remarks, outputAbandoned)
	}
	if watcher != nil {
		remarks = append(remarks, watcher.Remarks()...)
	} else if len(report.Findings) == 0 && result.OutputErr == nil {
		remarks = append(remarks, nonePrinted)
	}
	if slices.ContainsFunc(report.Findings, func(f detect.Finding) bool { return f.Stack != nil && f.Stack.Capped }) {
		remarks = append(remarks, stillCut)
	}
	return remarks
}
