// Package prove watches the JVMs that a command starts, and reads their values when a stack overflows.
//
// Each JVM connects to a port on loopback, and listens on none. Whatever goes wrong with a connection, it is
// closed, and the JVM goes on as it would have.
package prove

import (
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/whyloop/whyloop/detect"
)

const (
	mostJVMs      = 256  // at once; further ones run unwatched
	mostOverflows = 1000 // distinct ones that are kept
	// leavingTime lets the connections of JVMs that ended with the command be seen to close.
	leavingTime = 300 * time.Millisecond
)

// Options configure a Watcher.
type Options struct {
	Detector *detect.Detector
	WalkTime time.Duration // how long one chain may be followed through the heap
	Keeper   []string      // the arguments with which this program calls KeepPort; none for no keeper
}

// A Watcher serves the JVMs of one command.
type Watcher struct {
	Options
	listener *net.TCPListener
	release  func() // hands the port to its keeper
	serving  sync.WaitGroup

	mu         sync.Mutex
	open       map[net.Conn]bool
	closed     bool
	jvms       int // that were watched
	outlived   int // that still ran at the end
	overflows  []*overflow
	classPaths []string
	troubles   []string
}

// Start listens for JVMs. The command must be started after it, and Close called once that has ended.
func Start(options Options) (*Watcher, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, fmt.Errorf("listen for JVMs: %w", err)
	}
	w := &Watcher{Options: options, listener: listener, release: func() {}, open: map[net.Conn]bool{}}
	if len(options.Keeper) > 0 {
		if w.release, err = startKeeper(listener, options.Keeper); err != nil {
			listener.Close()
			return nil, fmt.Errorf("start the keeper of the port: %w", err)
		}
	}
	w.serving.Go(w.accept)
	return w, nil
}

// JVMOption makes a JVM connect to the Watcher before it runs any code.
func (w *Watcher) JVMOption() string {
	return "-agentlib:jdwp=transport=dt_socket,server=n,suspend=y,address=" + w.listener.Addr().String()
}

func (w *Watcher) accept() {
	eachConnection(w.listener, func(socket net.Conn) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.closed || len(w.open) >= mostJVMs {
			go turnAway(socket)
			return
		}
		w.open[socket] = true
		w.serving.Go(func() { w.serve(socket) })
	})
}

func (w *Watcher) serve(socket net.Conn) {
	defer func() {
		socket.Close()
		// A peer's made-up classes must not take down the process that relays the command's output.
		if failure := recover(); failure != nil {
			w.trouble(fmt.Sprintf("--prove gave up on a JVM, which ran on unwatched: %v", failure))
		}
		w.locked(func() { delete(w.open, socket) })
	}()
	watch(w, socket)
}

func (w *Watcher) locked(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *Watcher) trouble(message string) {
	w.locked(func() {
		if !slices.Contains(w.troubles, message) && len(w.troubles) < mostJVMs {
			w.troubles = append(w.troubles, message)
		}
	})
}

// Close lets go of the JVMs that still run. What was seen can be asked for only after it.
func (w *Watcher) Close() {
	w.listener.Close()
	w.release()
	left := make(chan struct{})
	go func() {
		w.serving.Wait()
		close(left)
	}()
	select {
	case <-left:
	case <-time.After(leavingTime):
	}
	w.locked(func() {
		w.closed, w.outlived = true, len(w.open)
		for socket := range w.open {
			socket.Close()
		}
	})
	<-left
}

// ClassPath returns the entries of the class paths of the JVMs that overflowed.
func (w *Watcher) ClassPath() []string { return w.classPaths }
