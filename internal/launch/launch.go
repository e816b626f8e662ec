// Package launch runs a command so that the JVMs it starts print whole stacks.
package launch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
)

// A Command is a program to run, with its streams. Stdout and Stderr are written concurrently.
type Command struct {
	Args           []string
	JVMOptions     []string  // for every JVM that it starts
	Stdin          io.Reader // an *os.File, such as the terminal, is handed over as it is
	Stdout, Stderr io.Writer
}

// A Result says how a Command ended.
type Result struct {
	Code      int   // as a shell gives it: 128+N after signal N, 127 if not found, 126 if not startable
	Abandoned bool  // a process that the command left behind still held its output
	OutputErr error // why some of the output could not be passed on
}

// Run runs the command to its end with the frame cap lifted, and forwards signals to it.
// The error says that it could not start.
func Run(c Command) (Result, error) {
	options := jvmOptions{added: c.JVMOptions, own: os.Getenv(optionsVariable)}
	child := exec.Command(c.Args[0], c.Args[1:]...)
	child.Env = append(os.Environ(), optionsVariable+"="+options.String(), mavenVariable+"="+untrimmed(os.Getenv(mavenVariable)))
	child.Stdin = c.Stdin
	child.WaitDelay = lingerTime // for a Stdin that is no file and never ends

	signals := make(chan os.Signal, 8)
	signal.Notify(signals, caughtSignals...)
	defer signal.Stop(signals)

	stdout, stderr, err := start(child)
	if err != nil {
		return notStarted(c.Args[0], err)
	}
	exited := make(chan struct{})
	var relays sync.WaitGroup
	var out, errs relayResult
	relays.Go(func() { out = relay(newNoticeFilter(c.Stdout, options), stdout, exited) })
	relays.Go(func() { errs = relay(newNoticeFilter(c.Stderr, options), stderr, exited) })
	go forward(signals, child.Process, exited)

	_ = child.Wait() // its error restates ProcessState
	close(exited)
	signal.Reset(os.Interrupt, syscall.SIGTERM) // nobody is left to take them
	relays.Wait()
	return Result{
		Code:      exitCode(child.ProcessState),
		Abandoned: out.abandoned || errs.abandoned,
		OutputErr: cmp.Or(out.err, errs.err),
	}, nil
}

// start starts the child on pipes of our own. Wait closes those of os/exec, even with output unread.
func start(child *exec.Cmd) (stdout, stderr *os.File, err error) {
	stdout, childOut, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer childOut.Close()
	stderr, childErr, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, stdout.Close())
	}
	defer childErr.Close()
	child.Stdout, child.Stderr = childOut, childErr
	if err := child.Start(); err != nil {
		return nil, nil, errors.Join(err, stdout.Close(), stderr.Close())
	}
	return stdout, stderr, nil
}

func notStarted(name string, err error) (Result, error) {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return Result{Code: 127}, fmt.Errorf("cannot run %q: command not found", name)
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return Result{Code: 126}, fmt.Errorf("cannot run %q: %w", name, err)
}

func forward(signals <-chan os.Signal, child *os.Process, exited <-chan struct{}) {
	for {
		select {
		case <-exited:
			return
		case s := <-signals:
			if needsForwarding(s) {
				_ = child.Signal(s) // fails only if it has just exited
			}
		}
	}
}

func exitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
