package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignal returns a context that ends on Ctrl-C or SIGTERM. A second signal ends the program at once.
// It also makes a write to a closed pipe fail, where it would otherwise end the program.
func untilSignal(ctx context.Context) (_ context.Context, release func()) {
	brokenPipe := make(chan os.Signal, 1)
	signal.Notify(brokenPipe, syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, func() {
		stop()
		signal.Stop(brokenPipe)
	}
}
