package block

import (
	"bytes"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/debug"
)

// ErrTruncated says that a file lost what was still to be read, as when a log is rotated by copying it.
var ErrTruncated = errors.New("the file was truncated while it was being read, so the rest of it is missing")

// A file is a regular file, whose blocks can be fetched in any order.
// A large one is read where the system has cached it: copying it out would take longer than lexing it.
type file struct {
	*os.File
	start, size int64
	head        []byte // its first bytes. A writer may restore the size of a truncated log, but not these
	pages       []byte // nil where it is not mapped
	released    int
}

const (
	blocksInMapping = 8 // smaller files are not worth mapping
	blocksPerCheck  = 16
	releaseStride   = 4 << 20
)

// open returns nil for anything but a regular file that is larger than a block.
func open(r io.Reader, blockBytes int) *file {
	osFile, ok := r.(*os.File)
	if !ok {
		return nil
	}
	info, err := osFile.Stat()
	if err != nil { // reading will say what is wrong
		return nil
	}
	if info.Mode()&os.ModeNamedPipe != 0 {
		enlarge(osFile)
	}
	if !info.Mode().IsRegular() || info.Size() <= int64(blockBytes) {
		return nil
	}
	f := &file{File: osFile, size: info.Size()}
	f.start, err = f.Seek(0, io.SeekCurrent)
	if err == nil {
		f.head, err = f.readHead()
	}
	if err != nil {
		return nil
	}
	if f.size >= blocksInMapping*int64(blockBytes) {
		f.pages = mapFile(osFile, f.size)
	}
	return f
}

func (f *file) readHead() ([]byte, error) {
	head := make([]byte, min(f.size, 256))
	_, err := f.ReadAt(head, 0)
	return head, err
}

// check reports whether the file has been closed or truncated since it was opened.
func (f *file) check() error {
	head, err := f.readHead()
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if info, err := f.Stat(); err == nil && info.Size() < f.size || !bytes.Equal(head, f.head) {
		return ErrTruncated
	}
	return nil
}

// fetch returns a block, in the mapping or else in buffer.
func (f *file) fetch(number, size int, buffer func() []byte) ([]byte, error) {
	if number%blocksPerCheck == blocksPerCheck-1 {
		if err := f.check(); err != nil {
			return nil, err
		}
	}
	offset := f.start + int64(number)*int64(size)
	if end := offset + int64(size); end <= int64(len(f.pages)) {
		return f.pages[offset:end:end], nil
	}
	if f.pages != nil && !f.hasChangedSize() {
		return f.pages[min(offset, f.size):f.size:f.size], io.EOF
	}
	data := buffer()
	n, err := f.ReadAt(data, offset)
	return data[:n], err
}

func (f *file) hasChangedSize() bool {
	info, err := f.Stat()
	return err != nil || info.Size() != f.size
}

// touched has the system map all pages of a block, since the lexer's prefetching passes over those that are not.
func (f *file) touched(data []byte) []byte {
	const mappedAtOnce = 64 << 10
	for at := 0; f != nil && f.pages != nil && at < len(data); at += mappedAtOnce {
		runtime.KeepAlive(data[at])
	}
	return data
}

// release gives back the pages of the bytes that have been read, now and then.
func (f *file) release(read int64) {
	if f == nil {
		return
	}
	if end := int(min(f.start+read, int64(len(f.pages)))) / releaseStride * releaseStride; end > f.released {
		releasePages(f.pages[f.released:end])
		f.released = end
	}
}

// close leaves the file's position after the bytes that were read.
func (f *file) close(read int64) error {
	if f.pages != nil {
		unmap(f.pages)
	}
	if err := f.check(); err != nil {
		return err
	}
	_, err := f.Seek(f.start+read, io.SeekStart)
	return err
}

// survives runs work on a block, and reports false if mapped bytes changed under it:
// the lost pages of a truncated file fault, or turn to zeros, which no reader of them expects.
func (f *file) survives(work func()) (finished bool) {
	if f != nil && f.pages != nil {
		defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
		defer func() {
			problem := recover()
			if _, fault := problem.(interface{ Addr() uintptr }); problem != nil && !fault && f.check() == nil {
				panic(problem)
			}
		}()
	}
	work()
	return true
}
