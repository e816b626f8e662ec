//go:build !linux

package attach

import (
	"errors"
	"fmt"
	"net"
)

func findJVM(pid int) (*process, error) {
	return nil, fmt.Errorf("attach works only on Linux. Here, use the JDK's tool: jcmd %d Thread.print | whyloop", pid)
}

func (*process) checkReady() error             { return errors.ErrUnsupported }
func (*process) checkPeer(*net.UnixConn) error { return errors.ErrUnsupported }
func (*process) ended() bool                   { return true }
