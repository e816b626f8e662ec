package pipeline

import (
	"errors"
	"os"
	"runtime"
	"runtime/debug"
)

// A mapping lets a large file be scanned where the system has cached it. Copying it out would take longer than scanning it.
type mapping struct {
	file     *os.File
	pages    []byte // nil where the file is not mapped
	released int
}

const (
	// Smaller files are not worth mapping. Every so many blocks, one is copied all the same, which notices a file that was closed.
	blocksInMapping = 64
	releaseStride   = 4 << 20
)

var errTruncated = errors.New("the file was truncated while it was being read")

// block returns the bytes at an offset, or nil if they must be copied.
func (m *mapping) block(number int, offset int64, length int) []byte {
	if end := offset + int64(length); end <= int64(len(m.pages)) && number%blocksInMapping != 0 {
		return m.pages[offset:end:end]
	}
	return nil
}

// release gives back the pages before an offset, now and then.
func (m *mapping) release(offset int64) {
	if end := int(min(offset, int64(len(m.pages)))) / releaseStride * releaseStride; end > m.released {
		releasePages(m.pages[m.released:end])
		m.released = end
	}
}

func (m *mapping) close() {
	if m.pages != nil {
		unmap(m.pages)
	}
}

// survives runs work on mapped bytes, and reports false if they vanished under it, as when a log is rotated by truncation.
func (m *mapping) survives(work func()) (finished bool) {
	if m.pages == nil {
		work()
		return true
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if problem := recover(); problem != nil && !m.explains(problem) {
			panic(problem)
		}
	}()
	work()
	return true
}

// explains reports whether a panic came of the file: its lost pages fault, and the rest of its last page turns to zeros.
func (m *mapping) explains(problem any) bool {
	if _, fault := problem.(interface{ Addr() uintptr }); fault {
		return true
	}
	_, ofRuntime := problem.(runtime.Error)
	info, err := m.file.Stat()
	return ofRuntime && err == nil && info.Size() < int64(len(m.pages))
}
