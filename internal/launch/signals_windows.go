package launch

import (
	"os"
	"syscall"
)

var caughtSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

// needsForwarding is false, as the console tells every process that is attached to it.
func needsForwarding(os.Signal) bool { return false }
