//go:build integration && linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// A console is whyloop running in a pseudo-terminal.
type console struct {
	t             *testing.T
	cmd           *exec.Cmd
	keyboard, tty *os.File
	settings      *unix.Termios // as they were at the start
	drained       chan struct{}

	mu     sync.Mutex
	screen bytes.Buffer
}

// whyloopCommand ends a whyloop that hangs. TestMain has put it on the PATH.
func whyloopCommand(t testing.TB, args ...string) *exec.Cmd {
	// A background job ignores SIGINT, and so do its children, unless it handles the signal.
	handled, stop := signal.NotifyContext(t.Context(), os.Interrupt)
	t.Cleanup(stop)
	ctx, cancel := context.WithTimeout(handled, 8*time.Minute) // a build may have to download its libraries first
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, "whyloop", args...)
}

func startConsole(t *testing.T, args ...string) *console {
	c := &console{t: t, cmd: whyloopCommand(t, args...), drained: make(chan struct{})}
	var err error
	c.keyboard, c.tty, err = pty.Open()
	require.NoError(t, err)
	t.Cleanup(func() { c.keyboard.Close() })
	c.settings = c.currentSettings()
	c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr = c.tty, c.tty, c.tty
	c.cmd.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR=1")
	c.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(t, c.cmd.Start())
	go func() {
		defer close(c.drained)
		_, _ = io.Copy(c, c.keyboard) // ends with an error when the terminal closes
	}()
	return c
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.screen.Write(p)
}

func (c *console) text() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.screen.String()
}

func (c *console) currentSettings() *unix.Termios {
	settings, err := unix.IoctlGetTermios(int(c.keyboard.Fd()), unix.TCGETS)
	require.NoError(c.t, err)
	return settings
}

func (c *console) await(text string) {
	require.Eventually(c.t, func() bool { return strings.Contains(c.text(), text) }, time.Minute, 10*time.Millisecond, "no %q", text)
}

func (c *console) send(keys string) {
	_, err := io.WriteString(c.keyboard, keys)
	require.NoError(c.t, err)
}

// finish checks that the terminal is as it was, and returns the exit code.
func (c *console) finish() int {
	_ = c.cmd.Wait() // the exit code tells
	assert.Equal(c.t, c.settings, c.currentSettings())
	c.tty.Close()
	<-c.drained
	assert.Equal(c.t, strings.Count(c.text(), "\x1b[?2004h"), strings.Count(c.text(), "\x1b[?2004l"))
	return c.cmd.ProcessState.ExitCode()
}

func pastedTrace(turns int) string {
	return "java.lang.StackOverflowError\n" +
		strings.Repeat("\tat shop.Order.toString(Order.java:41)\n\tat shop.Customer.toString(Customer.java:27)\n", turns)
}

func TestPromptAnswersWhenThePasteEnds(t *testing.T) {
	lines := strings.ReplaceAll(pastedTrace(512), "\n", "\r")
	record, err := json.Marshal(map[string]string{"stack_trace": pastedTrace(4000)})
	require.NoError(t, err)
	require.Greater(t, len(record), 300_000)

	for name, test := range map[string]struct{ keys, turns string }{
		"bracketed":                {"\x1b[200~" + lines + "\x1b[201~", "512"},
		"bracketed, one long line": {"\x1b[200~" + string(record) + "\x1b[201~", "4000"},
		"plain, then silence":      {lines, "512"},
		"plain, long line, Ctrl-D": {string(record) + "\x04", "4000"},
	} {
		t.Run(name, func(t *testing.T) {
			c := startConsole(t, "--format", "json")
			c.await("Paste a stack trace")
			c.send(test.keys)
			assert.Zero(t, c.finish())
			assert.Contains(t, c.text(), "\x1b[?2004h")
			assert.Contains(t, c.text(), "tostring-cycle")
			assert.Regexp(t, `"turns": ?`+test.turns+`,`, c.text())
		})
	}
}

func TestPromptCanBeLeft(t *testing.T) {
	for name, test := range map[string]struct {
		leave func(*console)
		code  int
	}{
		"Ctrl-D":            {func(c *console) { c.send("\x04") }, 0},
		"Ctrl-C":            {func(c *console) { c.send("\x03") }, 130},
		"Ctrl-C after text": {func(c *console) { c.send("java.lang.Sta\x03") }, 130},
		"SIGTERM":           {func(c *console) { assert.NoError(c.t, c.cmd.Process.Signal(syscall.SIGTERM)) }, 130},
	} {
		t.Run(name, func(t *testing.T) {
			c := startConsole(t)
			c.await("Paste a stack trace")
			test.leave(c)
			assert.Equal(t, test.code, c.finish())
		})
	}
}

func TestClipboardOnX11(t *testing.T) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
	announced, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		assert.NoError(t, server.Process.Signal(syscall.SIGTERM)) // xclip ends with it
		assert.NoError(t, server.Wait())
	})
	display, err := bufio.NewReader(announced).ReadString('\n')
	require.NoError(t, err)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(display))
	t.Setenv("WAYLAND_DISPLAY", "")

	out, err := whyloopCommand(t, "--clipboard").CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(out), "copy the trace")

	copier := exec.Command("xclip", "-selection", "clipboard")
	copier.Stdin = strings.NewReader(pastedTrace(512))
	require.NoError(t, copier.Run())
	assert.Eventually(t, func() bool {
		out, _ := whyloopCommand(t, "--clipboard").Output()
		return bytes.Contains(out, []byte("tostring-cycle"))
	}, time.Minute, 100*time.Millisecond)
}

func TestClipboardSaysWhatToInstall(t *testing.T) {
	cmd := whyloopCommand(t, "--clipboard")
	cmd.Env = append(os.Environ(), "PATH="+t.TempDir())
	out, _ := cmd.CombinedOutput()
	assert.Equal(t, exitTrouble, cmd.ProcessState.ExitCode())
	assert.Contains(t, string(out), "install wl-clipboard (Wayland), or xclip or xsel (X11)")
}
