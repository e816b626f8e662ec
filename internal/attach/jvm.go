// Package attach watches a running HotSpot JVM through its attach socket, as jcmd does. It loads no code into it.
package attach

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"syscall"
	"time"
)

const (
	listenWait  = 20 * time.Second // for a JVM to open its socket
	answerWait  = time.Minute      // for an answer, which needs a safepoint
	pollEvery   = 100 * time.Millisecond
	largestDump = 256 << 20
)

// errRefused is a JVM's own answer that it cannot do what was asked.
var errRefused = errors.New("the JVM answered")

// A JVM is one that listens on its attach socket.
type JVM struct {
	*process
	tmp *os.Root // its /tmp, which stays open when it has ended
}

// Open makes the JVM with this process ID listen, unless it does already. The error says why that cannot be done.
func Open(ctx context.Context, pid int) (*JVM, error) {
	p, err := findJVM(pid)
	if err != nil {
		return nil, err
	}
	tmp, err := os.OpenRoot(p.tmpPath())
	if err != nil {
		return nil, fmt.Errorf("cannot open the /tmp of JVM %d: %w", pid, err)
	}
	j := &JVM{p, tmp}
	if !j.listens(ctx) {
		err = j.startListener(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, j.Close())
	}
	return j, nil
}

// Close lets go of the JVM.
func (j *JVM) Close() error { return errors.Join(j.tmp.Close(), j.handle.Release()) }

func (j *JVM) dial(ctx context.Context) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", fmt.Sprintf("%s/.java_pid%d", j.tmpPath(), j.ownPID))
	if err != nil {
		return nil, err
	}
	if err := j.checkPeer(conn.(*net.UnixConn)); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

func (j *JVM) listens(ctx context.Context) bool {
	conn, err := j.dial(ctx)
	return err == nil && conn.Close() == nil
}

// startListener sends one SIGQUIT. A JVM that finds the trigger file opens its socket, instead of printing its threads.
func (j *JVM) startListener(ctx context.Context) error {
	if err := j.checkReady(); err != nil {
		return err
	}
	trigger := fmt.Sprintf(".attach_pid%d", j.ownPID)
	if err := j.tmp.WriteFile(trigger, nil, 0o600); err != nil {
		return fmt.Errorf("JVM %d needs a /tmp that can be written to: %w", j.pid, err)
	}
	defer j.tmp.Remove(trigger) //nolint:errcheck // a file that is left only turns the next SIGQUIT into an attach
	if err := j.handle.Signal(syscall.SIGQUIT); err != nil {
		return fmt.Errorf("signal JVM %d: %w", j.pid, err)
	}
	// Not even Ctrl-C may take the trigger away before the JVM has looked for it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), listenWait)
	defer cancel()
	for !j.listens(ctx) {
		if ctx.Err() != nil || j.ended() {
			return fmt.Errorf("JVM %d did not open its attach socket: it may be stuck, or the socket was deleted from its /tmp", j.pid)
		}
		time.Sleep(pollEvery)
	}
	return nil
}

// jcmd runs a diagnostic command, and returns its output.
func (j *JVM) jcmd(ctx context.Context, command string) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, answerWait, errors.New("the JVM did not answer within a minute"))
	defer cancel()
	conn, err := j.dial(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()

	// Version 1 of the protocol: an operation and three arguments, answered by a status line and the output.
	if _, err := io.WriteString(conn, "1\x00jcmd\x00"+command+"\x00\x00\x00"); err != nil {
		return nil, err
	}
	answer, err := io.ReadAll(io.LimitReader(conn, largestDump+1))
	status, output, _ := bytes.Cut(answer, []byte("\n"))
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, err
	case len(answer) > largestDump:
		return nil, fmt.Errorf("the JVM's answer is longer than the limit of %d MiB", largestDump>>20)
	case string(status) != "0":
		return nil, refusal(output)
	}
	return output, nil
}

func refusal(output []byte) error {
	return fmt.Errorf("%w: %.200q", errRefused, strings.TrimSpace(string(output)))
}
