//go:build unix

package launch

import (
	"os"
	"os/signal"
	"slices"

	"golang.org/x/sys/unix"
)

// caughtSignals includes SIGPIPE, so that a closed output is an error and not our sudden end.
// A signal that is ignored, as under nohup, is left so for the command to inherit.
var caughtSignals = slices.DeleteFunc([]os.Signal{
	unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGHUP, unix.SIGUSR1, unix.SIGUSR2, unix.SIGPIPE,
}, signal.Ignored)

// needsForwarding is false for Ctrl-C and Ctrl-\, which the terminal sends to the command too.
func needsForwarding(s os.Signal) bool {
	if s == unix.SIGINT || s == unix.SIGQUIT {
		return !inForeground()
	}
	return s != unix.SIGPIPE
}

func inForeground() bool {
	tty, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer tty.Close()
	foreground, err := unix.IoctlGetInt(int(tty.Fd()), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0)
	return err == nil && foreground == own
}
