// Whyloop reads a Java stack dump and says what loops, why, and where to fix it.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"

	_ "github.com/whyloop/whyloop/cmd/whyloop/internal/preload" // for a quicker start
	"github.com/whyloop/whyloop/internal/render/words"
)

const (
	exitFindings    = 1   // --fail was given, and there is a finding
	exitTrouble     = 2   // bad usage, an input that could not be read, or an alert that was not delivered
	exitInterrupted = 130 // Ctrl-C at the paste prompt
)

// streams are a command's standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// An exitError ends the program with its code, and prints nothing more.
type exitError struct{ code int }

func (e exitError) Error() string { return fmt.Sprintf("exit status %d", e.code) }

func main() {
	tuneGC()
	os.Exit(execute(streams{os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

// execute runs a command line and returns its exit code.
func execute(s streams, args []string) int {
	root := newRootCommand(s)
	root.SetArgs(args)
	err := root.Execute()
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	if err == nil || isClosedPipe(err) {
		return 0
	}
	s.complain(err)
	return exitTrouble
}

// complain writes a message that is no part of a report. It may quote a file name, so it is cleaned.
func (s streams) complain(message any) {
	fmt.Fprintln(s.err, "whyloop:", words.CleanLines(fmt.Sprint(message)))
}

// isClosedPipe reports whether err only says that the reader of the output has left, as head does.
func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" {
		return errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing)
	}
	return errors.Is(err, syscall.EPIPE)
}
