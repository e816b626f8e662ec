package prove

import (
	"errors"
	"net"
)

// startKeeper starts none: a Windows process cannot be handed a listener in this way.
func startKeeper(*net.TCPListener, []string) (release func(), err error) { return func() {}, nil }

// KeepPort is not available on Windows.
func KeepPort() error { return errors.ErrUnsupported }
