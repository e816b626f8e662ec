package prove

import (
	"errors"
	"net"
	"time"

	"github.com/whyloop/whyloop/internal/jdwp"
)

// eachConnection accepts until the listener is closed. It outlasts a lack of file descriptors, as a JVM would wait for ever.
func eachConnection(listener net.Listener, take func(net.Conn)) {
	const retryTime = 50 * time.Millisecond
	for {
		socket, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(retryTime)
		default:
			take(socket)
		}
	}
}

// turnAway lets a JVM run unwatched. One that is not greeted first would exit.
func turnAway(socket net.Conn) {
	defer socket.Close()
	_, _ = jdwp.Open(socket)
}
