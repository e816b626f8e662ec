package pipeline

import (
	"os"

	"golang.org/x/sys/unix"
)

// enlarge raises a pipe's buffer from 64 KiB to the most that any user may have, so that its two ends wake each other less often.
// Where that is refused, reading is only slower.
func enlarge(pipe *os.File) {
	const size = 1 << 20
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, size) })
	}
}
