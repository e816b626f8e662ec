package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whyloop/whyloop/internal/paste"
)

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
