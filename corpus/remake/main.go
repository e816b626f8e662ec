// Remake runs the programs of the corpus and stores what the JVMs print.
//
// From the root of the repository:
//
//	go run ./corpus/remake [CASE]...
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/whyloop/whyloop/corpus/internal/specimen"
)

const root = "corpus"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := remakeAll(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// remakeAll goes on after a failure, so that one missing JDK does not stop the cases of the others.
func remakeAll(ctx context.Context, names []string) error {
	cases, err := load(names)
	if err != nil {
		return err
	}
	var failures []error
	for _, c := range cases {
		if c.Program == nil || ctx.Err() != nil {
			continue
		}
		if err := remake(ctx, c); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", c.Name, err))
		}
	}
	return errors.Join(failures...)
}

func load(names []string) (cases []specimen.Case, err error) {
	if len(names) == 0 {
		return specimen.LoadAll(root)
	}
	cases = make([]specimen.Case, len(names))
	for i, name := range names {
		if cases[i], err = specimen.Load(filepath.Join(root, filepath.Base(name))); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

func remake(ctx context.Context, c specimen.Case) error {
	trace, err := c.Trace(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("%s: JDK %d printed %d bytes\n", c.Name, c.Program.JDK, len(trace))
	return os.WriteFile(c.TracePath(), trace, 0o644)
}
