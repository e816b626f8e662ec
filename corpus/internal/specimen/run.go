package specimen

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// patience bounds one build and run. Each takes seconds, but a broken program may hang.
const patience = 3 * time.Minute

// Trace builds and runs the program, and returns what it printed or, with DumpOn, what jstack did.
func (c Case) Trace(ctx context.Context) ([]byte, error) {
	act := (*build).crash
	if c.Program.DumpOn != "" {
		act = (*build).dump
	}
	return c.run(ctx, *c.Program, act, sourceDir)
}

// RunTwin builds and runs the fixed program, and returns what it printed. It fails unless the JVM exits with 0.
func (c Case) RunTwin(ctx context.Context) ([]byte, error) {
	twin := *c.Program
	if twin.FixedJars != nil {
		twin.Jars = twin.FixedJars
	}
	if twin.FixedFlags != nil {
		twin.Flags = twin.FixedFlags
	}
	return c.run(ctx, twin, (*build).finish, sourceDir, fixedDir)
}

func (c Case) run(ctx context.Context, program Program, act func(*build, context.Context) ([]byte, error), roots ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	scratch, err := os.MkdirTemp("", "corpus-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	for i, root := range roots {
		roots[i] = filepath.Join(c.Dir, root)
	}
	b, err := compile(ctx, program, scratch, roots...)
	if err != nil {
		return nil, err
	}
	return act(b, ctx)
}

func (b *build) arguments() []string {
	return slices.Concat(b.Flags, []string{"-cp", b.classPath(), b.Main})
}

func (b *build) finish(ctx context.Context) ([]byte, error) {
	return b.output(ctx, "java", b.arguments()...)
}

// crash runs a program that may well die of an uncaught error.
func (b *build) crash(ctx context.Context) ([]byte, error) {
	output, err := b.command(ctx, "java", b.arguments()...).CombinedOutput()
	if _, died := errors.AsType[*exec.ExitError](err); died {
		return output, ctx.Err()
	}
	return output, err
}

// dump runs the program until it prints DumpOn, and takes a thread dump.
func (b *build) dump(ctx context.Context) ([]byte, error) {
	java := b.command(ctx, "java", b.arguments()...)
	java.Stderr = os.Stderr
	output, err := java.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := java.Start(); err != nil {
		return nil, err
	}
	defer func() {
		_ = java.Process.Kill() // it would never end by itself
		_ = java.Wait()
	}()

	for lines := bufio.NewScanner(output); lines.Scan(); {
		if lines.Text() == b.DumpOn {
			return b.output(ctx, "jstack", "-l", strconv.Itoa(java.Process.Pid))
		}
	}
	return nil, fmt.Errorf("%s ended before it printed %q", b.Main, b.DumpOn)
}
