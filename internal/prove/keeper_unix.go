//go:build unix

package prove

import (
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"syscall"
)

// A JVM exits at once if nobody answers at the port in its options, and obeys whoever does. So a second process,
// the keeper, holds the port for as long as any process of the command runs, even if this one is killed.
//
// It inherits the listener and two pipes. Only this process holds the first open, and the command holds the second.
const (
	listenerFile = 3 + iota
	watcherPipe
	commandPipe
)

// startKeeper returns the function that tells the keeper to take over.
func startKeeper(listener *net.TCPListener, arguments []string) (release func(), err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	port, err := listener.File()
	if err != nil {
		return nil, err
	}
	defer port.Close()
	watcherEnd, watching, errWatcher := os.Pipe()
	commandEnd, running, errCommand := os.Pipe()
	defer watcherEnd.Close()
	defer commandEnd.Close()
	defer running.Close()
	keeper := &exec.Cmd{
		Path: program, Args: append([]string{"whyloop"}, arguments...), Dir: "/",
		ExtraFiles: []*os.File{port, watcherEnd, commandEnd}, SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	err = errors.Join(errWatcher, errCommand)
	if err == nil {
		err = keeper.Start()
	}
	if err != nil {
		watching.Close()
		return nil, err
	}
	go func() { _ = keeper.Wait() }()
	inherited, err := syscall.Dup(int(running.Fd())) // unlike Go's own descriptors, it stays open in the command
	release = func() {
		watching.Close()
		syscall.Close(inherited)
	}
	// Handing the listener on has made it blocking, here as well.
	if err = errors.Join(err, syscall.SetNonblock(int(port.Fd()), true)); err != nil {
		release()
	}
	return release, err
}

// KeepPort is the keeper's work. Once the watcher is gone, it lets every JVM run unwatched until the command is gone too.
func KeepPort() error {
	_, _ = io.Copy(io.Discard, os.NewFile(watcherPipe, "watcher"))
	listener, err := net.FileListener(os.NewFile(listenerFile, "listener"))
	if err != nil {
		return errors.New("this command is only for `whyloop run --prove` to start")
	}
	go eachConnection(listener, func(socket net.Conn) { go turnAway(socket) })
	_, err = io.Copy(io.Discard, os.NewFile(commandPipe, "command"))
	return err
}
