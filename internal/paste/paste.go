// Package paste takes a trace from the person at the terminal: at a prompt, or from the clipboard.
package paste

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"
)

// ErrInterrupted says that Ctrl-C or a signal ended the prompt.
var ErrInterrupted = errors.New("interrupted")

const (
	invitation  = "Paste a stack trace or a thread dump. Ctrl-C quits.\r\n"
	bracketsOn  = "\x1b[?2004h"
	bracketsOff = "\x1b[?2004l"
)

// Read invites a paste on prompt and returns it when it ends, with "\n" between its lines.
// Ctrl-D ends it at once, so the result may be empty. The terminal is left as it was found.
func Read(ctx context.Context, tty *os.File, prompt io.Writer) (text []byte, err error) {
	// Dying of a signal would leave the terminal raw.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()

	// A cooked terminal cuts lines at 4 KB, and a trace in a JSON record is one long line.
	fd := int(tty.Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return nil, fmt.Errorf("prepare the terminal for a paste: %w", err)
	}
	defer func() { err = errors.Join(err, term.Restore(fd, cooked)) }()

	if takesEscapes(prompt) {
		fmt.Fprint(prompt, bracketsOn)
		defer fmt.Fprint(prompt, bracketsOff)
	}
	fmt.Fprint(prompt, invitation)
	return collect(ctx, tty)
}

func takesEscapes(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// collect reads until the paste is over. It may leave one read of the keyboard pending.
func collect(ctx context.Context, keyboard io.Reader) ([]byte, error) {
	type chunk struct {
		data []byte
		err  error
	}
	chunks := make(chan chunk, 1)
	buffer := make([]byte, 64<<10)
	var input decoder
	for !input.finished {
		go func() {
			n, err := keyboard.Read(buffer)
			chunks <- chunk{buffer[:n], err}
		}()
		var silence <-chan time.Time
		if pause, ok := input.patience(); ok {
			silence = time.After(pause)
		}
		select {
		case <-ctx.Done():
			return nil, ErrInterrupted
		case <-silence:
			return input.result()
		case c := <-chunks:
			input.feed(c.data)
			if errors.Is(c.err, io.EOF) {
				return input.result()
			} else if c.err != nil {
				return nil, fmt.Errorf("read the paste: %w", c.err)
			}
		}
	}
	return input.result()
}
