package block

import (
	"os"
	"unsafe"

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

// mapFile returns the file's pages, or nil if it cannot be mapped.
func mapFile(file *os.File, size int64) (pages []byte) {
	if conn, err := file.SyscallConn(); err == nil && size == int64(int(size)) {
		_ = conn.Control(func(fd uintptr) { pages, _ = unix.Mmap(int(fd), 0, int(size), unix.PROT_READ, unix.MAP_SHARED) })
	}
	if pages != nil {
		_ = unix.Madvise(pages, unix.MADV_SEQUENTIAL)
		_ = unix.Madvise(pages, unix.MADV_HUGEPAGE) // what is not cached yet is read in large pieces, which are far cheaper to map
	}
	return pages
}

// releasePages takes pages out of the process's memory. They stay in the system's cache.
// The call is raw, or the scheduler would wake another thread for each.
func releasePages(pages []byte) {
	_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, uintptr(unsafe.Pointer(&pages[0])), uintptr(len(pages)), unix.MADV_DONTNEED)
}

func unmap(pages []byte) { _ = unix.Munmap(pages) }
