package attach

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// Options say how to watch a JVM.
type Options struct {
	Interval     time.Duration // between the end of one thread dump and the start of the next
	ExceptionLog bool
	Tell         func(message string) // hears what the user should know on the way
}

// Watch writes the JVM's thread dumps and exception log to out, until ctx or the JVM ends, or out is a closed io.Pipe.
// It leaves the JVM's logging as it was.
func (j *JVM) Watch(ctx context.Context, out io.Writer, o Options) (err error) {
	watched, log := fmt.Sprintf("a thread dump every %v", o.Interval), j.exceptionLogIfWanted(o)
	if log != nil {
		watched += ", and its exception log"
		defer func() { err = errors.Join(err, log.close(out)) }()
		defer context.AfterFunc(ctx, func() { _ = log.turnOff() })() // a slow reader of out must not keep it on; close tells of an error
	}
	o.Tell(fmt.Sprintf("watching JVM %d: %s. Ctrl-C ends.", j.pid, watched))

	for due := time.Now(); err == nil && ctx.Err() == nil && !j.ended(); time.Sleep(min(pollEvery, o.Interval)) {
		if !time.Now().Before(due) {
			err = j.dumpThreads(ctx, out)
			due = time.Now().Add(o.Interval)
		}
		if err == nil && log != nil {
			err = log.copyTo(out)
		}
	}
	switch {
	case ctx.Err() != nil || errors.Is(err, io.ErrClosedPipe):
		return nil
	case j.endsSoon():
		o.Tell(fmt.Sprintf("JVM %d has ended.", j.pid))
		return nil
	}
	return fmt.Errorf("watch JVM %d: %w", j.pid, err)
}

// exceptionLogIfWanted returns nil, and says why, where the JVM cannot give one. The dumps are still worth taking.
func (j *JVM) exceptionLogIfWanted(o Options) *exceptionLog {
	if !o.ExceptionLog {
		return nil
	}
	log, err := j.startExceptionLog()
	switch {
	case errors.Is(err, errRefused) && strings.Contains(err.Error(), "Unknown diagnostic command"):
		o.Tell("JDK 8 cannot turn its exception log on while it runs, so swallowed overflows will not be seen. " +
			"To see them, start it with: whyloop run --prove -- COMMAND")
	case err != nil:
		o.Tell("swallowed overflows will not be seen, as the exception log could not be turned on: " + err.Error())
	}
	return log
}

// dumpThreads does without -l, which walks the whole heap. The JVM's own report of deadlocks covers those locks anyway.
func (j *JVM) dumpThreads(ctx context.Context, out io.Writer) error {
	dump, err := j.jcmd(ctx, "Thread.print")
	if err == nil {
		_, err = out.Write(dump)
	}
	return err
}

// endsSoon tells a JVM that is shutting down, and has closed its socket first, from one that has a fault.
func (j *JVM) endsSoon() bool {
	const shutdown = 3 * time.Second
	for start := time.Now(); !j.ended(); time.Sleep(pollEvery) {
		if time.Since(start) > shutdown {
			return false
		}
	}
	return true
}
