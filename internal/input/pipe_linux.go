package input

import (
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// widen lets a pipe hold 1 MiB instead of 64 KiB, so that a fast writer and its reader wake each other less often.
func widen(in io.Reader) {
	file, ok := in.(syscall.Conn)
	if !ok {
		return
	}
	if raw, err := file.SyscallConn(); err == nil {
		// It fails on what is no pipe, and past the user's quota. Either only costs speed.
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
