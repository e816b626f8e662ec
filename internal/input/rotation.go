package input

import (
	"bytes"
	"errors"
	"io"
)

var errTruncated = errors.New("the file was truncated while it was being read, as log rotation does; the counts may be too low")

// edges are the first and last bytes of a file. They tell whether it was truncated, which its size cannot:
// a writer that keeps its offset brings the size back with its next line, over a hole of zeros.
type edges struct {
	head, tail []byte
	tailOffset int64
}

func edgesOf(file io.ReaderAt, size int64) (edges, error) {
	e := edges{tailOffset: max(size-headSize, 0)}
	var headErr, tailErr error
	e.head, headErr = readAt(file, 0, min(size, headSize))
	e.tail, tailErr = readAt(file, e.tailOffset, min(size, headSize))
	return e, errors.Join(headErr, tailErr)
}

// areIn reports whether the file still has the same edges. Zeros at their ends may be room that a writer has filled since.
func (e edges) areIn(file io.ReaderAt) bool {
	has := func(want []byte, offset int64) bool {
		want = bytes.TrimRight(want, "\x00")
		got, err := readAt(file, offset, int64(len(want)))
		return err != nil || bytes.Equal(got, want)
	}
	return has(e.head, 0) && has(e.tail, e.tailOffset)
}

// readAt returns fewer bytes at the end of the file.
func readAt(file io.ReaderAt, offset, length int64) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(file, offset, length))
}
