package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/whyloop/whyloop/detect"
	"github.com/whyloop/whyloop/internal/fold"
	"github.com/whyloop/whyloop/internal/input"
)

func newFoldCommand(s streams) *cobra.Command {
	var flags detectorFlags
	cmd := &cobra.Command{
		Use:   "fold [FILE]...",
		Short: "Pass a log through, with each loop collapsed",
		Long: `Pass a log through byte for byte, except for stack overflows. Each loop becomes
one turn and a count, under a one-line diagnosis, and a repeat that shows nothing
new becomes one line. whyloop reads a folded trace as it reads the original.

Files are joined as cat joins them; those packed with gzip or zstd are unpacked.`,
		Example: `  whyloop fold app.log | less
  kubectl logs -f deploy/app | whyloop fold`,
		RunE: func(cmd *cobra.Command, names []string) error {
			detector, err := flags.open()
			if err != nil {
				return err
			}
			if len(names) == 0 {
				names = []string{input.Stdin}
			}
			return foldAll(cmd.Context(), s, detector, names)
		},
	}
	flags.register(cmd.Flags())
	return cmd
}

// foldAll writes what the folder still holds even after Ctrl-C, unless nothing reads it.
func foldAll(ctx context.Context, s streams, detector *detect.Detector, names []string) error {
	ctx, release := untilSignal(ctx)
	defer release()
	s.err = &stoppableWriter{ctx: ctx, out: s.err}
	folder := fold.NewWriter(&stoppableWriter{ctx: ctx, out: s.out}, detector)
	var outcome error
	for _, name := range names {
		err := foldInput(ctx, s, folder, name)
		if ctx.Err() != nil || folder.Err() != nil {
			break
		}
		if err != nil {
			s.complain(input.Named(name, err))
			outcome = exitError{exitTrouble}
		}
	}
	switch err := folder.Close(); {
	case err == nil:
		return outcome
	case isClosedPipe(err):
		return nil
	default:
		s.complain(err) // here, as standard error may be the same stalled pipe
		return exitError{exitTrouble}
	}
}

func foldInput(ctx context.Context, s streams, folder io.Writer, name string) error {
	in := s.in
	if name != input.Stdin {
		file, err := input.Open(ctx, name)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
		if sizeOf(file) >= 0 { // telling the format of a pipe would mean waiting for its bytes
			text, err := input.Decompress(file)
			if err != nil {
				return err
			}
			in = text
		}
	}
	pipe := input.NewPipe(ctx, in)
	defer pipe.Close()
	_, err := io.CopyBuffer(folder, pipe, make([]byte, 256<<10))
	return err
}
